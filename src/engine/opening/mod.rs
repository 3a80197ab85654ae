//! The engine's choices in the Swap2 opening.

use std::time::{Duration, Instant};

use rand::Rng;
use rand::seq::IteratorRandom;

use super::{Engine, Limits, StopFlag, ThinkError};
use crate::game::opening::Swap2Action;
use crate::game::{Board, Point};

/// A score within this many points of zero favours neither colour.
const LEVEL: i32 = 30;
/// So many random offers get a static score.
const DRAWN_OFFERS: usize = 256;
/// How many of them are searched in each round. The rounds cost the same, so the searches deepen.
const ROUNDS: [usize; 3] = [24, 8, 3];
/// How far a new stone may lie from the first one, along each axis.
const REACH: usize = 4;
/// What a choice may spend when neither time nor nodes are limited.
const NODES_UNASKED: u64 = 2_000_000;

impl Engine {
    /// What to do with the 0, 3 or 5 stones that are on the board. It does not play them.
    pub(crate) fn swap2_action(
        &mut self,
        limits: &Limits,
        stop: &StopFlag,
        random: &mut impl Rng,
    ) -> Result<Swap2Action, ThinkError> {
        let mut purse = Purse::new(limits);
        let stones = self.board().stones().len();
        if stones == 0 {
            return Ok(Swap2Action::Open(self.level_offer(&mut purse, stop, random)?.stones));
        }
        let may_add = stones == 3;
        let report = self.think_aloud(&purse.share(if may_add { 2 } else { 1 }), stop, |_| {})?;
        let for_white = report.score().points();
        // A level opening leaves nothing to choose, and its author may know it well.
        if may_add && for_white.abs() <= LEVEL && !stop.is_raised() {
            let offer = self.level_offer(&mut purse, stop, random)?;
            if offer.tilt <= LEVEL {
                return Ok(Swap2Action::AddTwo(offer.stones));
            }
        }
        Ok(if for_white < 0 {
            Swap2Action::TakeBlack
        } else {
            Swap2Action::TakeWhite(report.best_move())
        })
    }

    /// The most level of many random ways to add `N` stones.
    fn level_offer<const N: usize>(
        &mut self,
        purse: &mut Purse,
        stop: &StopFlag,
        random: &mut impl Rng,
    ) -> Result<Offer<N>, ThinkError> {
        let board = self.board().clone();
        let mut offers: Vec<Offer<N>> = Vec::new();
        for _ in 0..DRAWN_OFFERS {
            let (stones, after) = random_stones(&board, random).ok_or(ThinkError::BoardFull)?;
            let score = self.visiting(&after, |engine| engine.static_score())?;
            offers.push(Offer { stones, after, tilt: score.points().abs() });
            if stop.is_raised() || purse.is_empty() {
                break;
            }
        }
        for (round, count) in ROUNDS.into_iter().enumerate() {
            offers.sort_by_key(|offer| offer.tilt);
            offers.truncate(count);
            for (done, offer) in offers.iter_mut().enumerate() {
                if stop.is_raised() || purse.is_empty() {
                    break;
                }
                let limits = purse.share(((ROUNDS.len() - round) * count - done) as u32);
                let think = |engine: &mut Self| engine.think_aloud(&limits, stop, |_| {});
                offer.tilt = self.visiting(&offer.after, think)?.score().points().abs();
            }
        }
        offers.into_iter().min_by_key(|offer| offer.tilt).ok_or(ThinkError::BoardFull)
    }

    /// Runs `work` on another position, and comes back to this one.
    fn visiting<T>(&mut self, board: &Board, work: impl FnOnce(&mut Self) -> T) -> T {
        let home = self.board().clone();
        self.set_board(board.clone());
        let result = work(self);
        self.set_board(home);
        result
    }
}

/// Stones to add, after which the opponent picks a colour.
struct Offer<const N: usize> {
    stones: [Point; N],
    after: Board,
    /// By how many points one colour is ahead.
    tilt: i32,
}

/// `N` moves near the first stone, which may lie anywhere but on the edge, and the board after them.
fn random_stones<const N: usize>(
    board: &Board,
    random: &mut impl Rng,
) -> Option<([Point; N], Board)> {
    let (size, mut after) = (board.size(), board.clone());
    let mut stones = [size.centre(); N];
    for stone in &mut stones {
        let suits = |point: &Point| match after.stones().first() {
            Some(first) => {
                first.x().abs_diff(point.x()).max(first.y().abs_diff(point.y())) <= REACH
            }
            None => {
                (1..size.width() - 1).contains(&point.x())
                    && (1..size.height() - 1).contains(&point.y())
            }
        };
        *stone = after.empty_points().filter(suits).choose(random)?;
        after.play(*stone).ok()?;
    }
    Some((stones, after))
}

/// What is left of one move's limits, to be shared among several searches.
struct Purse {
    start: Instant,
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl Purse {
    fn new(limits: &Limits) -> Self {
        let bounds = limits.bounds();
        let time = bounds.time.map(|budget| budget.soft);
        Self {
            start: limits.start.unwrap_or_else(Instant::now),
            time,
            nodes: bounds.nodes.or(time.is_none().then_some(NODES_UNASKED)),
            depth: bounds.depth,
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.start.elapsed()))
    }

    fn is_empty(&self) -> bool {
        self.time_left() == Some(Duration::ZERO) || self.nodes == Some(0)
    }

    /// Takes out one of `parts` equal shares.
    fn share(&mut self, parts: u32) -> Limits {
        let mut limits = self.depth.into_iter().fold(Limits::new(), Limits::depth);
        if let Some(left) = self.time_left() {
            limits = limits.turn_time(left / parts);
        }
        if let Some(left) = &mut self.nodes {
            let nodes = left.div_ceil(parts.into());
            *left -= nodes;
            limits = limits.nodes(nodes);
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::game::opening::Swap2;
    use crate::game::{Game, Rule, Size};

    fn action(engine: &mut Engine, seed: u64) -> Swap2Action {
        let (limits, before) = (Limits::new().nodes(10_000), engine.board().clone());
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let action = engine.swap2_action(&limits, &StopFlag::new(), random).unwrap();
        assert_eq!(engine.board(), &before);
        action
    }

    fn engine_after(moves: &str) -> Engine {
        let mut engine = Engine::new();
        moves.split(' ').for_each(|name| engine.play(name.parse().unwrap()).unwrap());
        engine
    }

    #[test]
    fn openings_vary_and_are_more_level_than_random_ones() {
        let tilt = |stones: &[Point]| {
            let mut engine = Engine::new();
            stones.iter().for_each(|&stone| engine.play(stone).unwrap());
            engine.think(&Limits::new().nodes(1_000)).unwrap().score().points().abs()
        };
        let offers: HashSet<_> =
            (0..8).map(|seed| action(&mut Engine::new(), seed).stones().to_vec()).collect();
        assert_eq!(offers.len(), 8);
        let (empty, random) = (Engine::new().board().clone(), &mut ChaCha8Rng::seed_from_u64(0));
        let by_chance: i32 =
            (0..8).map(|_| tilt(&random_stones::<3>(&empty, random).unwrap().0)).sum();
        let chosen: i32 = offers.iter().map(|stones| tilt(stones)).sum();
        assert!(chosen < by_chance, "{chosen} against {by_chance}");
    }

    #[test]
    fn the_better_colour_is_taken() {
        assert_eq!(action(&mut engine_after("h8 a1 i8"), 0), Swap2Action::TakeBlack);
        assert_eq!(action(&mut engine_after("h8 a1 i8 o1 h9"), 0), Swap2Action::TakeBlack);
        let white = action(&mut engine_after("a1 h8 o1 i8 a15"), 0);
        assert!(matches!(white, Swap2Action::TakeWhite(_)));
    }

    #[test]
    fn every_stage_gets_a_legal_action_even_with_no_time() {
        let raised = StopFlag::new();
        raised.raise();
        let hurries = [
            (Limits::new(), raised),
            (Limits::new().turn_time(Duration::ZERO), StopFlag::new()),
            (Limits::new().nodes(1), StopFlag::new()),
            (Limits::new().depth(1), StopFlag::new()),
        ];
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for (limits, stop) in hurries {
            for size in [Size::square(5).unwrap(), Size::new(26, 5).unwrap()] {
                let (mut stage, mut game) = (Swap2::default(), Game::new(size, Rule::Standard));
                while stage.chooser().is_some() {
                    let mut engine = Engine::new();
                    engine.set_board(game.board().clone());
                    let action = engine.swap2_action(&limits, &stop, random).unwrap();
                    stage.apply(action, &mut game).unwrap();
                }
            }
        }
    }
}
