//! A swap table, and what follows from its scores: what is playable, the number and the colour.

use serde::{Deserialize, Serialize};

use super::request::SwapsRequest;
use crate::engine::Score;
use crate::game::opening::OpeningRule;
use crate::game::{Board, Point, Stone};
use crate::review::Fault;
use crate::task::analysis::ScoredLine;

/// A fourth move is playable unless Black has more than this, 82%, even with the most offers.
const PLAYABLE: i32 = 300;
/// A Swap2 opening is level if neither side has more than this, 57%.
const LEVEL: i32 = 60;
/// Where fewer rows are playable, the table shows the best of the others too.
const LEAST_ROWS: usize = 5;
/// When Swap2 openings are thinned out, a good reply counts as so many points off level.
const REPLY_COST: i32 = 15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SwapTable {
    pub(crate) request: SwapsRequest,
    /// The best first.
    pub(crate) rows: Vec<SwapRow>,
    /// The nodes for each row in the latest round, and how many of its rows are done.
    pub(crate) nodes: u64,
    pub(crate) searched: usize,
    pub(crate) to_search: usize,
    /// Whether every candidate has had a search.
    pub(crate) is_complete: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SwapRow {
    /// With the row's stones.
    pub(crate) board: Board,
    /// The best distinct moves there, the best first, with scores for the side to move.
    pub(crate) lines: Vec<ScoredLine>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl SwapRow {
    pub(crate) fn for_black(&self, score: Score) -> Score {
        if self.board.side_to_move() == Stone::Black { score } else { -score }
    }

    /// Black's score with so many offers.
    fn with_offers(&self, count: usize) -> Score {
        self.for_black(self.lines[count.min(self.lines.len()) - 1].score)
    }

    /// How many of the scored moves a review would find no fault with.
    pub(crate) fn good_moves(&self) -> usize {
        self.lines
            .iter()
            .filter(|line| Fault::of(line.score, self.lines[0].score).is_none())
            .count()
    }
}

impl SwapTable {
    pub(crate) fn has_offers(&self) -> bool {
        self.request.has_offers()
    }

    /// What names a row: its fourth move, or its three stones.
    pub(crate) fn stones<'a>(&self, row: &'a SwapRow) -> &'a [Point] {
        &row.board.stones()[if self.has_offers() { 3 } else { 0 }..]
    }

    /// The other fourth moves that are the same as the row's.
    pub(crate) fn mirror_images(&self, row: &SwapRow) -> Vec<Point> {
        let start = &self.request.board;
        let (&[point], 3) = (self.stones(row), start.stones().len()) else { return Vec::new() };
        let images = start.symmetries().map(|turn| turn.apply(point));
        start.same_moves(&images.collect::<Vec<_>>()).concat().into_iter().skip(1).collect()
    }

    /// Black's score with 1, 2, … offers, if White plays the best fourth move for each number.
    pub(crate) fn by_offers(&self) -> Vec<Score> {
        let counts = 1..=if self.has_offers() { self.request.lines() } else { 0 };
        counts
            .filter_map(|count| self.rows.iter().map(|row| row.with_offers(count)).min())
            .collect()
    }

    /// The number that leaves the game most level, since the other player then takes a colour.
    /// Under Yamaguchi it is declared before the fourth move, and so is the same in every row.
    pub(crate) fn declare(&self, row: &SwapRow) -> Option<usize> {
        let SwapsRequest { opening, declare, .. } = self.request;
        let scores = match opening {
            _ if !self.has_offers() => return None,
            OpeningRule::Yamaguchi => self.by_offers(),
            _ => row.lines.iter().map(|line| line.score).collect(),
        };
        let level = (1..).zip(scores).min_by_key(|(_, score)| score.points().abs());
        declare.or(opening.fixed_offers()).or(level.map(|(count, _)| count))
    }

    /// For Black, with the number that is declared.
    pub(crate) fn score(&self, row: &SwapRow) -> Score {
        row.with_offers(self.declare(row).unwrap_or(1))
    }

    pub(crate) fn colour(&self, row: &SwapRow) -> Stone {
        if self.score(row) > Score::DRAW { Stone::Black } else { Stone::White }
    }

    pub(crate) fn is_playable(&self, row: &SwapRow) -> bool {
        self.excess(row) <= 0
    }

    /// By how many points a row misses being playable.
    fn excess(&self, row: &SwapRow) -> i32 {
        if self.has_offers() {
            row.with_offers(self.request.declare.unwrap_or(usize::MAX)).points() - PLAYABLE
        } else {
            row.with_offers(1).points().abs() - LEVEL
        }
    }

    /// Drops the rows that miss being playable by more than `margin`. White's best fourth move
    /// for each number of offers stays.
    pub(super) fn thin_out(&mut self, margin: i32) {
        let mut rows = std::mem::take(&mut self.rows);
        let has_offers = self.has_offers();
        rows.sort_by_key(|row| {
            self.excess(row) + if has_offers { 0 } else { REPLY_COST * row.good_moves() as i32 }
        });
        let counts = 1..=if has_offers { self.request.lines() } else { 0 };
        let best_with = |count| (0..rows.len()).min_by_key(|&index| rows[index].with_offers(count));
        let best: Vec<_> = counts.filter_map(best_with).collect();
        let most = if has_offers || margin == 0 { usize::MAX } else { (rows.len() / 2).max(20) };
        let least = if margin == 0 { LEAST_ROWS } else { 2 * LEAST_ROWS };
        for (index, row) in rows.into_iter().enumerate().take(most) {
            if index < least || best.contains(&index) || self.excess(&row) <= margin {
                self.rows.push(row);
            }
        }
    }

    /// Puts first what is best for the player who puts the row's stones down.
    pub(super) fn rank(&mut self) {
        let cost = |row: &SwapRow| {
            let (points, best) = (self.score(row).points(), row.with_offers(1).points());
            match self.request.opening {
                OpeningRule::Soosorv8 => (0, points.abs()),
                // The opponent profits if ten offers all favour Black, or if not even one does.
                OpeningRule::Taraguchi10 => (points.max(-best).max(0), points.abs()),
                _ if self.has_offers() => (0, points),
                _ if self.is_playable(row) => (row.good_moves() as i32, points.abs()),
                _ => (i32::MAX, points.abs()),
            }
        };
        let mut rows = self.rows.clone();
        rows.sort_by_cached_key(cost);
        self.rows = rows;
    }
}
