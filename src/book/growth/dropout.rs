//! Drop-out expansion (Lincke, 2000): the book grows along the lines that good players reach.
//!
//! A line costs what its moves give away, plus a little for each ply, and the cheapest line's end
//! is searched next. All of that is read from the book, so there is no other state to resume.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::book::editing::value_of;
use crate::book::entry::{Bound, Entry, Outcome, Value};
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::{Workers, in_parallel};
use crate::engine::outside::Outside;
use crate::engine::{Engine, Line};
use crate::game::{Board, Point};

/// The points that a ply costs. More makes the book wide, and less makes it deep.
const PLY_COST: i32 = 30;
/// The lines of this many plies are dealt out among the shards. Each shard grows the shorter ones.
const SHARD_PLIES: usize = 3;
/// A round walks this many positions for each search that it plans, so that walking stays cheap.
const WALK_PER_SEARCH: usize = 64;

impl Book {
    /// Searches up to `most` positions at and below `root`, and returns how many.
    /// `progress` is told that number after each round.
    pub(crate) fn grow(
        &self,
        root: &Board,
        most: u64,
        work: Workers,
        outside: Option<Arc<dyn Outside>>,
        progress: &dyn Fn(u64),
    ) -> Result<u64> {
        let name = outside.as_ref().map(|outside| outside.name());
        self.with_scores_of(name, || self.grow_scores(root, most, work, outside.clone(), progress))
    }

    fn grow_scores(
        &self,
        root: &Board,
        most: u64,
        work: Workers,
        outside: Option<Arc<dyn Outside>>,
        progress: &dyn Fn(u64),
    ) -> Result<u64> {
        let new_worker = |_| {
            let mut engine = Engine::new();
            engine.set_memory_limit(Some(work.memory));
            engine.outside.clone_from(&outside);
            let book = Self::open(self.path())?;
            book.engine.set(self.engine.get());
            Ok((engine, book))
        };
        let workers = Mutex::new((0..work.threads).map(new_worker).collect::<Result<Vec<_>>>()?);
        self.write(|| self.add_line_to(root))?;
        let mut done = 0;
        while done < most && !work.stop.is_raised() {
            let mut boards = self.read(|| self.frontier(root, work))?;
            boards.truncate((most - done).try_into().unwrap_or(usize::MAX));
            if boards.is_empty() {
                break;
            }
            let (boards, searched) = (Mutex::new(boards.into_iter()), Mutex::new(0));
            let expand_some = || {
                let (mut engine, book) =
                    workers.lock().expect("no thread panics").pop().expect("each thread has one");
                while let Some(board) = { boards.lock().expect("no thread panics").next() } {
                    let is_stored = book.expand(&board, &mut engine, work)?;
                    *searched.lock().expect("no thread panics") += u64::from(is_stored);
                }
                workers.lock().expect("no thread panics").push((engine, book));
                Ok(())
            };
            in_parallel(work.threads, expand_some, || Ok(()))?;
            done += searched.into_inner().expect("no thread panics");
            progress(done);
        }
        Ok(done)
    }

    /// The cheapest positions to search, by Dijkstra's algorithm. A position that was searched
    /// comes up again when its other moves could be as good as those that it has.
    fn frontier(&self, root: &Board, work: Workers) -> Result<Vec<Board>> {
        let (mut boards, mut seen) = (Vec::new(), HashSet::new());
        let mut lines = BinaryHeap::from([Reverse((0, false, Vec::<Point>::new()))]);
        while boards.len() < work.threads.max(seen.len() / WALK_PER_SEARCH)
            && let Some(Reverse((cost, widens, line))) = lines.pop()
        {
            let mut board = root.clone();
            line.iter().try_for_each(|&point| board.play(point))?;
            if widens {
                boards.push(board);
                continue;
            }
            let position = Position::of(&board);
            let digest = position.key.digest();
            let is_others =
                line.len() == SHARD_PLIES && work.shard.is_some_and(|holds| !holds(digest as u64));
            let entry = self.entry(&position)?.unwrap_or_default();
            if is_others || entry.result.is_some() || !seen.insert(digest) {
                continue;
            }
            let Some(rest) = entry.rest else {
                boards.push(board);
                continue;
            };
            let moves = self.scored_moves(&position, &entry)?;
            let best = moves.iter().map(|scored| scored.value.points).fold(rest, i16::max);
            let cost_of = |points| cost + PLY_COST + i32::from(best) - i32::from(points);
            for scored in moves.iter().filter(|scored| !scored.is_decided) {
                lines.push(Reverse((
                    cost_of(scored.value.points),
                    false,
                    [&line[..], &[scored.point]].concat(),
                )));
            }
            if rest > -Value::SOME_WIN {
                lines.push(Reverse((cost_of(rest), true, line)));
            }
        }
        Ok(boards)
    }

    /// Adds the best moves that have no score yet, and backs the values up. A search that is
    /// stopped adds nothing, and gives `false`.
    fn expand(&self, board: &Board, engine: &mut Engine, work: Workers) -> Result<bool> {
        let position = Position::of(board);
        if board.is_full() {
            let draw = Entry { result: Some(Outcome::Draw), ..Entry::default() };
            return self
                .write(|| {
                    self.edit(&position, |entry| entry.merge(draw))
                        .and_then(|_| self.back_up(board))
                })
                .map(|()| true);
        }
        let scored = self
            .read(|| self.scored_moves(&position, &self.entry(&position)?.unwrap_or_default()))?;
        let known: Vec<_> = scored.iter().map(|scored| scored.point).collect();
        let Some((report, lines)) = work.search(engine, board, &known)? else { return Ok(false) };
        let value = |line: &Line| value_of(line.score(), report.depth(), Bound::Grown);
        let worst = lines.iter().map(|line| value(line).points).min();
        self.write(|| {
            for line in &lines {
                self.add_move(
                    &position,
                    line.moves()[0],
                    value(line),
                    line.moves().get(1).copied(),
                )?;
            }
            self.edit(&position, |entry| entry.rest = Some(worst.unwrap_or(-Value::FIVE)))?;
            self.revise(&position)?;
            self.back_up(board)
        })?;
        Ok(true)
    }
}
