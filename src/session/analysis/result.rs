//! The scored lines of one position, and which of two results to believe.

use serde::{Deserialize, Serialize};

use crate::engine::{Report, Score};
use crate::game::{Point, Stone};
use crate::task;

/// The search that fills a gap in the graph.
pub(crate) const GRAPH_NODES: u64 = 10_000;

/// What an analysis looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Aim"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AnalysisKind {
    #[default]
    Best,
    // Every move that does not lose.
    Defences,
    // The one or two stones that make the game most even.
    Balance,
    BalanceTwo,
    // The best of some moves that the player has chosen.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Search,
    // The search of an earlier or a later position of the same line.
    Neighbour,
    Review,
    Proof,
}

/// Moves, with their score for the side that makes the first. It is stored as `-35 h8 i9`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Variation {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Analysis {
    pub(crate) origin: Origin,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// About the nodes that stand behind the best line. The heavier result is believed.
    pub(crate) weight: u64,
    /// The best first.
    pub(crate) lines: Vec<Variation>,
    /// The last so many of them come from a lighter search that had more lines.
    pub(crate) borrowed: usize,
}

/// A score as it looks to the side whose move led to it.
pub(crate) fn one_move_earlier(score: Score) -> Score {
    flip(score, 1)
}

fn flip(score: Score, more_plies: i32) -> Score {
    match score.plies_to_five().map(|plies| plies.saturating_add_signed(more_plies) as usize) {
        Some(plies) if score.is_loss() => Score::win_at(plies),
        Some(plies) => Score::loss_at(plies),
        None => -score,
    }
}

impl Variation {
    /// What is left after the first move, if anything.
    pub(super) fn rest(&self) -> Option<Self> {
        let moves = self.moves.get(1..).filter(|rest| !rest.is_empty())?;
        Some(Self { score: flip(self.score, -1), moves: moves.to_vec() })
    }

    /// The same line, begun at the move that led to it.
    pub(crate) fn led_by(&self, point: Point) -> Self {
        Self { score: one_move_earlier(self.score), moves: [&[point], &self.moves[..]].concat() }
    }
}

impl From<&Report> for Analysis {
    fn from(report: &Report) -> Self {
        let lines = report.lines().iter().map(|line| (line.score(), line.moves()));
        Self::searched(report.depth(), report.nodes(), lines)
    }
}

impl From<&task::Analysis> for Analysis {
    fn from(found: &task::Analysis) -> Self {
        let lines = found.lines.iter().map(|line| (line.score, &line.moves[..]));
        let analysis = Self::searched(found.depth, found.nodes, lines);
        // An outside engine may count no nodes, and must still outweigh the graph's own search.
        let least = if found.engine.is_some() { 2 * GRAPH_NODES } else { 0 };
        Self { weight: analysis.weight.max(least), ..analysis }
    }
}

impl Analysis {
    fn searched<'a>(
        depth: u32,
        nodes: u64,
        lines: impl Iterator<Item = (Score, &'a [Point])>,
    ) -> Self {
        let lines: Vec<_> =
            lines.map(|(score, moves)| Variation { score, moves: moves.to_vec() }).collect();
        let weight = nodes / lines.len().min(3) as u64;
        Self { origin: Origin::Search, depth, nodes, weight, lines, borrowed: 0 }
    }

    pub(crate) fn of_line(origin: Origin, weight: u64, line: Variation) -> Self {
        Self { origin, depth: 0, nodes: 0, weight, lines: vec![line], borrowed: 0 }
    }

    /// The main line of a checked proof, for the side to move.
    pub(crate) fn proved(wins: bool, moves: Vec<Point>) -> Self {
        let score = if wins { Score::win_at } else { Score::loss_at }(moves.len());
        Self::of_line(Origin::Proof, u64::MAX, Variation { score, moves })
    }

    pub(crate) fn score(&self) -> Score {
        self.lines.first().map_or(Score::DRAW, |line| line.score)
    }

    pub(crate) fn black_chance(&self, to_move: Stone) -> f64 {
        (if to_move == Stone::Black { self.score() } else { -self.score() }).winning_chance()
    }

    /// The result with more nodes behind it, or with a forced five. If the other has more lines,
    /// it takes those too, but none with a better score than its own.
    pub(super) fn merged_with(self, newer: Self) -> Self {
        let rank = |it: &Self| (it.score().is_decided(), it.weight);
        let (mut heavy, light) =
            if rank(&newer) >= rank(&self) { (newer, self) } else { (self, newer) };
        let own = heavy.lines.len().saturating_sub(heavy.borrowed).max(1);
        if light.lines.len() >= heavy.lines.len() {
            heavy.lines.truncate(own);
            let (most, wanted) = (heavy.lines[own - 1].score, light.lines.len());
            for line in light.lines {
                let is_new = heavy.lines.iter().all(|known| known.moves[0] != line.moves[0]);
                if is_new && heavy.lines.len() < wanted {
                    heavy.lines.push(Variation { score: line.score.min(most), ..line });
                }
            }
            heavy.borrowed = heavy.lines.len() - own;
        }
        heavy
    }

    /// Takes in what is known of the position after one move, as a step of minimax does.
    pub(super) fn back_up(&mut self, played: Point, later: &Self) {
        let (line, best) = (later.lines[0].led_by(played), self.score());
        let is_heavier = later.weight > self.weight || line.score.is_decided();
        // One lost line does not make a lost position.
        let would_all_lose = self.lines[1..].iter().all(|other| other.score.is_loss());
        let applies = if best.is_decided() {
            false
        } else if line.score > best {
            is_heavier || later.weight >= self.weight / 2
        } else {
            let is_listed = self.lines.iter().any(|known| known.moves[0] == played);
            is_heavier && is_listed && !(line.score.is_loss() && would_all_lose)
        };
        if !applies {
            return;
        }
        let count = self.lines.len();
        self.lines.retain(|known| known.moves[0] != played);
        self.lines.insert(self.lines.partition_point(|known| known.score > line.score), line);
        self.lines.truncate(count);
        if self.lines[0].moves[0] == played {
            self.weight = self.weight.max(later.weight);
        }
    }
}

impl From<Variation> for String {
    fn from(line: Variation) -> Self {
        let moves = line.moves.iter().map(|point| format!(" {point}"));
        std::iter::once(line.score.points().to_string()).chain(moves).collect()
    }
}

impl TryFrom<String> for Variation {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        let mut words = text.split(' ');
        let score = Score::from_points(words.next().unwrap_or_default().parse()?);
        Ok(Self { score, moves: words.map(str::parse).collect::<Result<_, _>>()? })
    }
}
