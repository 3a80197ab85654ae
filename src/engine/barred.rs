//! Searching with some lines of play barred: the last move of each may not follow the ones before it.
//!
//! The barred lines form a small tree, which is walked by plain minimax. At each of its positions
//! an ordinary search covers the moves that leave the tree. So the search pays nothing for this,
//! and no score that rests on a bar enters the transposition table.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Engine, Limits, Line, Report, StopFlag, ThinkError};
use crate::game::{Board, Content, Point, Verdict};
use crate::util::clock::Instant;

const MAX_DEPTH: u32 = 99;

impl Engine {
    /// As [`Engine::think_aloud`]. Each `barred` line starts at the engine's position. A side
    /// whose every legal move is barred may play any.
    pub(crate) fn think_around(
        &mut self,
        barred: &[&[Point]],
        limits: &Limits,
        stop: &StopFlag,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, ThinkError> {
        if barred.iter().all(|line| line.len() < 2) {
            return self.think_aloud(&limits.clone().without(barred.concat()), stop, progress);
        }
        let (board, bounds) = (self.board().clone(), limits.bounds());
        let start = limits.start.unwrap_or_else(Instant::now);
        let clock = bounds.time.map(|time| time.soft).into_iter();
        let mut walk = Walk {
            shared: clock.fold(limits.lifted().since(start), Limits::turn_time),
            engine: self,
            stop,
            nodes: 0,
            most_nodes: bounds.nodes.unwrap_or(u64::MAX),
            home: board.clone(),
        };
        let deadline = walk.shared.bounds().time.map_or(Duration::MAX, |time| time.hard);
        let mut latest = None;
        for depth in 1..=bounds.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let found = walk.search(&board, barred, depth, limits)?;
            let found = Report { depth, nodes: walk.nodes, elapsed: start.elapsed(), ..found };
            if stop.is_raised() || found.nodes >= walk.most_nodes || found.elapsed >= deadline {
                let whole = latest.unwrap_or_else(|| Report { depth: 0, ..found.clone() });
                return Ok(Report { nodes: found.nodes, elapsed: found.elapsed, ..whole });
            }
            progress(&found);
            if latest.insert(found).lines.iter().all(|line| line.score.is_decided()) {
                break;
            }
        }
        latest.ok_or(ThinkError::BoardFull)
    }
}

/// Borrows the engine, and gives it back on its `home` position.
struct Walk<'a> {
    engine: &'a mut Engine,
    home: Board,
    /// The clock and the table of all searches.
    shared: Limits,
    stop: &'a StopFlag,
    nodes: u64,
    most_nodes: u64,
}

impl Walk<'_> {
    /// The best lines of a position, as many as are `asked` for and without the moves it excludes.
    fn search(
        &mut self,
        board: &Board,
        barred: &[&[Point]],
        depth: u32,
        asked: &Limits,
    ) -> Result<Report, ThinkError> {
        let (mut closed, mut branches) = (asked.excluded.clone(), BTreeMap::<_, Vec<_>>::new());
        for line in barred {
            match line {
                [] => {}
                [last] => closed.push(*last),
                [first, rest @ ..] => branches.entry(*first).or_default().push(rest),
            }
        }
        branches.retain(|point, _| !closed.contains(point) && game_goes_on(board, *point));
        let limits = self.shared.clone().depth(depth).lines(asked.lines);
        let limits = limits.nodes(self.most_nodes.saturating_sub(self.nodes));
        let limits = limits.without(closed).without(branches.keys().copied());
        self.engine.set_board(board.clone());
        let mut report = self.engine.think_aloud(&limits, self.stop, |_| {})?;
        self.nodes += report.nodes;
        if !branches.is_empty() {
            report.lines.retain(|line| !limits.excluded.contains(&line.moves[0]));
        }
        for (point, rests) in branches {
            let mut next = board.clone();
            next.play(point).expect("the point is empty");
            let reply = self.search(&next, &rests, depth.max(2) - 1, &Limits::new())?;
            let moves = [&[point], reply.lines[0].moves()].concat();
            report.lines.push(Line { score: reply.score().before_move(), moves });
            report.fault = report.fault.or(reply.fault);
        }
        report.lines.sort_by_key(|line| -line.score);
        report.lines.truncate(asked.lines.max(1));
        Ok(report)
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        self.engine.set_board(self.home.clone());
    }
}

fn game_goes_on(board: &Board, point: Point) -> bool {
    board.at(point) == Content::Empty
        && board.empty_points().nth(1).is_some()
        && board.verdict(point, board.side_to_move()) == Verdict::Continues
}
