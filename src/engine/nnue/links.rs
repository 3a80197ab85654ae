//! The link layers, in which forcing cells that share a line tell each other what they are.
//!
//! A chain of threats wins by what each stone does for the next, which no cell sees in its own
//! lines. There are few forcing cells, so these layers are worked out anew for each position.
//!
//! A cell's state starts as the sum of its rows. Each layer makes a message of the cell's features,
//! and adds it to the states of the cell and of its partners, weighted by the kind of link.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::layer::{Vector, signals};
use super::layout::{LINK_CHANNELS, MESSAGE_UNITS, Part, ROW_ONE, SIGNAL_ONE, WEIGHT_ONE};
use super::network::Matrices;
use super::rows::{FEATURE_ONE, Views, activate, row_sums};
use super::simd::Lanes;
use crate::engine::patterns::{Cell, CellSet, Link, LinkFinder, Position};
use crate::game::Stone;

/// The integer that stands for 1 in a message, and in a cell's state. A state has room for many messages.
const MESSAGE_ONE: i32 = 1 << 12;
const STATE_ONE: i32 = (MESSAGE_ONE * WEIGHT_ONE) >> 15;

/// For each pair of a view's channels, its weights for the view's units.
type Projection = [Vector; LINK_CHANNELS / 2];

pub(super) struct LinkLayer {
    /// For each view. The first layer sends the features themselves, so its projections are zero.
    projections: [Projection; 2],
    /// By kind. There are enough for any byte, which spares the bounds check.
    weights: [Vector; 1 << u8::BITS],
    /// For each view, the weights of a cell's own message.
    to_itself: Views,
}

impl LinkLayer {
    pub(super) fn new(parts: &Matrices<i32>, mover: Stone, number: usize) -> Self {
        let mut weights = [Vector::default(); _];
        for (kind, weights) in weights.iter_mut().enumerate().take(Link::KINDS) {
            weights.0 = Vector::of(&parts[Part::Links][kind], number).0.map(|w| w.max(-i16::MAX));
        }
        let projection = |side| {
            let matrix = &parts[if side == mover { Part::MessageOwn } else { Part::MessageEnemy }];
            let Some(place) = number.checked_sub(1) else { return Projection::default() };
            from_fn(|n| Vector::pairs([&matrix[2 * n], &matrix[2 * n + 1]], MESSAGE_UNITS * place))
        };
        let to_itself = [0, 1].map(|view| weights[Link::to_itself(view, mover)]);
        Self { projections: Stone::BOTH.map(projection), weights, to_itself }
    }
}

/// The forcing cells of one position, with their features after the last layer.
#[derive(Clone, Default)]
pub(super) struct LinkedCells {
    pub(super) forcing: CellSet,
    pub(super) cells: Vec<Cell>,
    /// It is not shortened, so that its memory need not be cleared again.
    pub(super) features: Vec<Views>,
}

/// One view of a forcing cell.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct End {
    state: Vector,
    message: Vector,
}

impl End {
    /// A cell gets its own message too.
    #[inline(always)]
    fn new<L: Lanes>(state: L, message: Vector, to_itself: &Vector) -> Self {
        Self { state: received(state, message.load(), to_itself.load()), message }
    }
}

/// Room for the work.
pub(super) struct Linker {
    finder: Box<LinkFinder>,
    ends: Box<[End; 1 << u8::BITS]>,
}

impl Linker {
    pub(super) fn new() -> Self {
        Self { finder: LinkFinder::new(), ends: bytemuck::zeroed_box() }
    }

    /// Fills in `linked` from its set of forcing cells, and returns the sum of their features.
    #[inline(always)]
    pub(super) fn run<L: Lanes>(
        &mut self,
        rows: &[Views],
        layers: &[LinkLayer],
        position: &Position,
        linked: &mut LinkedCells,
    ) -> Views {
        let links = self.finder.find(position, &linked.forcing);
        links.cells.clone_into(&mut linked.cells);
        // The projections take two cells at a time.
        let (count, padded) = (links.cells.len(), links.cells.len().next_multiple_of(2));
        if linked.features.len() < padded {
            linked.features.resize(padded, Views::default());
        }
        let (features, ends) = (&mut linked.features[..padded], &mut *self.ends);
        for (number, layer) in layers.iter().enumerate() {
            let cells = ends.as_chunks_mut::<2>().0;
            if number == 0 {
                for (&cell, ends) in links.cells.iter().zip(cells) {
                    *ends = start::<L>(layer, row_sums(rows, position.crossing(cell)));
                }
            } else {
                for (features, ends) in features.as_chunks().0.iter().zip(cells.as_chunks_mut().0) {
                    project::<L>(layer, features, ends);
                }
            }
            for &Link { ends: [a, b], kind } in links.pairs {
                let (a, b) = (usize::from(a), usize::from(b));
                let weights = layer.weights[usize::from(kind)].load::<L>();
                (ends[a].state, ends[b].state) = (
                    received(ends[a].state.load(), ends[b].message.load(), weights),
                    received(ends[b].state.load(), ends[a].message.load(), weights),
                );
            }
            for (features, ends) in features.iter_mut().zip(ends.as_chunks::<2>().0) {
                for view in 0..2 {
                    let clamped = ends[view].state.load::<L>().clamp(STATE_ONE as i16);
                    let clamped = scaled(clamped, ROW_ONE / STATE_ONE);
                    features[view].0 = clamped.multiply(clamped).narrow();
                }
            }
        }
        pool::<L>(&features[..count])
    }
}

/// A cell's first state and message. The message's halves change places, so that a channel can
/// ask one thing of the cell and another of its partners.
#[inline(always)]
fn start<L: Lanes>(layer: &LinkLayer, sums: [L; 2]) -> [End; 2] {
    let shrink = L::from_narrow(&[((STATE_ONE << 15) / ROW_ONE) as i16; 32]);
    let mut ends = [End::default(); 2];
    for view in 0..2 {
        let features = scaled(activate(sums[view]), MESSAGE_ONE / FEATURE_ONE);
        let message = halves_exchanged(Vector(features.narrow()));
        ends[view] = End::new(sums[view].multiply(shrink), message, &layer.to_itself[view]);
    }
    ends
}

/// Two cells' messages: in each view its own units, and then those of the other view.
#[inline(always)]
fn project<L: Lanes>(layer: &LinkLayer, features: &[Views; 2], ends: &mut [[End; 2]; 2]) {
    let inputs: &[[[i32; LINK_CHANNELS / 2]; 2]; 2] = bytemuck::cast_ref(features);
    let mut sums = [[L::from_wide(&[0; 16]); 2]; 2];
    for view in 0..2 {
        for (pair, weights) in layer.projections[view].iter().enumerate() {
            for cell in 0..2 {
                let input = L::from_wide(&[inputs[cell][view][pair]; 16]);
                sums[cell][view] = sums[cell][view].add_wide(input.multiply_pairs(weights.load()));
            }
        }
    }
    for cell in 0..2 {
        let sums = bytemuck::cast([sums[cell][0].wide(), sums[cell][1].wide()]);
        let units = signals(&sums, WEIGHT_ONE * FEATURE_ONE / MESSAGE_ONE, i16::MIN);
        let messages = [units, halves_exchanged(units)];
        for (view, end) in ends[cell].iter_mut().enumerate() {
            *end = End::new::<L>(end.state.load(), messages[view], &layer.to_itself[view]);
        }
    }
}

#[inline(always)]
fn received<L: Lanes>(state: L, message: L, weights: L) -> Vector {
    Vector(state.add(message.multiply(weights)).narrow())
}

#[inline(always)]
fn halves_exchanged(vector: Vector) -> Vector {
    let [low, high]: [[i16; MESSAGE_UNITS]; 2] = bytemuck::cast(vector);
    bytemuck::cast([high, low])
}

/// The factor is a power of two.
#[inline(always)]
fn scaled<L: Lanes>(mut lanes: L, factor: i32) -> L {
    for _ in 0..factor.ilog2() {
        lanes = lanes.add(lanes);
    }
    lanes
}

/// The sum of the features, as signals.
#[inline(always)]
fn pool<L: Lanes>(features: &[Views]) -> Views {
    const MOST: i16 = i16::MAX - SIGNAL_ONE as i16;
    let shrink = L::from_narrow(&[((SIGNAL_ONE << 15) / FEATURE_ONE) as i16; 32]);
    let [mut black, mut white] = [L::from_narrow(&[0; 32]); 2];
    for [of_black, of_white] in features {
        black = black.add(of_black.load::<L>().multiply(shrink)).clamp(MOST);
        white = white.add(of_white.load::<L>().multiply(shrink)).clamp(MOST);
    }
    [Vector(black.narrow()), Vector(white.narrow())]
}
