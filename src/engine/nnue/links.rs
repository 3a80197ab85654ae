//! The link layers, in which forcing moves that share a line tell each other what they are.
//!
//! A chain of threats wins by what each stone does for the next, which no cell sees in its own
//! lines. There are few forcing moves, so these layers are worked out anew for each position.
//!
//! A move's state starts as the sum of its rows, in its side's view. Each layer makes a message of
//! the move's features, and adds it to the states of the move and of its partners, weighted by the
//! kind of link.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::layer::{Vector, signals};
use super::layout::{LINK_CHANNELS, MESSAGE_UNITS, Part, ROW_ONE, SIGNAL_ONE, WEIGHT_ONE};
use super::network::Matrices;
use super::rows::{FEATURE_ONE, Views, activate, row_sum};
use super::simd::Lanes;
use crate::engine::patterns::{
    CellSet, ForcingMove, Link, LinkFinder, MOST_FORCING_MOVES, Position,
};
use crate::game::Stone;

/// The integer that stands for 1 in a message, and in a move's state. A state has room for many messages.
const MESSAGE_ONE: i32 = 1 << 12;
const STATE_ONE: i32 = (MESSAGE_ONE * WEIGHT_ONE) >> 15;

pub(super) struct LinkLayer {
    /// For each pair of channels, its weights for the message's units. The first layer sends the
    /// features themselves, so these are zero there.
    projection: [Vector; LINK_CHANNELS / 2],
    /// By kind. There are enough for any byte, which spares the bounds check.
    weights: [Vector; 1 << u8::BITS],
    /// For each side, the weights of a move's own message.
    to_itself: Views,
}

impl LinkLayer {
    pub(super) fn new(parts: &Matrices<i32>, mover: Stone, number: usize) -> Self {
        let mut weights = [Vector::default(); _];
        for (kind, weights) in weights.iter_mut().enumerate().take(Link::KINDS) {
            weights.0 = Vector::of(&parts[Part::Links][kind], number).0.map(|w| w.max(-i16::MAX));
        }
        let matrix = &parts[Part::Messages];
        let projection = number.checked_sub(1).map_or_else(Default::default, |place| {
            from_fn(|n| Vector::pairs([&matrix[2 * n], &matrix[2 * n + 1]], MESSAGE_UNITS * place))
        });
        let to_itself = Stone::BOTH.map(|side| weights[usize::from(Link::to_itself(side, mover))]);
        Self { projection, weights, to_itself }
    }

    /// A move gets its own message too.
    #[inline(always)]
    fn end<L: Lanes>(&self, side: Stone, state: L, message: Vector) -> End {
        let weights = self.to_itself[side as usize].load();
        End { state: received(state, message.load(), weights), message }
    }
}

/// The forcing moves of one position, with their features after the last layer.
#[derive(Clone, Default)]
pub(super) struct LinkedMoves {
    pub(super) forcing: CellSet,
    pub(super) moves: Vec<ForcingMove>,
    /// It is not shortened, so that its memory need not be cleared again.
    pub(super) features: Vec<Vector>,
}

/// A forcing move, as an end of its links.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct End {
    state: Vector,
    message: Vector,
}

/// Room for the work.
pub(super) struct Linker {
    finder: Box<LinkFinder>,
    ends: Box<[End; MOST_FORCING_MOVES]>,
}

impl Linker {
    pub(super) fn new() -> Self {
        Self { finder: LinkFinder::new(), ends: bytemuck::zeroed_box() }
    }

    /// Fills in `linked` from its set of forcing cells, and returns the sum of each side's features.
    #[inline(always)]
    pub(super) fn run<L: Lanes>(
        &mut self,
        rows: &[Views],
        layers: &[LinkLayer],
        position: &Position,
        linked: &mut LinkedMoves,
    ) -> Views {
        let links = self.finder.find(position, &linked.forcing);
        links.moves.clone_into(&mut linked.moves);
        // The projections take two moves at a time.
        let padded = links.moves.len().next_multiple_of(2);
        if linked.features.len() < padded {
            linked.features.resize(padded, Vector::default());
        }
        let (features, ends) = (&mut linked.features[..padded], &mut *self.ends);
        for (number, layer) in layers.iter().enumerate() {
            if number == 0 {
                for (&ForcingMove { cell, side }, end) in links.moves.iter().zip(&mut *ends) {
                    *end = start::<L>(layer, side, row_sum(rows, position.crossing(cell), side));
                }
            } else {
                let pairs = features.as_chunks().0.iter().zip(ends.as_chunks_mut().0);
                for ((features, ends), moves) in pairs.zip(links.moves.chunks(2)) {
                    let sides = [moves[0].side, moves[moves.len() - 1].side];
                    project::<L>(layer, sides, features, ends);
                }
            }
            for &Link { ends: [a, b], kinds: [to_a, to_b] } in links.pairs {
                let (a, b) = (usize::from(a), usize::from(b));
                let weights = |kind: u8| layer.weights[usize::from(kind)].load::<L>();
                (ends[a].state, ends[b].state) = (
                    received(ends[a].state.load(), ends[b].message.load(), weights(to_a)),
                    received(ends[b].state.load(), ends[a].message.load(), weights(to_b)),
                );
            }
            for (features, end) in features.iter_mut().zip(&*ends) {
                let clamped = end.state.load::<L>().clamp(STATE_ONE as i16);
                let clamped = scaled(clamped, ROW_ONE / STATE_ONE);
                features.0 = clamped.multiply(clamped).narrow();
            }
        }
        pool::<L>(links.moves, features)
    }
}

/// A move's first state and message. The message's halves change places, so that a channel can
/// ask one thing of the move and another of its partners.
#[inline(always)]
fn start<L: Lanes>(layer: &LinkLayer, side: Stone, sum: L) -> End {
    let shrink = L::from_narrow(&[((STATE_ONE << 15) / ROW_ONE) as i16; 32]);
    let [low, high] = halves(Vector(scaled(activate(sum), MESSAGE_ONE / FEATURE_ONE).narrow()));
    layer.end(side, sum.multiply(shrink), bytemuck::cast([high, low]))
}

/// Makes the messages of two moves.
#[inline(always)]
fn project<L: Lanes>(
    layer: &LinkLayer,
    sides: [Stone; 2],
    features: &[Vector; 2],
    ends: &mut [End; 2],
) {
    let inputs: &[[i32; LINK_CHANNELS / 2]; 2] = bytemuck::cast_ref(features);
    let mut sums = [L::from_wide(&[0; 16]); 2];
    for (pair, weights) in layer.projection.iter().enumerate() {
        for (sum, input) in sums.iter_mut().zip(inputs) {
            *sum = sum.add_wide(L::from_wide(&[input[pair]; 16]).multiply_pairs(weights.load()));
        }
        // Otherwise the compiler keeps the weights in registers, and runs out of them.
        std::hint::black_box(());
    }
    let sums = bytemuck::cast([sums[0].wide(), sums[1].wide()]);
    let units = halves(signals(&sums, WEIGHT_ONE * FEATURE_ONE / MESSAGE_ONE, i16::MIN));
    for (place, end) in ends.iter_mut().enumerate() {
        *end = layer.end::<L>(sides[place], end.state.load(), bytemuck::cast([units[place]; 2]));
    }
}

#[inline(always)]
fn received<L: Lanes>(state: L, message: L, weights: L) -> Vector {
    Vector(state.add(message.multiply(weights)).narrow())
}

#[inline(always)]
fn halves(vector: Vector) -> [[i16; MESSAGE_UNITS]; 2] {
    bytemuck::cast(vector)
}

/// The factor is a power of two.
#[inline(always)]
fn scaled<L: Lanes>(mut lanes: L, factor: i32) -> L {
    for _ in 0..factor.ilog2() {
        lanes = lanes.add(lanes);
    }
    lanes
}

/// The sum of each side's features, as signals.
#[inline(always)]
fn pool<L: Lanes>(moves: &[ForcingMove], features: &[Vector]) -> Views {
    const MOST: i16 = i16::MAX - SIGNAL_ONE as i16;
    const SHRINK: i16 = ((SIGNAL_ONE << 15) / FEATURE_ONE) as i16;
    /// For each side's move, its share in Black's sum and in White's.
    static SHARES: [[[i16; 32]; 2]; 2] = [[[SHRINK; 32], [0; 32]], [[0; 32], [SHRINK; 32]]];
    let mut sums = [L::from_narrow(&[0; 32]); 2];
    for (forcing, features) in moves.iter().zip(features) {
        for (sum, share) in sums.iter_mut().zip(&SHARES[forcing.side as usize]) {
            *sum = sum.add(features.load::<L>().multiply(L::from_narrow(share))).clamp(MOST);
        }
    }
    [Vector(sums[0].narrow()), Vector(sums[1].narrow())]
}
