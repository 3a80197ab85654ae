//! `fivefold suite`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::input::Input;
use super::matches::engines::{EngineOptions, Engines};
use super::output::{print_text_or_json, stop_on_interrupt};
use super::position::warn;
use crate::solver::Solver;
use crate::tools::arena::suite::{Exam, Problem};
use crate::tools::arena::{Entrant, Log, Plan};
use crate::util::progress;

/// Put a file of problems to any engines, and count what they solve
#[derive(clap::Args)]
#[command(mut_arg("input", |input| input.required(true).help("A file or a folder of problems, in any record format")))]
pub(super) struct Options {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    engines: Engines,
    /// The solver's nodes for an answer that is not listed
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    judge_nodes: u64,
    /// Exit with status 1 if an engine solves fewer problems than this
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    at_least: usize,
    /// Add the whole dialogue to this file, for `fivefold replay`; a problem is a game there
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: EngineOptions,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let problems = self.problems()?;
        let mut plans: Vec<Plan> = Vec::new();
        for (rule, size) in problems.iter().map(Problem::game) {
            if !plans.iter().any(|plan| (plan.rule, plan.size) == (rule, size)) {
                let engines = Entrant::list(&self.engines.0, &self.running.common(rule, size))?;
                plans.push(Plan::new(engines, rule, size, self.running.tolerance_ms));
            }
        }
        let exam = Exam {
            problems: &problems,
            plans: &plans,
            judge_nodes: self.judge_nodes,
            rows: self.input.rows(),
            concurrency: self.running.concurrency(&plans[0].engines),
            log: &Log::open(self.log.as_deref())?,
            stop: &stop_on_interrupt()?,
        };
        let bar = progress::bar((problems.len() * self.engines.0.len()) as u64);
        let scores = exam.run(|| bar.inc(1));
        bar.finish_and_clear();
        let scores = scores?;
        print_text_or_json(&scores, self.json)?;
        let (solved, least) = (scores.least_solved(), self.at_least);
        ensure!(solved >= least, "an engine solved {solved}, and --at-least asks for {least}");
        Ok(())
    }

    fn problems(&self) -> Result<Vec<Problem>> {
        let games = self.input.games(self.input.reader(), &[])?;
        warn(&games.warnings);
        let mut problems = Vec::new();
        for (number, mut tree) in (1..).zip(games.trees) {
            if let Some(rule) = self.input.setting.rule {
                tree.set_rule(rule);
            }
            let read = || {
                let problem = Problem::at(&tree, self.input.node(&tree)?, self.input.rows())?;
                let is_won = || {
                    let solution = Solver::new().nodes(self.judge_nodes).solve(&problem.board);
                    solution.winner() == Some(problem.board.side_to_move())
                };
                ensure!(
                    problem.lists_answers() || is_won(),
                    "it lists no answer, and the solver proves no win in it within --judge-nodes"
                );
                Ok(problem)
            };
            problems.push(read().with_context(|| format!("problem {number}"))?);
        }
        Ok(problems)
    }
}
