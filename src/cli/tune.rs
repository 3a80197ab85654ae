//! `fivefold tune`.

use anyhow::{Result, bail, ensure};

use super::matches::conditions::Conditions;
use super::matches::engines::Engines;
use super::matches::running::Outputs;
use super::output::{print_text_or_json, stop_on_interrupt};
use crate::tools::arena::{Parameter, Plan};

const DEFAULT_GAMES: u32 = 2000;

/// Tune the INFO values of any engine, by games against itself
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    engine: Engines,
    /// An INFO key with its start and its range. It gets whole numbers if all three are whole
    #[arg(long, value_name = "NAME=START,MIN,MAX", required = true)]
    param: Vec<Parameter>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    outputs: Outputs,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let [engine] = &self.engine.0[..] else { bail!("tune takes one --engine") };
        let [league] = &self.conditions.leagues()?[..] else { bail!("tune takes one --league") };
        for (index, Parameter { name, .. }) in self.param.iter().enumerate() {
            let is_new = self.param[..index].iter().all(|earlier| earlier.name != *name);
            ensure!(is_new, "--param {name} is given twice");
        }
        let versions = ["name=plus", "name=minus"].map(|name| {
            let settings = self.param.iter().map(Parameter::start_setting);
            engine.iter().cloned().chain(settings).chain([name.to_owned()]).collect()
        });
        let (plan, book) =
            self.conditions.plan(&versions, league.as_ref(), self.outputs.out.as_deref())?;
        let games = self.conditions.games.unwrap_or(DEFAULT_GAMES);
        let plan = Plan { games, tuned: self.param.clone(), ..plan };
        plan.check()?;
        self.outputs.check()?;
        let (live, stop) = (self.outputs.begin()?, stop_on_interrupt()?);
        let concurrency = self.conditions.engines.concurrency(&plan.engines);
        let summary = self.outputs.play(&plan, &book, concurrency, live.as_deref(), &stop)?;
        print_text_or_json(&summary, self.outputs.json)?;
        self.outputs.exit_if_interrupted(&summary);
        Ok(())
    }
}
