//! Games of the engine against itself, turned into training samples.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::ataxx::cells::Cell;
use crate::ataxx::fen::Layout;
use crate::ataxx::network::Network;
use crate::ataxx::position::{Outcome, Position};
use crate::ataxx::search::{Limits, Searcher};

/// How much of a position's label comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.75;
/// How often a random move is played, to show the network what mistakes look like.
const BLUNDER_RATE: f64 = 0.03;

/// A position and the chance that the side to move wins it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) win_chance: f32,
}

/// Plays one game and adds its positions to `samples`.
pub(super) fn play_game(
    searcher: &mut Searcher,
    network: &Network,
    limits: &Limits,
    rng: &mut impl Rng,
    samples: &mut Vec<Sample>,
) {
    let mut position = opening(rng);
    let mut steps = Vec::new();
    let mut hopeless_plies = 0;
    // A shuffle towards the half-move draw, or a rout, teaches little.
    while position.outcome().is_none() && position.quiet_plies < 20 && hopeless_plies < 6 {
        let report = searcher.search(network, &position, limits, |_| {});
        let win_chance = report.score.win_chance();
        hopeless_plies = if (0.01..0.99).contains(&win_chance) { 0 } else { hopeless_plies + 1 };
        let is_blunder = rng.random_bool(BLUNDER_RATE);
        steps.push((Sample { position, win_chance }, is_blunder));
        position = if is_blunder {
            after_random_move(&position, rng)
        } else {
            position.after(report.line[0])
        };
    }
    let mut next_chance = position.outcome().map(|outcome| match outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(winner) => f32::from(winner == position.turn),
    });
    for (mut sample, is_blunder) in steps.into_iter().rev() {
        if !is_blunder && let Some(next_chance) = next_chance {
            sample.win_chance += HINDSIGHT * (1.0 - next_chance - sample.win_chance);
        }
        next_chance = Some(sample.win_chance);
        samples.push(sample);
    }
}

/// A few random moves: mostly on the standard board, else with gaps or on 8x8.
fn opening(rng: &mut impl Rng) -> Position {
    let mut position = Layout::Standard.position();
    match rng.random_range(0..20) {
        0 => position = Layout::Centre.position(),
        1..=4 => {
            for _ in 0..rng.random_range(1..=3) {
                let (file, rank) = (rng.random_range(0..4), rng.random_range(0..4));
                for (file, rank) in
                    [(file, rank), (6 - file, rank), (file, 6 - rank), (6 - file, 6 - rank)]
                {
                    position.empty &= !Cell::new(file, rank).bit();
                }
            }
        }
        _ => {}
    }
    (0..rng.random_range(2..=8)).fold(position, |position, _| after_random_move(&position, rng))
}

fn after_random_move(position: &Position, rng: &mut impl Rng) -> Position {
    position.legal_moves().choose(rng).map_or(*position, |&chosen| position.after(chosen))
}
