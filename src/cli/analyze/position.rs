//! `fivefold analyze` for one position.

use std::io::IsTerminal;

use anyhow::Result;
use serde_json::json;

use crate::cli::book::show;
use crate::cli::output::{print, spinner, stop_on_interrupt};
use crate::cli::position::{heading, numbered};
use crate::game::{Board, Rows};
use crate::review::{Candidate, percent};
use crate::task::{Analysis, AnalysisRequest, BalanceRequest, Runner, ScoredLine};

const STOP_HINT: &str = "Ctrl-C ends the search";
const HEADER: &str = "depth  rank   score  chance       nodes  line";
/// More moves than this would not fit on a row.
const LONGEST_LINE: usize = 16;

pub(super) fn analyze(
    mut runner: Runner,
    request: &AnalysisRequest,
    rows: Rows,
    json: bool,
) -> Result<()> {
    let (analysis, board) = (search(&mut runner, request, rows, json)?, &request.board);
    let study = runner.book().map(|book| book.study(board)).transpose()?;
    if json {
        let mut object = json!(analysis.to_json(rows));
        if let Some(study) = &study {
            object["book"] = show::to_json(board, study, rows);
        }
        return print(object).and(runner.finish());
    }
    let firsts: Vec<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
    print(format_args!("{}\n\n{}", numbered(board, &firsts, rows), heading(board)))?;
    print(format_args!("{HEADER}\n{}\n{}", table(&analysis, rows), statistics(&analysis)))?;
    if let Some(study) = &study {
        print(format_args!("\nIn the book:\n{}", show::table(board, study, rows)))?;
    }
    if let Some(candidates) = &analysis.candidates {
        print(static_diagrams(board, rows, candidates))?;
    }
    runner.finish()
}

pub(super) fn balance(
    mut runner: Runner,
    request: &BalanceRequest,
    rows: Rows,
    json: bool,
) -> Result<()> {
    let (stop, progress) = (stop_on_interrupt()?, spinner(STOP_HINT));
    let balance = runner.balance(request, &stop, &mut BalanceRequest::repeatable_chance());
    progress.finish_and_clear();
    let (balance, board) = (balance?, &request.board);
    if json {
        return print(json!(balance.to_json(rows)));
    }
    let ScoredLine { score, moves } = &balance.line;
    print(format_args!(
        "{}\n\n{}\nMost even: {}, which scores {score} ({}) for {}.",
        numbered(board, moves, rows),
        heading(board),
        rows.names(moves, board.size()).join(" "),
        percent(score.winning_chance()),
        board.side_to_move(),
    ))
}

/// Shows each iteration: in place on a terminal, and otherwise one below the other.
fn search(
    runner: &mut Runner,
    request: &AnalysisRequest,
    rows: Rows,
    json: bool,
) -> Result<Analysis> {
    let (stop, progress) = (stop_on_interrupt()?, spinner(STOP_HINT));
    let logs = !json && (progress.is_hidden() || !std::io::stdout().is_terminal());
    if logs {
        print(HEADER)?;
    }
    let analysis = runner.analyze(request, &stop, |so_far| {
        let table = table(so_far, rows);
        progress.set_message(format!("{STOP_HINT}\n{HEADER}\n{table}"));
        if logs && print(table).is_err() {
            stop.raise();
        }
    });
    progress.finish_and_clear();
    if logs {
        print("")?;
    }
    analysis
}

fn table(analysis: &Analysis, rows: Rows) -> String {
    let Analysis { board, depth, nodes, .. } = analysis;
    let row = |(rank, ScoredLine { score, moves }): (u32, &ScoredLine)| {
        let chance = percent(score.winning_chance());
        let moves = rows.names(&moves[..moves.len().min(LONGEST_LINE)], board.size()).join(" ");
        format!("{depth:>5} {rank:>5} {score:>7} {chance:>7} {nodes:>11}  {moves}")
    };
    (1..).zip(&analysis.lines).map(row).collect::<Vec<_>>().join("\n")
}

fn statistics(analysis: &Analysis) -> String {
    let counts = analysis.statistics;
    let share = |part: u64, whole: u64| percent(part as f64 / whole.max(1) as f64);
    format!(
        "{} nodes in {} ms, {} nodes/s, deepest ply {}\n\
         {} cut-offs, {} of them by the first move; {} table probes, {} of them hits",
        analysis.nodes,
        analysis.elapsed.as_millis(),
        analysis.nodes_per_second(),
        counts.deepest_ply,
        counts.cutoffs,
        share(counts.first_move_cutoffs, counts.cutoffs),
        counts.table_probes,
        share(counts.table_hits, counts.table_probes),
    )
}

fn static_diagrams(board: &Board, rows: Rows, candidates: &[Candidate]) -> String {
    let at = |point| candidates.iter().find(|candidate| candidate.point == point);
    let scores = board.diagram(rows, 6, |point| at(point).map(|found| found.score.to_string()));
    let likely = |point| at(point).filter(|found| found.policy >= 0.005);
    let policy =
        board.diagram(rows, 4, |point| likely(point).map(|c| format!("{:.0}", c.policy * 100.0)));
    format!(
        "\nThe static score for {} after each candidate move:\n{scores}\n\n\
         The network's chance that each is the best, in percent:\n{policy}",
        board.side_to_move()
    )
}
