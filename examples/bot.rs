//! A bot: type a move such as `h8`, and it answers with its own.

use std::error::Error;
use std::time::Duration;

use fivefold::engine::{Engine, Limits};
use fivefold::game::{Game, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Size::default(), Rule::Standard);
    let mut engine = Engine::new();
    let limits = Limits::new().turn_time(Duration::from_millis(500));
    for line in std::io::stdin().lines() {
        if let Err(cause) = play(&mut game, &line?) {
            eprintln!("{cause}");
            continue;
        }
        if game.outcome().is_none() {
            engine.set_board(game.board().clone());
            let answer = engine.think(&limits)?.best_move();
            game.play(answer)?;
            println!("{}\n{answer}", game.board());
        }
        if let Some(outcome) = game.outcome() {
            println!("{}", outcome.winner().map_or("A draw".into(), |side| format!("{side} wins")));
            break;
        }
    }
    Ok(())
}

fn play(game: &mut Game, name: &str) -> Result<(), Box<dyn Error>> {
    Ok(game.play(name.parse()?)?)
}
