//! The flags that name engines and say how they are run.

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::game::{Rule, Size};
use crate::tools::arena::{Common, Entrant, Limits};
use crate::util::cores;

const HELP: &str =
    "An engine's path, quoted command line or Gomocup zip, then any settings of its own";
const SETTINGS: &str = "The settings are name=TEXT, dir=FOLDER (its working \
    directory), wrapper=CMD, info.KEY=VALUE (sent as INFO), and each limit below without its dashes: turn-ms=N, \
    match-ms=N, increment-ms=N, nodes=N, depth=N, memory-mb=N, threads=N.";

#[derive(clap::Args)]
pub(in crate::cli) struct EngineOptions {
    /// Run each engine that is a zip or an .exe through this command, such as wine
    #[arg(long, value_name = "CMD")]
    wrapper: Option<String>,
    /// Games at a time [default: the processors, divided by an engine's threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// How late every move may be [default: a twentieth of the turn, and a reserve of 1000 a game]
    #[arg(long, value_name = "N")]
    pub(in crate::cli) tolerance_ms: Option<u32>,
    #[command(flatten)]
    limits: Limits,
}

impl EngineOptions {
    pub(in crate::cli) fn common(&self, rule: Rule, size: Size) -> Common {
        Common { limits: self.limits, wrapper: self.wrapper.clone(), rule, size }
    }

    pub(in crate::cli) fn concurrency(&self, engines: &[Entrant]) -> usize {
        let threads = engines.iter().map(|engine| engine.limits.threads()).max().unwrap_or(1);
        self.concurrency.map_or((cores() / usize::from(threads)).max(1), usize::from)
    }
}

/// Each `--engine`: its command, followed by its settings. clap's derive cannot keep such groups.
pub(in crate::cli) struct Engines(pub(in crate::cli) Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_names(["CMD", "KEY=VALUE"]);
        let engine = engine.num_args(1..).action(ArgAction::Append).required(true);
        command.arg(engine.help(HELP).long_help(format!("{HELP}\n\n{SETTINGS}")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
