//! One line of a drill. The other side's moves lead to what is due, in a random symmetry.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::lines::{Repertoire, key, key_after};
use super::schedule::Schedule;
use crate::game::{Board, Content, Point};

pub(crate) struct Round {
    set_up: Board,
    board: Board,
    /// Only the first answer in a position is graded.
    has_missed: bool,
}

impl Repertoire {
    /// How many positions are due, how many were never asked, and how many there are in all.
    pub(crate) fn counts(&self, schedule: &Schedule, now: u64) -> [usize; 3] {
        let all = self.questions(self.starts.iter().map(key));
        let dues: Vec<_> = all.iter().filter_map(|&position| schedule.due(position)).collect();
        [dues.iter().filter(|&&due| due <= now).count(), all.len() - dues.len(), all.len()]
    }

    /// The soonest time at which a position at or below this one is due. A new one is due now.
    fn soonest(&self, top: u64, schedule: &Schedule, now: u64) -> u64 {
        let dues = self.questions([top]).into_iter().map(|it| schedule.due(it).unwrap_or(now));
        dues.min().unwrap_or(u64::MAX)
    }
}

/// One of those that are due soonest, at random.
fn most_urgent<T>(all: Vec<(u64, T)>, random: &mut dyn Rng) -> Option<T> {
    let soonest = all.iter().map(|&(due, _)| due).min()?;
    all.into_iter().filter(|&(due, _)| due == soonest).choose(random).map(|(_, item)| item)
}

impl Round {
    /// `None` if the study has no move for this side. With nothing due, it drills what is due next.
    pub(crate) fn start(
        repertoire: &Repertoire,
        schedule: &Schedule,
        now: u64,
        random: &mut dyn Rng,
    ) -> Option<Self> {
        let mut starts: Vec<_> =
            repertoire.starts.iter().map(|board| (key(board), board)).collect();
        starts.sort_by_key(|&(key, _)| key);
        starts.dedup_by_key(|&mut (key, _)| key);
        let starts =
            starts.into_iter().map(|(key, board)| (repertoire.soonest(key, schedule, now), board));
        let start = most_urgent(starts.filter(|&(due, _)| due < u64::MAX).collect(), random)?;
        let (turn, mut board) =
            (start.size().symmetries().choose(random)?, Board::new(start.size(), start.rule()));
        for &point in start.stones() {
            if let Content::Stone(side) = start.at(point) {
                board.place(turn.apply(point), side).ok()?;
            }
        }
        board.set_side_to_move(start.side_to_move());
        let mut round = Self { set_up: board.clone(), board, has_missed: false };
        round.reply(repertoire, schedule, now, random);
        Some(round)
    }

    /// The position before the line's first move.
    pub(crate) fn set_up(&self) -> &Board {
        &self.set_up
    }

    pub(crate) fn has_missed(&self) -> bool {
        self.has_missed
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn is_over(&self, repertoire: &Repertoire) -> bool {
        repertoire.moves(&self.board).is_empty()
    }

    /// The player has made a wrong move, or has asked for the answer.
    pub(crate) fn miss(&mut self, schedule: &mut Schedule, now: u64) {
        if !std::mem::replace(&mut self.has_missed, true) {
            schedule.grade(key(&self.board), false, now);
        }
    }

    /// Plays one of the repertoire's moves, and the reply if it has one.
    pub(crate) fn play(
        &mut self,
        point: Point,
        repertoire: &Repertoire,
        schedule: &mut Schedule,
        now: u64,
        random: &mut dyn Rng,
    ) {
        if !std::mem::take(&mut self.has_missed) {
            schedule.grade(key(&self.board), true, now);
        }
        self.board.play(point).expect("the repertoire's moves are on empty points");
        self.reply(repertoire, schedule, now, random);
    }

    fn reply(
        &mut self,
        repertoire: &Repertoire,
        schedule: &Schedule,
        now: u64,
        random: &mut dyn Rng,
    ) {
        if self.board.side_to_move() == repertoire.side {
            return;
        }
        let rated = |point| {
            Some((repertoire.soonest(key_after(&self.board, point)?, schedule, now), point))
        };
        let replies = repertoire.moves(&self.board).into_iter().filter_map(rated).collect();
        if let Some(point) = most_urgent(replies, random) {
            self.board.play(point).expect("the repertoire's moves are on empty points");
        }
    }
}
