//! The replies that only Yixin-Board reads: its greeting, Swap2, and what it draws on the board.

use crate::engine::{Line, Report};
use crate::frontends::gomocup::reply::{Reply, Xy, point_list, selective_depth, shown_moves};
use crate::game::Point;
use crate::game::opening::Swap2Action;
use crate::util::cores;

/// The most threads and the largest table that Yixin-Board's settings are to offer.
pub(in crate::frontends::gomocup) fn greeting() -> Vec<Reply> {
    /// Two to this power KB are 16 GB.
    const TABLE_POWER: u32 = 24;
    vec![
        Reply::Message(format!("INFO MAX_THREAD_NUM {}", cores())),
        Reply::Message(format!("INFO MAX_HASH_SIZE {TABLE_POWER}")),
    ]
}

/// A Swap2 action on a board of so many `stones`, as Yixin-Board wants it. It asks for White's move itself.
pub(in crate::frontends::gomocup) fn swap2(stones: usize, action: Swap2Action) -> Vec<Reply> {
    let say = |text| Reply::Message(format!("SWAP2 {text}"));
    let choice = |answer| vec![say(format!("SWAP{} {answer}", stones / 2))];
    match action {
        Swap2Action::TakeBlack => choice("YES"),
        Swap2Action::TakeWhite(_) => choice("NO"),
        Swap2Action::Open(_) | Swap2Action::AddTwo(_) => (stones + 1..)
            .zip(action.stones())
            .map(|(number, point)| say(format!("MOVE{number} {} {}", point.x(), point.y())))
            .collect(),
    }
}

/// A block of `INFO` lines for each line of play, from which the fork labels its first move.
pub(in crate::frontends::gomocup) fn labels(report: &Report) -> impl Iterator<Item = Reply> {
    let block = |(index, line): (usize, &Line)| {
        [
            format!("PV {index}"),
            format!("NUMPV {}", report.lines().len()),
            format!("DEPTH {}", report.depth()),
            format!("SELDEPTH {}", selective_depth(report, line)),
            format!("TOTALNODES {}", report.nodes()),
            format!("TOTALTIME {}", report.elapsed().as_millis()),
            format!("SPEED {}", report.speed()),
            format!("EVAL {}", line.score()),
            format!("WINRATE {:.4}", line.score().winning_chance()),
            format!("BESTLINE {}", point_list(shown_moves(line))),
            "PV DONE".to_owned(),
        ]
    };

    report.lines().iter().enumerate().flat_map(block).map(Reply::Info)
}

/// Marks each line's first move as searched or lost, and the best one as the best.
pub(in crate::frontends::gomocup) fn marks(report: &Report, best_line: &str) -> Vec<Reply> {
    let mut texts = vec!["REFRESH".to_owned()];
    for line in report.lines() {
        let marks: &[_] = if line.score().is_loss() { &["LOSE"] } else { &["POS", "DONE"] };
        texts.extend(marks.iter().map(|mark| format!("{mark} {}", Xy(line.moves()[0]))));
    }
    texts.extend([
        format!("BEST {}", Xy(report.best_move())),
        format!("VAL {}", report.score().points()),
        format!("PV {best_line}"),
    ]);
    texts.iter().map(|text| Reply::Message(format!("REALTIME {text}"))).collect()
}

/// A point by the labels on the edges of a board with so many rows, such as `H8`.
pub(in crate::frontends::gomocup) fn point_name(point: Point, rows: usize) -> String {
    // The first coordinate is the row from the top, but the labels count from the bottom.
    Point::new(point.y(), rows - 1 - point.x()).to_string().to_ascii_uppercase()
}
