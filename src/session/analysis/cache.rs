//! The results by position. The graph and the list of lines both read them here, so they agree.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::branch::{Branch, Position};
use super::findings::Findings;
use super::key::Key;
use super::result::{Analysis, AnalysisKind, GRAPH_NODES, Origin, Variation};
use crate::game::{Board, Game, Point};
use crate::review::Fault;

const VERSION: u32 = 1;
/// Past this, the results with the fewest nodes behind them are dropped.
const MOST_RESULTS: usize = 20_000;

/// A review's objection to a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Advice {
    /// A [`Fault::name`].
    pub(crate) fault: String,
    pub(crate) better: Variation,
    pub(crate) is_proved: bool,
}

/// Lines are held in the canonical orientation of their [`Key`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub(crate) struct Cache {
    results: HashMap<(u64, AnalysisKind), Arc<Analysis>>,
    /// By the positions before and after each reviewed move.
    reviews: HashMap<(u64, u64), Option<Advice>>,
    /// The latest checked proofs as SGF, the latest first. A record does not carry them.
    pub(crate) proofs: Vec<Arc<str>>,
    /// A record does not carry these either.
    pub(crate) findings: Findings,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    results: Vec<((u64, AnalysisKind), Analysis)>,
    reviews: Vec<((u64, u64), Option<Advice>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    proofs: Vec<Arc<str>>,
    #[serde(default, skip_serializing_if = "Findings::is_empty")]
    findings: Findings,
}

impl From<Cache> for Stored {
    fn from(cache: Cache) -> Self {
        let results = cache.results.into_iter().map(|(key, it)| (key, Arc::unwrap_or_clone(it)));
        let mut results: Vec<_> = results.collect();
        let mut reviews: Vec<_> = cache.reviews.into_iter().collect();
        results.sort_by_key(|&((hash, aim), _)| (hash, aim as u8));
        reviews.sort_by_key(|&(key, _)| key);
        Self { version: VERSION, results, reviews, proofs: cache.proofs, findings: cache.findings }
    }
}

impl TryFrom<Stored> for Cache {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        if stored.version != VERSION {
            return Err("the analysis is of a later version");
        }
        let results = stored.results.into_iter().map(|(key, it)| (key, Arc::new(it))).collect();
        Ok(Self {
            results,
            reviews: stored.reviews.into_iter().collect(),
            proofs: stored.proofs,
            findings: stored.findings,
        })
    }
}

fn mapped(mut analysis: Analysis, map: impl Fn(&[Point]) -> Vec<Point>) -> Analysis {
    analysis.lines.iter_mut().for_each(|line| line.moves = map(&line.moves));
    analysis.lines.retain(|line| !line.moves.is_empty());
    analysis
}

impl Cache {
    pub(crate) fn is_empty(&self) -> bool {
        self.results.is_empty() && self.reviews.is_empty() && self.findings.is_empty()
    }

    /// A result for the best moves has at least one line.
    pub(crate) fn get(&self, key: Key, aim: AnalysisKind) -> Option<Analysis> {
        let stored = self.results.get(&(key.hash, aim))?;
        Some(mapped(Analysis::clone(stored), |line| key.to_board(line)))
            .filter(|found| aim != AnalysisKind::Best || !found.lines.is_empty())
    }

    /// Keeps a result, and what its lines say of the positions that they pass through.
    pub(crate) fn learn(&mut self, board: &Board, aim: AnalysisKind, analysis: &Analysis) {
        self.put(Key::of(board), aim, analysis.clone());
        if aim != AnalysisKind::Best {
            return;
        }
        for line in &analysis.lines {
            let (mut game, mut line) = (Game::from(board.clone()), line.clone());
            let mut weight = analysis.weight;
            while let Some(rest) = line.rest() {
                weight /= 3;
                let holds = weight > GRAPH_NODES || rest.score.is_decided();
                if !holds || game.play(line.moves[0]).is_err() || game.outcome().is_some() {
                    break;
                }
                let found = Analysis::of_line(Origin::Neighbour, weight, rest.clone());
                self.put(Key::of(game.board()), aim, found);
                line = rest;
            }
        }
    }

    fn put(&mut self, key: Key, aim: AnalysisKind, analysis: Analysis) {
        let analysis = match self.get(key, aim) {
            _ if aim == AnalysisKind::Best && analysis.lines.is_empty() => return,
            Some(known) if aim == AnalysisKind::Best => known.merged_with(analysis),
            _ => analysis,
        };
        if self.results.len() >= MOST_RESULTS {
            let mut weights: Vec<_> = self.results.iter().map(|(k, it)| (it.weight, k.0)).collect();
            let least = *weights.select_nth_unstable(MOST_RESULTS / 10).1;
            self.results.retain(|key, kept| (kept.weight, key.0) > least);
        }
        let canonical = mapped(analysis, |line| key.to_canonical(line));
        self.results.insert((key.hash, aim), Arc::new(canonical));
    }

    /// The best lines of each position, corrected by what is known further down the branch.
    pub(crate) fn along(&self, branch: &Branch) -> Vec<Option<Analysis>> {
        let own = |at: &Position| match at.outcome {
            Some(_) => None,
            None => self.get(at.key, AnalysisKind::Best),
        };
        let mut all: Vec<_> = branch.positions.iter().map(own).collect();
        for index in (1..all.len()).rev() {
            let (before, after) = (&branch.positions[index - 1].board, &branch.positions[index]);
            let is_in_turn = after.ply.is_some_and(|ply| ply.side == before.side_to_move());
            if let ([Some(earlier), Some(later)], Some(point), true) =
                (&mut all[index - 1..=index], after.point(), is_in_turn)
            {
                earlier.back_up(point, later);
            }
        }
        all
    }

    /// The boards of a branch that have no result, the last first, which fills the table best.
    pub(crate) fn gaps(&self, branch: &Branch) -> Vec<Board> {
        let is_gap = |at: &&Position| {
            at.outcome.is_none()
                && !at.board.stones().is_empty()
                && !self.results.contains_key(&(at.key.hash, AnalysisKind::Best))
        };
        branch.positions.iter().rev().filter(is_gap).map(|at| at.board.clone()).collect()
    }

    pub(crate) fn note_review(
        &mut self,
        before: &Board,
        after: &Board,
        mut advice: Option<Advice>,
    ) {
        let key = Key::of(before);
        if let Some(Advice { better, .. }) = &mut advice {
            better.moves = key.to_canonical(&better.moves);
        }
        self.reviews.insert((key.hash, Key::of(after).hash), advice);
    }

    pub(crate) fn is_reviewed(&self, before: &Position, after: &Position) -> bool {
        self.reviews.contains_key(&(before.key.hash, after.key.hash))
    }

    pub(crate) fn advice(&self, before: &Position, after: &Position) -> Option<Advice> {
        let mut advice = self.reviews.get(&(before.key.hash, after.key.hash))?.clone()?;
        advice.better.moves = before.key.to_board(&advice.better.moves);
        let is_known = Fault::ALL.iter().any(|fault| fault.name() == advice.fault);
        (is_known && !advice.better.moves.is_empty()).then_some(advice)
    }

    /// Without what no record is trusted with.
    pub(crate) fn of_positions(self) -> Self {
        Self { results: self.results, reviews: self.reviews, ..Self::default() }
    }

    /// All that a record should carry, as JSON. The graph's own searches are quickly done again.
    pub(crate) fn to_property(&self) -> Option<String> {
        let mut kept = self.clone().of_positions();
        kept.results.retain(|&(_, aim), it| match aim {
            AnalysisKind::Best => it.lines.len() > 1 || it.weight > 2 * GRAPH_NODES,
            AnalysisKind::Chosen => false,
            _ => true,
        });
        if kept.is_empty() { None } else { serde_json::to_string(&kept).ok() }
    }
}
