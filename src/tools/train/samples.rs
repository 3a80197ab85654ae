//! Turns the labels of a game into the positions that the trainer learns from.

use std::sync::Arc;

use super::game::PlayedGame;
use super::labels::{Label, Target};
use crate::engine::nnue::offsets::offsets_from;
use crate::engine::patterns::{Cell, CellSet, Crossing, Position};
use crate::game::{Board, Rule, Stone};

/// The shapes of a cell's four lines.
pub(super) type Shapes = [u16; 4];

/// A cell that is not as it was on the empty board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    pub(super) cell: Cell,
    pub(super) shapes: Shapes,
    /// What it was, as a place in [`Sample::bare`].
    pub(super) bare: u8,
    /// Its offset kinds from the last two moves.
    pub(super) offsets: [u8; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) rule: Rule,
    pub(super) mover: Stone,
    /// The moves that the search would generate, the other empty cells, and then the stones.
    pub(super) inputs: Vec<Input>,
    pub(super) moves: usize,
    pub(super) empty: usize,
    /// The empty board's few kinds of cell.
    pub(super) bare: Arc<[Shapes]>,
    /// The policy's target, as places among the moves with their chances. Empty if there was no real choice.
    pub(super) choices: Vec<(usize, f32)>,
    pub(super) target: Target,
    /// How far the grid of blocks is moved, across and down. The engine's is not.
    pub(super) shift: [u8; 2],
}

/// The positions of these labels of one game, in its order, less those that the threat logic
/// settles without a network.
pub(super) fn samples(game: &PlayedGame, labels: impl Iterator<Item = Label>) -> Vec<Sample> {
    let mut position = Position::new(&Board::new(game.size, game.rule));
    let bare = BareBoard::new(&position);
    let mut samples = Vec::new();
    for label in labels {
        for played in &game.moves[position.ply()..label.ply] {
            position.play(played.point.into());
        }
        label.path.iter().for_each(|&point| position.play(point.into()));
        if position.quick_win().is_none() && !position.faces_four() {
            samples.push(sample(&position, &bare, &label));
        }
        label.path.iter().for_each(|_| position.undo());
    }
    samples
}

fn sample(position: &Position, bare: &BareBoard, label: &Label) -> Sample {
    let offsets = position.recent_moves().map(offsets_from);
    let input = |cell: Cell| Input {
        cell,
        shapes: shapes(position.crossing(cell)),
        bare: bare.cells[cell.index()].1,
        offsets: offsets.each_ref().map(|offset| offset(cell) as u8),
    };
    let moves: CellSet =
        position.replies().cells().iter().filter(|&cell| !position.is_foul(cell)).collect();
    let (mut others, mut stones) = (*position.empty_cells(), bare.board);
    stones -= &others;
    others -= &moves;
    let is_touched = |&cell: &Cell| *position.crossing(cell) != bare.cells[cell.index()].0;
    let mut inputs = Vec::with_capacity(200);
    inputs.extend(moves.iter().chain(others.iter().filter(is_touched)).map(input));
    let (moves, empty) = (moves.len(), inputs.len());
    inputs.extend(stones.iter().map(input));

    let place = |point| inputs[..moves].iter().position(|input| input.cell == Cell::from(point));
    let mut choices: Vec<_> = (label.choices.iter().filter(|_| moves > 1))
        .filter_map(|&(point, weight)| Some((place(point)?, weight)))
        .collect();
    let total: f32 = choices.iter().map(|choice| choice.1).sum();
    choices.iter_mut().for_each(|choice| choice.1 /= total);
    Sample {
        rule: position.rule(),
        mover: position.side_to_move(),
        inputs,
        moves,
        empty,
        bare: Arc::clone(&bare.kinds),
        choices,
        target: label.target,
        shift: [0; 2],
    }
}

#[inline]
fn shapes(crossing: &Crossing) -> Shapes {
    crossing.map(|line| line.shape() as u16)
}

/// The empty board: its few kinds of cell, and every cell's lines and kind.
struct BareBoard {
    board: CellSet,
    kinds: Arc<[Shapes]>,
    cells: Vec<(Crossing, u8)>,
}

impl BareBoard {
    fn new(empty: &Position) -> Self {
        let (mut kinds, mut cells) = (Vec::new(), vec![Default::default(); Cell::COUNT]);
        for cell in empty.empty_cells().iter() {
            let mut shapes = shapes(empty.crossing(cell));
            shapes.sort_unstable();
            let kind = kinds.iter().position(|&kind| kind == shapes).unwrap_or_else(|| {
                kinds.push(shapes);
                kinds.len() - 1
            });
            cells[cell.index()] = (*empty.crossing(cell), kind as u8);
        }
        Self { board: *empty.empty_cells(), kinds: kinds.into(), cells }
    }
}
