//! A judgement of every move of a game.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::budget::Budget;
use super::json::{LineJson, ScoreJson, rounded};
use super::runner::{Resources, Runner};
use crate::engine::StopFlag;
use crate::game::tree::GameTree;
use crate::game::{Rows, Rule, Stone};
use crate::record::to_sgf;
use crate::review::{Decision, Fault, MoveReview, Review, Reviewer};

const USUAL_TIME: Duration = Duration::from_millis(500);

pub(crate) struct ReviewRequest<'a> {
    /// Its main line is the game.
    pub(crate) tree: &'a GameTree,
    /// For each position.
    pub(crate) budget: Budget,
    /// So many first moves are not judged. `None` takes the set opening that the record shows.
    pub(crate) opening_moves: Option<usize>,
    /// How the review's sentences name points.
    pub(crate) rows: Rows,
}

impl Runner {
    /// Calls `move_done` with each move's judgement so far. It fails once `stop` is raised.
    pub(crate) fn review<'a>(
        &mut self,
        request: &ReviewRequest<'a>,
        stop: &StopFlag,
        move_done: impl FnMut(&MoveReview),
    ) -> Result<Review<'a>> {
        let half = Resources { memory: self.resources.memory.halved(), ..self.resources.clone() };
        let (limits, solver) =
            (request.budget.limits(USUAL_TIME), half.solver(request.tree.rule())?);
        let reviewer = Reviewer::new(half.engine(), limits, solver, stop);
        #[cfg(feature = "book")]
        let reviewer = reviewer.with_book(self.book.as_ref());
        reviewer.review(request.tree, request.opening_moves, request.rows, move_done)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub(crate) struct ReviewJson {
    rule: Rule,
    moves: Vec<MoveReviewJson>,
    /// Those of the opening rule, if the record tells them.
    decisions: Vec<DecisionJson>,
    #[cfg_attr(test, ts(type = "Record<Colour, Record<Fault, number>>"))]
    faults: BTreeMap<&'static str, BTreeMap<&'static str, usize>>,
    /// On request: the game with comments and better lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sgf: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MoveReview"))]
struct MoveReviewJson {
    number: usize,
    side: Stone,
    r#move: String,
    opening: bool,
    black_chance: f64,
    fault: Option<Fault>,
    better: Option<AdviceJson>,
    #[serde(flatten)]
    score: ScoreJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Advice"))]
struct AdviceJson {
    proved: bool,
    #[serde(flatten)]
    line: LineJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Decision"))]
struct DecisionJson {
    number: usize,
    /// The colour that its player has after all swaps.
    side: Stone,
    played: String,
    fault: Option<Fault>,
    better: Option<String>,
    best_chance: f64,
    #[serde(flatten)]
    score: ScoreJson,
}

impl ReviewJson {
    pub(crate) fn new(review: &Review, with_sgf: bool) -> Self {
        let entry = |judged: &MoveReview| MoveReviewJson {
            number: judged.number,
            side: judged.side(),
            r#move: review.move_name(judged),
            opening: judged.is_opening,
            black_chance: rounded(judged.black_chance()),
            fault: judged.fault(),
            better: judged.advice.as_ref().map(|advice| AdviceJson {
                proved: advice.is_proved,
                line: LineJson::new(advice.score, &advice.line, review.rows, review.tree.size()),
            }),
            score: judged.score.into(),
        };
        let decision = |decision: &Decision| DecisionJson {
            number: decision.number,
            side: decision.side,
            played: review.actions_text(&decision.played),
            fault: decision.fault,
            better: decision.fault.map(|_| review.actions_text(&decision.better)),
            best_chance: rounded(decision.best_score.winning_chance()),
            score: decision.score.into(),
        };
        let counts = |side| Fault::ALL.map(|fault| (fault.name(), review.count(side, fault)));
        Self {
            rule: review.tree.rule(),
            moves: review.moves.iter().map(entry).collect(),
            decisions: review.decisions.iter().map(decision).collect(),
            faults: Stone::BOTH.map(|side| (side.name(), counts(side).into())).into(),
            sgf: with_sgf.then(|| to_sgf(&review.to_tree())),
        }
    }
}
