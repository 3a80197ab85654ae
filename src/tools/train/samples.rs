//! Turns the labels of a game into the positions that the trainer learns from.

use std::sync::Arc;

use super::game::PlayedGame;
use super::labels::{Label, Target};
use crate::engine::nnue::context::context;
use crate::engine::nnue::layout::Part;
use crate::engine::nnue::offsets::offsets_from;
use crate::engine::patterns::{Cell, CellSet, Crossing, Link, LinkFinder, Position};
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
    /// The forcing moves, as places among the inputs with their sides, and their links.
    pub(super) forcing: Vec<(u16, Stone)>,
    pub(super) links: Vec<Link>,
    pub(super) context: [usize; 3],
    /// The empty board's few kinds of cell.
    pub(super) bare: Arc<[Shapes]>,
    /// The policy's target, as places among the moves with their chances. Empty if there was no real choice.
    pub(super) choices: Vec<(usize, f32)>,
    pub(super) target: Target,
    /// How far the grid of blocks is moved, across and down. The engine's is not.
    pub(super) shift: [u8; 2],
}

impl Sample {
    /// The parts that take Black's view and White's.
    #[inline(always)]
    pub(super) fn by_colour(&self, own: Part, enemy: Part) -> [Part; 2] {
        let parts = [own, enemy];
        [parts[self.mover as usize], parts[self.mover.opponent() as usize]]
    }
}

/// The positions of these labels of one game, in its order, less those that the threat logic
/// settles without a network.
pub(super) fn samples(game: &PlayedGame, labels: impl Iterator<Item = Label>) -> Vec<Sample> {
    let mut position = Position::new(&Board::new(game.size, game.rule));
    let bare = BareBoard::new(&position);
    let (mut samples, mut finder) = (Vec::new(), LinkFinder::new());
    for label in labels {
        for played in &game.moves[position.ply()..label.ply] {
            position.play(played.point.into());
        }
        label.path.iter().for_each(|&point| position.play(point.into()));
        if position.needs_evaluation() {
            samples.push(sample(&position, &bare, &label, &mut finder));
        }
        label.path.iter().for_each(|_| position.undo());
    }
    samples
}

fn sample(position: &Position, bare: &BareBoard, label: &Label, finder: &mut LinkFinder) -> Sample {
    let offsets = position.recent_moves().map(offsets_from);
    let input = |cell: Cell| Input {
        cell,
        shapes: shapes(position.crossing(cell)),
        bare: bare.cells[cell.index()].1,
        offsets: offsets.each_ref().map(|offset| offset(cell) as u8),
    };
    let moves = position.legal_replies();
    let (mut others, mut stones) = (*position.empty_cells(), bare.board);
    stones -= &others;
    others -= &moves;
    let is_touched = |&cell: &Cell| *position.crossing(cell) != bare.cells[cell.index()].0;
    let mut inputs = Vec::with_capacity(200);
    inputs.extend(moves.iter().chain(others.iter().filter(is_touched)).map(input));
    let (moves, empty) = (moves.len(), inputs.len());
    inputs.extend(stones.iter().map(input));

    let mut places = [u16::MAX; Cell::COUNT];
    (0..).zip(&inputs).for_each(|(place, input)| places[input.cell.index()] = place);
    let links = finder.find(position, &position.forcing_cells());
    let place = |point| Some(usize::from(places[Cell::from(point).index()])).filter(|&n| n < moves);
    let wanted = if moves > 1 { &label.choices[..] } else { &[] };
    let mut choices: Vec<_> =
        (wanted.iter()).filter_map(|&(point, weight)| Some((place(point)?, weight))).collect();
    let total: f32 = choices.iter().map(|choice| choice.1).sum();
    choices.iter_mut().for_each(|choice| choice.1 /= total);
    Sample {
        rule: position.rule(),
        mover: position.side_to_move(),
        inputs,
        moves,
        empty,
        forcing: links.moves.iter().map(|end| (places[end.cell.index()], end.side)).collect(),
        links: links.pairs.to_vec(),
        context: context(position),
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
