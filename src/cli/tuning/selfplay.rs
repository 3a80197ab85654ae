//! `fivefold selfplay`.

use std::io::Write;
use std::path::PathBuf;

use super::{MixOptions, Threads};
use crate::engine::search::Params;
use crate::tools::train::SelfPlay;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder for the games. Each seed has its own file, and a second run goes on where the first stopped
    #[arg(long, value_name = "DIR", default_value = "training")]
    out: PathBuf,
    /// The games that the seed's file should hold
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u32,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Also tune the search's margins (SPSA), moving them this many steps a game; 0.004 suits 10,000 games
    #[arg(long, value_name = "RATE")]
    tune: Option<f32>,
    /// Margins to start from, as a tuning run prints them. Their names can change between releases
    #[arg(long, value_name = "NAME=VALUE,...", value_parser = parse_margins)]
    margins: Option<Params>,
    #[command(flatten)]
    mix: MixOptions,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    anyhow::ensure!(
        args.tune.is_none_or(|rate| (0.0..=1.0).contains(&rate)),
        "--tune must be from 0 to 1"
    );
    let selfplay = SelfPlay {
        mix: args.mix.mix(),
        model: super::model(&args.mix.network)?,
        params: args.margins.unwrap_or_default(),
        tuning_rate: args.tune,
        seed: args.mix.seed,
        games: args.games,
        nodes: args.nodes,
        threads: args.threads.count(),
    };
    let mut new = selfplay.run(&args.out)?;
    let mut out = std::io::stdout();
    writeln!(
        out,
        "added {} games with {} positions to {}",
        new.games,
        new.positions,
        new.file.display()
    )?;
    if args.tune.is_some() {
        let margins =
            new.params.entries().into_iter().map(|(name, value, _)| format!("{name}={value:.3}"));
        writeln!(out, "{}", margins.collect::<Vec<_>>().join(","))?;
    }
    Ok(())
}

fn parse_margins(text: &str) -> Result<Params, String> {
    let mut params = Params::default();
    for item in text.split(',') {
        let setting = item
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
        if !setting.is_some_and(|(name, value)| params.set(name, value)) {
            return Err(format!("{item:?} is not a margin's name with a number"));
        }
    }
    Ok(params)
}
