//! `fivefold analyze`: its flags, and whether they ask for a position or a game.

mod position;
mod review;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::destination;
use super::options::bytes;
use super::position::PositionOptions;
use crate::engine::{Engine, Limits};
use review::ReviewOptions;

const POSITION_TIME: Duration = Duration::from_secs(5);
const MOVE_TIME: Duration = Duration::from_millis(500);

/// Show the best moves of a position, or review a game
#[derive(clap::Args)]
pub(super) struct Options {
    /// The time for each position [default: 5000, and 500 in a review]
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// The most nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most iterations for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    threads: u16,
    /// The most memory to use, at least 64
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = value_parser!(u64).range(64..))]
    memory_mb: u64,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many of the best moves to show [default: 3]
    #[arg(long, value_name = "N", help_heading = "For a position")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Also draw the static score of every candidate point
    #[arg(long = "static", help_heading = "For a position")]
    static_scores: bool,
    #[command(flatten)]
    review: ReviewOptions,
    #[command(flatten)]
    position: PositionOptions,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let (input, memory) = (&self.position.input, bytes(self.memory_mb));
        let ReviewOptions { sgf, svg, .. } = &self.review;
        ensure!(sgf.is_none() || sgf != svg, "--sgf and --svg name the same file");
        sgf.iter().chain(svg).try_for_each(|path| destination::check(path, input.file()))?;
        let opened = self.position.open()?;
        let wants_position = self.lines.is_some() || self.static_scores;
        let is_game = opened.as_ref().is_some_and(|opened| self.position.is_game(opened));
        if self.review.is_asked_for() || is_game && !wants_position {
            let opened = opened.context("name a record file, or moves such as h8i9")?;
            // The other half is for the solver, which confirms missed wins.
            let (engine, limits) = (self.engine(memory / 2)?, self.limits(MOVE_TIME));
            let proof_time = self.time_ms.map_or(MOVE_TIME, Duration::from_millis);
            let reviewer = crate::review::Reviewer::new(engine, limits, proof_time, memory / 2);
            self.review.run(reviewer, opened.tree(), input.rows(), self.json)
        } else {
            let board = self.position.board(opened)?;
            let mut engine = self.engine(memory)?;
            engine.set_board(board);
            let limits = self.limits(POSITION_TIME).lines(self.lines.unwrap_or(3).into());
            position::run(&mut engine, &limits, input.rows(), self.static_scores, self.json)
        }
    }

    fn engine(&self, memory: usize) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.choose_network(&self.network)?;
        engine.set_threads(self.threads.into());
        engine.set_memory_limit(Some(memory));
        Ok(engine)
    }

    /// The default time applies only when nothing else limits the search.
    fn limits(&self, default_time: Duration) -> Limits {
        let mut limits = Limits::new();
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        let unlimited = self.nodes.is_none() && self.depth.is_none();
        match self.time_ms.map(Duration::from_millis).or(unlimited.then_some(default_time)) {
            Some(time) => limits.turn_time(time),
            None => limits,
        }
    }
}
