use std::time::Duration;

use super::*;
use crate::engine::{Engine, Level, StopFlag};
use crate::game::opening::{Action, Choice, OpeningRule, Seat, Task};
use crate::game::{Foul, Point, Rows, Rule, Size, Stone};
use crate::record::{Format, Reader};
use crate::session::Refusal;

fn people() -> Setup {
    Setup { players: [Player::Human; 2], ..Setup::default() }
}

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn play(game: &mut LiveGame, moves: &str) {
    moves.split(' ').for_each(|name| game.act(Action::Place(at(name))).unwrap());
}

fn after(setup: Setup, moves: &str) -> LiveGame {
    let mut game = LiveGame::new(setup);
    play(&mut game, moves);
    game
}

fn moves(game: &LiveGame) -> String {
    game.moves().map(|played| played.map_or("--".to_owned(), |p| p.to_string())).collect()
}

/// Runs one of the series' methods on a game alone.
fn in_series<T>(game: &mut LiveGame, act: impl FnOnce(&mut Series) -> T) -> T {
    let mut series = Series::from(std::mem::replace(game, LiveGame::new(people())));
    let result = act(&mut series);
    *game = series.present;
    result
}

fn undo(game: &mut LiveGame) -> Result<(), Refusal> {
    in_series(game, Series::undo)
}

fn saved(game: &mut LiveGame, format: Format) -> String {
    String::from_utf8(in_series(game, |series| series.save(format)).unwrap().0).unwrap()
}

fn resign(game: &mut LiveGame) -> Result<(), Refusal> {
    game.exit_for(game.person()?, Exit::Resignation)
}

fn stored(game: &LiveGame) -> Vec<u8> {
    Format::Sgf.write(&[game.to_stored(false)], Rows::Top).unwrap()
}

fn opened(setup: Setup, text: &str) -> (LiveGame, Vec<String>) {
    let (source, warnings) = Source::first_game(Reader::new().games(text.as_bytes()).unwrap());
    let (game, notes) = LiveGame::open(setup, source).unwrap();
    (game, [warnings, notes].concat())
}

fn resumed(bytes: &[u8]) -> LiveGame {
    Series::from_stored(bytes, Rows::Top).unwrap().present
}

/// Every line of every game, from the root to a leaf.
fn lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for tree in Reader::new().games(text.as_bytes()).unwrap().trees {
        let mut open = vec![(tree.start(), String::new())];
        while let Some((node, mut line)) = open.pop() {
            line.extend(tree.ply(node).and_then(|ply| ply.point).map(|point| point.to_string()));
            let children: Vec<_> = tree.children(node).collect();
            lines.extend(children.is_empty().then(|| line.clone()));
            open.extend(children.into_iter().rev().map(|child| (child, line.clone())));
        }
    }
    lines
}

fn engine_acts(game: &mut LiveGame) {
    let question = game.engine_question().unwrap();
    let answer = question
        .answer(&mut Engine::new(), &StopFlag::new(), &mut rand::rng(), &mut |_| {})
        .unwrap();
    answer.actions.into_iter().for_each(|action| game.act(action).unwrap());
}

fn against(level: Level) -> Setup {
    let move_time = Duration::from_millis(50);
    Setup { players: [Player::Human, Player::Engine(level)], move_time, ..Setup::default() }
}

#[test]
fn undo_and_redo_pass_over_the_engines_reply() {
    let mut game = after(Setup::default(), "h8 a1 i8 a2 j8");
    undo(&mut game).unwrap();
    assert_eq!(moves(&game), "h8a1i8a2");
    undo(&mut game).unwrap();
    assert_eq!(moves(&game), "h8a1");
    in_series(&mut game, Series::redo).unwrap();
    assert_eq!(moves(&game), "h8a1i8a2");
    play(&mut game, "k9");
    assert_eq!(in_series(&mut game, Series::redo), Err(Refusal::NothingToRedo));
}

#[test]
fn the_engines_first_move_cannot_be_undone_alone() {
    let players = [Player::Engine(Level::ALL[0]), Player::Human];
    let mut game = after(Setup { players, ..people() }, "h8");
    assert_eq!(undo(&mut game), Err(Refusal::NothingToUndo));
}

#[test]
fn undo_pauses_a_game_between_engines() {
    let players = [Player::Engine(Level::ALL[0]); 2];
    let mut game = after(Setup { players, ..people() }, "h8 h9");
    undo(&mut game).unwrap();
    assert!(game.engine_question().is_none());
    assert_eq!(resign(&mut game), Err(Refusal::NobodyToResign));
    game.set_paused(false).unwrap();
    assert!(game.engine_question().is_some());
}

#[test]
fn a_person_resigns_on_the_engines_turn_and_can_take_it_back() {
    let mut game = after(Setup::default(), "h8");
    resign(&mut game).unwrap();
    assert_eq!(game.ending().unwrap().phrase().to_string(), "White wins");
    assert!(saved(&mut game, Format::Sgf).contains("RE[W+R]"));
    assert_eq!(game.act(Action::Place(at("a1"))), Err(Refusal::GameOver));
    undo(&mut game).unwrap();
    assert_eq!((game.ending(), game.board().stones().len()), (None, 1));
}

#[test]
fn a_foul_is_marked_and_refused() {
    let mut game = after(Setup { rule: Rule::Renju, ..people() }, "h8 a1 i8 a3 j9 a5 j10 a7");
    assert_eq!(game.forbidden(), [at("j8")]);
    let refusal = Refusal::Forbidden("J8".into(), Foul::DoubleThree);
    assert_eq!(game.act(Action::Place(at("j8"))), Err(refusal));
    play(&mut game, "o15");
    assert_eq!(game.forbidden(), []);
}

#[test]
fn the_clock_of_the_player_to_act_runs_by_ticks_alone() {
    let (mut game, second) = (LiveGame::new(people()), Duration::from_secs(1));
    for (name, seconds) in [("h8", 2), ("h9", 3)] {
        game.tick(seconds * second);
        play(&mut game, name);
    }
    game.tick(5 * second);
    assert_eq!([Seat::Opener, Seat::Responder].map(|s| game.clock(s)), [7 * second, 3 * second]);
}

#[test]
fn a_pass_is_for_renju_and_two_passes_draw() {
    let renju = Setup { rule: Rule::Renju, ..people() };
    assert_eq!(after(people(), "h8 h9 h10 h11").act(Action::Pass), Err(Refusal::NoPassHere));
    let mut game = after(renju, "h8 h9");
    assert_eq!(game.act(Action::Pass), Err(Refusal::NoPassYet));
    play(&mut game, "h10");
    game.act(Action::Pass).unwrap();
    play(&mut game, "a1");
    game.act(Action::Pass).unwrap();
    let (mut game, _) = opened(renju, &saved(&mut game, Format::Sgf));
    assert_eq!((&*moves(&game), game.ending()), ("h8h9h10--a1--", None));
    game.act(Action::Pass).unwrap();
    assert_eq!(game.ending().unwrap().reason, "two passes");
    undo(&mut game).unwrap();
    assert_eq!(game.turn(), Some((Seat::Opener, Task::Move)));
}

#[test]
fn every_step_of_every_opening_survives_saving_storing_and_undo() {
    let state = |game: &LiveGame| (game.opening().clone(), game.board().clone());
    for rule in OpeningRule::ALL {
        let players = [Player::Engine(Level::ALL[2]), Player::Engine(Level::ALL[1])];
        let setup = Setup { players, rule: Rule::Renju, opening: Some(rule), ..people() };
        let (mut game, mut states) = (LiveGame::new(setup), Vec::new());
        while !game.opening().is_over() {
            let question = game.engine_question().unwrap();
            let (engine, stop) = (&mut Engine::new(), &StopFlag::new());
            for action in
                question.answer(engine, stop, &mut rand::rng(), &mut |_| {}).unwrap().actions
            {
                states.push(state(&game));
                game.act(action).unwrap();
                for format in [Format::Sgf, Format::Psq] {
                    let (again, notes) = opened(Setup::default(), &saved(&mut game, format));
                    assert_eq!((state(&again), notes), (state(&game), Vec::new()));
                    assert_eq!(again.player(again.seat(Stone::Black)), Player::Human);
                }
                let again = resumed(&stored(&game));
                assert_eq!((state(&again), again.setup()), (state(&game), game.setup()));
            }
        }
        while let Some(earlier) = states.pop() {
            undo(&mut game).unwrap();
            assert_eq!(state(&game), earlier);
        }
    }
}

#[test]
fn the_offers_follow_a_mirrored_game_and_a_foreign_opening_is_set_aside() {
    let record = |moves| format!("(;RU[renju]XO[1:rif:h8,h9,j10,black,g7,?g8]{moves})");
    let (game, _) = opened(people(), &record(";B[hh];W[hi];B[fj];W[ig]"));
    assert_eq!(game.opening().offers(), [at("i8")]);
    let (game, notes) = opened(people(), &record(";B[hh];W[aa]"));
    assert!(game.opening().is_over() && notes[0].contains("set aside"), "{notes:?}");
}

#[test]
fn an_unfinished_game_of_version_1_goes_on() {
    let mut game = resumed(
        b"(;SZ[15]GC[fivefold-play 1 first=human second=engine:5 time-ms=70 swap2=add,white]\
        ;B[hh];W[hi];B[hj];W[aa];B[ab])",
    );
    assert_eq!(game.turn(), Some((Seat::Opener, Task::Move)));
    assert_eq!(game.player(game.seat(Stone::Black)), Player::Engine(Level::ALL[4]));
    assert!(!saved(&mut game, Format::Sgf).contains("fivefold-play"));
    undo(&mut game).unwrap();
    assert_eq!(game.act(Action::Place(at("c3"))), Err(Refusal::MustChoose));
    assert_eq!(game.act(Action::Choose(Choice::Add)), Err(Refusal::NoSuchChoice));
}

#[test]
fn every_level_finishes_a_swap2_game_on_a_small_board_in_every_rule() {
    for (level, rule) in Level::ALL.into_iter().zip(Rule::ALL.into_iter().cycle()) {
        let (players, size) = ([Player::Engine(level); 2], Size::new(6, 5).unwrap());
        let opening = Some(OpeningRule::Swap2);
        let mut game = LiveGame::new(Setup { players, size, rule, opening, ..against(level) });
        while game.ending().is_none() {
            engine_acts(&mut game);
        }
        assert!(game.opening().is_over() && game.board().stones().len() >= 9);
    }
}

#[test]
fn every_level_wins_and_blocks() {
    for level in Level::ALL {
        for (moves, reply) in
            [("a1 h8 a2 i8 a3 j8 g8 k8 a4", "l8"), ("a1 h8 a2 i8 a3 o15 a4", "a5")]
        {
            let mut game = after(against(level), moves);
            engine_acts(&mut game);
            assert_eq!(game.board().stones().last(), Some(&at(reply)), "{level:?}");
        }
    }
}

#[test]
fn no_level_always_gives_the_same_answer() {
    for level in Level::ALL {
        let reply = || {
            let mut game = after(against(level), "h8");
            engine_acts(&mut game);
            game.board().stones()[1]
        };
        let first = reply();
        assert!((0..20).any(|_| reply() != first), "{level:?}");
    }
}

#[test]
fn new_moves_are_added_to_the_tree_and_saved_ones_stay_after_an_undo() {
    let library = "(;GC[ours]PW[Bo];B[hh](;W[ii]C[good];C[aside])(;W[hi]))(;B[aa])";
    let (mut game, _) = opened(Setup::default(), library);
    assert_eq!(game.comment(), "good");
    play(&mut game, "a1");
    assert_eq!(lines(&saved(&mut game, Format::Sgf))[0], "h8i9a1");
    game.keep_moves();
    undo(&mut game).unwrap();
    play(&mut game, "b2");
    let text = saved(&mut game, Format::Sgf);
    assert_eq!(lines(&text), ["h8i9b2", "h8i9a1", "h8h9", "a1"]);
    let again = saved(&mut resumed(&stored(&game)), Format::Sgf);
    assert_eq!(lines(&again), ["h8i9b2", "h8i9a1", "h8h9"]);
    for kept in ["GC[ours]", "PW[Bo]", "C[good]", "C[aside]"] {
        assert!(text.contains(kept) && again.contains(kept) && !again.contains("XP["), "{again}");
    }
}

#[test]
fn a_decided_game_keeps_its_line_and_its_result() {
    let (mut game, notes) = opened(people(), "(;SZ[9]RE[W+T];B[ee];W[ff])");
    assert_eq!(notes, ["The record gives it to White."]);
    undo(&mut game).unwrap();
    play(&mut game, "a1");
    assert_eq!(moves(&resumed(&stored(&game))), "e5a1");
    let (psq, sgf) = (saved(&mut game, Format::Psq), saved(&mut game, Format::Sgf));
    assert!(lines(&psq) == ["e5a1"] && !psq.contains("result"), "{psq}");
    assert!(lines(&sgf) == ["e5f6", "e5a1"] && sgf.contains("RE[W+T]"), "{sgf}");
    undo(&mut game).unwrap();
    play(&mut game, "f6 b1");
    let sgf = saved(&mut game, Format::Sgf);
    assert!(sgf.contains("ended here: W+T") && !sgf.contains("RE["), "{sgf}");
    let mut game = resumed(&stored(&game));
    undo(&mut game).unwrap();
    let sgf = saved(&mut game, Format::Sgf);
    assert!(lines(&sgf) == ["e5f6"] && sgf.contains("RE[W+T]") && !sgf.contains("ended"), "{sgf}");
}

#[test]
fn play_goes_on_from_a_set_up_position() {
    let (mut game, _) = opened(people(), "(;AB[aa][ba][ca][da]PL[W])");
    assert_eq!(undo(&mut game), Err(Refusal::NothingToUndo));
    play(&mut game, "h8 e1");
    let sgf = saved(&mut game, Format::Sgf);
    assert!(lines(&sgf) == ["h8e1"] && sgf.contains("RE[B+") && sgf.contains("AB["), "{sgf}");
}

#[test]
fn a_record_that_runs_past_a_five_stops_there() {
    let (game, notes) = opened(people(), "h8a1i8a2j8a3k8a4l8a5\nh8");
    assert_eq!(game.ending().unwrap().winner, Some(Stone::Black));
    assert!(notes[0].contains("first of 2") && notes[1].contains("move 9 of 10"), "{notes:?}");
}

#[test]
fn a_restart_with_white_can_be_undone_after_the_engines_new_move() {
    let players = [Player::Engine(Level::ALL[0]), Player::Human];
    let mut series = Series::from(after(Setup { players, ..people() }, "h8 h9 h10 h11 a1"));
    series.restart().unwrap();
    play(&mut series.present, "g7");
    series.undo().unwrap();
    assert_eq!((&*moves(&series.present), series.earlier().len()), ("h8h9h10h11a1", 0));
}

#[test]
fn a_clock_is_minutes_and_seconds() {
    for (text, read) in [("5+3", "5+3"), (" 0.5 + 0 ", "0.5+0"), ("90", "90+0")] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), read);
    }
    for junk in ["", "0+5", "-1", "5+", "nan", "inf+1", "1e9", "5+3+1"] {
        assert!(junk.parse::<TimeControl>().is_err(), "{junk}");
    }
}
