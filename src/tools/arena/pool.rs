//! Engine processes between games, shared by all the games that run at once.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use super::Plan;
use super::brain::{Brain, Failure};

type Idle<'a> = VecDeque<(usize, Brain<'a>)>;

pub(super) struct Pool<'a> {
    plan: &'a Plan,
    stop: &'a AtomicBool,
    /// The longest unused first.
    idle: Mutex<Idle<'a>>,
    capacity: usize,
}

impl<'a> Pool<'a> {
    /// Starts every engine once, so that one that cannot play is an error and not a string of
    /// losses. These processes go on to play the first games.
    pub(super) fn start(plan: &'a Plan, concurrency: usize, stop: &'a AtomicBool) -> Result<Self> {
        let pool = Self { plan, stop, idle: Mutex::default(), capacity: 2 * concurrency };
        for (engine, entrant) in plan.engines.iter().enumerate().rev() {
            match Brain::launch(entrant, plan, stop) {
                Ok(brain) => pool.keep(engine, brain),
                Err(Failure::Stopped) => break,
                Err(Failure::Fault(_, what)) => {
                    bail!("cannot start the engine {}: it {what}", entrant.program.display())
                }
            }
        }
        Ok(pool)
    }

    /// A process of this engine, ready for a new game.
    pub(super) fn take(&self, engine: usize) -> Result<Brain<'a>, Failure> {
        let waiting = {
            let mut idle = self.idle();
            idle.iter().position(|&(kept, _)| kept == engine).and_then(|place| idle.remove(place))
        };
        // Gomocup starts a process for each game, so failing at a second one is no forfeit.
        waiting
            .and_then(|(_, mut brain)| brain.new_game().is_ok().then_some(brain))
            .map_or_else(|| Brain::launch(&self.plan.engines[engine], self.plan, self.stop), Ok)
    }

    /// Takes back a process that has behaved.
    pub(super) fn give_back(&self, engine: usize, brain: Brain<'a>) {
        if !self.plan.restart {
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
