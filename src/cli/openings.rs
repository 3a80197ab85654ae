//! `fivefold openings`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::destination;
use super::options::{GameOptions, RowOptions};
use super::output::write_stdout;
use crate::engine::{Engine, Limits};
use crate::game::Game;
use crate::record::Record;
use crate::tools::arena::openings::Generator;
use crate::util::progress;

/// Searches of growing size, as a fraction of `--nodes`, and how far from even each may find the
/// winning chance. The small ones throw out most candidates cheaply.
const SIEVES: [(u64, f64); 3] = [(100, 0.2), (10, 0.15), (1, 0.1)];

/// Generate balanced openings
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    game: GameOptions,
    /// How many openings to make
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stones in each opening [default: 3 to 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=20))]
    stones: Option<u8>,
    /// The size of the search that judges the balance
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// The notation to write
    #[arg(long, value_name = "NOTATION", default_value = "offsets")]
    to: Notation,
    #[command(flatten)]
    rows: RowOptions,
    /// Write to this file and not to stdout. What it held is kept as FILE.N.bak
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// From the centre, such as 0,0, 1,-2, which every manager reads
    Offsets,
    /// Such as h8i6
    Moves,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let out = self.out.as_deref().filter(|&path| path != "-");
        if let Some(path) = out {
            destination::check(path, None)?;
        }
        let stones = self.stones.map(usize::from);
        let mut generator = Generator::new(self.game.size(), self.game.rule(), stones, self.seed);
        let (mut engine, mut text) = (Engine::new(), String::new());
        let bar = progress::bar(self.count);
        let search = bar.wrap_iter(0..self.count).try_for_each(|_| {
            let record = Record::from(&generator.next(|game| self.is_balanced(&mut engine, game))?);
            text += &match self.to {
                Notation::Offsets => record.to_offsets(),
                Notation::Moves => record.to_moves_counting(self.rows.rows),
            };
            text.push('\n');
            anyhow::Ok(())
        });
        bar.finish_and_clear();
        // What was found is kept, even when the board has no more.
        match out {
            Some(path) if !text.is_empty() => destination::replace(path, text.as_bytes())?,
            _ => write_stdout(&text)?,
        }
        search
    }

    fn is_balanced(&self, engine: &mut Engine, game: &Game) -> Result<bool> {
        engine.set_board(game.board().clone());
        for (fraction, margin) in SIEVES {
            let report = engine.think(&Limits::new().nodes(self.nodes / fraction))?;
            if (report.score().winning_chance() - 0.5).abs() > margin {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
