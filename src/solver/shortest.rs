//! The shortest win, by iterative deepening.

use super::api::Solver;
use super::budget::NoProof;
use super::search::Breadth;
use super::solution::{Solution, SolveResult};

/// How long a proof lasts against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Length {
    pub(crate) plies: u32,
    /// As problem books count: without the loser's idle fours and their blocks.
    pub(crate) plies_without_idle_fours: u32,
    /// Whether every shorter win has been ruled out.
    pub(crate) is_shortest: bool,
}

impl Solver {
    /// Replaces a solution's proof by ever shorter ones, as far as this solver's limits allow.
    pub(crate) fn shorten(&self, solution: &mut Solution) -> Option<Length> {
        let (board, winner) = (solution.proof()?.board().clone(), solution.winner()?);
        let is_loss = solution.result == SolveResult::Loss;
        // The main line leaves out replies, so only a bounded search makes a length certain.
        let by_main_line = (solution.line.len() as u32 + 2 - u32::from(is_loss)) / 2;
        let (mut certain, mut is_shortest) = (None, false);
        // The narrow searches find most short wins soon, but only the broadest can rule them out.
        let breadths: &[_] = match self.limits.fours_only {
            true => &[Breadth::Fours],
            false => &[Breadth::Fours, Breadth::Threes, Breadth::All],
        };
        'breadths: for &breadth in breadths {
            let is_broadest = breadths.last() == Some(&breadth);
            let most = match certain {
                Some(moves) => moves - 1,
                None if is_broadest => board.size().area() as u32,
                None => by_main_line,
            };
            for moves in 1..=most {
                let mut found = self.after(solution).solve_within(&board, winner, moves, breadth);
                found.nodes += solution.nodes;
                found.elapsed += solution.elapsed;
                (solution.nodes, solution.elapsed) = (found.nodes, found.elapsed);
                match found.result {
                    SolveResult::Unknown(NoProof::Exhausted) => {}
                    SolveResult::Unknown(_) => break 'breadths,
                    SolveResult::Win | SolveResult::Loss => {
                        (*solution, certain) = (found, Some(moves));
                        break;
                    }
                }
            }
            is_shortest = is_broadest && certain.is_some();
        }
        let moves = certain.unwrap_or(by_main_line);
        let plies = |moves: u32| 2 * moves - u32::from(!is_loss);
        let without_idle_fours = solution.proof()?.moves_without_idle_fours();
        Some(Length {
            plies: plies(moves),
            plies_without_idle_fours: plies(without_idle_fours),
            is_shortest,
        })
    }
}
