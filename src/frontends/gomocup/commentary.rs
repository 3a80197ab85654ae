//! The lines that tell how a search goes.

use std::time::Duration;

use super::options::Options;
use super::reply::{Reply, point_list, selective_depth, shown_moves};
use super::setting::Detail;
use super::yixin::replies;
use crate::engine::{Line, Report};
use crate::game::{Point, Size};

/// Chooses what to say during one search.
pub(super) struct Commentary {
    detail: Detail,
    /// Without detail, nothing is said before this time.
    due: Duration,
    /// The number of rows, if moves are to be named by the labels on Yixin-Board's edges.
    labelled_rows: Option<usize>,
    /// Every move is searched, and the many that lose are marked but not described.
    hides_losses: bool,
}

impl Commentary {
    pub(super) fn new(options: &Options, size: Size) -> Self {
        let is_detailed = options.detail != Detail::default();
        Self {
            detail: options.detail,
            due: Duration::from_millis(500),
            labelled_rows: (options.is_yixin && is_detailed).then_some(size.width()),
            hides_losses: false,
        }
    }

    /// For `yxsearchdefend`.
    pub(super) fn of_defences(self) -> Self {
        Self { hides_losses: true, ..self }
    }

    /// After an iteration. Without detail the pauses grow, so that a long search gets few lines.
    pub(super) fn progress(&mut self, report: &Report) -> Vec<Reply> {
        if self.detail == Detail::default() && report.elapsed() < self.due {
            return Vec::new();
        }
        self.due = report.elapsed() * 4;
        self.replies(report, self.detail.marks)
    }

    /// Just before the move.
    pub(super) fn conclusion(&self, report: &Report) -> Vec<Reply> {
        self.replies(report, self.hides_losses)
    }

    /// After a round of the balance search.
    pub(super) fn balance(&self, moves: &[Point], miss: Option<i32>) -> Reply {
        let miss = miss.map_or("unsearched".to_owned(), |points| format!("off by {points}"));
        Reply::Message(format!("balance {} {miss}", self.named(moves)))
    }

    fn replies(&self, report: &Report, with_marks: bool) -> Vec<Reply> {
        let mut all = Vec::new();
        if with_marks {
            all = replies::marks(report, &self.named(shown_moves(&report.lines()[0])));
        }
        if self.detail.labels {
            all.extend(replies::labels(report));
        }
        for (rank, line) in (1..).zip(report.lines()) {
            if rank == 1 || !(self.hides_losses && line.score().is_loss()) {
                all.push(self.message(report, rank, line));
            }
        }
        all
    }

    /// In the shape of Rapfi and Yixin, which client libraries read.
    fn message(&self, report: &Report, rank: usize, line: &Line) -> Reply {
        let rank =
            if report.lines().len() > 1 { format!("multipv {rank} ") } else { String::new() };
        Reply::Message(format!(
            "depth {}-{} {rank}ev {} n {} n/ms {} tm {} pv {}",
            report.depth(),
            selective_depth(report, line),
            line.score(),
            report.nodes(),
            report.speed() / 1000,
            report.elapsed().as_millis(),
            self.named(shown_moves(line)),
        ))
    }

    fn named(&self, moves: &[Point]) -> String {
        let Some(rows) = self.labelled_rows else { return point_list(moves) };
        moves.iter().map(|&point| replies::point_name(point, rows)).collect::<Vec<_>>().join(" ")
    }
}
