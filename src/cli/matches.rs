//! `fivefold match`, and the flags that it shares with `tune` and `suite`.

pub(super) mod conditions;
pub(super) mod engines;
pub(super) mod running;

use anyhow::{Context, Result};

use self::conditions::Conditions;
use self::engines::Engines;
use self::running::Outputs;
use super::output::{note, print_text_or_json, stop_on_interrupt};
use crate::tools::arena::openings::Book;
use crate::tools::arena::{self, League, Plan, Sprt, Summary};

const DEFAULT_GAMES: u32 = 20;
const DEFAULT_SPRT_GAMES: u32 = 100_000;

/// Play Gomocup engines against each other
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    engines: Engines,
    /// Play the first engine against each other one, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 stronger, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    outputs: Outputs,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let (leagues, stop) = (self.conditions.leagues()?, stop_on_interrupt()?);
        let mut matches = Vec::new();
        for league in &leagues {
            let name = league.as_ref().map(|league| league.name.clone());
            let (outputs, plan, book) = match &name {
                Some(name) if leagues.len() > 1 => {
                    let prepared = self.prepare(league.as_ref(), self.outputs.of_league(name));
                    // A fault in the last league must show before the first one is played.
                    let tried =
                        prepared.and_then(|it| arena::try_engines(&it.1, &stop).map(|()| it));
                    tried.with_context(|| format!("in the league {name}"))?
                }
                _ => self.prepare(league.as_ref(), self.outputs.clone())?,
            };
            matches.push((name, outputs, plan, book));
        }
        let live = self.outputs.begin()?;

        let mut summaries = Vec::new();
        for (league, outputs, plan, book) in matches {
            if let Some(league) = &league {
                note(format_args!("League {league}: {}", plan.words().join(" ")));
            }
            let concurrency = self.conditions.engines.concurrency(&plan.engines);
            summaries.push(
                outputs.play(&plan, &book, concurrency, live.as_deref(), &stop)?.in_league(league),
            );
        }
        let summary = Summary::sum(summaries);
        print_text_or_json(&summary, self.outputs.json)?;
        self.outputs.exit_if_interrupted(&summary);
        Ok(())
    }

    fn prepare(&self, league: Option<&League>, outputs: Outputs) -> Result<(Outputs, Plan, Book)> {
        let (plan, book) = self.conditions.plan(&self.engines.0, league, outputs.out.as_deref())?;
        let games = self.conditions.games.unwrap_or(match (self.sprt, &self.conditions.openings) {
            (Some(_), _) => DEFAULT_SPRT_GAMES,
            (None, Some(_)) => 2 * book.len() as u32,
            (None, None) => DEFAULT_GAMES,
        });
        let plan = Plan { games, gauntlet: self.gauntlet, sprt: self.sprt, ..plan };
        plan.check()?;
        outputs.check()?;
        Ok((outputs, plan, book))
    }
}
