//! `fivefold analyze` for a game.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::destination::replace;
use crate::cli::output::print;
use crate::engine::StopFlag;
use crate::game::Rows;
use crate::game::tree::GameTree;
use crate::record::to_sgf;
use crate::review::{MoveReview, Review, percent};
use crate::task::{Budget, ReviewJson, ReviewRequest, Runner};
use crate::util::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "For a game")]
#[group(conflicts_with_all = ["lines", "only", "avoid", "stats", "static_scores", "balance", "after", "side", "black", "white", "batch"])]
pub(super) struct ReviewOptions {
    /// Review every move. This is the default for a record file
    #[arg(long)]
    review: bool,
    /// Do not judge the first N moves [default: the set opening that the record shows]
    #[arg(long, value_name = "N")]
    pub(super) opening_moves: Option<usize>,
    /// Write the game with comments and better lines
    #[arg(long, value_name = "FILE")]
    pub(super) sgf: Option<PathBuf>,
    /// Write a chart of the winning chance
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
}

impl ReviewOptions {
    pub(super) fn is_asked_for(&self) -> bool {
        self.review || self.opening_moves.is_some() || self.sgf.is_some() || self.svg.is_some()
    }

    pub(super) fn run(
        &self,
        mut runner: Runner,
        tree: &GameTree,
        budget: Budget,
        rows: Rows,
        json: bool,
    ) -> Result<()> {
        let request = ReviewRequest { tree, budget, opening_moves: self.opening_moves, rows };
        let bar = progress::bar(tree.main_turns().len() as u64);
        let review = runner.review(&request, &StopFlag::new(), |_| bar.inc(1));
        bar.finish_and_clear();
        let review = review?;
        // Each result is delivered even if another cannot be.
        let mut delivered = Ok(());
        if let Some(path) = &self.sgf {
            delivered = replace(path, to_sgf(&review.to_tree()).as_bytes());
        }
        if let Some(path) = &self.svg {
            delivered = delivered.and(replace(path, review.to_svg().as_bytes()));
        }
        let text = if json {
            json!(ReviewJson::new(&review, false)).to_string()
        } else {
            to_text(&review)
        };
        delivered.and(print(text))
    }
}

fn to_text(review: &Review) -> String {
    let row = |judged: &MoveReview| {
        let MoveReview { number, score, .. } = judged;
        let (side, point, chance) =
            (judged.side(), review.move_name(judged), percent(judged.black_chance()));
        let remark = review
            .remark(judged)
            .or(judged.is_opening.then(|| "(opening)".to_owned()))
            .unwrap_or_default();
        format!("{number:>4}  {side}  {point:<4} {score:>6} {chance:>7}  {remark}")
            .trim_end()
            .into()
    };
    let mut lines = vec![review.title(), "move  side   at    score   Black".to_owned()];
    lines.extend(review.moves.iter().map(row));
    let remarks: Vec<_> =
        review.decisions.iter().filter_map(|it| review.decision_remark(it)).collect();
    lines.extend((!remarks.is_empty()).then(|| format!("\n{}", remarks.join("\n"))));
    lines.push(format!("\n{}", review.summary()));
    lines.join("\n")
}
