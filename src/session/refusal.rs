//! Why a room did not do what was asked, in a sentence for the player.

use crate::game::{Board, Content, Foul, Point, Rows, Size, Verdict};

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
    #[error("A pass is a move only in renju")]
    NoPassHere,
    #[error("Nobody may pass in the opening or the first three moves")]
    NoPassYet,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Only a person can resign or offer a draw")]
    NobodyToResign,
    #[error("The engine declines the draw")]
    DrawDeclined,
    #[error("A request is waiting for its answer")]
    RequestIsWaiting,
    #[error("A series can have at most {0} games: start a new game")]
    TooManyGames(usize),
    #[error("A rematch can begin once the game is over")]
    NotOverYet,
    #[error("Only a game between engines can be paused")]
    NothingToPause,
    #[error("The tree has no such node")]
    NoSuchNode,
    #[error("The file has only {0} game(s)")]
    NoSuchGame(usize),
    #[error("The start cannot be deleted")]
    NothingToDelete,
    #[error("A line can have at most {0} steps")]
    LineTooLong(usize),
    #[error("That would push a stone or a mark of the tree off the board")]
    ShiftsOffBoard,
    #[error("There is nothing to train on")]
    NothingToDrill,
    #[error("{0}")]
    Other(String),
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
