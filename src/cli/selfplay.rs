//! `fivefold selfplay`.

use std::io::Write;
use std::path::PathBuf;

use super::options::{Threads, model};
use crate::engine::search::Params;
use crate::game::{Rule, Size};
use crate::tools::train::{League, SelfPlay};

/// Let the engine play itself, and store the games for training
#[derive(clap::Args)]
pub(super) struct Options {
    /// The folder for the games. Each seed has its own file, and a second run goes on where the first stopped
    #[arg(long, value_name = "DIR", default_value = "training")]
    out: PathBuf,
    /// The games that the seed's file should hold
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u32,
    /// Nodes searched for a move
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Give one move in twelve a deep search of this many nodes, which scores three moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(100..))]
    deep_nodes: Option<u64>,
    /// Also keep a sample of the positions inside each search that it took to this depth
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    tree_depth: u8,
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

/// Which games the engine plays against itself.
#[derive(clap::Args)]
struct MixOptions {
    /// The leagues to draw from, each with its share, such as freestyle:20=3,renju:15=2
    #[arg(long, value_name = "RULE:SIZE=SHARE", value_delimiter = ',', conflicts_with_all = ["rule", "size"])]
    leagues: Vec<League>,
    /// The rules to draw from, such as freestyle,renju; name one twice to draw it twice as often
    #[arg(long, value_delimiter = ',', default_value = "freestyle")]
    rule: Vec<Rule>,
    /// The board sizes that each rule is played on, such as 15,15,20
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// A network file, `built-in`, or `none` for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// The same seed gives the same games; give each machine its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl MixOptions {
    fn leagues(&self) -> Vec<League> {
        if self.leagues.is_empty() {
            League::all_pairs(&self.rule, &self.size)
        } else {
            self.leagues.clone()
        }
    }
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.tune.is_none_or(|rate| (0.0..=1.0).contains(&rate)),
            "--tune must be from 0 to 1"
        );
        let selfplay = SelfPlay {
            leagues: self.mix.leagues(),
            model: model(&self.mix.network)?,
            params: self.margins.unwrap_or_default(),
            tuning_rate: self.tune,
            seed: self.mix.seed,
            games: self.games,
            nodes: self.nodes,
            deep_nodes: self.deep_nodes,
            tree_depth: self.tree_depth,
            threads: self.threads.count(),
        };
        let mut new = selfplay.run(&self.out)?;
        let mut out = std::io::stdout();
        writeln!(
            out,
            "added {} games with {} positions to {}",
            new.games,
            new.positions,
            new.file.display()
        )?;
        if self.tune.is_some() {
            let margins = new
                .params
                .entries()
                .into_iter()
                .map(|(name, value, _)| format!("{name}={value:.3}"));
            writeln!(out, "{}", margins.collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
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
