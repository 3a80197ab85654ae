//! How well the engine plays against a person.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::ataxx::Position;
use crate::ataxx::input::quoted;
use crate::ataxx::moves::Move;
use crate::ataxx::network::Network;
use crate::ataxx::search::{Limits, Searcher};
use crate::util::clock::Budget;

/// From 1, a beginner, to 5, the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

impl Level {
    pub(super) const HINT: Self = Self(4);

    /// A move for a game that is not over. Every level varies its play.
    pub(super) fn choose(self, position: &Position, rng: &mut impl Rng) -> Move {
        let mut searcher = Searcher::new(16 << 20);
        let mut search = |position: &Position, limits: Limits| {
            searcher.search(Network::built_in(), position, &limits, |_| {})
        };
        let mut moves = position.legal_moves();
        moves.shuffle(rng);
        let chosen = match self.0 {
            1 => moves
                .into_iter()
                .min_by_key(|&next| position.after(next).lead() + rng.random_range(0..4)),
            2 | 3 => {
                let (depth, noise) = if self.0 == 2 { (1, 800) } else { (2, 150) };
                moves.into_iter().min_by_key(|&next| {
                    let limits = Limits { depth: Some(depth), ..Limits::default() };
                    let score = search(&position.after(next), limits).score;
                    if score.is_decided() { score } else { score + rng.random_range(0..noise) }
                })
            }
            _ => {
                let hard = Duration::from_millis(if self.0 == 4 { 50 } else { 1500 });
                let limits =
                    Limits { time: Some(Budget { soft: hard, hard }), ..Limits::default() };
                // The network sees a mirrored board a little differently, but no worse.
                let symmetry = rng.random_range(0..8);
                let mirrored = position.reflected(symmetry);
                let wanted = mirrored.after(search(&mirrored, limits).line[0]);
                moves.into_iter().find(|&next| position.after(next).reflected(symmetry) == wanted)
            }
        };
        chosen.expect("a game that is not over has a move")
    }
}

impl FromStr for Level {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let level = text.parse().ok().filter(|level| (1..=5).contains(level));
        level.map(Self).with_context(|| format!("a level is 1 to 5, not {}", quoted(text)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
