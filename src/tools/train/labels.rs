//! What a game teaches: the targets for the roots of its searches, and for their inner nodes.

use rand::prelude::*;

use super::game::{PlayedGame, PlayedMove};
use crate::engine::search::{Bound, NodeResult, Score};
use crate::game::Point;

/// The share of a root's target that comes from the rest of the game: the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.88;
/// A move that scores this many points below the best is chosen e times less often.
const POLICY_TEMPERATURE: f32 = 25.0;

/// The inner nodes for each root that a game stores, beside those on the way, and that an epoch learns from.
const INNER_STORED: f32 = 1.5;
const INNER_LEARNED: f32 = 2.0;
/// How much likelier a ply of depth makes it that an inner node is drawn.
const DEPTH_WEIGHT: f32 = 1.6;

/// The mover's expected result, or a bound on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) value: f32,
    /// The same by this position's search alone, with no hindsight.
    pub(super) searched: f32,
    pub(super) bound: Bound,
    pub(super) is_root: bool,
}

pub(super) struct Label {
    /// The position is that after this many moves of the game, and then `path`.
    pub(super) ply: usize,
    pub(super) path: Vec<Point>,
    pub(super) target: Target,
    /// The good moves, each with a weight.
    pub(super) choices: Vec<(Point, f32)>,
}

/// Where a label lies in a game. The order is the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    ply: u16,
    /// 0 for the root, and otherwise one more than the place in its tree.
    node: u16,
}

impl PlayedGame {
    /// The labels to learn from in one epoch: every root, and a few inner nodes for each. Those of
    /// one game are so alike that with all of them the network would learn the game by heart.
    pub(super) fn draw_places(&self, rng: &mut impl Rng) -> Vec<Place> {
        let mut places = self.draw_inner(INNER_LEARNED, rng);
        places.extend(self.searches().map(|(ply, _)| Place { ply, node: 0 }));
        places
    }

    /// Keeps a sample of the inner nodes, and the nodes on the way to them.
    pub(super) fn thin_trees(&mut self, rng: &mut impl Rng) {
        let mut kept = self.draw_inner(INNER_STORED, rng);
        kept.sort_unstable();
        for (ply, played) in (0..).zip(&mut self.moves) {
            // Backwards, a node's parent is the next one that lies higher.
            let (mut thinned, mut below) = (Vec::new(), 0);
            for (place, &node) in played.tree.iter().enumerate().take(u16::MAX.into()).rev() {
                let is_drawn = kept.binary_search(&Place { ply, node: place as u16 + 1 }).is_ok();
                if is_drawn || node.ply < below {
                    below = node.ply;
                    thinned.push(node);
                }
            }
            thinned.reverse();
            played.tree = thinned;
        }
    }

    fn searches(&self) -> impl Iterator<Item = (u16, &PlayedMove)> {
        (0..).zip(&self.moves).filter(|(_, played)| !played.lines.is_empty())
    }

    /// About this many inner nodes for each root, the deeper ones more often.
    fn draw_inner(&self, per_root: f32, rng: &mut impl Rng) -> Vec<Place> {
        let mut inner = Vec::new();
        for (ply, played) in self.searches() {
            let depths = played.tree.iter().map(|node| node.result.map(|result| result.depth));
            for (node, depth) in (1..=u16::MAX).zip(depths) {
                // The lowest of such keys are a sample in which each ply of depth weighs more.
                let key = |depth: u8| rng.random::<f32>() / DEPTH_WEIGHT.powi(depth.min(8).into());
                inner.extend(depth.map(key).map(|key| (key, Place { ply, node })));
            }
        }
        let count = (per_root * self.searches().count() as f32) as usize;
        if count < inner.len() {
            inner.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
        }
        inner.into_iter().take(count).map(|(_, place)| place).collect()
    }

    pub(super) fn labels(
        &self,
        places: impl Iterator<Item = Place>,
    ) -> impl Iterator<Item = Label> {
        let root_values = self.root_values();
        places.filter_map(move |Place { ply, node }| {
            let (ply, played) = (usize::from(ply), &self.moves[usize::from(ply)]);
            match usize::from(node).checked_sub(1) {
                None => root_label(ply, played, root_values[ply]),
                Some(node) => inner_label(ply, played, node),
            }
        })
    }

    /// Blends each score with the later ones, as far as the game followed the search's choices.
    fn root_values(&self) -> Vec<f32> {
        let mut values = vec![0.5; self.moves.len()];
        for (ply, played) in self.moves.iter().enumerate().rev() {
            let Some(&(best, score)) = played.lines.first() else { continue };
            let own = chance(score);
            values[ply] = match values.get(ply + 1) {
                Some(later) if played.point == best && !score.is_decided() => {
                    own + HINDSIGHT * (1.0 - later - own)
                }
                _ => own,
            };
        }
        values
    }
}

fn chance(score: Score) -> f32 {
    score.winning_chance() as f32
}

fn root_label(ply: usize, played: &PlayedMove, value: f32) -> Option<Label> {
    let &(_, best) = played.lines.first()?;
    let weight =
        |score: Score| ((score.points() - best.points()) as f32 / POLICY_TEMPERATURE).exp();
    let lines = played.lines.iter().filter(|(_, score)| !score.is_loss());
    Some(Label {
        ply,
        path: Vec::new(),
        target: Target { value, searched: chance(best), bound: Bound::Exact, is_root: true },
        choices: lines
            .map(|&(point, score)| (point, weight(score)))
            .filter(|c| c.1 > 1e-4)
            .collect(),
    })
}

fn inner_label(ply: usize, played: &PlayedMove, node: usize) -> Option<Label> {
    let NodeResult { score, bound, best, .. } = played.tree[node].result?;
    // In pre-order, a node's parent is the last one before it that lies higher.
    let mut path = Vec::new();
    let mut below = u16::MAX;
    for node in played.tree[..=node].iter().rev() {
        if u16::from(node.ply) < below {
            below = node.ply.into();
            path.push(node.point);
        }
    }
    path.reverse();
    let is_proved =
        score.is_win() && bound == Bound::Lower || score.is_loss() && bound == Bound::Upper;
    let bound = if is_proved { Bound::Exact } else { bound };
    Some(Label {
        ply,
        path,
        target: Target { value: chance(score), searched: chance(score), bound, is_root: false },
        choices: match best {
            Some(point) if !score.is_loss() => vec![(point, 1.0)],
            _ => Vec::new(),
        },
    })
}
