//! Engine processes between games, shared by all the games that run at once.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use super::brain::{Brain, MatchContext};
use super::process::{Failure, Fault, exceeds_limit};

type Idle<'a> = VecDeque<(usize, Brain<'a>)>;

pub(super) struct Pool<'a> {
    context: MatchContext<'a>,
    /// For each engine, whether it has refused or ignored `RESTART`.
    lacks_restart: Vec<AtomicBool>,
    /// The longest unused first.
    idle: Mutex<Idle<'a>>,
    capacity: usize,
}

impl<'a> Pool<'a> {
    /// Starts every engine once, so that one that cannot play is an error and not a string of
    /// losses. These processes go on to play the first games.
    pub(super) fn start(context: MatchContext<'a>, concurrency: usize) -> Result<Self> {
        let engines = &context.plan.engines;
        let lacks_restart = engines.iter().map(|_| AtomicBool::new(false)).collect();
        let pool =
            Self { context, lacks_restart, idle: Mutex::default(), capacity: 2 * concurrency };
        for (engine, entrant) in engines.iter().enumerate().rev() {
            let launch = || Brain::launch(context, engine, 0);
            // The trial move is made by a process of its own, so that it changes no game.
            let complaint =
                if entrant.info.is_empty() { Ok(None) } else { launch().map(Brain::complaint) };
            if let Ok(Some(what)) = complaint {
                bail!("the engine {} does not take its settings: it {what}", entrant.name);
            }
            match complaint.and_then(|_| launch()) {
                Ok(brain) => pool.keep(engine, brain),
                Err(Failure::Stopped) => break,
                Err(Failure::Fault(_, what)) => {
                    bail!("cannot start the engine {}: it {what}", entrant.program.display())
                }
            }
        }
        Ok(pool)
    }

    /// A process of this engine, ready for the game of this number.
    pub(super) fn take(&self, engine: usize, game: u64) -> Result<Brain<'a>, Failure> {
        let waiting = {
            let mut idle = self.idle();
            idle.iter().position(|&(kept, _)| kept == engine).and_then(|place| idle.remove(place))
        };
        // Gomocup starts a process for each game, so failing at a second one is no forfeit.
        if let Some((_, mut brain)) = waiting {
            match brain.new_game(game) {
                Ok(()) => return Ok(brain),
                Err(Failure::Fault(Fault::Refusal | Fault::Time, _)) => {
                    self.lacks_restart[engine].store(true, Ordering::Relaxed);
                }
                Err(_) => {}
            }
        }
        Brain::launch(self.context, engine, game)
    }

    /// Takes back a process that has behaved.
    pub(super) fn give_back(&self, engine: usize, brain: Brain<'a>) {
        // A peak in this game must not lose the next one.
        let limit = self.context.plan.engines[engine].limits.memory_mb();
        let is_too_large = brain.peak_memory.is_some_and(|peak| exceeds_limit(peak, limit));
        let can_restart = !self.lacks_restart[engine].load(Ordering::Relaxed);
        if !self.context.plan.restart && can_restart && !is_too_large {
            self.keep(engine, brain);
        }
    }

    fn keep(&self, engine: usize, brain: Brain<'a>) {
        let mut idle = self.idle();
        idle.push_back((engine, brain));
        let surplus = if idle.len() > self.capacity { idle.pop_front() } else { None };
        // Ending a process takes time, which the other games must not wait for.
        drop(idle);
        drop(surplus);
    }

    fn idle(&self) -> MutexGuard<'_, Idle<'a>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool<'_> {
    /// Ends the processes side by side, for each may take its time.
    fn drop(&mut self) {
        let idle = std::mem::take(&mut *self.idle());
        std::thread::scope(|scope| {
            for entry in idle {
                scope.spawn(move || drop(entry));
            }
        });
    }
}
