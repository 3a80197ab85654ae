//! The accumulator: the sums of the cells' features, updated move by move.
//!
//! The board is cut into square blocks, and a region is any two blocks by two, so that regions
//! overlap. A region's layer is linear up to its clamp. So it is applied to the few blocks that a
//! move touches, and the regions only add their four blocks up.
//!
//! A cell's features follow from its four lines alone, so nothing is stored for a cell. Every sum
//! is less the same sum on an empty board, which lets one network play all sizes.

use super::context::context;
use super::layer::{MAX_VECTORS, Vector, signals};
use super::layout::{REGION_CEILING, SIGNAL_ONE};
use super::links::{LinkedMoves, Linker};
use super::rows::{FEATURE_ONE, Views, activate, features, row_sums};
use super::simd::{Kernel, Lanes};
use super::weights::{RegionLayer, Weights};
use crate::engine::patterns::{Cell, Position};
use crate::game::Size;

/// The blocks lie in rows of this many, inside a ring of empty ones.
const PITCH: usize = Size::MAX_SIDE.div_ceil(3) + 2;
const BLOCKS: usize = (PITCH * PITCH).next_power_of_two();

/// The sums of one position.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Accumulator {
    /// The output of the first layer, which the value and the policy share.
    pub(super) first: [Vector; MAX_VECTORS],
    pub(super) linked: LinkedMoves,
    /// The features summed over the board: for each 32 channels, each view.
    pooled: [[[i32; 32]; 2]; MAX_VECTORS],
    /// Each block's number in the store. One that the moves left alone is shared with the parent.
    blocks: [u16; BLOCKS],
    /// The blocks in the store up to this position's last.
    stored: usize,
    ply: usize,
    hash: u64,
}

/// The accumulators of the root and of some positions on the line below it. Undo only pops.
pub(super) struct Accumulators {
    stack: Vec<Accumulator>,
    /// The stack is not shortened, so that its memory need not be cleared again.
    top: usize,
    /// For each block its sums as [`Views`], and then what it adds to a region's units.
    store: Vec<Vector>,
    /// Room for what the moves add to each block, for each 32 channels. It is zero between updates.
    deltas: Vec<[Views; BLOCKS]>,
    block_of: Box<[u8; Cell::COUNT]>,
    /// The blocks of the board, across and down.
    grid: [usize; 2],
    /// Room for the first layer's input.
    input: Vec<Vector>,
    linker: Linker,
}

impl Accumulators {
    /// `root` must have no moves played on it yet.
    pub(super) fn new(weights: &Weights, root: &Position) -> Self {
        let (side, size) = (weights.dimensions.block_side, root.size());
        let block = |cell: Cell| ((cell.y() / side + 1) * PITCH + cell.x() / side + 1) as u8;
        let mut empty_board = Accumulator {
            first: Default::default(),
            linked: LinkedMoves::default(),
            pooled: Default::default(),
            blocks: [0; _],
            stored: 1,
            ply: 0,
            hash: 0,
        };
        let has_links = weights.dimensions.link_layers > 0;
        if has_links {
            // The root follows it with no move between them.
            empty_board.linked.forcing = root.forcing_cells();
        }
        let mut accumulators = Self {
            stack: vec![empty_board],
            top: 0,
            store: vec![Vector::default(); stride(weights)],
            deltas: bytemuck::zeroed_vec(weights.rows.len()),
            block_of: Box::new(std::array::from_fn(|index| block(Cell::from_index(index)))),
            grid: [size.width(), size.height()].map(|cells| cells.div_ceil(side)),
            input: vec![Vector::default(); stride(weights) + 2 * usize::from(has_links)],
            linker: Linker::new(),
        };
        weights.simd.run(Refresh { accumulators: &mut accumulators, weights, position: root });
        accumulators
    }

    /// The accumulator of a position on or below the root, from that of its nearest ancestor.
    #[inline]
    pub(super) fn of(&mut self, weights: &Weights, position: &Position) -> &Accumulator {
        const ROOT: usize = 1;
        let is_on_line = |sums: &Accumulator| {
            sums.ply <= position.ply() && sums.hash == position.hash_at(sums.ply)
        };
        while self.top > ROOT && !is_on_line(&self.stack[self.top]) {
            self.top -= 1;
        }
        if self.stack[self.top].hash != position.hash() {
            weights.simd.run(Update { accumulators: self, weights, position });
        }
        &self.stack[self.top]
    }

    /// Pushes the top accumulator plus the deltas, which are in the `touched` blocks.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, weights: &Weights, position: &Position, touched: u128) {
        let (stride, vectors) = (stride(weights), weights.rows.len());
        let stored = self.stack[self.top].stored + touched.count_ones() as usize;
        if self.stack.len() == self.top + 1 || self.store.len() < stored * stride {
            self.grow(stored * stride);
        }
        let [parent, sums, ..] = &mut self.stack[self.top..] else { unreachable!() };
        self.top += 1;
        (sums.blocks, sums.stored) = (parent.blocks, stored);
        (sums.ply, sums.hash) = (position.ply(), position.hash());
        for (pooled, parent) in sums.pooled.iter_mut().zip(&parent.pooled).take(vectors) {
            *pooled = *parent;
        }
        let (older, fresh) = self.store.split_at_mut(parent.stored * stride);
        let fresh = (parent.stored..).zip(fresh.chunks_exact_mut(stride));
        for (block, (number, new)) in places_in(touched).zip(fresh) {
            let old = &older[usize::from(parent.blocks[block]) * stride..][..stride];
            sums.blocks[block] = number as u16;
            let (views, units) = new.split_at_mut(2 * vectors);
            let views: &mut [Views] = views.as_chunks_mut().0;
            for (place, deltas) in self.deltas.iter_mut().enumerate() {
                for view in 0..2 {
                    let delta = std::mem::take(&mut deltas[block][view]);
                    views[place][view].0 =
                        old[2 * place + view].load::<L>().add(delta.load()).narrow();
                    add_widened(&mut sums.pooled[place][view], &delta.0);
                }
            }
            for (units, region) in units.iter_mut().zip(&weights.regions) {
                *units = region.apply::<L>(views);
            }
        }

        let (views, mut units) = self.input.split_at_mut(2 * vectors);
        let head = &weights.heads[position.side_to_move() as usize];
        if !head.link_layers.is_empty() {
            sums.linked.forcing = parent.linked.forcing;
            position.update_forcing_cells(&mut sums.linked.forcing, parent.ply);
            let (rows, layers) = (&weights.link_rows.0, &head.link_layers);
            let pooled = self.linker.run::<L>(rows, layers, position, &mut sums.linked);
            units[..2].copy_from_slice(&pooled);
            units = &mut units[2..];
        }
        for (input, pooled) in views.iter_mut().zip(sums.pooled.as_flattened()) {
            *input = signals(pooled, FEATURE_ONE / SIGNAL_ONE, i16::MIN);
        }
        for (place, (input, region)) in units.iter_mut().zip(&weights.regions).enumerate() {
            let store = &self.store[2 * vectors + place..];
            let units = |block: usize| &store[usize::from(sums.blocks[block % BLOCKS]) * stride];
            *input = pool_regions::<L>(region, self.grid, units);
        }
        let [stage, size, threats] = context(position);
        for (place, rows) in head.contexts.iter().enumerate() {
            let biases = [&rows[stage], &rows[size], &rows[threats]];
            sums.first[place] = head.first.output_with::<L, 3>(place, &self.input, 0, biases);
        }
    }

    #[cold]
    fn grow(&mut self, store: usize) {
        self.stack.resize(self.stack.len().max(self.top + 2), self.stack[0].clone());
        self.store.resize(self.store.len().max(store), Vector::default());
    }
}

/// The vectors of one block in the store.
#[inline(always)]
fn stride(weights: &Weights) -> usize {
    2 * weights.rows.len() + weights.regions.len()
}

/// Sums the root from nothing.
struct Refresh<'a> {
    accumulators: &'a mut Accumulators,
    weights: &'a Weights,
    position: &'a Position,
}

impl Kernel for Refresh<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { accumulators, weights, position } = self;
        let mut touched = 0;
        for cell in position.size().points().map(Cell::from) {
            let block = usize::from(accumulators.block_of[cell.index()]);
            touched |= 1 << block;
            for (rows, deltas) in weights.rows.iter().zip(&mut accumulators.deltas) {
                let now = if position.is_empty(cell) {
                    features::<L>(&rows.0, position.crossing(cell))
                } else {
                    [L::from_narrow(&[0; 32]); 2]
                };
                add_change(
                    &mut deltas[block],
                    features(&rows.0, &position.bare_crossing(cell)),
                    now,
                );
            }
        }
        accumulators.push::<L>(weights, position, touched);
    }
}

/// Brings the top accumulator past all the moves that have followed it.
struct Update<'a> {
    accumulators: &'a mut Accumulators,
    weights: &'a Weights,
    position: &'a Position,
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { accumulators, weights, position } = self;
        let (known, block_of) = (accumulators.stack[accumulators.top].ply, &*accumulators.block_of);
        let mut touched = [0u64; 2];
        for (rows, deltas) in weights.rows.iter().zip(&mut accumulators.deltas) {
            let rows = rows.0.as_slice();
            for ply in known + 1..position.ply() + 1 {
                let (stone, changes) = position.changes_into(ply);
                let block = mark(&mut touched, block_of[stone.index()]);
                let covered = features::<L>(rows, position.crossing(stone));
                add_change(&mut deltas[block], covered, [L::from_narrow(&[0; 32]); 2]);
                for change in changes {
                    let block = mark(&mut touched, block_of[change.cell.index()]);
                    let [black, white] = row_sums::<L>(rows, change.before);
                    let (old, new) = (&rows[change.old.shape()], &rows[change.new.shape()]);
                    let after = [
                        activate(black.sub(old[0].load()).add(new[0].load())),
                        activate(white.sub(old[1].load()).add(new[1].load())),
                    ];
                    add_change(&mut deltas[block], [activate(black), activate(white)], after);
                }
            }
        }
        accumulators.push::<L>(weights, position, bytemuck::cast(touched));
    }
}

/// Adds a block to a set, and returns its place.
#[inline(always)]
fn mark(blocks: &mut [u64; 2], block: u8) -> usize {
    let bit = 1 << (block % 64);
    let low = if block < 64 { bit } else { 0 };
    *blocks = [blocks[0] | low, blocks[1] | (bit ^ low)];
    usize::from(block) % BLOCKS
}

#[inline(always)]
fn places_in(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % BLOCKS)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[inline(always)]
fn add_change<L: Lanes>(delta: &mut Views, before: [L; 2], after: [L; 2]) {
    for view in 0..2 {
        delta[view].0 = delta[view].load::<L>().add(after[view].sub(before[view])).narrow();
    }
}

#[inline(always)]
fn add_widened(sums: &mut [i32; 32], terms: &[i16; 32]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(term.into());
    }
}

/// The clamped units of all regions, summed, less those of as many empty regions.
#[inline(always)]
fn pool_regions<'a, L: Lanes>(
    region: &RegionLayer,
    [across, down]: [usize; 2],
    units: impl Fn(usize) -> &'a Vector,
) -> Vector {
    const CEILING: i16 = (REGION_CEILING * SIGNAL_ONE) as i16;
    let (biases, zero) = (region.biases.load::<L>(), L::from_narrow(&[0; 32]));
    let empty = biases.clamp(CEILING);
    let mut pooled = [0; 32];
    for row in 0..down + 1 {
        // A row of regions cannot overflow the narrow lanes.
        let (mut left, mut total) = (biases, zero);
        for block in row * PITCH + 1..row * PITCH + across + 1 {
            let right = units(block).load::<L>().add(units(block + PITCH).load());
            total = total.add(left.add(right).clamp(CEILING).sub(empty));
            left = right.add(biases);
        }
        add_widened(&mut pooled, &total.add(left.clamp(CEILING).sub(empty)).narrow());
    }
    signals(&pooled, 1, i16::MIN)
}
