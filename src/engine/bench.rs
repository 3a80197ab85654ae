//! A fixed workload, whose node count shows whether a change altered the search.

use std::time::Duration;

use super::{Engine, Limits, ThinkError};
use crate::engine::patterns::Position;
use crate::game::{Board, Rule, Size};
use crate::util::clock::Instant;

/// Quiet and sharp positions, in the middle and at the edge: the board's side, and the moves.
const POSITIONS: [(usize, &str); 6] = [
    (15, "c3 d5 f3 e4 e2"),
    (15, "h8 h7 j6 i7 g7 i9 i8 j8"),
    (15, "l4 k6 m7 j5 l7 k7 k5 l6 j6 m3 i7"),
    (15, "b8 d9 c11 e8 c10 c9 e9 d7 d10 b10 f9 e10 g8 e11"),
    (20, "r3 p4 q6 o6 p5 o4"),
    (20, "j10 k11 n9 l10 j12 l12 m13 l11 l13"),
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Workload {
    pub(crate) count: u64,
    pub(crate) time: Duration,
}

impl Workload {
    pub(crate) fn add(&mut self, other: Self) {
        self.count += other.count;
        self.time += other.time;
    }

    pub(crate) fn per_second(self) -> u64 {
        (self.count as f64 / self.time.as_secs_f64()) as u64
    }
}

fn boards(rule: Rule) -> impl Iterator<Item = Board> {
    POSITIONS.into_iter().map(move |(side, moves)| {
        let mut board = Board::new(Size::square(side).expect("a valid size"), rule);
        for name in moves.split(' ') {
            board.play(name.parse().expect("a point")).expect("a legal move");
        }
        board
    })
}

/// Searches every position afresh to `depth`, and counts the nodes.
pub(crate) fn search(engine: &mut Engine, rule: Rule, depth: u32) -> Result<Workload, ThinkError> {
    let mut total = Workload::default();
    for board in boards(rule) {
        engine.set_board(board);
        // The tables that are built at first use stay out of the timing.
        engine.static_score()?;
        engine.forget();
        let report = engine.think(&Limits::new().depth(depth))?;
        total.add(Workload { count: report.nodes(), time: report.elapsed() });
    }
    Ok(total)
}

/// Makes and undoes every pair of nearby moves in every position.
pub(crate) fn make_and_undo(rule: Rule) -> Workload {
    let positions: Vec<_> = boards(rule).map(|board| Position::new(&board)).collect();
    let (start, mut count) = (Instant::now(), 0);
    for mut position in std::iter::repeat_n(positions, 10).flatten() {
        for first in position.candidates().iter() {
            position.play(first);
            for second in position.candidates().iter() {
                position.play(second);
                std::hint::black_box(&position);
                position.undo();
                count += 1;
            }
            position.undo();
            count += 1;
        }
    }
    Workload { count, time: start.elapsed() }
}
