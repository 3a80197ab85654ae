//! The `MESSAGE` lines that tell how a search goes.

use std::time::Duration;

use super::reply::{Reply, Xy, point_list};
use crate::engine::{Line, Report};
use crate::game::Point;

/// So many moves of a line are shown.
const MAX_SHOWN_MOVES: usize = 20;

/// Chooses what to say during one search.
pub(super) struct Commentary {
    /// Yixin-Board wants every iteration, and draws on its board.
    detailed: bool,
    /// Otherwise nothing is said before this time.
    due: Duration,
}

impl Commentary {
    pub(super) fn new(detailed: bool) -> Self {
        Self { detailed, due: Duration::from_millis(500) }
    }

    /// After an iteration. The pauses grow, so that even a long search gets only a few lines.
    pub(super) fn progress(&mut self, report: &Report) -> Vec<Reply> {
        if self.detailed {
            return drawing(report).into_iter().chain(summary(report)).collect();
        }
        if report.elapsed() < self.due {
            return Vec::new();
        }
        self.due = report.elapsed() * 4;
        summary(report)
    }

    /// Just before the move.
    pub(super) fn conclusion(&self, report: &Report) -> Vec<Reply> {
        let mut replies = summary(report);
        replies.extend(self.detailed.then(|| realtime("REFRESH")));
        replies
    }
}

/// A message for each line, which has its rank in front if there are several.
fn summary(report: &Report) -> Vec<Reply> {
    let describe = |(index, line): (usize, &Line)| {
        let rank =
            if report.lines().len() > 1 { format!("rank {} ", index + 1) } else { String::new() };
        Reply::Message(format!(
            "{rank}depth {} score {} nodes {} speed {} time {} pv {}",
            report.depth(),
            line.score(),
            report.nodes(),
            report.speed(),
            report.elapsed().as_millis(),
            point_list(shown_moves(line)),
        ))
    };
    report.lines().iter().enumerate().map(describe).collect()
}

/// Marks each line's first move as searched or lost, and the best one as the best.
fn drawing(report: &Report) -> Vec<Reply> {
    let mut replies = vec![realtime("REFRESH")];
    for line in report.lines() {
        let marks: &[_] = if line.score().is_loss() { &["LOSE"] } else { &["POS", "DONE"] };
        replies
            .extend(marks.iter().map(|mark| realtime(&format!("{mark} {}", Xy(line.moves()[0])))));
    }
    replies.extend([
        realtime(&format!("BEST {}", Xy(report.best_move()))),
        realtime(&format!("VAL {}", report.score().points())),
        realtime(&format!("PV {}", point_list(shown_moves(&report.lines()[0])))),
    ]);
    replies
}

fn realtime(text: &str) -> Reply {
    Reply::Message(format!("REALTIME {text}"))
}

fn shown_moves(line: &Line) -> &[Point] {
    &line.moves()[..line.moves().len().min(MAX_SHOWN_MOVES)]
}
