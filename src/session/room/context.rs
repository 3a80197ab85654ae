//! What every room has: its clients, its analysis, and the effects that wait for its front end.

use std::sync::Arc;

use crate::game::{Board, Rows};
use crate::session::analysis::{Aim, Analysis, Cache, Course};
use crate::session::job::{Job, Lane};
use crate::session::messages::{Reply, Role};

pub(crate) enum Effect {
    Broadcast(Reply),
    /// Send each client the state for its role.
    ShowState,
    /// Run the job, and pass its findings to the room until it is cancelled.
    Run(Job),
    Cancel(Lane),
    /// The guest's token no longer holds, and whoever has it is now a watcher.
    FreeSeat,
}

/// How much has changed since the last snapshot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Changed {
    #[default]
    Nothing,
    Analysis,
    Content,
}

#[derive(Default)]
pub(super) struct Context {
    /// How many clients are here, by role.
    pub(super) present: [usize; 3],
    pub(super) effects: Vec<Effect>,
    pub(super) cache: Arc<Cache>,
    /// As the sender of the latest command counts them.
    pub(super) rows: Rows,
    pub(super) changed: Changed,
}

impl Context {
    /// Whether a player is here. Watchers alone do not keep the engine at work.
    pub(super) fn is_attended(&self) -> bool {
        self.present[Role::Host as usize] + self.present[Role::Guest as usize] > 0
    }

    pub(super) fn broadcast(&mut self, reply: Reply) {
        self.effects.push(Effect::Broadcast(reply));
    }

    pub(super) fn run(&mut self, job: Job) {
        self.effects.push(Effect::Run(job));
    }

    pub(super) fn cancel(&mut self, lane: Lane) {
        self.effects.push(Effect::Cancel(lane));
    }

    pub(super) fn show(&mut self) {
        self.effects.push(Effect::ShowState);
    }

    pub(super) fn cache_mut(&mut self) -> &mut Cache {
        self.changed = self.changed.max(Changed::Analysis);
        Arc::make_mut(&mut self.cache)
    }

    pub(super) fn learn(&mut self, board: &Board, aim: Aim, analysis: &Analysis) {
        self.cache_mut().learn(board, aim, analysis);
    }

    pub(super) fn fill_graph(&mut self, course: &Course) {
        match self.cache.gaps(course) {
            gaps if gaps.is_empty() || !self.is_attended() => self.cancel(Lane::Background),
            gaps => self.run(Job::FillGraph(gaps)),
        }
    }
}
