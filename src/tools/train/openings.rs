//! The positions that self-play starts from: openings of the kinds that tournaments use, and the
//! middle games that the policy alone makes of them.

use std::str::FromStr;

use anyhow::{Context, Result};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Weights};
use crate::engine::patterns::{Cell, Position};
use crate::game::{Board, Point, Rule, Size};

/// An opening within this many points of zero is even, and a middle game within this many is open.
pub(super) const EVEN: i32 = 100;
const OPEN: i32 = 250;
/// How many random openings, and how many moves of the policy, are tried for one that is level.
const OPENING_DRAWS: usize = 40;
const MOVE_DRAWS: usize = 4;

/// A rule on a board size, with its share of the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct League {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) share: u16,
}

impl League {
    /// Every rule on every size, in equal shares.
    pub(crate) fn all_pairs(rules: &[Rule], sizes: &[Size]) -> Vec<Self> {
        let on_sizes = |&rule| sizes.iter().map(move |&size| Self { rule, size, share: 1 });
        rules.iter().flat_map(on_sizes).collect()
    }

    pub(super) fn draw(leagues: &[Self], rng: &mut impl Rng) -> Result<Self> {
        let league = leagues.choose_weighted(rng, |league| u32::from(league.share));
        league.copied().context("no league has a share of the games")
    }
}

impl FromStr for League {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (league, share) = text.split_once('=').unwrap_or((text, "1"));
        let (rule, size) = league.split_once(':').context("write RULE:SIZE or RULE:SIZE=SHARE")?;
        let share = share.parse().context("a share is a whole number up to 65535")?;
        Ok(Self { rule: rule.parse()?, size: size.parse()?, share })
    }
}

/// Each game has its own stream of random numbers, so it does not depend on the others.
pub(super) fn game_rng(seed: u64, number: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number.into());
    rng
}

/// Puts stones on an empty board, and judges them by the network alone.
pub(super) struct Dealer<'a> {
    position: Position,
    evaluator: Evaluator<'a>,
    stones: Vec<Cell>,
    /// It stays through all tries, or the easily balanced layouts would crowd out the rest.
    layout: Layout,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(league: League, weights: &'a Weights, rng: &mut ChaCha8Rng) -> Self {
        let position = Position::new(&Board::new(league.size, league.rule));
        Self {
            evaluator: Evaluator::new(weights, &position),
            position,
            stones: Vec::new(),
            layout: Layout::random(league.size, league.rule, rng),
        }
    }

    pub(super) fn board(&self) -> Board {
        let mut board = Board::new(self.position.size(), self.position.rule());
        self.stones.iter().for_each(|cell| board.play(cell.point()).expect("the point was empty"));
        board
    }

    /// Starts afresh with the first even opening of some random ones, or else the most nearly so.
    pub(super) fn deal_opening(&mut self, rng: &mut ChaCha8Rng) {
        let mut best = (i32::MAX, Vec::new());
        for _ in 0..OPENING_DRAWS {
            self.scatter(rng);
            best = best.min((self.lead(), self.stones.clone()));
            if best.0 <= EVEN {
                return;
            }
        }
        self.clear();
        best.1.into_iter().for_each(|cell| self.play(cell));
    }

    /// Plays up to this many moves of the policy, for as long as the game stays open. That costs
    /// next to nothing, and where the network is wrong about it, the game teaches all the more.
    pub(super) fn play_on(&mut self, plies: usize, rng: &mut ChaCha8Rng) {
        for _ in 0..plies {
            let mut moves = Vec::new();
            let replies = self.position.replies();
            self.evaluator.logits(&self.position, replies.cells(), |cell, logit| {
                moves.push((cell, (f64::from(logit) / f64::from(LOGIT_SCALE)).min(50.0).exp()));
            });
            let draw = |_| moves.choose_weighted(rng, |&(_, weight)| weight).ok();
            let mut draws = (0..MOVE_DRAWS).filter_map(draw);
            if !draws.any(|&(cell, _)| self.play_if(cell, |dealer| dealer.lead() <= OPEN)) {
                return;
            }
        }
    }

    fn scatter(&mut self, rng: &mut ChaCha8Rng) {
        self.clear();
        let Layout { size, anchor, .. } = self.layout;
        for reach in self.layout.reaches.clone() {
            let mut offset = || rng.random_range(-reach..=reach);
            let mut points = (0..8).filter_map(|_| size.step(anchor, (offset(), offset()), 1));
            points.any(|point| self.play_if(point.into(), |dealer| !dealer.position.faces_four()));
        }
    }

    /// Keeps a legal move that leaves the opponent no quick win, some room, and passes `test`.
    fn play_if(&mut self, cell: Cell, test: impl Fn(&mut Self) -> bool) -> bool {
        if !self.position.is_empty(cell) || self.position.is_foul(cell) {
            return false;
        }
        self.play(cell);
        let stays = self.position.quick_win().is_none() && !self.position.is_full() && test(self);
        if !stays {
            self.undo();
        }
        stays
    }

    /// The points by which either side leads. The network does not judge a forced block.
    fn lead(&mut self) -> i32 {
        if !self.position.faces_four() {
            self.evaluator.value(&self.position).points.abs()
        } else if self.position.blocks().iter().any(|block| !self.position.is_foul(block)) {
            0
        } else {
            i32::MAX
        }
    }

    fn play(&mut self, cell: Cell) {
        self.position.play(cell);
        self.stones.push(cell);
    }

    fn undo(&mut self) {
        self.position.undo();
        self.stones.pop();
    }

    fn clear(&mut self) {
        (0..self.stones.len()).for_each(|_| self.undo());
    }
}

/// Where the stones of an opening may lie.
struct Layout {
    size: Size,
    anchor: Point,
    /// For each stone, how far from the anchor it may be along each axis.
    reaches: Vec<i32>,
}

impl Layout {
    fn random(size: Size, rule: Rule, rng: &mut ChaCha8Rng) -> Self {
        // One of renju's 26 openings, and then a fourth and a fifth move.
        if rng.random_bool(if rule == Rule::Renju { 0.25 } else { 0.05 }) {
            return Self { size, anchor: size.centre(), reaches: vec![0, 1, 2, 3, 4] };
        }
        // Gomocup's openings mostly lie near an edge or a corner, which takes Black's lead away.
        let mut coordinate = |side: usize| {
            let from_edge = rng.random_range(0..side.min(6));
            let choices = [from_edge, side - 1 - from_edge, rng.random_range(0..side)];
            choices[rng.random_range(0..choices.len())]
        };
        let anywhere = Point::new(coordinate(size.width()), coordinate(size.height()));
        let anchor = if rng.random_bool(0.25) { size.centre() } else { anywhere };
        Self { size, anchor, reaches: vec![rng.random_range(2..=5); rng.random_range(2..=10)] }
    }
}
