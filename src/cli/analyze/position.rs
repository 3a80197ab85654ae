//! `fivefold analyze` for one position.

use std::io::IsTerminal;

use anyhow::Result;
use serde_json::json;

use crate::cli::book::show::{self, Opinions};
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
    stats: bool,
) -> Result<()> {
    let (analysis, board) = (search(&mut runner, request, rows, json)?, &request.board);
    let study =
        runner.book().map(|book| anyhow::Ok((book.study(board)?, Opinions::of(book, board)?)));
    let study = study.transpose()?;
    if json {
        let mut object = json!(analysis.to_json(rows));
        if let Some((study, opinions)) = &study {
            object["book"] = opinions.added_to(show::to_json(board, study, rows), board, rows);
        }
        return print(object).and(runner.finish());
    }
    let firsts: Vec<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
    print(format_args!("{}\n\n{}", numbered(board, &firsts, rows), heading(board)))?;
    print(format_args!("{HEADER}\n{}\n{}", table(&analysis, rows), effort(&analysis)))?;
    if stats {
        print(statistics(&analysis))?;
    }
    if let Some((study, opinions)) = &study {
        let (ours, theirs) = (show::table(board, study, rows), opinions.tables(board, rows));
        print(format_args!("\nIn the book:\n{ours}{theirs}"))?;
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
    let row = |(index, ScoredLine { score, moves }): (usize, &ScoredLine)| {
        let (score, chance) = if analysis.is_scored {
            (score.to_string(), percent(score.winning_chance()))
        } else {
            ("?".to_owned(), "?".to_owned())
        };
        let names = |points| rows.names(points, board.size()).join(" ");
        let (rank, moves) = (index + 1, names(&moves[..moves.len().min(LONGEST_LINE)]));
        let others = match &analysis.symmetric[index][..] {
            [] => String::new(),
            others => format!("  (also {})", names(others)),
        };
        format!("{depth:>5} {rank:>5} {score:>7} {chance:>7} {nodes:>11}  {moves}{others}")
    };
    analysis.lines.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
}

fn effort(analysis: &Analysis) -> String {
    let (nodes, ms) = (analysis.nodes, analysis.elapsed.as_millis());
    match &analysis.engine {
        Some(name) => format!("By {name}, in {ms} ms"),
        None => format!(
            "{nodes} nodes in {ms} ms, {} nodes/s, deepest ply {}",
            analysis.nodes_per_second(),
            analysis.statistics.deepest_ply
        ),
    }
}

fn statistics(analysis: &Analysis) -> String {
    let counts = analysis.statistics;
    let share = |part: u64, whole: u64| percent(part as f64 / whole.max(1) as f64);
    format!(
        "{} cut-offs, {} of them by the first move; {} table probes, {} of them hits",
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
