//! Going back and forth in a game, and beginning it again.

use super::model::{Session, Step};
use super::refusal::Refusal;
use super::setup::{Player, Setup};
use crate::game::Point;
use crate::game::opening::Seat;

impl Session {
    /// The moves that were played, and then those that redo would bring back.
    pub(super) fn all_moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.steps.iter().filter_map(Step::as_move)
    }

    /// Whether undo and redo stop before this step: a person's, or any if only engines play.
    fn is_stop(&self, step: &Step) -> bool {
        self.player(step.seat) == Player::Human || !self.setup().has_human()
    }

    /// The step that undo goes back to: the last of `seat`, or else of any person.
    pub(super) fn undo_target(&self, seat: Option<Seat>) -> Result<usize, Refusal> {
        let is_target = |step: &Step| seat.map_or(self.is_stop(step), |seat| step.seat == seat);
        self.past().iter().rposition(is_target).ok_or(Refusal::NothingToUndo)
    }

    /// The step that redo goes on to: past the next one and the engine's reply.
    pub(super) fn redo_target(&self) -> Result<usize, Refusal> {
        let later = self.steps.get(self.played + 1..).ok_or(Refusal::NothingToRedo)?;
        Ok(self.played + 1 + later.iter().take_while(|step| !self.is_stop(step)).count())
    }

    /// Takes back the last thing that a person did, with the engine's reply.
    /// A game between engines goes back one step, and pauses.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        if self.undo_restart().is_none() {
            self.go_to(self.undo_target(None)?);
        }
        self.paused = !self.setup().has_human();
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Refusal> {
        match self.redo_target() {
            Ok(step) => self.go_to(step),
            Err(refusal) => self.undo_restart().ok_or(refusal)?,
        }
        Ok(())
    }

    /// Goes back to the start. Until a person moves, undo brings the whole game back.
    pub(crate) fn restart(&mut self) {
        if self.undo_target(None).is_ok() {
            self.before_restart = Some((self.steps.clone(), self.played));
        }
        self.go_to(0);
        self.paused = false;
    }

    /// Whether undo, or redo if it has nothing else to do, would take back a restart.
    pub(super) fn can_undo_restart(&self) -> bool {
        self.before_restart.is_some() && self.undo_target(None).is_err()
    }

    fn undo_restart(&mut self) -> Option<()> {
        self.can_undo_restart().then_some(())?;
        let (steps, played) = self.before_restart.take()?;
        self.steps = steps;
        self.go_to(played);
        Some(())
    }

    /// A new game from the same start, in which the players have changed seats.
    pub(crate) fn rematch(&self) -> Result<Self, Refusal> {
        self.ending().ok_or(Refusal::NotOverYet)?;
        let [first, second] = self.setup().players;
        let setup = Setup { players: [second, first], ..*self.setup() };
        let mut next = Self::starting_at(self.start.clone(), setup);
        let [first, second] = self.names.clone();
        next.names = [second, first];
        Ok(next)
    }
}
