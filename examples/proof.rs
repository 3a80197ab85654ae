//! Proves a win, and checks the proof as someone would who was sent the file.
//!
//! `cargo run --release --example proof -- h8h9i8g8j10i10j9l5 > proof.sgf`

use std::error::Error;
use std::time::Duration;

use fivefold::record::Reader;
use fivefold::solver::{Proof, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let moves = std::env::args().nth(1).unwrap_or("h8h9i8g8j10i10j9l5".into());
    let game = Reader::new().read_bytes(moves.as_bytes())?[0].to_game()?;
    let solution = Solver::new().time(Duration::from_secs(60)).solve(game.board());
    let file = solution.proof().ok_or(solution.doubt().unwrap_or_default())?.to_sgf();

    let checked = Solver::new().check(Proof::from_sgf(file.as_bytes())?);
    let winner = checked.winner().ok_or(checked.doubt().unwrap_or_default())?;
    let line: Vec<_> = checked.line().iter().map(ToString::to_string).collect();
    eprintln!("{winner} wins: {}", line.join(" "));
    print!("{file}");
    Ok(())
}
