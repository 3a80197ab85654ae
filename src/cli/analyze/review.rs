//! `fivefold analyze` for a game.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::position::{rounded, score_json};
use crate::cli::destination::replace;
use crate::cli::output::print;
use crate::game::tree::GameTree;
use crate::game::{Rows, Stone};
use crate::record::to_sgf;
use crate::review::{Fault, MoveReview, Review, Reviewer, opening_length, percent};
use crate::util::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "For a game")]
#[group(conflicts_with_all = ["lines", "static_scores", "after", "side", "black", "white"])]
pub(super) struct ReviewOptions {
    /// Review every move. This is the default for a record file
    #[arg(long)]
    review: bool,
    /// Do not judge the first N moves [default: the set opening that the record shows]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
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
        mut reviewer: Reviewer,
        tree: &GameTree,
        rows: Rows,
        json: bool,
    ) -> Result<()> {
        let opening = self.opening_moves.unwrap_or_else(|| opening_length(tree));
        let bar = progress::bar(tree.main_turns().len() as u64);
        let review = reviewer.review(tree, opening, rows, || bar.inc(1));
        bar.finish_and_clear();
        let review = review?;
        // Each result is delivered even if another cannot be.
        let sgf = self
            .sgf
            .as_ref()
            .map_or(Ok(()), |path| replace(path, to_sgf(&review.to_tree()).as_bytes()));
        let svg =
            self.svg.as_ref().map_or(Ok(()), |path| replace(path, review.to_svg().as_bytes()));
        let shown = if json { print(to_json(&review)) } else { print(to_text(&review)) };
        sgf.and(svg).and(shown)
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
    lines.push(format!("\n{}", review.summary()));
    lines.join("\n")
}

fn to_json(review: &Review) -> Value {
    let entry = |judged: &MoveReview| {
        let mut entry = score_json(judged.score);
        entry["number"] = judged.number.into();
        entry["side"] = judged.side().to_string().to_lowercase().into();
        entry["move"] = review.move_name(judged).into();
        entry["opening"] = judged.is_opening.into();
        entry["black_chance"] = rounded(judged.black_chance()).into();
        entry["fault"] = judged.advice.as_ref().map(|advice| advice.fault.name()).into();
        entry["better"] = judged.advice.as_ref().map_or(Value::Null, |advice| {
            let mut better = score_json(advice.score);
            let line = review.rows.names(&advice.line, review.tree.size());
            better["move"] = line[0].as_str().into();
            better["line"] = line.into();
            better["proved"] = advice.is_proved.into();
            better
        });
        entry
    };
    let tally = |side| {
        let counts = Fault::ALL.map(|fault| (fault.name(), review.count(side, fault)));
        counts.into_iter().collect::<Value>()
    };
    json!({
        "rule": review.tree.rule().name(),
        "moves": review.moves.iter().map(entry).collect::<Vec<_>>(),
        "faults": { "black": tally(Stone::Black), "white": tally(Stone::White) },
    })
}
