//! Every win that the playing search announces in its own games is put to the solver.

use fivefold::engine::{Engine, Limits};
use fivefold::game::{Game, Rule, Size};
use fivefold::record::Record;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];

/// The positions of one game in which the mover announces a win that takes more than a straight four.
fn announcements(seed: u64, nodes: u64) -> Vec<Record> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(Size::default(), RULES[seed as usize % RULES.len()]);
    while game.moves().len() < 5 {
        let point = Size::default().point(rng.random_range(4..11), rng.random_range(4..11));
        game.play(point.unwrap()).ok();
    }
    let (mut engine, mut positions) = (Engine::new(), Vec::new());
    while game.outcome().is_none() && game.moves().len() < 100 {
        engine.set_board(game.board().clone());
        let report = engine.think(&Limits::new().nodes(nodes)).unwrap();
        if report.score().is_win() && report.score().plies_to_five() > Some(3) {
            positions.push(Record::from(&game));
        }
        game.play(report.best_move()).unwrap();
    }
    positions
}

fn assert_confirmed(count: usize, nodes: u64, time: &str) {
    let positions = (0..).flat_map(|seed| announcements(seed, nodes)).take(count);
    let mut doubtful = Vec::new();
    for record in positions {
        let (moves, rule) = (record.to_moves(), record.rule().name());
        let answer = crate::support::command::json(&["solve", &moves, "--rule", rule, time]);
        println!("{rule} {moves} {} {} ms", answer["result"], answer["time_ms"]);
        if answer["result"] != "win" {
            doubtful.push(format!("{rule} {moves}: {}", answer["reason"]));
        }
    }
    assert!(doubtful.is_empty(), "not confirmed:\n{}", doubtful.join("\n"));
}

#[test]
fn announced_wins_are_confirmed() {
    assert_confirmed(30, 500, crate::support::command::AMPLE_TIME);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_announced_wins_are_confirmed() {
    assert_confirmed(1000, 5000, "--time-ms=10000");
}
