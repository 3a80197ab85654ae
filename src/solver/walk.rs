//! Following a proof move by move, as a player who tries defences does.

use std::sync::Arc;

use super::check::{SpanBoard, attack_after};
use super::proof::{Claim, Proof};
use crate::game::{Board, Point, Stone, Verdict};

/// A position inside a checked proof, in which the game is not over.
#[derive(Clone, Debug)]
pub(crate) struct ProofWalk {
    proof: Arc<Proof>,
    board: Board,
    claim: Claim,
}

impl From<Proof> for ProofWalk {
    fn from(proof: Proof) -> Self {
        Self { board: proof.board.clone(), claim: proof.claim, proof: Arc::new(proof) }
    }
}

impl ProofWalk {
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn winner(&self) -> Stone {
        self.proof.winner()
    }

    /// The place after a move, unless that ends the game. The loser may play anywhere, but the
    /// winner only as the proof does.
    pub(crate) fn after(&self, point: Point) -> Option<Self> {
        let mut board = self.board.clone();
        board.play(point).ok()?;
        if self.board.verdict(point, self.board.side_to_move()) != Verdict::Continues {
            return None;
        }
        let claim = match self.claim {
            Claim::Win(attack) if attack.point == point => Claim::Loss(attack.plan),
            Claim::Win(_) => return None,
            Claim::Loss(plan) => {
                Claim::Win(attack_after(&SpanBoard::new(&board), &self.proof.plans, plan, point)?)
            }
        };
        Some(Self { proof: Arc::clone(&self.proof), board, claim })
    }

    /// The play from here to the end, against the longest defence.
    pub(crate) fn line(&self) -> Vec<Point> {
        Proof::new(&self.board, self.claim, &self.proof.plans).main_line()
    }

    /// The defences that need an answer of their own, if the loser is to move.
    pub(crate) fn defences(&self) -> Vec<Point> {
        let Claim::Loss(plan) = self.claim else { return Vec::new() };
        let replies = self.proof.plans.get(plan).answers.iter().map(|&(reply, _)| reply);
        replies.filter(|&reply| self.after(reply).is_some()).collect()
    }
}
