//! Going back and forth in a game.

use super::model::Step;
use super::{Action, Player, Refusal, Session};
use crate::game::Point;
use crate::game::opening::Seat;

impl Session {
    fn step_back(&mut self) {
        let Some(step) = self.past.pop() else { return };
        if let Action::Place(_) = step.action {
            self.game.undo();
        }
        self.stage = step.stage_before;
        self.future.push(step);
        self.restart_clock();
    }

    fn step_forward(&mut self) {
        if let Some(&Step { seat, action, time, .. }) = self.future.last() {
            self.add_step(seat, action, time);
        }
    }

    /// Whether undo and redo stop before this step: a person's, or any if only engines play.
    fn is_stop(&self, step: &Step) -> bool {
        self.player(step.seat) == Player::Human || !self.setup.has_human()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.past.iter().any(|step| self.is_stop(step))
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn has_acted(&self, seat: Seat) -> bool {
        self.past.iter().any(|step| step.seat == seat)
    }

    /// Takes back the last thing that a person did, with the engine's reply.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        self.undo_from(self.past.iter().rposition(|step| self.is_stop(step)))
    }

    /// Takes back the last thing that a seat did, and all that followed.
    pub(crate) fn undo_for(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.undo_from(self.past.iter().rposition(|step| step.seat == seat))
    }

    fn undo_from(&mut self, index: Option<usize>) -> Result<(), Refusal> {
        self.go_to(index.ok_or(Refusal::NothingToUndo)?);
        self.set_paused(true);
        Ok(())
    }

    /// Plays again what one undo took back.
    pub(crate) fn redo(&mut self) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err(Refusal::NothingToRedo);
        }
        self.step_forward();
        while self.future.last().is_some_and(|step| !self.is_stop(step)) {
            self.step_forward();
        }
        Ok(())
    }

    /// Goes back or forth to the position after this many steps, or as near as there is one.
    pub(crate) fn go_to(&mut self, steps: usize) {
        while self.past.len() > steps {
            self.step_back();
        }
        while self.past.len() < steps && self.can_redo() {
            self.step_forward();
        }
    }

    /// Empties the board. Until a new move is made, redo brings the old ones back.
    pub(crate) fn restart(&mut self) {
        self.go_to(0);
        self.set_paused(false);
        self.restart_clock();
    }

    /// The stones that redo would bring back, in playing order.
    pub(crate) fn undone_stones(&self) -> impl Iterator<Item = Point> {
        self.future.iter().rev().filter_map(|step| step.action.point())
    }
}
