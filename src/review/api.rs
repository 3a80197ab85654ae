//! The review as other programs see it.

use super::judgement::{Fault, MoveReview, Review};
use super::reviewer::Reviewer;
use crate::engine::{Engine, Limits, Score, StopFlag};
use crate::game::{Point, Rows};
use crate::record::Tree;
use crate::solver::Solver;

/// The memory for the proof of a missed win.
const PROOF_BYTES: usize = 256 << 20;

/// Why a tree's main line cannot be reviewed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReviewError(String);

/// Judges every move of the main line that is not part of a set opening. The `limits` apply to
/// each position, and there must be one.
pub fn review<'a>(
    tree: &'a Tree,
    engine: Engine,
    limits: &Limits,
) -> Result<Review<'a>, ReviewError> {
    let (solver, stop) = (Solver::new().memory(PROOF_BYTES), StopFlag::new());
    let reviewer = Reviewer::new(engine, limits.clone(), solver, &stop);
    let judged = reviewer.review(&tree.0, None, Rows::Top, |_| {});
    judged.map_err(|cause| ReviewError(format!("{cause:#}")))
}

impl Review<'_> {
    /// One for each move, set-up stone and pass, in order.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// The tree with a comment on each move, and each better line as a variation.
    pub fn annotated(&self) -> Tree {
        Tree(self.to_tree())
    }
}

impl MoveReview {
    /// Where the stone was put, unless it is a pass.
    pub fn point(&self) -> Option<Point> {
        self.turn.ply.point
    }

    /// What the move is worth to its player.
    pub fn score(&self) -> Score {
        self.score
    }

    /// What is wrong with it, if anything.
    pub fn fault(&self) -> Option<Fault> {
        self.advice.as_ref().map(|advice| advice.fault)
    }

    /// What to play in place of a fault, and what follows. Empty for a sound move.
    pub fn better_line(&self) -> &[Point] {
        self.advice.as_ref().map_or(&[], |advice| &advice.line)
    }
}
