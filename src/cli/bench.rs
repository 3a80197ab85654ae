//! `fivefold bench`.

use std::io::Write;
use std::path::PathBuf;

use super::options::model;
use crate::engine::Engine;
use crate::engine::bench::{self, Workload};
use crate::engine::nnue::simd::Simd;
use crate::game::Rule;

/// Search fixed positions in every rule, and print the speed and a node-count signature
#[derive(clap::Args)]
pub(super) struct Options {
    /// The depth of each search
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
    /// Search threads; only one gives a repeatable signature
    #[arg(long, default_value = "1")]
    threads: std::num::NonZeroUsize,
    /// A network file, `built-in`, or `none` for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let mut engine = Engine::new();
        engine.set_model(model(&self.network)?);
        engine.set_threads(self.threads.get());
        let mut out = std::io::stdout().lock();
        let (mut searched, mut made) = (Workload::default(), Workload::default());
        writeln!(out, "{:<14}{:>10}{:>12}{:>14}", "rule", "nodes", "nodes/s", "make+undo/s")?;
        for rule in Rule::ALL {
            let (search, make) =
                (bench::search(&mut engine, rule, self.depth)?, bench::make_and_undo(rule));
            writeln!(
                out,
                "{rule:<14}{:>10}{:>12}{:>14}",
                search.count,
                search.per_second(),
                make.per_second()
            )?;
            searched.add(search);
            made.add(make);
        }
        writeln!(out, "\nkernels: {}", Simd::chosen().name())?;
        writeln!(out, "make/undo per second: {}", made.per_second())?;
        writeln!(out, "nodes per second: {}", searched.per_second())?;
        writeln!(out, "signature: {}", searched.count)?;
        Ok(())
    }
}
