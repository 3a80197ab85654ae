//! `fivefold analyze`: its flags, and whether they ask for a position, a game or a batch.

mod batch;
mod position;
mod review;
mod tournament;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::destination;
use super::options::{EngineOption, GameOptions, bytes, model};
use super::position::PositionOptions;
use crate::book::Book;
use crate::frontends::query::Defaults;
use crate::frontends::query::stones::points;
use crate::task::{AnalysisRequest, BalanceRequest, Budget, Memory, Resources, RootMoves, Runner};
use crate::util::cores;
use batch::BatchOptions;
use review::ReviewOptions;
use tournament::TournamentOptions;

/// Show the best moves of a position, review a game or a tournament, or answer requests in JSON
#[derive(clap::Args)]
#[command(mut_arg("input", |input| input.index(1)))]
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
    /// Search threads [default: 1, and one for each core with --all-games]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// The most memory to use, at least 64
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = value_parser!(u64).range(64..))]
    memory_mb: u64,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    #[command(flatten)]
    engine: EngineOption,
    /// Show what this book knows, and keep the results in it
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many of the best moves to show [default: 3]
    #[arg(long, value_name = "N", help_heading = "For a position")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Score just these moves, such as h8,i9
    #[arg(long, value_name = "MOVES", help_heading = "For a position", conflicts_with = "batch")]
    only: Vec<String>,
    /// Score all moves but these
    #[arg(long, value_name = "MOVES", help_heading = "For a position", conflicts_with = "batch")]
    avoid: Vec<String>,
    /// Also count the search's cut-offs and table hits
    #[arg(long, help_heading = "For a position", conflicts_with = "engine")]
    stats: bool,
    /// Also draw the static score of every candidate point
    #[arg(long = "static", help_heading = "For a position", conflicts_with = "engine")]
    static_scores: bool,
    /// Show the next N stones that make the game most even, and not the best moves
    #[arg(long, value_name = "N", help_heading = "For a position")]
    #[arg(value_parser = value_parser!(u8).range(1..=BalanceRequest::MOST_STONES as i64))]
    #[arg(conflicts_with_all = ["lines", "only", "avoid", "static_scores", "book", "batch"])]
    balance: Option<u8>,
    #[command(flatten)]
    review: ReviewOptions,
    #[command(flatten)]
    tournament: TournamentOptions,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    position: PositionOptions,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let (input, memory) = (&self.position.input, bytes(self.memory_mb));
        let budget = Budget { time_ms: self.time_ms, nodes: self.nodes, depth: self.depth };
        let (rows, lines) = (input.rows(), self.lines.map(usize::from));
        let resources = Resources {
            model: Some(model(&self.network)?),
            threads: self
                .threads
                .map_or(if self.tournament.all_games { cores() } else { 1 }, usize::from),
            memory: Memory::Process(memory),
            outside: self.engine.start()?,
        };
        if self.batch.is_asked_for() {
            let GameOptions { rule, size, default_rule: usual_rule } = input.setting;
            let candidates = self.static_scores;
            let defaults = Defaults { rule, usual_rule, size, rows, budget, lines, candidates };
            return self.batch.run(
                defaults,
                resources,
                self.book.clone(),
                input.input.as_deref(),
                memory,
            );
        }
        let runner = || -> Result<Runner> {
            let book = self.book.as_ref().map(Book::open_or_create).transpose()?;
            Ok(Runner::new(resources).with_book(book))
        };
        if self.tournament.all_games {
            return self.tournament.run(
                runner,
                input,
                budget,
                self.review.opening_moves,
                self.json,
            );
        }
        let ReviewOptions { sgf, svg, .. } = &self.review;
        ensure!(sgf.is_none() || sgf != svg, "--sgf and --svg name the same file");
        sgf.iter().chain(svg).try_for_each(|path| destination::check(path, input.file()))?;
        let opened = self.position.open()?;
        let names_moves = !self.only.is_empty() || !self.avoid.is_empty();
        let wants_position = lines.is_some()
            || names_moves
            || self.stats
            || self.static_scores
            || self.balance.is_some();
        let is_game = opened.as_ref().is_some_and(|opened| self.position.is_game(opened));
        if self.review.is_asked_for() || is_game && !wants_position {
            let opened = opened.context("name a record file, or moves such as h8i9")?;
            return self.review.run(runner()?, opened.tree(), budget, rows, self.json);
        }
        let board = self.position.board(opened)?;
        if let Some(stones) = self.balance {
            let request = BalanceRequest { board, budget, stones: stones.into() };
            return position::balance(runner()?, &request, rows, self.json);
        }
        let read = |lists: &[String]| points(&lists.join(" "), board.size(), rows);
        let (only, avoid) =
            (read(&self.only).context("--only")?, read(&self.avoid).context("--avoid")?);
        ensure!(self.only.is_empty() == only.is_empty(), "--only names no move");
        let moves = RootMoves::new(&board, only, avoid, rows)?;
        let (lines, candidates) = (lines.unwrap_or(moves.usual_lines()), self.static_scores);
        let request = AnalysisRequest { board, budget, lines, candidates, moves };
        position::analyze(runner()?, &request, rows, self.json, self.stats)
    }
}
