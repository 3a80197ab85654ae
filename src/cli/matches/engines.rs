//! The `--engine` flag, whose values clap's derive cannot keep in groups.

use clap::{Arg, ArgAction, ArgMatches, Command};

const HELP: &str = "An engine's path or quoted command line, then any settings of its own";
const SETTINGS: &str = "Give it at least twice. The settings are name=TEXT, dir=FOLDER (its working \
    directory), info.KEY=VALUE (sent as INFO), and each limit below without its dashes: turn-ms=N, \
    match-ms=N, increment-ms=N, nodes=N, depth=N, memory-mb=N, threads=N.";

/// Each engine's command, followed by its settings.
pub(super) struct Engines(pub(super) Vec<Vec<String>>);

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
