//! The next stones that make the game most even.

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::analysis::{AnalysisRequest, ScoredLine};
use super::budget::Budget;
use super::json::LineJson;
use super::runner::Runner;
use crate::engine::opening::Planner;
use crate::engine::{Limits, Score, StopFlag};
use crate::game::{Board, Rows, Rule, Stone};

/// The most nodes for the search that scores the stones once they are chosen.
const SCORING_NODES: u64 = 100_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BalanceRequest {
    pub(crate) board: Board,
    pub(crate) budget: Budget,
    /// How many stones to put down, in alternating colours.
    pub(crate) stones: usize,
}

impl BalanceRequest {
    /// No opening rule has a player put down more at once.
    pub(crate) const MOST_STONES: usize = 3;

    /// Chance that gives a request the same answer each time.
    pub(crate) fn repeatable_chance() -> impl Rng {
        ChaCha8Rng::seed_from_u64(0)
    }
}

pub(crate) struct Balance {
    pub(crate) board: Board,
    /// The stones, none of which wins or fouls, and the score for the side that is to move now.
    pub(crate) line: ScoredLine,
}

impl Runner {
    /// `random` draws the candidates of more than one stone.
    pub(crate) fn balance(
        &mut self,
        request: &BalanceRequest,
        stop: &StopFlag,
        random: &mut dyn Rng,
    ) -> Result<Balance> {
        let most = BalanceRequest::MOST_STONES;
        ensure!((1..=most).contains(&request.stones), "a balance has from 1 to {most} stones");
        let limits = request.budget.limits(AnalysisRequest::USUAL_TIME);
        self.engine.set_board(request.board.clone());
        let (moves, _) =
            Planner::new(&mut self.engine, &limits, stop, random).balance(request.stones, 0)?;
        moves.iter().try_for_each(|&point| self.engine.play(point))?;
        let mut score = Score::DRAW;
        if !self.engine.board().is_full() {
            let scoring = Limits::new().nodes(SCORING_NODES).capped_by(&limits);
            score = self.engine.think_aloud(&scoring, stop, |_| {})?.scored()?.score();
        }
        let score = moves.iter().fold(score, |score, _| score.before_move());
        Ok(Balance { board: request.board.clone(), line: ScoredLine { score, moves } })
    }
}

impl Balance {
    pub(crate) fn to_json(&self, rows: Rows) -> BalanceJson {
        BalanceJson {
            rule: self.board.rule(),
            side: self.board.side_to_move(),
            line: LineJson::new(self.line.score, &self.line.moves, rows, self.board.size()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Balance"))]
pub(crate) struct BalanceJson {
    rule: Rule,
    side: Stone,
    #[serde(flatten)]
    line: LineJson,
}
