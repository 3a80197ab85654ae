use super::*;
use crate::engine::{Engine, StopFlag};
use crate::game::opening::Seat;
use crate::game::{Foul, Point, Rule, Size, Stone};
use crate::record::{GameResult, Reader};

fn people() -> Setup {
    Setup { players: [Player::Human; 2], ..Setup::default() }
}

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn play(session: &mut Session, moves: &str) {
    moves.split(' ').for_each(|name| session.act(Action::Place(at(name))).unwrap());
}

fn after(setup: Setup, moves: &str) -> Session {
    let mut session = Session::new(setup);
    play(&mut session, moves);
    session
}

fn engine_acts(session: &mut Session) {
    let question = session.engine_question().unwrap();
    let answer = question.answer(&mut Engine::new(), &StopFlag::new(), &mut |_| {}).unwrap();
    answer.actions.into_iter().for_each(|action| session.act(action).unwrap());
}

fn against(level: Level) -> Setup {
    let move_time = std::time::Duration::from_millis(50);
    Setup { players: [Player::Human, Player::Engine(level)], move_time, ..Setup::default() }
}

#[test]
fn undo_and_redo_pass_over_the_engines_reply() {
    let mut session = after(Setup::default(), "h8 a1 i8 a2 j8");
    session.undo().unwrap();
    assert_eq!(session.record().to_moves(), "h8a1i8a2");
    session.undo().unwrap();
    assert_eq!(session.record().to_moves(), "h8a1");
    session.redo().unwrap();
    assert_eq!(session.record().to_moves(), "h8a1i8a2");
    play(&mut session, "k9");
    assert_eq!(session.redo(), Err(Refusal::NothingToRedo));
}

#[test]
fn the_engines_first_move_cannot_be_undone_alone() {
    let players = [Player::Engine(Level::Random), Player::Human];
    let mut session = after(Setup { players, ..people() }, "h8");
    assert_eq!(session.undo(), Err(Refusal::NothingToUndo));
}

#[test]
fn undo_pauses_a_game_between_engines() {
    let players = [Player::Engine(Level::Random); 2];
    let mut session = after(Setup { players, ..people() }, "h8 h9");
    session.undo().unwrap();
    assert!(session.engine_question().is_none());
    assert_eq!(session.resign(), Err(Refusal::NobodyToResign));
    session.set_paused(false);
    assert!(session.engine_question().is_some());
}

#[test]
fn a_person_resigns_on_the_engines_turn_and_can_take_it_back() {
    let mut session = after(Setup::default(), "h8");
    session.resign().unwrap();
    assert_eq!(session.ending().unwrap().to_string(), "White wins");
    assert!(session.record().to_sgf().contains("RE[W+R]"));
    assert_eq!(session.act(Action::Place(at("a1"))), Err(Refusal::GameOver));
    session.undo().unwrap();
    assert_eq!((session.ending(), session.board().stones().len()), (None, 1));
}

#[test]
fn a_foul_is_marked_and_refused() {
    let mut session = after(Setup { rule: Rule::Renju, ..people() }, "h8 a1 i8 a3 j9 a5 j10 a7");
    assert_eq!(session.forbidden(), [at("j8")]);
    let refusal = Refusal::Forbidden(at("j8"), Foul::DoubleThree);
    assert_eq!(session.act(Action::Place(at("j8"))), Err(refusal));
    play(&mut session, "o15");
    assert_eq!(session.forbidden(), []);
}

#[test]
fn swap2_passes_through_every_stage_and_back() {
    let mut session = after(Setup { swap2: true, ..people() }, "h8 h9");
    assert_eq!(session.turn(), Some((Seat::Opener, Task::Place(1))));
    assert_eq!(session.act(Action::Choose(Choice::Black)), Err(Refusal::NoSuchChoice));
    play(&mut session, "h10");
    assert_eq!(session.act(Action::Place(at("a1"))), Err(Refusal::MustChoose));
    session.act(Action::Choose(Choice::Add)).unwrap();
    assert_eq!(session.turn(), Some((Seat::Responder, Task::Place(2))));
    play(&mut session, "a1 a2");
    assert_eq!(session.act(Action::Choose(Choice::Add)), Err(Refusal::NoSuchChoice));
    session.act(Action::Choose(Choice::White)).unwrap();
    assert_eq!(session.seat(Stone::Black), Seat::Responder);
    assert_eq!(session.turn(), Some((Seat::Opener, Task::Move)));

    let (setup, choices) =
        unfinished::read_settings(&unfinished::write_settings(&session)).unwrap();
    let resumed = Session::replay(setup, &session.record(), &choices);
    assert_eq!((resumed.setup(), resumed.turn()), (session.setup(), session.turn()));

    session.undo().unwrap();
    assert!(!session.colours_are_settled());
}

#[test]
fn every_level_finishes_a_swap2_game_on_a_small_board_in_every_rule() {
    for (level, rule) in Level::ALL.into_iter().zip(Rule::ALL.into_iter().cycle()) {
        let (players, size) = ([Player::Engine(level); 2], Size::new(6, 5).unwrap());
        let mut session =
            Session::new(Setup { players, size, rule, swap2: true, ..against(level) });
        while session.ending().is_none() {
            engine_acts(&mut session);
        }
        assert!(session.colours_are_settled() && session.board().stones().len() >= 9);
    }
}

#[test]
fn every_level_but_the_first_wins_and_blocks() {
    for &level in &Level::ALL[1..] {
        for (moves, reply) in
            [("a1 h8 a2 i8 a3 j8 g8 k8 a4", "l8"), ("a1 h8 a2 i8 a3 o15 a4", "a5")]
        {
            let mut session = after(against(level), moves);
            engine_acts(&mut session);
            assert_eq!(session.board().stones().last(), Some(&at(reply)), "{level:?}");
        }
    }
}

#[test]
fn no_level_always_gives_the_same_answer() {
    for level in Level::ALL {
        let reply = || {
            let mut session = after(against(level), "h8");
            engine_acts(&mut session);
            session.board().stones()[1]
        };
        let first = reply();
        assert!((0..20).any(|_| reply() != first), "{level:?}");
    }
}

#[test]
fn a_game_that_is_played_on_keeps_what_its_record_said() {
    let sgf = b"(;SZ[9]RU[renju]EV[Cup]PB[Ada]RE[W+T];B[ee]C[good];W[ff]C[bad])";
    let (mut session, notes) = first_game(people(), &Reader::new().read_bytes(sgf).unwrap());
    assert_eq!(notes, ["The record gives it to White."]);
    assert_eq!(session.record().result(), Some(GameResult::Win(Stone::White)));
    session.undo().unwrap();
    assert_eq!(session.comment(), "good");
    play(&mut session, "a1");
    let record = session.record();
    assert_eq!((record.rule(), record.result()), (Rule::Renju, None));
    assert_eq!(record.name(Stone::Black), Some("Ada"));
    assert!(record.to_sgf().contains("EV[Cup]"));
    assert_eq!(record.moves().iter().map(|m| m.comment()).collect::<Vec<_>>(), ["good", ""]);
}

#[test]
fn a_record_that_runs_past_a_five_stops_there() {
    let records = Reader::new().read_bytes(b"h8a1i8a2j8a3k8a4l8a5\nh8").unwrap();
    let (session, notes) = first_game(people(), &records);
    assert_eq!(session.ending().unwrap().winner, Some(Stone::Black));
    assert!(notes[0].contains("first of 2") && notes[1].contains("move 9 of 10"), "{notes:?}");
}
