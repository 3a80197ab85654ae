//! What every room has: its clients, its analysis, and the effects that wait for its front end.

use std::sync::Arc;

use crate::game::{Board, Rows};
use crate::session::analysis::{Analysis, AnalysisKind, Branch, Cache};
use crate::session::job::{Job, Priority};
use crate::session::messages::{Reply, Role};

pub(crate) enum Effect {
    Broadcast(Reply),
    /// Send each client the state for its role.
    ShowState,
    /// Run the job, and pass its outputs to the room until it is cancelled.
    Run(Job),
    Cancel(Priority),
    /// The guest's token no longer holds, and whoever has it is now a watcher.
    FreeSeat,
}

/// The parts that have changed since the last update. A study's edits are in its document.
#[derive(Default)]
pub(super) struct Unstored {
    pub(super) head: bool,
    pub(super) games: bool,
    pub(super) analysis: bool,
    /// Whether the next update is the first under this name and version.
    pub(super) is_first: bool,
}

#[derive(Default)]
pub(super) struct Context {
    /// How many clients are here, by role.
    pub(super) present: [usize; 3],
    pub(super) effects: Vec<Effect>,
    pub(super) cache: Arc<Cache>,
    /// As the sender of the latest command counts them.
    pub(super) rows: Rows,
    pub(super) unstored: Unstored,
    /// Why the front end cannot store the room, while it cannot.
    pub(super) storage_fault: Option<String>,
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

    pub(super) fn cancel(&mut self, priority: Priority) {
        self.effects.push(Effect::Cancel(priority));
    }

    pub(super) fn show(&mut self) {
        self.effects.push(Effect::ShowState);
    }

    pub(super) fn cache_mut(&mut self) -> &mut Cache {
        self.unstored.analysis = true;
        Arc::make_mut(&mut self.cache)
    }

    pub(super) fn learn(&mut self, board: &Board, aim: AnalysisKind, analysis: &Analysis) {
        self.cache_mut().learn(board, aim, analysis);
    }

    pub(super) fn fill_graph(&mut self, branch: &Branch) {
        match self.cache.gaps(branch) {
            gaps if gaps.is_empty() || !self.is_attended() => self.cancel(Priority::Background),
            gaps => self.run(Job::FillGraph(gaps)),
        }
    }
}
