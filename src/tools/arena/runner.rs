//! Plays a match's games side by side, and counts each once it is on disk.

use std::path::Path;
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::brain::MatchContext;
use super::folder::Folder;
use super::openings::Book;
use super::plan::Fixture;
use super::pool::Pool;
use super::results::GameSet;
use super::tuning::Tuner;
use super::watch::Live;
use super::{FinishedGame, Log, Plan, RecordFormat, Scoreboard, Summary, referee};
use crate::util::clock::StopFlag;

pub(crate) struct Runner<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) book: &'a Book,
    pub(crate) out: Option<&'a Path>,
    pub(crate) log: &'a Log,
    /// Where the match is shown, if it is watched.
    pub(crate) live: Option<&'a Live>,
    pub(crate) concurrency: usize,
    /// Raising it drops the games in progress and ends the match.
    pub(crate) stop: &'a StopFlag,
}

/// Starts each engine of a plan once, and fails if one cannot play it.
pub(crate) fn try_engines(plan: &Plan, stop: &StopFlag) -> Result<()> {
    let (is_over, log) = (&StopFlag::new(), &Log::open(None)?);
    Pool::start(MatchContext { plan, stop, is_over, log }, 1).map(drop)
}

impl Runner<'_> {
    /// Plays what is left of the match. `on_score` hears the score at the start and after each game.
    pub(crate) fn run(
        &self,
        mut on_score: impl FnMut(&Scoreboard, Option<&FinishedGame>),
    ) -> Result<Summary> {
        let (plan, is_over) = (self.plan, &StopFlag::new());
        if self.stop.is_raised() {
            is_over.raise();
        }
        // The engines come first, so that a mistyped command leaves no folder behind to refuse
        // the corrected one.
        let context = MatchContext { plan, stop: self.stop, is_over, log: self.log };
        let pool = Pool::start(context, self.concurrency)?;
        let mut scoreboard = Scoreboard::new(plan);
        let mut folder =
            self.out.map(|out| Folder::open(out, plan, &mut scoreboard)).transpose()?;
        let earlier =
            folder.as_mut().map_or_else(GameSet::default, |f| std::mem::take(&mut f.earlier));
        let mut on_score = |scoreboard: &Scoreboard, played: Option<&FinishedGame>| {
            on_score(scoreboard, played);
            if let Some(live) = self.live {
                live.show_table(format!(
                    "{} on {}\n{}",
                    plan.rule,
                    plan.size,
                    scoreboard.summary()
                ));
            }
        };
        on_score(&scoreboard, None);
        if scoreboard.is_finished() {
            return Ok(scoreboard.summary());
        }

        let tuner = Mutex::new(Tuner::new(plan, &scoreboard.courses));
        let tuner = || tuner.lock().unwrap_or_else(PoisonError::into_inner);
        let play = |fixture: Fixture| {
            let (values, settings) = tuner().settings(fixture.pair);
            let opening = self.book.game(fixture.opening);
            let (played, record) =
                referee::play(plan, &pool, fixture, opening, &settings, self.live)?;
            tuner().learn(&played);
            Some((FinishedGame { values, ..played }, record))
        };
        let fixtures = plan.fixtures().filter(|fixture| !earlier.contains(fixture.number));
        side_by_side(fixtures, self.concurrency, is_over, play, |(played, record)| {
            if let Some(folder) = &mut folder {
                let text = match plan.records {
                    RecordFormat::Sgf => record.to_sgf(),
                    RecordFormat::Psq => record.to_psq(),
                };
                folder.add(&played, text.as_bytes())?;
            }
            scoreboard.add(&played);
            on_score(&scoreboard, Some(&played));
            if scoreboard.is_finished() {
                is_over.raise();
            }
            self.log.check()
        })?;
        Ok(scoreboard.summary())
    }
}

/// Does jobs on several threads, and takes each result on this one. A job without a result ends
/// its thread. `is_over` ends them all, and is raised at the end.
pub(super) fn side_by_side<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    is_over: &StopFlag,
    work: impl Fn(Job) -> Option<Done> + Sync,
    take: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let jobs = Mutex::new(jobs);
    let next = || {
        let job = jobs.lock().ok()?.next()?;
        if is_over.is_raised() { None } else { work(job) }
    };
    std::thread::scope(|scope| {
        let (sender, finished) = sync_channel(0);
        for _ in 0..threads {
            let sender = sender.clone();
            scope.spawn(move || std::iter::from_fn(next).all(|done| sender.send(done).is_ok()));
        }
        drop(sender);
        let result = finished.iter().take_while(|_| !is_over.is_raised()).try_for_each(take);
        is_over.raise();
        result
    })
}
