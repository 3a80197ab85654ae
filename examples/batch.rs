//! Prints the best move and its score at the end of each game in a file, or in stdin.
//!
//! `cargo run --release --example batch -- openings.txt`

use std::error::Error;

use fivefold::engine::{Engine, Limits};
use fivefold::record::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).unwrap_or("-".into());
    let (mut engine, limits) = (Engine::new(), Limits::new().nodes(2_000));
    for record in Reader::new().read_file(file)? {
        let game = record.to_game()?;
        if game.outcome().is_some() {
            println!("{} is over", record.to_moves());
            continue;
        }
        // So that no answer depends on the ones before it.
        engine.forget();
        engine.set_board(game.board().clone());
        let report = engine.think(&limits)?;
        println!("{} {} {}", record.to_moves(), report.best_move(), report.score().points());
    }
    Ok(())
}
