//! The order in which moves are tried.

use crate::ataxx::cells::{Cell, each, grow};
use crate::ataxx::moves::Move;
use crate::ataxx::position::Position;

const HISTORY_LIMIT: i32 = 8192;
/// The 8x8 board has 336 pairs of cells a jump apart, and fewer than 64 clones.
const CAPACITY: usize = 336 + 64;

/// The history heuristic: how often each side's moves have caused a cutoff.
pub(super) struct History(Box<[[i16; Move::COUNT]; 2]>);

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new([[0; Move::COUNT]; 2]))
    }

    #[inline(always)]
    fn get(&self, position: &Position, tried: Move) -> i32 {
        self.0[position.turn as usize][tried.index()].into()
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, tried: Move, bonus: i32) {
        let old = self.get(position, tried);
        let new = old + bonus - old * bonus.abs() / HISTORY_LIMIT;
        self.0[position.turn as usize][tried.index()] = new as i16;
    }
}

/// The moves of one node, handed out best first.
pub(super) struct MoveList {
    /// Each is a move's promise times [`Move::COUNT`] plus its index, so `max` finds the best.
    waiting: [i32; CAPACITY],
    length: usize,
}

impl MoveList {
    pub(super) fn new() -> Self {
        Self { waiting: [0; CAPACITY], length: 0 }
    }

    /// Lists every move but `except`. A move promises what it converts and the friends
    /// that it lands among, less the friends that a jump leaves exposed.
    #[inline(always)]
    pub(super) fn fill(&mut self, position: &Position, history: &History, except: Option<Move>) {
        let friends = |cell: Cell| (position.own & cell.neighbours()).count_ones() as i32;
        let mut length = 0;
        let mut add = |found: Move, gain: i32| {
            let promise = 256 * gain + history.get(position, found) * 3 / 2;
            self.waiting[length] = promise * Move::COUNT as i32 + found.index() as i32;
            length += usize::from(Some(found) != except);
        };
        if position.is_stuck() {
            add(Move::PASS, 0);
        }
        for to in each(grow(grow(position.own)) & position.empty) {
            let gain = 16 * position.captures(to).count_ones() as i32 + 3 * friends(to);
            if friends(to) > 0 {
                add(Move::clone_to(to), gain + 15);
            }
            for from in each(position.own & to.jumps()) {
                add(Move::jump(from, to), gain - 6 * friends(from));
            }
        }
        self.length = length;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Move> {
        let waiting = &mut self.waiting[..self.length];
        let best = waiting.iter().copied().reduce(i32::max)?;
        let last = *waiting.last()?;
        // Without a branch, so that it runs on vectors.
        for entry in waiting {
            *entry = if *entry == best { last } else { *entry };
        }
        self.length -= 1;
        Some(Move::from_index(best as usize))
    }
}
