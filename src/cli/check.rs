//! `fivefold check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::print;
use crate::game::Rule;
use crate::tools::arena::Entrant;
use crate::tools::arena::check::{CaseResult, Status, run_cases, run_scripts};

/// Try a Gomocup engine against the protocol
#[derive(clap::Args)]
pub(super) struct Options {
    /// The engine's path or quoted command line
    engine: String,
    /// Settings as for an engine in a match, such as dir=FOLDER or memory-mb=70
    #[arg(value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Run this script, or this folder of scripts, in place of the built-in cases
    #[arg(long, value_name = "FILE_OR_FOLDER")]
    script: Option<PathBuf>,
    /// Try only these rules, such as freestyle,renju [default: all]
    #[arg(long, value_delimiter = ',', conflicts_with = "script")]
    rule: Vec<Rule>,
    /// How late a move may be
    #[arg(long, value_name = "N", default_value_t = 500)]
    tolerance_ms: u32,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let entrant = Entrant::new(&self.engine, &self.settings, &Default::default())?;
        let mut results = Vec::new();
        let report = |result: CaseResult| {
            let result = results.push_mut(result);
            if self.json { Ok(()) } else { print(result) }
        };
        let rules = if self.rule.is_empty() { &Rule::ALL[..] } else { &self.rule };
        match &self.script {
            Some(path) => run_scripts(&entrant, path, report)?,
            None => {
                run_cases(&entrant, rules, Duration::from_millis(self.tolerance_ms.into()), report)?
            }
        }
        let faults = results.iter().filter(|result| result.status == Status::Fault).count();
        if self.json {
            print(json!({"engine": entrant.name, "faults": faults, "cases": results}))?;
        }
        ensure!(faults == 0, "{} failed {faults} of {} cases", entrant.name, results.len());
        Ok(())
    }
}
