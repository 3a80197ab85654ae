//! The history and countermove heuristics: which moves have refuted others elsewhere in the searches of this game.

use super::average::pull;
use super::node::Depth;
use super::params::Params;
use crate::engine::nnue::LOGIT_SCALE;
use crate::engine::patterns::{Cell, Position};

const SHAPES: usize = 1 << 15;

/// Every entry is a running average, as the logit that it adds to a move.
pub(super) struct History {
    /// For each side, by the move's cell.
    cells: Box<[[i16; Cell::COUNT]; 2]>,
    /// By the move's cell together with its four lines.
    shapes: Box<[i16; SHAPES]>,
    /// For each side, its latest refutation of a move on each cell.
    counters: Box<[[Option<Cell>; Cell::COUNT]; 2]>,
}

/// What the history adds to the moves of one position.
pub(super) struct Bonuses<'a> {
    cells: &'a [i16; Cell::COUNT],
    shapes: &'a [i16; SHAPES],
    position: &'a Position,
}

impl Bonuses<'_> {
    #[inline(always)]
    pub(super) fn of(&self, cell: Cell) -> i32 {
        let by_shape =
            self.shapes[self.position.crossing_hash(cell, self.position.side_to_move()) % SHAPES];
        i32::from(self.cells[cell.index()]) + i32::from(by_shape)
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            cells: bytemuck::zeroed_box(),
            shapes: bytemuck::zeroed_box(),
            counters: Box::new([[None; _]; _]),
        }
    }

    /// Calls `work` with the bonuses, which for that time include the countermove's.
    #[inline]
    pub(super) fn with_bonuses(
        &mut self,
        position: &Position,
        params: &Params,
        work: impl FnOnce(Bonuses),
    ) {
        let (counter, bonus) = (self.counter(position), units(params.counter_bonus) as i16);
        let cells = &mut self.cells[position.side_to_move() as usize];
        counter.inspect(|cell| cells[cell.index()] += bonus);
        work(Bonuses { cells, shapes: &self.shapes, position });
        counter.inspect(|cell| cells[cell.index()] -= bonus);
    }

    #[inline]
    fn counter(&self, position: &Position) -> Option<Cell> {
        self.counters[position.side_to_move() as usize][position.recent_moves()[0]?.index()]
    }

    /// Deeper results move the averages more.
    pub(super) fn note_cutoff(
        &mut self,
        position: &Position,
        params: &Params,
        depth: Depth,
        refutation: Cell,
        failed: &[Cell],
    ) {
        let side = position.side_to_move();
        if let Some(last) = position.recent_moves()[0] {
            self.counters[side as usize][last.index()] = Some(refutation);
        }
        let [rate, shape_rate] = [params.history_rate, params.shape_rate]
            .map(|rate| (rate * (1.0 + depth.0)).clamp(0.0, 0.4));
        let rival_rate = rate * params.rival_history.clamp(0.0, 1.0);
        let mut note = |cell: Cell, sign: f32| {
            let target = units(sign * params.history_weight);
            pull(&mut self.cells[side as usize][cell.index()], rate, target);
            pull(&mut self.cells[side.opponent() as usize][cell.index()], rival_rate, target);
            let shape = &mut self.shapes[position.crossing_hash(cell, side) % SHAPES];
            pull(shape, shape_rate, units(sign * params.shape_weight));
        };
        note(refutation, 1.0);
        failed.iter().for_each(|&cell| note(cell, -1.0));
    }
}

/// Whatever the margins, no sum of bonuses overflows.
#[inline]
fn units(logit: f32) -> f32 {
    logit.clamp(-9.0, 9.0) * LOGIT_SCALE as f32
}
