//! Turns a game into the positions that the trainer learns from.

use super::games::{Label, PlayedGame};
use crate::engine::nnue::network::{POINTS_PER_LOGIT, offset_kind};
use crate::engine::patterns::{Cell, CellSet, Position, Spot};
use crate::engine::search::Score;
use crate::game::{Board, Rule, Stone};

/// The cells of one kind in a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    pub(super) shapes: [u16; 4],
    /// How often the feature counts in the sum over the board. The empty board's cells count negatively.
    pub(super) count: i16,
    /// For a move, its offset kinds from the last two moves.
    pub(super) offsets: [u8; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) rule: Rule,
    pub(super) mover: Stone,
    /// The first `moves` inputs are the moves that the search would generate.
    pub(super) inputs: Vec<Input>,
    pub(super) moves: usize,
    /// The place of the search's move among them, if there was a real choice.
    pub(super) best: Option<usize>,
    /// The mover's expected result.
    pub(super) value: f32,
}

/// The share of a value target that comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.85;

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The game's searched positions, less those that the threat logic settles without a network.
pub(super) fn samples(game: &PlayedGame) -> Vec<Sample> {
    let mut position = Position::new(&Board::new(game.size, game.rule));
    let bare = BareBoard::new(&position);
    let mut samples = Vec::new();
    for (&(played, label), value) in game.moves.iter().zip(value_targets(game)) {
        if let Some(label) =
            label.filter(|_| position.quick_win().is_none() && !position.faces_four())
        {
            samples.push(sample(&position, &bare, label, value));
        }
        position.play(played.into());
    }
    samples
}

/// Blends each score with the later ones, as far as the game followed the search's choices.
fn value_targets(game: &PlayedGame) -> Vec<f32> {
    let mut targets = vec![0.5; game.moves.len()];
    for (ply, &(played, label)) in game.moves.iter().enumerate().rev() {
        let Some(Label { best, points }) = label else { continue };
        let own = sigmoid(f32::from(points) / POINTS_PER_LOGIT as f32);
        let later = targets.get(ply + 1).filter(|_| played == best && !is_decided(points));
        targets[ply] = later.map_or(own, |later| own + HINDSIGHT * (1.0 - later - own));
    }
    targets
}

fn is_decided(points: i16) -> bool {
    Score::estimate(points.into()).points() != i32::from(points)
}

fn sample(position: &Position, bare: &BareBoard, label: Label, value: f32) -> Sample {
    let [last, previous] = position.recent_moves();
    let input = |cell: Cell| Input {
        shapes: shapes(position.spot(cell)),
        count: 1,
        offsets: [offset_kind(cell, last) as u8, offset_kind(cell, previous) as u8],
    };
    let moves: CellSet =
        position.replies().cells().iter().filter(|&cell| !position.is_foul(cell)).collect();
    let mut inputs = Vec::with_capacity(200);
    inputs.extend(moves.iter().map(input));
    let move_count = inputs.len();
    // A cell that no stone has touched cancels against its twin on the empty board.
    let mut kinds = bare.kinds.clone();
    for cell in position.empty_cells().iter().filter(|&cell| !moves.contains(cell)) {
        let (spot, kind) = &bare.cells[cell.index()];
        if position.spot(cell) == spot {
            kinds[*kind].count += 1;
        } else {
            inputs.push(input(cell));
        }
    }
    inputs.extend(kinds.into_iter().filter(|kind| kind.count != 0));
    let is_lost = is_decided(label.points) && label.points < 0;
    let best = moves
        .iter()
        .position(|cell| cell == label.best.into())
        .filter(|_| move_count > 1 && !is_lost);
    Sample {
        rule: position.rule(),
        mover: position.side_to_move(),
        inputs,
        moves: move_count,
        best,
        value,
    }
}

#[inline]
fn shapes(spot: &Spot) -> [u16; 4] {
    std::array::from_fn(|direction| spot[direction].shape() as u16)
}

/// The empty board's few kinds of cell, each counted negatively, and every cell's lines and kind.
struct BareBoard {
    kinds: Vec<Input>,
    cells: Vec<(Spot, usize)>,
}

impl BareBoard {
    fn new(empty: &Position) -> Self {
        let mut bare = Self { kinds: Vec::new(), cells: vec![Default::default(); Cell::COUNT] };
        for cell in empty.empty_cells().iter() {
            let mut shapes = shapes(empty.spot(cell));
            shapes.sort_unstable();
            let kind =
                bare.kinds.iter().position(|kind| kind.shapes == shapes).unwrap_or_else(|| {
                    bare.kinds.push(Input { shapes, count: 0, offsets: [0; 2] });
                    bare.kinds.len() - 1
                });
            bare.kinds[kind].count -= 1;
            bare.cells[cell.index()] = (*empty.spot(cell), kind);
        }
        bare
    }
}
