//! `fivefold analyze`: its flags, and whether they ask for a position, a game or a batch.

mod batch;
mod position;
mod review;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::destination;
use super::options::{bytes, model};
use super::position::PositionOptions;
use crate::book::Book;
use crate::engine::Engine;
use crate::frontends::query::{Analyst, Effort, Request};
use crate::review::Reviewer;
use batch::BatchOptions;
use review::ReviewOptions;

/// Show the best moves of a position, review a game, or answer requests in JSON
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
    /// Show what this book knows, and keep the results in it
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    book: Option<PathBuf>,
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
    batch: BatchOptions,
    #[command(flatten)]
    position: PositionOptions,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let (input, memory) = (&self.position.input, bytes(self.memory_mb));
        if self.batch.is_asked_for() {
            return self.batch.run(self.analyst()?, input.input.as_deref(), memory);
        }
        let ReviewOptions { sgf, svg, .. } = &self.review;
        ensure!(sgf.is_none() || sgf != svg, "--sgf and --svg name the same file");
        sgf.iter().chain(svg).try_for_each(|path| destination::check(path, input.file()))?;
        let opened = self.position.open()?;
        let book = || self.book.as_ref().map(Book::open_or_create).transpose();
        let wants_position = self.lines.is_some() || self.static_scores;
        let is_game = opened.as_ref().is_some_and(|opened| self.position.is_game(opened));
        if self.review.is_asked_for() || is_game && !wants_position {
            let opened = opened.context("name a record file, or moves such as h8i9")?;
            // The other half is for the solver, which confirms missed wins.
            let limits = self.effort().limits(Effort::REVIEWED_MOVE_TIME);
            let reviewer =
                Reviewer::new(self.engine(memory / 2)?, limits, memory / 2).with_book(book()?);
            self.review.run(reviewer, opened.tree(), input.rows(), self.json)
        } else {
            let board = self.position.board(opened)?;
            let mut engine = self.engine(memory)?;
            engine.set_board(board);
            let limits = self.effort().limits(Effort::POSITION_TIME);
            let limits = limits.lines(self.lines.unwrap_or(3).into());
            position::run(
                &mut engine,
                &limits,
                book()?,
                input.rows(),
                self.static_scores,
                self.json,
            )
        }
    }

    fn engine(&self, memory: usize) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_model(model(&self.network)?);
        engine.set_threads(self.threads.into());
        engine.set_memory_limit(Some(memory));
        Ok(engine)
    }

    /// In a batch, the flags stand in for the fields that a request leaves out.
    fn analyst(&self) -> Result<Analyst> {
        let mut defaults = Request::default();
        let input = &self.position.input;
        (defaults.rule, defaults.size) = (input.setting.rule, input.setting.size);
        (defaults.rows, defaults.effort) = (input.rows(), self.effort());
        (defaults.lines, defaults.static_scores) =
            (self.lines.map(usize::from), self.static_scores);
        let model = Some(model(&self.network)?);
        Ok(Analyst { defaults, model, threads: self.threads.into(), ..Analyst::new() })
    }

    fn effort(&self) -> Effort {
        Effort { time_ms: self.time_ms, nodes: self.nodes, depth: self.depth }
    }
}
