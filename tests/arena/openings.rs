//! `fivefold openings`.

use fivefold::engine::{Engine, Limits};
use fivefold::game::Rule;
use fivefold::record::Reader;

use crate::support::sandbox::Sandbox;

#[test]
fn a_seed_gives_the_same_openings_in_either_notation() {
    let sandbox = Sandbox::new();
    let line = "openings --size 20 --count 4 --nodes 1000";
    sandbox.run(&format!("{line} --out offsets"));
    let moves = sandbox.run(&format!("{line} --to moves"));
    assert_eq!(
        (sandbox.run("convert offsets --size 20 --to moves"), moves.lines().count()),
        (moves.clone(), 4)
    );
    assert_ne!(sandbox.run(&format!("{line} --to moves --seed 2")), moves);
}

#[test]
fn the_openings_are_near_even_for_a_fresh_search() {
    let text = Sandbox::new().run("openings --rule renju --count 8 --nodes 5000");
    let records = Reader::new().fallback_rule(Rule::Renju).read_bytes(text.as_bytes()).unwrap();
    let tilts = records.iter().map(|record| {
        let mut engine = Engine::new();
        engine.set_board(record.to_game().unwrap().board().clone());
        (engine.think(&Limits::new().nodes(5000)).unwrap().score().winning_chance() - 0.5).abs()
    });
    let mean = tilts.sum::<f64>() / 8.0;
    assert!(mean < 0.15, "{mean}");
}
