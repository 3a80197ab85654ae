//! Why a session did not do what was asked, in a sentence for the player.

use crate::game::{Foul, Size};

/// Points are held as the player writes them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The game is over")]
    GameOver,
    #[error("That point is off the {0} board")]
    OffBoard(Size),
    #[error("{0} is occupied")]
    Occupied(String),
    #[error("{0} is forbidden for Black: {1}")]
    Forbidden(String, Foul),
    #[error("Not under the opening rule: {0}")]
    OpeningRule(String),
    #[error("It is not your turn")]
    NotYourTurn,
    #[error("Choose a colour first")]
    MustChoose,
    #[error("Declare the number of fifth moves first")]
    MustDeclare,
    #[error("That choice is not open now")]
    NoSuchChoice,
    #[error("A pass is a move only in renju between people")]
    NoPassHere,
    #[error("Nobody may pass in the opening or the first three moves")]
    NoPassYet,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Only a person can resign")]
    NobodyToResign,
    #[error("Only a game between engines can be paused")]
    NothingToPause,
}
