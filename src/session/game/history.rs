//! How far undo and redo go.

use super::model::{LiveGame, Step};
use super::setup::Player;
use crate::game::opening::Seat;
use crate::session::refusal::Refusal;

impl LiveGame {
    /// Whether undo and redo stop before this step: one of `seat`, or else a person's, or any if
    /// only engines play.
    fn is_stop(&self, step: &Step, seat: Option<Seat>) -> bool {
        match seat {
            Some(seat) => step.seat == seat,
            None => self.player(step.seat) == Player::Human || !self.setup().has_human(),
        }
    }

    /// The step that undo goes back to: the last of `seat`, or else of any person.
    pub(crate) fn undo_target(&self, seat: Option<Seat>) -> Result<usize, Refusal> {
        self.past().iter().rposition(|step| self.is_stop(step, seat)).ok_or(Refusal::NothingToUndo)
    }

    /// The step that redo goes on to: past the next one and the engine's or the friend's reply.
    pub(crate) fn redo_target(&self) -> Result<usize, Refusal> {
        let (next, later) =
            self.steps[self.played..].split_first().ok_or(Refusal::NothingToRedo)?;
        let seat = self.guest.is_some().then_some(next.seat);
        Ok(self.played + 1 + later.iter().take_while(|step| !self.is_stop(step, seat)).count())
    }

    /// Whether nothing has happened yet that a player could miss.
    pub(crate) fn is_blank(&self) -> bool {
        self.steps.is_empty() && self.start.stones().is_empty()
    }

    /// Whether there are stones, and neither play nor the record has given a result.
    pub(crate) fn is_unfinished(&self) -> bool {
        let is_decided = self.record.is_at_main_end() && self.tree().result().is_some();
        self.ending().is_none() && !is_decided && !self.board().stones().is_empty()
    }
}
