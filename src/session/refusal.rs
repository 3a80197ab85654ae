//! Why a room did not do what was asked, in a sentence for the player.

use super::language::{Phrase, phrase};
use crate::game::{Board, Content, Foul, Point, Rows, Size, Verdict};

/// Points are held as the player writes them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub(crate) enum Refusal {
    GameOver,
    OffBoard(Size),
    Occupied(String),
    Forbidden(String, Foul),
    OpeningRule(Phrase),
    NotYourTurn,
    MustChoose,
    MustDeclare,
    NoSuchChoice,
    NoPassHere,
    NoPassYet,
    NothingToUndo,
    NothingToRedo,
    NobodyToResign,
    DrawDeclined,
    RequestIsWaiting,
    TooManyGames(usize),
    NotOverYet,
    NothingToPause,
    NoSuchNode,
    NoSuchGame(usize),
    NothingToDelete,
    LineTooLong(usize),
    ShiftsOffBoard,
    NothingToDrill,
    Other(String),
}

impl Refusal {
    pub(crate) fn phrase(&self) -> Phrase {
        match self.clone() {
            Self::GameOver => phrase!("game-over"),
            Self::OffBoard(size) => phrase!("off-board", size = size.to_string()),
            Self::Occupied(point) => phrase!("occupied", point = point),
            Self::Forbidden(point, foul) => {
                phrase!("forbidden", point = point, foul = Phrase::of_foul(foul))
            }
            Self::OpeningRule(cause) => phrase!("against-opening", cause = cause),
            Self::NotYourTurn => phrase!("not-your-turn"),
            Self::MustChoose => phrase!("must-choose"),
            Self::MustDeclare => phrase!("must-declare"),
            Self::NoSuchChoice => phrase!("no-such-choice"),
            Self::NoPassHere => phrase!("no-pass-here"),
            Self::NoPassYet => phrase!("no-pass-yet"),
            Self::NothingToUndo => phrase!("nothing-to-undo"),
            Self::NothingToRedo => phrase!("nothing-to-redo"),
            Self::NobodyToResign => phrase!("nobody-to-resign"),
            Self::DrawDeclined => phrase!("draw-declined"),
            Self::RequestIsWaiting => phrase!("request-waits"),
            Self::TooManyGames(most) => phrase!("too-many-games", most = most),
            Self::NotOverYet => phrase!("not-over-yet"),
            Self::NothingToPause => phrase!("nothing-to-pause"),
            Self::NoSuchNode => phrase!("no-such-node"),
            Self::NoSuchGame(count) => phrase!("no-such-index", count = count),
            Self::NothingToDelete => phrase!("nothing-to-delete"),
            Self::LineTooLong(most) => phrase!("line-too-long", most = most),
            Self::ShiftsOffBoard => phrase!("shifts-off-board"),
            Self::NothingToDrill => phrase!("nothing-to-drill"),
            Self::Other(text) => Phrase::verbatim(text),
        }
    }
}

/// Whether the side to move may put a stone on the point.
pub(super) fn check_point(board: &Board, point: Point, rows: Rows) -> Result<(), Refusal> {
    let label = || rows.name(point, board.size()).to_uppercase();
    match board.at(point) {
        Content::Dead => return Err(Refusal::OffBoard(board.size())),
        Content::Stone(_) => return Err(Refusal::Occupied(label())),
        Content::Empty => {}
    }
    match board.verdict(point, board.side_to_move()) {
        // With nothing but fouls left, Black has to play one.
        Verdict::Fouls(foul) if board.forbidden_points().len() < board.empty_points().count() => {
            Err(Refusal::Forbidden(label(), foul))
        }
        _ => Ok(()),
    }
}
