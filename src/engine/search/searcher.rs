//! One thread's state, and its steps up and down the tree.

use super::correction::CorrectionHistory;
use super::histories::Histories;
use super::history::History;
use super::move_list::MoveList;
use super::node::Stopped;
use super::pace::Pace;
use super::params::Params;
use super::score::Score;
use super::stopping::Control;
use super::transpositions::{Entry, StaticEval, TranspositionTable};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::patterns::{Cell, CellSet, Position, Threats};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 200;

/// How well one thread's search went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    pub(crate) deepest_ply: usize,
    pub(crate) table_probes: u64,
    pub(crate) table_hits: u64,
    pub(crate) cutoffs: u64,
    pub(crate) first_move_cutoffs: u64,
}

/// What the search keeps for one ply of the line that it is on.
#[derive(Clone, Default)]
pub(super) struct StackFrame {
    pub(super) static_eval: StaticEval,
    /// How many nodes at this ply have reached beta, below the node two plies up.
    pub(super) cutoffs: u32,
    /// The principal variation: the best line from here.
    pub(super) pv: Vec<Cell>,
    /// The moves that are still to be tried.
    pub(super) move_list: MoveList,
}

pub(crate) struct Searcher<'a> {
    pub(super) position: Position,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) table: &'a TranspositionTable,
    /// The margins of the side to move at the root, and those of its opponent.
    /// The histories, which both sides share, go by the first.
    pub(super) params: [Params; 2],
    pub(super) control: &'a Control<'a>,
    pub(super) stack: Vec<StackFrame>,
    pub(super) history: &'a mut History,
    pub(super) correction: &'a mut CorrectionHistory,
    pub(super) root: RootState,
    pub(super) statistics: Statistics,
    granted_nodes: u64,
    nodes_left: u64,
}

/// What only the root needs and finds.
#[derive(Default)]
pub(super) struct RootState {
    pub(super) depth: u32,
    pub(super) excluded: CellSet,
    /// The move to try first, and the score of the latest one that raised alpha.
    pub(super) first: Option<Cell>,
    pub(super) raised_to: Option<Score>,
    /// How many moves may be no loss.
    pub(super) playable: u32,
    pub(super) pace: Pace,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        position: Position,
        weights: &'a Weights,
        table: &'a TranspositionTable,
        histories: &'a mut Histories,
        params: [Params; 2],
        control: &'a Control<'a>,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(weights, &position),
            position,
            table,
            params,
            control,
            stack: vec![StackFrame::default(); MAX_PLY + 3],
            history: &mut histories.history,
            correction: &mut histories.correction,
            root: RootState::default(),
            statistics: Statistics::default(),
            granted_nodes: 0,
            nodes_left: 0,
        }
    }

    #[inline]
    pub(super) fn ply(&self) -> usize {
        self.position.ply()
    }

    /// The margins of the side to move.
    #[inline]
    pub(super) fn params(&self) -> &Params {
        self.params_at(self.ply())
    }

    #[inline]
    pub(super) fn params_at(&self, ply: usize) -> &Params {
        &self.params[ply % 2]
    }

    #[inline]
    pub(super) fn frame(&mut self) -> &mut StackFrame {
        &mut self.stack[self.position.ply()]
    }

    /// Counts a node, plays the move, runs `search`, and takes the move back even on a stop.
    #[inline]
    pub(super) fn with_move<T>(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.count_node()?;
        self.position.play(cell);
        self.frame().pv.clear();
        let result = search(self);
        self.position.undo();
        result
    }

    /// Starts to load the table's entry for a move that is soon to be tried.
    #[inline]
    pub(super) fn prefetch_after(&self, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.table.prefetch(self.position.hash_after(cell));
        }
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes_left == 0 && !self.check_limits() {
            return Err(Stopped);
        }
        self.nodes_left -= 1;
        Ok(())
    }

    /// Adds this thread's nodes to the total, and says whether the search may go on.
    #[cold]
    pub(super) fn check_limits(&mut self) -> bool {
        let has_move = self.root.depth > 1 || self.root.raised_to.is_some();
        self.granted_nodes = self.control.add_nodes(self.granted_nodes - self.nodes_left, has_move);
        self.nodes_left = self.granted_nodes;
        self.nodes_left > 0
    }

    /// Makes `cell`, followed by the line just found after it, the best line from here.
    pub(super) fn update_pv(&mut self, cell: Cell) {
        if let [here, next, ..] = &mut self.stack[self.position.ply()..] {
            here.pv.clear();
            here.pv.push(cell);
            here.pv.extend_from_slice(&next.pv);
        }
    }

    #[inline]
    pub(super) fn evaluate(&mut self) -> Entry {
        let value = self.evaluator.value(&self.position);
        let theirs = self.position.threats(self.position.side_to_move().opponent());
        let eval = StaticEval::new(value.points, value.doubt, theirs.has(Threats::WINNING_FOUR));
        Entry::unsearched(eval).corrected(self.correction.points(&self.position))
    }
}
