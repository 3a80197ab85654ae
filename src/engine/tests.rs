//! The search as a whole, against brute force and its own promises.

use std::time::Duration;

use super::{Engine, Limits, Score, StopFlag, ThinkError};
use crate::engine::patterns::Position;
use crate::engine::patterns::tests::{random_board, wins_within};
use crate::game::{Board, Content, Game, Rule, Size, Verdict};

fn engine_at(rule: Rule, moves: &str) -> Engine {
    engine_on(Size::default(), rule, moves)
}

fn engine_on(size: Size, rule: Rule, moves: &str) -> Engine {
    let mut engine = Engine::new();
    engine.set_board(Board::new(size, rule));
    moves.split(' ').for_each(|name| engine.play(name.parse().unwrap()).unwrap());
    engine
}

const QUIET: &str = "c3 d5 f3 e4 e2";

#[test]
fn short_wins_are_real_and_none_is_missed() {
    let mut wins = 0;
    for seed in 0..600 {
        let (mut board, mut engine) = (random_board(seed, 6), Engine::new());
        engine.set_board(board.clone());
        let Ok(report) = engine.think(&Limits::new().nodes(5000)) else { continue };
        match report.score().plies_to_five().filter(|_| report.score().is_win()) {
            Some(plies @ ..=7) => {
                assert!(wins_within(&mut board, plies as usize), "{seed}\n{board}");
                wins += 1;
            }
            Some(_) => {}
            None => assert!(!wins_within(&mut board, 3), "{seed}\n{board}"),
        }
    }
    assert!(wins > 50, "only {wins} wins were checked");
}

#[test]
fn a_winning_four_is_played_whatever_the_policy_thinks_of_it() {
    let boards = (0..2000).map(|seed| random_board(seed, 15));
    let mut wins = 0;
    for board in boards.filter(|board| Position::new(board).quick_win() == Some(3)) {
        let mut engine = Engine::new();
        engine.set_board(board.clone());
        let report = engine.think(&Limits::new().depth(1)).unwrap();
        assert_eq!(report.score(), Score::win_at(3), "\n{board}");
        wins += 1;
    }
    assert!(wins > 50, "only {wins} wins were checked");
}

#[test]
fn the_last_of_a_clock_still_pays_for_a_search() {
    let depth = |limits: Limits| engine_at(Rule::Freestyle, QUIET).think(&limits).unwrap().depth();
    for time in [Duration::from_micros(1), Duration::from_millis(50)] {
        assert!(depth(Limits::new().turn_time(time)) > 0, "{time:?}");
        assert!(depth(Limits::new().time_left(time)) > 0, "{time:?}");
    }
    assert_eq!(depth(Limits::new().time_left(Duration::ZERO)), 0);
}

#[test]
fn the_last_of_a_clock_pays_for_a_first_move_among_many_fours() {
    const MANY_FOURS: &str = "\
        m8 j7 o5 j10 o8 j9 j8 i10 o6 o7 k10 k8 l9 n7 l7 k6 l8 l5 i8 l10 p7 n8 m9 n9 n6 m7 n10 \
        k7 k5 q6 n3 n5 p4 o3 h11 i12 r9 p12 q10 q8 p6 p8 r8 q7 r10 r7 p11 o12 r11 r12 p10 o10 p9 \
        s12 q12 q9 q4 p13 r4 s4 q14 q15 o11 n11 h8 g8 g11 h9 k12 p14 s11 t11 g9 j11 f7 o13 m11 q13 i7";
    let mut engine = engine_on(Size::square(20).unwrap(), Rule::CaroOverline, MANY_FOURS);
    assert!(engine.think(&Limits::new().turn_time(Duration::from_micros(1))).unwrap().depth() > 0);
}

#[test]
fn every_move_is_legal_however_little_is_allowed() {
    let stopped = StopFlag::new();
    stopped.raise();
    let limits = [
        Limits::new().nodes(0),
        Limits::new().turn_time(Duration::ZERO),
        Limits::new().nodes(300).lines(3),
    ];
    for seed in 0..300 {
        let (board, mut engine) = (random_board(seed, 26), Engine::new());
        engine.set_board(board.clone());
        let verdict = |point| board.verdict(point, board.side_to_move());
        let can_win = board.empty_points().any(|point| matches!(verdict(point), Verdict::Wins(_)));
        let mut reports = Vec::from(limits.each_ref().map(|limits| engine.think(limits).unwrap()));
        reports.push(engine.think_aloud(&Limits::new(), &stopped, |_| {}).unwrap());
        for report in reports {
            let (best, context) = (report.best_move(), format!("{seed}\n{board}"));
            assert_eq!((report.fault(), board.at(best)), (None, Content::Empty), "{context}");
            assert!(!matches!(verdict(best), Verdict::Fouls(_)), "{context}");
            assert_eq!(matches!(verdict(best), Verdict::Wins(_)), can_win, "{context}");
        }
    }
}

#[test]
fn an_announced_win_is_carried_out_and_a_full_board_is_refused() {
    let mut announced = 0;
    for (rule, side) in Rule::ALL.into_iter().flat_map(|rule| [5, 11, 15].map(|side| (rule, side)))
    {
        let (mut game, mut engine) = (Game::new(Size::square(side).unwrap(), rule), Engine::new());
        let mut promised = None;
        while game.outcome().is_none() {
            engine.set_board(game.board().clone());
            let report = engine.think(&Limits::new().nodes(2000)).unwrap();
            promised = promised.or(report.score().is_win().then(|| game.board().side_to_move()));
            game.play(report.best_move()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), promised, "{rule}\n{}", game.board());
        announced += usize::from(promised.is_some());
        engine.set_board(game.board().clone());
        let refused = matches!(engine.think(&Limits::new().nodes(1)), Err(ThinkError::BoardFull));
        assert_eq!(refused, game.board().is_full());
    }
    assert!(announced > 3);
}

#[test]
fn a_node_limit_is_exact_and_repeatable() {
    let mut engine = engine_at(Rule::Renju, QUIET);
    let [first, second] = [(); 2].map(|()| {
        engine.forget();
        engine.think(&Limits::new().nodes(7777)).unwrap()
    });
    assert_eq!((first.nodes(), first.lines()), (7777, second.lines()));
}

#[test]
fn experience_outlasts_the_table_but_not_the_game() {
    // The longer search needs a larger table, and so starts with an empty one.
    let (short, long) = (Limits::new().nodes(10_000), Limits::new().nodes(40_000));
    let [fresh, experienced, restarted] =
        [(false, false), (true, false), (true, true)].map(|(has_searched, is_new_game)| {
            let mut engine = engine_at(Rule::Freestyle, QUIET);
            let board = engine.board().clone();
            if has_searched {
                engine.think(&short).unwrap();
            }
            if is_new_game {
                engine.new_game(board.size());
                engine.set_board(board);
            }
            engine.think(&long).unwrap().lines().to_vec()
        });
    assert_ne!(experienced, fresh);
    assert_eq!(restarted, fresh);
}

#[test]
fn several_lines_are_distinct_ordered_and_avoid_excluded_moves() {
    let mut engine = engine_at(Rule::Freestyle, QUIET);
    let favourite = engine.think(&Limits::new().depth(6)).unwrap().best_move();
    engine.set_threads(2);
    let report = engine.think(&Limits::new().depth(6).lines(4).without([favourite])).unwrap();
    let firsts: std::collections::HashSet<_> =
        report.lines().iter().map(|line| line.moves()[0]).collect();
    assert!(firsts.len() == 4 && !firsts.contains(&favourite));
    assert!(report.lines().is_sorted_by_key(|line| -line.score()));
    for nodes in (1..100).chain((1..40).map(|step| 250 * step)) {
        let cut_short =
            engine_at(Rule::Freestyle, QUIET).think(&Limits::new().nodes(nodes).lines(4)).unwrap();
        assert!(cut_short.lines().is_sorted_by_key(|line| -line.score()), "{nodes}");
    }
}

#[test]
fn a_panic_in_the_search_still_gives_the_best_move_so_far() {
    let mut engine = engine_at(Rule::Freestyle, "h8 a1 i8 g8 j8 a5 k8");
    engine.set_threads(2);
    let report =
        engine.think_aloud(&Limits::new(), &StopFlag::new(), |_| panic!("on purpose")).unwrap();
    assert_eq!(
        (report.best_move().to_string().as_str(), report.fault()),
        ("l8", Some("on purpose"))
    );
}

#[test]
fn the_first_move_goes_to_the_centre() {
    let mut engine = Engine::new();
    engine.set_board(Board::new(Size::new(20, 9).unwrap(), Rule::Caro));
    assert_eq!(engine.think(&Limits::new()).unwrap().best_move().to_string(), "k5");
}

#[test]
fn no_margin_at_its_limit_breaks_a_search() {
    for (name, ..) in crate::engine::search::Params::default().entries() {
        for value in [-1e4, 1e4] {
            let mut engine = engine_at(Rule::Freestyle, "h8 h7 j6 i7 g7 i9");
            assert!(engine.set_param(name, value));
            let report = engine.think(&Limits::new().nodes(3_000)).unwrap();
            assert_eq!(report.fault(), None, "{name} = {value}");
        }
    }
}

#[test]
fn each_side_searches_with_its_own_margins() {
    let usual = crate::engine::search::Params::default();
    let mut broad = usual;
    assert!(broad.set("reduce_base", -9.0) && broad.set("moves_base", 9.0));
    let [neither, ours, theirs, both] =
        [[usual, usual], [broad, usual], [usual, broad], [broad, broad]].map(|params| {
            let mut engine = engine_at(Rule::Freestyle, "b2 c3 n14 m13");
            engine.set_params_by_side(params);
            engine.think(&Limits::new().depth(7)).unwrap().nodes()
        });
    assert!(neither < ours.min(theirs) && ours.max(theirs) < both && ours != theirs);
}

#[test]
fn an_analysis_shortens_the_win_that_a_game_is_content_with() {
    let (mut shortened, limits) = (0, Limits::new().nodes(30_000));
    for board in (0..300).map(|seed| random_board(seed, 15)) {
        let [game, analysis] =
            [limits.clone().depth(6), limits.clone().shorten_wins()].map(|limits| {
                let mut engine = Engine::new();
                engine.set_board(board.clone());
                engine.think(&limits).ok().filter(|report| report.score().is_win())
            });
        let Some(game) = game.filter(|game| game.score() < Score::win_at(5)) else { continue };
        let analysis = analysis.expect("the same win");
        assert!(analysis.score() >= game.score() && analysis.depth() > game.depth(), "\n{board}");
        shortened += usize::from(analysis.score() > game.score());
    }
    assert!(shortened > 0);
    let mut engine = engine_at(Rule::Freestyle, "e8 i8 f6 i10 e9 g11 f10 i6 h8 g5 i7 e11");
    assert_eq!(engine.think(&Limits::new().shorten_wins()).unwrap().score(), Score::win_at(9));
}

/// With no ceiling on its estimates, the search chases larger ones here and finds no five.
#[test]
fn a_side_that_is_far_ahead_looks_for_the_five() {
    for moves in [
        "f5 i7 f11 f7 a8 h11 h7 g7 e10 g8 g6 i8 d3 e4 c8 d9 e6 d7 d6 f6 h8 i10 i9 h9 j11",
        "g6 h10 j6 h9 j9 i10 i6 h6 h7 k10 j10 h12",
        "e2 l7 d6 h7 h4 j5 h5 i6 k4 i4 k6 i8 h2 h3 g2 f2 k7 i5 i7 k5 g6",
        "h11 h8 i5 k7 g5 j6 k11 k9 i11 j11 i7",
    ] {
        let report = engine_at(Rule::Freestyle, moves).think(&Limits::new().nodes(10_000)).unwrap();
        assert!(report.score().is_win(), "{moves}: {}", report.score());
    }
}

#[test]
fn a_forced_five_never_turns_back_into_an_estimate() {
    let mut later_moves = 0;
    for (number, rule) in (0..30).zip(Rule::ALL.into_iter().cycle()) {
        let mut engine = engine_at(rule, &format!("h8 {}3", char::from(b'a' + number % 15)));
        let mut winner = None;
        while engine.board().stones().len() < 60 {
            let (mover, limits) = (engine.board().side_to_move(), Limits::new().nodes(3000));
            let check = |so_far: &super::Report| {
                assert!(winner != Some(mover) || so_far.score().is_win(), "{}", so_far.score());
                if so_far.score().is_win() {
                    winner = Some(mover);
                }
            };
            let report = engine.think_aloud(&limits, &StopFlag::new(), check).unwrap();
            assert_eq!(report.fault(), None, "{rule}\n{}", engine.board());
            later_moves += usize::from(winner == Some(mover));
            if report.score() >= Score::win_at(3) {
                break;
            }
            engine.play(report.best_move()).unwrap();
        }
    }
    assert!(later_moves > 100, "only {later_moves} moves were checked");
}
