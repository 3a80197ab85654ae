//! `fivefold analyze` for a game.

use anyhow::Result;
use serde_json::{Value, json};

use super::ReviewOptions;
use super::position::{rounded, score_json};
use crate::cli::output::{names, print, save};
use crate::game::Stone;
use crate::record::Record;
use crate::review::{Fault, MoveReview, Review, Reviewer, percent};
use crate::util::progress;

pub(super) fn run(
    mut reviewer: Reviewer,
    record: &Record,
    files: &ReviewOptions,
    json: bool,
) -> Result<()> {
    let bar = progress::bar(record.moves().len() as u64);
    let review = reviewer.review(record, || bar.inc(1));
    bar.finish_and_clear();
    let review = review?;
    // Each result is delivered even if another cannot be.
    let sgf = files.sgf.as_ref().map_or(Ok(()), |path| save(path, &review.to_sgf()));
    let svg = files.svg.as_ref().map_or(Ok(()), |path| save(path, &review.to_svg()));
    let shown = if json { print(to_json(&review)) } else { print(to_text(&review)) };
    sgf.and(svg).and(shown)
}

fn to_text(review: &Review) -> String {
    let row = |judged: &MoveReview| {
        let MoveReview { number, side, point, score, .. } = judged;
        let (chance, remark) =
            (percent(judged.black_chance()), judged.remark().unwrap_or_default());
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
        entry["side"] = judged.side.to_string().to_lowercase().into();
        entry["move"] = judged.point.to_string().into();
        entry["black_chance"] = rounded(judged.black_chance()).into();
        entry["fault"] = judged.advice.as_ref().map(|advice| advice.fault.name()).into();
        entry["better"] = judged.advice.as_ref().map_or(Value::Null, |advice| {
            let mut better = score_json(advice.score);
            better["move"] = advice.line[0].to_string().into();
            better["line"] = names(&advice.line).into();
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
        "rule": review.record.rule().name(),
        "moves": review.moves.iter().map(entry).collect::<Vec<_>>(),
        "faults": { "black": tally(Stone::Black), "white": tally(Stone::White) },
    })
}
