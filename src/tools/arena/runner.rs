//! Plays a match's games side by side, and counts each once it is on disk.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use anyhow::Result;

use super::brain::MatchContext;
use super::folder::Folder;
use super::openings::Book;
use super::pool::Pool;
use super::results::GameSet;
use super::{FinishedGame, Log, Plan, RecordFormat, Scoreboard, Summary, referee};
use crate::record::Record;
use crate::util::clock::StopFlag;

pub(crate) struct Runner<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) book: &'a Book,
    pub(crate) out: Option<&'a Path>,
    pub(crate) log: &'a Log,
    pub(crate) concurrency: usize,
    /// Raising it drops the games in progress and ends the match. The runner raises it too.
    pub(crate) stop: &'a StopFlag,
}

impl Runner<'_> {
    /// Plays what is left of the match. `watch` hears the score at the start and after each game.
    pub(crate) fn run(
        &self,
        mut watch: impl FnMut(&Scoreboard, Option<&FinishedGame>),
    ) -> Result<Summary> {
        // The engines come first, so that a mistyped command leaves no folder behind to refuse
        // the corrected one.
        let pool = Pool::start(
            MatchContext { plan: self.plan, stop: self.stop, log: self.log },
            self.concurrency,
        )?;
        let mut scoreboard = Scoreboard::new(self.plan);
        let mut folder =
            self.out.map(|out| Folder::open(out, self.plan, &mut scoreboard)).transpose()?;
        let earlier =
            folder.as_mut().map_or_else(GameSet::default, |f| std::mem::take(&mut f.earlier));
        watch(&scoreboard, None);
        if !scoreboard.is_finished() {
            self.play_all(&pool, &earlier, |played, record| {
                if let Some(folder) = &mut folder {
                    let text = match self.plan.records {
                        RecordFormat::Sgf => record.to_sgf(),
                        RecordFormat::Psq => record.to_psq(),
                    };
                    folder.add(played, text.as_bytes())?;
                }
                scoreboard.add(played);
                watch(&scoreboard, Some(played));
                if scoreboard.is_finished() {
                    self.stop.raise();
                }
                self.log.check()
            })?;
        }
        Ok(scoreboard.summary())
    }

    fn play_all(
        &self,
        pool: &Pool,
        earlier: &GameSet,
        mut count: impl FnMut(&FinishedGame, &Record) -> Result<()>,
    ) -> Result<()> {
        let fixtures = Mutex::new(self.plan.fixtures().filter(|f| !earlier.contains(f.number)));
        let next_game = || {
            let fixture = fixtures.lock().ok()?.next().filter(|_| !self.stop.is_raised())?;
            referee::play(self.plan, pool, fixture, self.book.game(fixture.opening))
        };
        std::thread::scope(|scope| {
            let (sender, finished) = sync_channel(0);
            for _ in 0..self.concurrency {
                let sender = sender.clone();
                scope.spawn(move || std::iter::from_fn(next_game).all(|g| sender.send(g).is_ok()));
            }
            drop(sender);
            let result = (finished.iter())
                .take_while(|_| !self.stop.is_raised())
                .try_for_each(|(played, record)| count(&played, &record));
            self.stop.raise();
            result
        })
    }
}
