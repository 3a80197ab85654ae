//! The `MESSAGE` lines that tell how a search goes.

use std::time::Duration;

use super::options::Options;
use super::reply::{Reply, Xy, point_list};
use crate::engine::{Line, Report};
use crate::game::{Point, Size};

/// So many moves of a line are shown.
const MAX_SHOWN_MOVES: usize = 20;

/// Chooses what to say during one search.
pub(super) struct Commentary {
    /// Every iteration is wanted, with marks to draw on the board.
    detailed: bool,
    /// Otherwise nothing is said before this time.
    due: Duration,
    /// The number of rows, if moves are to be named by the labels on Yixin-Board's edges.
    labelled_rows: Option<usize>,
}

impl Commentary {
    pub(super) fn new(options: &Options, size: Size) -> Self {
        Self {
            detailed: options.shows_detail,
            due: Duration::from_millis(500),
            labelled_rows: (options.is_yixin && options.shows_detail).then_some(size.width()),
        }
    }

    /// After an iteration. The pauses grow, so that even a long search gets only a few lines.
    pub(super) fn progress(&mut self, report: &Report) -> Vec<Reply> {
        if self.detailed {
            // Yixin-Board's log is narrow, and the effort would push the moves out of sight.
            return self.drawing(report).into_iter().chain(self.summary(report, "")).collect();
        }
        if report.elapsed() < self.due {
            return Vec::new();
        }
        self.due = report.elapsed() * 4;
        self.summary(report, &effort(report))
    }

    /// Just before the move.
    pub(super) fn conclusion(&self, report: &Report) -> Vec<Reply> {
        self.summary(report, &effort(report))
    }

    /// A message for each line, which has its rank in front if there are several.
    fn summary(&self, report: &Report, effort: &str) -> Vec<Reply> {
        let (depth, is_ranked) = (report.depth(), report.lines().len() > 1);
        let describe = |(rank, line): (usize, &Line)| {
            let rank = if is_ranked { format!("rank {rank} ") } else { String::new() };
            let (score, moves) = (line.score(), self.moves(line));
            Reply::Message(format!("{rank}depth {depth} score {score} {effort}pv {moves}"))
        };
        (1..).zip(report.lines()).map(describe).collect()
    }

    /// Marks each line's first move as searched or lost, and the best one as the best.
    fn drawing(&self, report: &Report) -> Vec<Reply> {
        let mut orders = vec!["REFRESH".to_owned()];
        for line in report.lines() {
            let marks: &[_] = if line.score().is_loss() { &["LOSE"] } else { &["POS", "DONE"] };
            orders.extend(marks.iter().map(|mark| format!("{mark} {}", Xy(line.moves()[0]))));
        }
        orders.extend([
            format!("BEST {}", Xy(report.best_move())),
            format!("VAL {}", report.score().points()),
            format!("PV {}", self.moves(&report.lines()[0])),
        ]);
        orders.iter().map(|order| Reply::Message(format!("REALTIME {order}"))).collect()
    }

    fn moves(&self, line: &Line) -> String {
        let shown = &line.moves()[..line.moves().len().min(MAX_SHOWN_MOVES)];
        let Some(rows) = self.labelled_rows else { return point_list(shown) };
        // Its first coordinate is the row from the top, but its labels count from the bottom.
        let label = |point: &Point| Point::new(point.y(), rows - 1 - point.x()).to_string();
        shown.iter().map(label).collect::<Vec<_>>().join(" ").to_ascii_uppercase()
    }
}

fn effort(report: &Report) -> String {
    let (nodes, speed, time) = (report.nodes(), report.speed(), report.elapsed().as_millis());
    format!("nodes {nodes} speed {speed} time {time} ")
}
