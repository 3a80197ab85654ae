//! Putting each problem to each engine.

use anyhow::{Result, ensure};

use super::problem::Problem;
use super::scores::{Attempt, Scores};
use crate::game::{Rows, Rule, Size};
use crate::tools::arena::brain::MatchContext;
use crate::tools::arena::pool::Pool;
use crate::tools::arena::process::Failure;
use crate::tools::arena::runner::{side_by_side, try_engines};
use crate::tools::arena::{Log, Plan};
use crate::util::clock::StopFlag;

pub(crate) struct Exam<'a> {
    pub(crate) problems: &'a [Problem],
    /// The same engines, once for each rule and size that the problems have.
    pub(crate) plans: &'a [Plan],
    /// The solver's budget for an answer that is not listed.
    pub(crate) judge_nodes: u64,
    pub(crate) rows: Rows,
    pub(crate) concurrency: usize,
    pub(crate) log: &'a Log,
    pub(crate) stop: &'a StopFlag,
}

impl Exam<'_> {
    /// Calls `on_attempt` after each answer.
    pub(crate) fn run(&self, mut on_attempt: impl FnMut()) -> Result<Scores> {
        // An engine that refuses the last size must not be found out after all the others.
        self.plans[1..].iter().try_for_each(|plan| try_engines(plan, self.stop))?;
        let names: Vec<_> = self.plans[0].engines.iter().map(|it| it.name.clone()).collect();
        let mut attempts = Vec::new();
        for plan in self.plans {
            let is_over = &StopFlag::new();
            let context = MatchContext { plan, stop: self.stop, is_over, log: self.log };
            let pool = Pool::start(context, self.concurrency)?;
            let indices = (0..self.problems.len())
                .filter(|&index| self.problems[index].game() == (plan.rule, plan.size));
            let jobs =
                indices.flat_map(|index| (0..names.len()).map(move |engine| (index, engine)));
            let work = |(index, engine)| self.attempt(&pool, index, engine);
            side_by_side(jobs, self.concurrency, is_over, work, |attempt| {
                attempts.push(attempt);
                on_attempt();
                self.log.check()
            })?;
        }
        ensure!(!self.stop.is_raised(), "interrupted after {} answers", attempts.len());
        Ok(Scores::new(names, attempts))
    }

    fn attempt(&self, pool: &Pool, index: usize, engine: usize) -> Option<Attempt> {
        let (problem, number) = (&self.problems[index], index as u64 + 1);
        let size = problem.board.size();
        let reply = pool.take(engine, number).and_then(|mut brain| {
            let (x, y) = brain.choose_move(&problem.board)?;
            brain.check_memory()?;
            let time = brain.clock.last_move;
            pool.give_back(engine, brain);
            Ok((size.point(x, y), time))
        });
        let (point, time, failure) = match reply {
            Ok((Some(point), time)) => {
                let name = self.rows.name(point, size);
                let objection = problem.objection(point, self.judge_nodes, self.stop);
                let failure = objection.map(|objection| format!("{name} {objection}"));
                (Some(name), Some(time), failure)
            }
            Ok((None, time)) => (None, Some(time), Some("its move is off the board".to_owned())),
            Err(Failure::Fault(_, what)) => (None, None, Some(format!("it {what}"))),
            Err(Failure::Stopped) => return None,
        };
        Some(Attempt {
            engine,
            problem: number,
            name: problem.name.clone(),
            point,
            answers: self.rows.names(&problem.answers, size),
            time_ms: time.map(|time| time.as_millis() as u64),
            failure,
        })
    }
}

impl Problem {
    pub(crate) fn game(&self) -> (Rule, Size) {
        (self.board.rule(), self.board.size())
    }
}
