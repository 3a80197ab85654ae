//! The state that the searches share, and their steps up and down the tree.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::graph::{Graph, age};
use super::guide::Guide;
use super::margins;
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model};
use crate::engine::patterns::{Cell, CellSet, Position, Threats};
use crate::game::{Board, Stone};
use crate::solver::NoProof;
use crate::solver::budget::Allowance;
use crate::solver::proof::{Answer, Attack, Plan, PlanId, Plans};
use crate::util::table::Table;

/// Nodes between two looks at the clock and the memory.
const CHECK_INTERVAL: u64 = 512;
/// The key move of a problem is often one that the network would never play.
const LEAST_CHANCE: f32 = 0.007;
const MEGABYTE: f64 = (1 << 20) as f64;
/// Edges and answers are counted in 32 bits.
const MOST_GROWING_BYTES: u64 = 32 << 30;

pub(super) struct Prover<'a> {
    pub(super) position: Position,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) attacker: Stone,
    pub(super) graph: Graph,
    pub(super) plans: Plans,
    pub(super) guide: Guide<'a>,
    /// The broad guide. It changes places with `guide` for the length of its turn.
    pub(super) other_guide: Guide<'a>,
    /// For a position with no win by fours, how many fours deep that is known.
    pub(super) failed_vcf: Table,
    /// By a position's hash its winning attack, and by a plan's hash its place in `plans`.
    known: Table,
    pub(super) allowance: Allowance<'a>,
    /// What the graph, the plans and the guides' advice may grow to.
    growing_bytes: usize,
    root: Board,
    /// The moves since the root. `None` is a null move.
    path: Vec<Option<Cell>>,
    pub(super) nodes: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(board: &Board, model: &'a Arc<Model>, allowance: Allowance<'a>) -> Self {
        let weights = model.weights(board.rule()).expect("the network plays the rule");
        let position = Position::new(board);
        let table = |megabytes| allowance.table_bytes(16, megabytes * MEGABYTE);
        let guide = |margins, parts, megabytes| {
            Guide::new(
                model,
                margins,
                allowance.table_bytes(parts, megabytes * MEGABYTE),
                allowance,
            )
        };
        Self {
            evaluator: Evaluator::new(weights, &position),
            position,
            attacker: board.side_to_move(),
            graph: Graph::new(table(4.0)),
            plans: Plans::new(),
            guide: guide(margins::usual(), 6, 8.0),
            other_guide: guide(margins::broad(), 12, 3.0),
            failed_vcf: Table::with_bytes(table(4.0)),
            known: Table::with_bytes(table(2.0)),
            allowance,
            growing_bytes: (allowance.bytes as u64 / 2).min(MOST_GROWING_BYTES) as usize,
            root: board.clone(),
            path: Vec::new(),
            nodes: 0,
        }
    }

    /// Frees all but the plans. Also returns the nodes searched.
    pub(super) fn finish(self) -> (Plans, u64) {
        let nodes = self.all_nodes();
        (self.plans, nodes)
    }

    /// Counts a node, plays the move, runs `search`, and takes the move back even on a stop.
    #[inline]
    pub(super) fn with_move<T>(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Result<T, NoProof>,
    ) -> Result<T, NoProof> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_INTERVAL) {
            self.check_limits()?;
        }
        self.position.play(cell);
        self.path.push(Some(cell));
        let result = search(self);
        self.path.pop();
        self.position.undo();
        result
    }

    /// Runs `search` as if the side to move had passed.
    pub(super) fn with_pass<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.position.pass();
        self.path.push(None);
        let result = search(self);
        self.path.pop();
        self.position.pass();
        result
    }

    #[cold]
    pub(super) fn check_limits(&self) -> Result<(), NoProof> {
        let advice = self.guide.bytes() + self.other_guide.bytes();
        if self.graph.bytes() + self.plans.bytes() + advice > self.growing_bytes {
            return Err(NoProof::Memory);
        }
        if self.nodes_left() == 0 {
            return Err(NoProof::Nodes);
        }
        self.allowance.go_on()
    }

    /// The nodes of all the searches.
    pub(super) fn all_nodes(&self) -> u64 {
        self.nodes + self.guide.nodes() + self.other_guide.nodes()
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.allowance.nodes.saturating_sub(self.all_nodes())
    }

    /// The present position.
    pub(super) fn board(&self) -> Board {
        let mut board = self.root.clone();
        for step in &self.path {
            match step {
                Some(cell) => board.play(cell.point()).expect("the path holds empty points"),
                None => board.set_side_to_move(board.side_to_move().opponent()),
            }
        }
        board
    }

    /// The five that the side to move can make.
    #[inline]
    pub(super) fn five(&self) -> Option<Attack> {
        let us = self.position.side_to_move();
        if !self.position.threats(us).has(Threats::FIVE) {
            return None;
        }
        let cell = self.position.cells_with(us, Threats::FIVE).next()?;
        Some(Attack { point: cell.point(), plan: PlanId::EMPTY })
    }

    pub(super) fn without_fouls(&self, mut cells: CellSet) -> CellSet {
        let us = self.position.side_to_move();
        if self.position.threats(us).has(Threats::MAYBE_FOUL) {
            for cell in self.position.cells_with(us, Threats::MAYBE_FOUL) {
                if cells.contains(cell) && self.position.is_foul(cell) {
                    cells.remove(cell);
                }
            }
        }
        cells
    }

    /// The cells with the network's chance that each is the best of them, likeliest first.
    pub(super) fn ranked(&mut self, cells: &CellSet) -> Vec<(Cell, f32)> {
        let mut moves = Vec::with_capacity(32);
        self.evaluator.logits(&self.position, cells, |cell, logit| {
            moves.push((cell, logit as f32 / LOGIT_SCALE as f32));
        });
        moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let best = moves.first().map_or(0.0, |first| first.1);
        moves.iter_mut().for_each(|(_, weight)| *weight = (*weight - best).exp());
        let total: f32 = moves.iter().map(|(_, weight)| weight).sum();
        moves.iter_mut().for_each(|(_, weight)| *weight = *weight / total + LEAST_CHANCE);
        moves
    }

    /// The attack that was found to win the present position.
    pub(super) fn known_win(&self) -> Option<Attack> {
        let data = self.known.get(self.position.hash())?;
        let point = Cell::from_index((data >> 32) as usize).point();
        Some(Attack { point, plan: PlanId(data as u32) })
    }

    pub(super) fn remember_win(&self, attack: Attack) -> Attack {
        let data = (Cell::from(attack.point).index() as u64) << 32 | u64::from(attack.plan.0);
        self.known.put(self.position.hash(), data | 1 << 63, age);
        attack
    }

    /// Stores a plan, or finds the same one stored. Most proofs repeat a few plans many times.
    pub(super) fn plan(&mut self, answers: &mut [Answer], otherwise: Option<Attack>) -> PlanId {
        if answers.is_empty() && otherwise.is_none() {
            return PlanId::EMPTY;
        }
        answers.sort_unstable_by_key(|answer| answer.0);
        let plan = Plan { answers, otherwise };
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(plan);
        let stored = self.known.get(key).map(|data| PlanId(data as u32));
        stored.filter(|&id| self.plans.get(id) == plan).unwrap_or_else(|| {
            let id = self.plans.add(plan);
            self.known.put(key, id.0.into(), age);
            id
        })
    }
}
