//! What the network makes of each move, before any search.

use crate::engine::{Engine, NetworkError, Score};
use crate::game::{Point, Verdict};

#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) point: Point,
    /// The static score for the mover, once the move is made.
    pub(crate) score: Score,
    /// The network's chance that this is the best move.
    pub(crate) policy: f64,
}

/// The moves that a search of the engine's position would consider, likeliest first.
pub(crate) fn candidates(engine: &mut Engine) -> Result<Vec<Candidate>, NetworkError> {
    let board = engine.board().clone();
    let moves = engine.move_chances()?;
    let candidate = |(point, policy)| {
        let score = match board.verdict(point, board.side_to_move()) {
            Verdict::Wins(_) => Score::win_at(1),
            Verdict::Fouls(_) => Score::loss_at(1),
            Verdict::Continues => {
                engine.play(point).expect("a candidate is an empty point");
                let theirs = engine.static_score();
                engine.set_board(board.clone());
                -theirs?
            }
        };
        Ok(Candidate { point, score, policy })
    };
    moves.into_iter().map(candidate).collect()
}
