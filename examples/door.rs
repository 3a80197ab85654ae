//! Does a job of `scripts/measure` by plain calls of the library, and prints its seconds. The
//! command line, Python and the other ways in are timed against this.
//!
//! `cargo run --release --example door -- '{"task":"solve","games":["h8a1"],"limits":{"time_ms":9000}}'`

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use fivefold::book::Book;
use fivefold::engine::{Engine, Limits};
use fivefold::game::Rule;
use fivefold::record::Reader;
use fivefold::review::review;
use fivefold::solver::Solver;
use serde_json::Value;

fn main() -> Result<()> {
    let job: Value = serde_json::from_str(&std::env::args().nth(1).context("name a job")?)?;
    let start = Instant::now();
    match (job["task"].as_str(), job["file"].as_str()) {
        (Some("book"), Some(file)) => {
            Book::open_or_create("new.book")?.import(file, Rule::Renju)?;
        }
        (Some("convert"), Some(file)) => {
            for tree in Reader::new().read_trees(&std::fs::read(file)?)? {
                std::hint::black_box(tree.to_sgf());
            }
        }
        (Some(task), None) => {
            for game in job["games"].as_array().context("the job has no games")? {
                search(task, game.as_str().context("a game is a text")?, &job["limits"])?;
            }
        }
        _ => bail!("there is no such job"),
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

fn search(task: &str, game: &str, limits: &Value) -> Result<()> {
    let time = Duration::from_millis(limits["time_ms"].as_u64().unwrap_or_default());
    let limits = match limits["nodes"].as_u64() {
        Some(nodes) => Limits::new().nodes(nodes),
        None => Limits::new().turn_time(time),
    };
    let tree = &Reader::new().read_trees(game.as_bytes())?[0];
    let board = tree.position(tree.main_line().last().unwrap_or(tree.root()))?;
    let mut engine = Engine::new();
    match task {
        "analyze" => {
            engine.set_board(board);
            engine.think(&limits)?;
        }
        "solve" => ensure!(Solver::new().time(time).solve(&board).winner().is_some(), "no proof"),
        "review" => drop(review(tree, engine, &limits)?),
        _ => bail!("there is no task {task}"),
    }
    Ok(())
}
