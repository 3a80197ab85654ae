//! Searching a swap table's rows, round by round.

use std::time::Duration;

use anyhow::Result;

use super::candidates::candidates;
use super::request::SwapsRequest;
use super::table::{SwapRow, SwapTable};
use crate::engine::{Engine, Limits, Report, StopFlag};
use crate::game::Board;
use crate::task::analysis::ScoredLine;
use crate::task::parallel::in_parallel;
use crate::task::runner::Runner;
use crate::util::clock::Instant;

const FIRST_NODES: u64 = 16_000;
/// Without a limit, rounds are added while all of them together take no more than this.
const USUAL_NODES: u64 = 60_000_000;
/// By how many points a row may miss being playable and still go on, after each round.
const MARGINS: [i32; 3] = [300, 150, 75];
/// More than a search keeps in reserve, so that one which the clock ends is known by its time.
const OVERTIME: Duration = Duration::from_millis(200);

impl Runner {
    /// Calls `progress` after each search. Once `stop` is raised, it answers with what it has.
    /// With a book, no search is made twice.
    pub(crate) fn swaps(
        &mut self,
        request: &SwapsRequest,
        stop: &StopFlag,
        mut progress: impl FnMut(&SwapTable),
    ) -> Result<SwapTable> {
        request.check()?;
        let (start, budget, lines) = (Instant::now(), request.budget, request.lines());
        let time_left =
            || budget.time_ms.map(|ms| Duration::from_millis(ms).saturating_sub(start.elapsed()));
        let must_stop = || stop.is_raised() || time_left() == Some(Duration::ZERO);
        let mut boards = Vec::new();
        for stones in candidates(request, &mut self.engine)? {
            let board = boards.push_mut(request.board.clone());
            stones.into_iter().try_for_each(|point| board.play(point))?;
        }
        let mut engines: Vec<_> =
            self.resources.shares(boards.len()).iter().map(|it| it.engine()).collect();
        let signature = self.resources.signature(request.board.rule())?;
        let (request, rows) = (request.clone(), Vec::new());
        let mut table =
            SwapTable { request, rows, nodes: 0, searched: 0, to_search: 0, is_complete: false };
        let (has_offers, mut spent) = (table.has_offers(), 0u64);
        for (round, nodes) in (0..20).map(|round| FIRST_NODES << (2 * round)).enumerate() {
            let nodes = nodes.min(budget.nodes.unwrap_or(u64::MAX));
            let question = format!("swaps {has_offers} {lines} {nodes} {signature}");
            let kept = boards.iter().map(|board| self.kept_row(&question, board, nodes));
            let kept = kept.collect::<Result<Vec<_>>>()?;
            let open: Vec<_> = boards
                .iter()
                .zip(&kept)
                .filter(|(_, row)| row.is_none())
                .map(|(board, _)| board)
                .collect();
            // A few rows would otherwise go on to searches of a minute each.
            spent = spent.saturating_add(nodes.saturating_mul(boards.len().max(10) as u64));
            let is_spent =
                budget.nodes.is_none() && budget.time_ms.is_none() && spent > USUAL_NODES;
            if !open.is_empty() && (is_spent || round > 0 && must_stop()) {
                break;
            }
            (table.nodes, table.searched, table.to_search) = (nodes, 0, boards.len());
            kept.iter().flatten().for_each(|row| table.put(row.clone()));
            let search = |engine: &mut Engine, board: &&Board| {
                let mut limits = Limits::new().nodes(nodes);
                match time_left() {
                    _ if must_stop() => return Ok(None),
                    Some(left) => limits = limits.turn_time(left.saturating_add(OVERTIME)),
                    None => {}
                }
                let report = search(engine, board, has_offers, limits.lines(lines), stop);
                if must_stop() { Ok(None) } else { report.map(Some) }
            };
            in_parallel(&mut engines, &open, search, |board, report| {
                let scored = |line: &crate::engine::Line| ScoredLine {
                    score: line.score(),
                    moves: line.moves().into(),
                };
                let lines = report.lines().iter().map(scored).collect();
                let row = SwapRow { board: (*board).clone(), lines, depth: report.depth(), nodes };
                self.keep_row(&question, &row, &report);
                table.put(row);
                progress(&table);
                Ok(())
            })?;
            // Threads finish in any order, which must not decide between equal rows.
            table
                .rows
                .sort_by_cached_key(|row| boards.iter().position(|board| *board == row.board));
            if table.searched < table.to_search {
                break;
            }
            table.is_complete = true;
            let is_decided =
                table.rows.iter().flat_map(|row| &row.lines).all(|line| line.score.is_decided());
            if is_decided || budget.nodes == Some(nodes) {
                break;
            }
            table.thin_out(MARGINS[round.min(MARGINS.len() - 1)]);
            boards = table.rows.iter().map(|row| row.board.clone()).collect();
        }
        Ok(table.finished())
    }

    #[cfg_attr(not(feature = "book"), allow(unused_variables))]
    fn kept_row(&self, question: &str, board: &Board, nodes: u64) -> Result<Option<SwapRow>> {
        #[cfg(feature = "book")]
        if let Some(book) = &self.book
            && let Some((depth, lines)) = book.answer_lines(question, board)?
            && !lines.is_empty()
        {
            let lines =
                lines.into_iter().map(|(score, moves)| ScoredLine { score, moves }).collect();
            return Ok(Some(SwapRow { board: board.clone(), lines, depth, nodes }));
        }
        Ok(None)
    }

    #[cfg_attr(not(feature = "book"), allow(unused_variables))]
    fn keep_row(&mut self, question: &str, row: &SwapRow, report: &Report) {
        #[cfg(feature = "book")]
        self.keep(|book| {
            let lines = row.lines.iter().map(|line| (line.score, line.moves.clone())).collect();
            book.keep_search(&row.board, report, true)?;
            book.keep_answer_lines(question, &row.board, &(row.depth, lines))
        });
    }
}

impl SwapTable {
    fn put(&mut self, row: SwapRow) {
        self.searched += 1;
        match self.rows.iter_mut().find(|old| old.board == row.board) {
            Some(old) => *old = row,
            None => self.rows.push(row),
        }
    }

    /// The playable rows in their order. A table that is under way can be shown so too.
    pub(crate) fn finished(mut self) -> Self {
        self.thin_out(0);
        self.rank();
        self
    }
}

/// Each search starts afresh, so that the table is the same on any number of threads.
fn search(
    engine: &mut Engine,
    board: &Board,
    has_offers: bool,
    limits: Limits,
    stop: &StopFlag,
) -> Result<Report> {
    engine.forget();
    engine.set_board(board.clone());
    let mirrored = if has_offers {
        engine.mirrored_moves(&[])?
    } else {
        let groups = board.same_moves(&board.empty_points().collect::<Vec<_>>());
        groups.iter().flat_map(|same| &same[1..]).copied().collect()
    };
    let lines = limits.line_count();
    let report = engine.think_aloud(&limits.without(mirrored.clone()), stop, |_| {})?;
    if report.lines().len() >= lines {
        return report.scored();
    }
    // Very few nodes do not even last for one iteration.
    engine
        .think_aloud(&Limits::new().depth(1).lines(lines).without(mirrored), stop, |_| {})?
        .scored()
}
