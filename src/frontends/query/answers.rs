//! The JSON objects of `analyze`, `solve` and the batch mode.

use serde_json::{Value, json};

use crate::engine::{Line, Report, Score};
use crate::game::{Board, Foul, Game, Outcome, Point, Rows, Stone, Verdict};
use crate::review::{Candidate, Fault, MoveReview, Review};
use crate::solver::{Method, Solution, SolveResult};

/// The lines of `report`, and the counts of `effort`, which may be a later one.
pub(crate) fn analysis(
    board: &Board,
    rows: Rows,
    report: &Report,
    effort: &Report,
    candidates: Option<&[Candidate]>,
) -> Value {
    let line = |line: &Line| {
        let mut entry = score(line.score());
        entry["move"] = rows.name(line.moves()[0], board.size()).into();
        entry["line"] = rows.names(line.moves(), board.size()).into();
        entry
    };
    let counts = effort.statistics();
    let mut object = json!({
        "side": side_name(board.side_to_move()),
        "depth": report.depth(),
        "lines": report.lines().iter().map(line).collect::<Vec<_>>(),
        "nodes": effort.nodes(),
        "time_ms": effort.elapsed().as_millis() as u64,
        "nodes_per_second": effort.speed(),
        "deepest_ply": counts.deepest_ply,
        "cutoffs": counts.cutoffs,
        "first_move_cutoffs": counts.first_move_cutoffs,
        "table_probes": counts.table_probes,
        "table_hits": counts.table_hits,
    });
    if let Some(candidates) = candidates {
        let entry = |found: &Candidate| {
            let (name, score) = (rows.name(found.point, board.size()), found.score.points());
            json!({ "move": name, "score": score, "policy": rounded(found.policy) })
        };
        object["candidates"] = candidates.iter().map(entry).collect();
    }
    object
}

pub(crate) fn score(score: Score) -> Value {
    json!({
        "score": score.points(),
        "plies_to_five": score.plies_to_five(),
        "winning_chance": rounded(score.winning_chance()),
    })
}

fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

pub(crate) fn review(review: &Review) -> Value {
    let entry = |judged: &MoveReview| {
        let mut entry = score(judged.score);
        entry["number"] = judged.number.into();
        entry["side"] = side_name(judged.side()).into();
        entry["move"] = review.move_name(judged).into();
        entry["opening"] = judged.is_opening.into();
        entry["black_chance"] = rounded(judged.black_chance()).into();
        entry["fault"] = judged.advice.as_ref().map(|advice| advice.fault.name()).into();
        entry["better"] = judged.advice.as_ref().map_or(Value::Null, |advice| {
            let mut better = score(advice.score);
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

pub(crate) fn solution(board: &Board, solution: &Solution, rows: Rows) -> Value {
    let reason = match &solution.result {
        SolveResult::Unknown(doubt) => Some(doubt.name()),
        _ => None,
    };
    let kind = solution.proof.as_ref().map(|(_, method)| match method {
        Method::Fours => "vcf",
        Method::Threats => "vct",
    });
    json!({
        "result": solution.result.name(),
        "side": side_name(board.side_to_move()),
        "kind": kind,
        "reason": reason,
        "line": rows.names(&solution.line, board.size()),
        "points": solution.line.iter().map(|p| [p.x(), p.y()]).collect::<Vec<_>>(),
        "nodes": solution.nodes,
        "replies_checked": solution.replies_checked,
        "time_ms": solution.elapsed.as_millis() as u64,
    })
}

/// What the referee says of a position.
pub(crate) fn ruling(game: &Game, rows: Rows) -> Value {
    let (board, outcome) = (game.board(), game.outcome());
    let names = |points: &[Point]| rows.names(points, board.size());
    let foul_name = |foul: Foul| foul.to_string().replace(' ', "_");
    let (result, ending, row) = match outcome {
        Some(Outcome::Five(winner, row)) => (side_name(*winner), "five".into(), names(row)),
        Some(Outcome::Foul(foul)) => (side_name(Stone::White), foul_name(*foul), Vec::new()),
        Some(Outcome::Draw) if board.is_full() => ("draw", "full".into(), Vec::new()),
        Some(Outcome::Draw) => ("draw", "passes".into(), Vec::new()),
        None => Default::default(),
    };
    let is_over = !result.is_empty();
    let (mut legal, mut fouls) = (Vec::new(), Vec::new());
    for point in board.empty_points().filter(|_| !is_over) {
        let verdict = board.verdict(point, Stone::Black);
        if let Verdict::Fouls(foul) = verdict {
            fouls.push(json!({ "move": rows.name(point, board.size()), "foul": foul_name(foul) }));
        }
        if board.side_to_move() == Stone::White || !matches!(verdict, Verdict::Fouls(_)) {
            legal.push(point);
        }
    }
    json!({
        "side": side_name(board.side_to_move()),
        "result": is_over.then_some(result),
        "ending": is_over.then_some(ending),
        "row": row,
        "legal": names(&legal),
        "fouls": fouls,
    })
}

pub(crate) fn side_name(side: Stone) -> &'static str {
    side.name()
}
