//! `fivefold analyze` for one position.

use std::io::IsTerminal;

use anyhow::Result;

use crate::book::Book;
use crate::cli::book::show;
use crate::cli::output::{print, spinner, stop_on_interrupt};
use crate::cli::position::numbered;
use crate::engine::{Engine, Limits, Line, Report};
use crate::frontends::query::answers;
use crate::game::{Board, Rows, Size};
use crate::review::{Candidate, candidates, percent};

const HEADER: &str = "depth  rank   score  chance       nodes  line";
/// More moves than this would not fit on a row.
const LONGEST_LINE: usize = 16;

pub(super) fn run(
    engine: &mut Engine,
    limits: &Limits,
    book: Option<Book>,
    rows: Rows,
    statics: bool,
    json: bool,
) -> Result<()> {
    let board = engine.board().clone();
    let candidates = statics.then(|| candidates(engine)).transpose()?;
    let (report, effort) = think(engine, limits, rows, json)?;
    // The result is shown even if the book cannot take it.
    let kept = book.as_ref().map_or(Ok(()), |book| book.keep_search(&board, &report, true));
    let study = book.map(|book| book.study(&board)).transpose()?;
    if json {
        let mut object = answers::analysis(&board, rows, &report, &effort, candidates.as_deref());
        study.inspect(|study| object["book"] = show::to_json(&board, study, rows));
        return print(object).and(kept);
    }
    let firsts: Vec<_> = report.lines().iter().map(|line| line.moves()[0]).collect();
    let (rule, size, mover) = (board.rule(), board.size(), board.side_to_move());
    print(numbered(&board, &firsts, rows))?;
    print(format_args!("\n{rule} {size}, {mover} to move (X is Black)"))?;
    print(format_args!("{HEADER}\n{}\n{}", table(&report, rows, size), statistics(&effort)))?;
    if let Some(study) = study {
        print(format_args!("\nIn the book:\n{}", show::table(&board, &study, rows)))?;
    }
    candidates
        .map_or(Ok(()), |candidates| print(static_diagrams(&board, rows, &candidates)))
        .and(kept)
}

/// Shows each iteration: in place on a terminal, and otherwise one below the other.
/// Returns the last ranking that is in order, and the report at the end of the search.
fn think(engine: &mut Engine, limits: &Limits, rows: Rows, json: bool) -> Result<(Report, Report)> {
    let size = engine.board().size();
    let stop = stop_on_interrupt()?;
    let progress = spinner("Ctrl-C ends the search");
    let logs = !json && (progress.is_hidden() || !std::io::stdout().is_terminal());
    if logs {
        print(HEADER)?;
    }
    let mut ranking = None;
    let last = engine.think_aloud(limits, &stop, |report| {
        // An iteration that is cut short leaves scores from two depths.
        if !report.lines().is_sorted_by_key(|line| -line.score()) {
            return;
        }
        ranking = Some(report.clone());
        progress.set_message(format!(
            "Ctrl-C ends the search\n{HEADER}\n{}",
            table(report, rows, size)
        ));
        if logs && print(table(report, rows, size)).is_err() {
            stop.raise();
        }
    });
    progress.finish_and_clear();
    if logs {
        print("")?;
    }
    let last = last?;
    Ok((ranking.unwrap_or_else(|| last.clone()), last))
}

fn table(report: &Report, rows: Rows, size: Size) -> String {
    let (depth, nodes) = (report.depth(), report.nodes());
    let row = |(rank, line): (u32, &Line)| {
        let (score, chance) = (line.score(), percent(line.score().winning_chance()));
        let moves =
            rows.names(&line.moves()[..line.moves().len().min(LONGEST_LINE)], size).join(" ");
        format!("{depth:>5} {rank:>5} {score:>7} {chance:>7} {nodes:>11}  {moves}")
    };
    (1..).zip(report.lines()).map(row).collect::<Vec<_>>().join("\n")
}

fn statistics(report: &Report) -> String {
    let counts = report.statistics();
    let share = |part: u64, whole: u64| percent(part as f64 / whole.max(1) as f64);
    format!(
        "{} nodes in {} ms, {} nodes/s, deepest ply {}\n\
         {} cut-offs, {} of them by the first move; {} table probes, {} of them hits",
        report.nodes(),
        report.elapsed().as_millis(),
        report.speed(),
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
