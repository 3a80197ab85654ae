//! The lines that tell how a search goes.

use std::time::Duration;

use super::options::Options;
use super::reply::{Reply, Xy, point_list};
use super::setting::Detail;
use crate::engine::{Line, Report};
use crate::game::{Point, Size};

/// So many moves of a line are shown.
const MAX_SHOWN_MOVES: usize = 20;

/// Chooses what to say during one search.
pub(super) struct Commentary {
    detail: Detail,
    /// Without detail, nothing is said before this time.
    due: Duration,
    /// The number of rows, if moves are to be named by the labels on Yixin-Board's edges.
    labelled_rows: Option<usize>,
    /// A reader that keeps only the last message before the move gets it in this shape.
    last_shape: Shape,
    /// Every move is searched, and the many that lose are marked but not described.
    hides_losses: bool,
}

/// How a message about a line of play is worded.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Own,
    /// Our own without the nodes and the time, which would push the moves out of a narrow log.
    Brief,
    /// As Rapfi and Yixin write it, which is all that client libraries can read.
    Rapfi,
}

impl Commentary {
    pub(super) fn new(options: &Options, size: Size) -> Self {
        let is_detailed = options.detail != Detail::default();
        Self {
            detail: options.detail,
            due: Duration::from_millis(500),
            labelled_rows: (options.is_yixin && is_detailed).then_some(size.width()),
            last_shape: if options.is_manager { Shape::Own } else { Shape::Rapfi },
            hides_losses: false,
        }
    }

    /// For `yxsearchdefend`.
    pub(super) fn of_defences(self) -> Self {
        Self { hides_losses: true, ..self }
    }

    /// After an iteration. The pauses grow, so that even a long search gets only a few lines.
    pub(super) fn progress(&mut self, report: &Report) -> Vec<Reply> {
        if self.detail != Detail::default() {
            let mut replies = if self.detail.marks { self.marks(report) } else { Vec::new() };
            replies.extend(self.labels(report));
            replies.extend(self.messages(report, Shape::Brief));
            return replies;
        }
        if report.elapsed() < self.due {
            return Vec::new();
        }
        self.due = report.elapsed() * 4;
        self.messages(report, Shape::Own)
    }

    /// Just before the move.
    pub(super) fn conclusion(&self, report: &Report) -> Vec<Reply> {
        let mut replies = if self.hides_losses { self.marks(report) } else { Vec::new() };
        replies.extend(self.labels(report));
        replies.extend(self.messages(report, Shape::Own));
        replies
    }

    /// After a round of the balance search.
    pub(super) fn balance(&self, moves: &[Point], miss: Option<i32>) -> Reply {
        let miss = miss.map_or("unsearched".to_owned(), |points| format!("off by {points}"));
        Reply::Message(format!("balance {} {miss}", self.named(moves)))
    }

    /// The lines in our `own` shape, and in Rapfi's too unless they are for Yixin-Board's log.
    fn messages(&self, report: &Report, own: Shape) -> Vec<Reply> {
        let shapes: &[_] = match self.last_shape {
            _ if self.labelled_rows.is_some() => &[own],
            Shape::Rapfi => &[own, Shape::Rapfi],
            _ => &[Shape::Rapfi, own],
        };
        let is_shown = |&(rank, line): &(usize, &Line)| {
            rank == 1 || !(self.hides_losses && line.score().is_loss())
        };
        let in_shape = |&shape| {
            let lines = (1..).zip(report.lines()).filter(is_shown);
            lines.map(move |(rank, line)| Reply::Message(self.describe(report, rank, line, shape)))
        };
        shapes.iter().flat_map(in_shape).collect()
    }

    fn describe(&self, report: &Report, rank: usize, line: &Line, shape: Shape) -> String {
        let (depth, score, moves) = (report.depth(), line.score(), self.moves(line));
        let (nodes, speed, time) = (report.nodes(), report.speed(), report.elapsed().as_millis());
        let word = if shape == Shape::Rapfi { "multipv" } else { "rank" };
        let rank = if report.lines().len() > 1 { format!("{word} {rank} ") } else { String::new() };
        match shape {
            Shape::Own => format!(
                "{rank}depth {depth} score {score} nodes {nodes} speed {speed} time {time} pv {moves}"
            ),
            Shape::Brief => format!("{rank}depth {depth} score {score} pv {moves}"),
            Shape::Rapfi => {
                let (reach, speed) = (reach(report, line), speed / 1000);
                format!(
                    "depth {depth}-{reach} {rank}ev {score} n {nodes} n/ms {speed} tm {time} pv {moves}"
                )
            }
        }
    }

    /// A block of `INFO` lines for each line of play, if they are wanted.
    fn labels(&self, report: &Report) -> Vec<Reply> {
        let block = |(index, line): (usize, &Line)| {
            [
                format!("PV {index}"),
                format!("NUMPV {}", report.lines().len()),
                format!("DEPTH {}", report.depth()),
                format!("SELDEPTH {}", reach(report, line)),
                format!("TOTALNODES {}", report.nodes()),
                format!("TOTALTIME {}", report.elapsed().as_millis()),
                format!("SPEED {}", report.speed()),
                format!("EVAL {}", line.score()),
                format!("WINRATE {:.4}", line.score().winning_chance()),
                format!("BESTLINE {}", point_list(shown_moves(line))),
                "PV DONE".to_owned(),
            ]
        };
        let lines = if self.detail.labels { report.lines() } else { &[] };
        lines.iter().enumerate().flat_map(block).map(Reply::Info).collect()
    }

    /// Marks each line's first move as searched or lost, and the best one as the best.
    fn marks(&self, report: &Report) -> Vec<Reply> {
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
        self.named(shown_moves(line))
    }

    fn named(&self, shown: &[Point]) -> String {
        let Some(rows) = self.labelled_rows else { return point_list(shown) };
        // Its first coordinate is the row from the top, but its labels count from the bottom.
        let label = |point: &Point| Point::new(point.y(), rows - 1 - point.x()).to_string();
        shown.iter().map(label).collect::<Vec<_>>().join(" ").to_ascii_uppercase()
    }
}

fn shown_moves(line: &Line) -> &[Point] {
    &line.moves()[..line.moves().len().min(MAX_SHOWN_MOVES)]
}

/// Stands in for the selective depth, which the search does not count.
fn reach(report: &Report, line: &Line) -> usize {
    line.moves().len().max(report.depth() as usize)
}
