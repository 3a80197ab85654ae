//! Any bytes are refused as a proof or judged by the checker, and an accepted proof is true.
#![no_main]

use std::time::Duration;

use fivefold_fuzz::solver::{Proof, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(proof) = Proof::from_sgf(bytes) else { return };
    let solver = Solver::new().time(Duration::from_secs(2)).memory(64 << 20);
    let checked = solver.check(proof);
    let Some(proof) = checked.proof() else { return };
    let again = Proof::from_sgf(proof.to_sgf().as_bytes()).expect("a saved proof can be read");
    assert_eq!(again.winner(), proof.winner());
    let found = solver.nodes(500).solve(proof.board()).winner();
    assert!(found.is_none_or(|winner| winner == proof.winner()), "both sides have a proof");
});
