//! The one object that every front end talks to.

use std::path::Path;
use std::sync::Arc;

use super::memory::{self, Resources};
use super::outside::{Outside, Search};
use super::{Limits, NetworkError, Report, Score, StopFlag, threads};
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model, Network};
use crate::engine::patterns::{Cell, CellSet, Position, Threats};
use crate::engine::search::{
    Control, Histories, Params, RootLine, RootResult, RootTask, Searcher, TranspositionTable,
    TreeNode,
};
use crate::game::{Board, MoveError, Point, Rule, Size, Stone};
use crate::util::clock::Instant;

/// Why the engine has no move to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ThinkError {
    /// No point is empty.
    #[error("the board is full")]
    BoardFull,
    /// The loaded network does not suit the position.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// Another program was to search, and has failed.
    #[error("{0}")]
    Outside(String),
}

/// A position, the settings, and what has been learned about the game so far.
///
/// Making one costs nothing: tables are built and memory is taken at the first search.
pub struct Engine {
    board: Board,
    /// `None` is the built-in network.
    model: Option<Arc<Model>>,
    /// For the side to move, and for its opponent.
    params: [Params; 2],
    resources: Resources,
    /// With the number of bytes that was asked for.
    table: Option<(TranspositionTable, usize)>,
    /// One for each thread of the latest search.
    histories: Vec<Histories>,
    /// The most helper threads that a search has had. Their address space stays reserved.
    helpers_so_far: usize,
    /// Of the latest search. Another may need room for its tables.
    searched_rule: Option<Rule>,
    /// Another program, which searches in place of this one.
    pub(crate) outside: Option<Arc<dyn Outside>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with one thread, on an empty freestyle board of 15x15.
    pub fn new() -> Self {
        Self {
            board: Board::new(Size::default(), Rule::default()),
            model: None,
            params: Default::default(),
            resources: Resources::default(),
            table: None,
            histories: Vec::new(),
            helpers_so_far: 0,
            searched_rule: None,
            outside: None,
        }
    }

    /// The position that a search starts from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Replaces the position, rule included. What earlier searches found stays useful.
    pub fn set_board(&mut self, board: Board) {
        self.board = board;
    }

    /// Empties the board and forgets earlier searches. The rule and the settings stay.
    pub fn new_game(&mut self, size: Size) {
        self.board = Board::new(size, self.board.rule());
        self.forget();
    }

    /// Forgets earlier searches, so that the next one goes as it would in a new engine.
    pub fn forget(&mut self) {
        self.table = None;
        self.histories.clear();
    }

    /// Changes the rule and keeps the stones.
    pub fn set_rule(&mut self, rule: Rule) {
        self.board.set_rule(rule);
    }

    /// Plays a stone for the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.board.play(point)
    }

    /// Removes a stone, and gives the turn to its owner.
    pub fn take_back(&mut self, point: Point) -> Result<Stone, MoveError> {
        self.board.take_back(point)
    }

    /// Searches with this many threads, or as many as the system and the memory limit allow.
    /// Only one thread gives repeatable results.
    pub fn set_threads(&mut self, threads: usize) {
        self.resources.threads = threads;
    }

    /// Keeps a process that holds only this engine under this many bytes, as far as it can.
    pub fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.resources.process_bytes = bytes;
    }

    /// Keeps the transposition table under this many bytes. With no limit of either kind it takes up to 256 MB.
    pub fn set_table_limit(&mut self, bytes: Option<usize>) {
        self.resources.table_bytes = bytes;
    }

    /// Plays with the network in this file. On an error nothing changes.
    pub fn load_network(&mut self, path: &Path) -> Result<(), NetworkError> {
        self.set_model(Model::new(Network::load(path)?));
        Ok(())
    }

    /// Chooses the evaluation by name: `built-in`, `none` for the hand-made one, or a network file.
    pub(crate) fn choose_network(&mut self, name: &Path) -> Result<(), NetworkError> {
        self.set_model(Model::named(name)?);
        Ok(())
    }

    pub(crate) fn set_model(&mut self, model: Arc<Model>) {
        self.model = Some(model);
        self.forget();
    }

    /// Sets a search margin by name. Returns whether there is one of that name and the value is usable.
    pub(crate) fn set_param(&mut self, name: &str, value: f32) -> bool {
        self.params.iter_mut().all(|params| params.set(name, value))
    }

    pub(crate) fn set_params(&mut self, params: Params) {
        self.set_params_by_side([params; 2]);
    }

    /// Gives the side to move and its opponent margins of their own.
    pub(crate) fn set_params_by_side(&mut self, params: [Params; 2]) {
        self.params = params;
    }

    /// Searches for the best move. It does not play it.
    pub fn think(&mut self, limits: &Limits) -> Result<Report, ThinkError> {
        self.think_aloud(limits, &StopFlag::new(), |_| {})
    }

    /// As [`Engine::think`], but ends early once `stop` is raised, and calls `progress` after each iteration.
    ///
    /// ```
    /// use fivefold::engine::{Engine, Limits, StopFlag};
    ///
    /// let (mut engine, stop) = (Engine::new(), StopFlag::new());
    /// engine.play("h8".parse()?)?;
    /// let report = engine.think_aloud(&Limits::new(), &stop, |so_far| {
    ///     println!("{} scores {}", so_far.best_move(), so_far.score());
    ///     if so_far.depth() >= 4 {
    ///         stop.raise();
    ///     }
    /// })?;
    /// assert!(report.depth() >= 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn think_aloud(
        &mut self,
        limits: &Limits,
        stop: &StopFlag,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, ThinkError> {
        let control =
            Control::new(limits.bounds(), limits.start.unwrap_or_else(Instant::now), stop);
        let rule = self.board.rule();
        if self.searched_rule.replace(rule) != Some(rule) && !memory::has_headroom() {
            self.table = None;
        }
        let model = self.model();
        let weights = model.weights(rule)?;
        let position = Position::new(&self.board);
        let (allowed, worth_searching) = allowed_moves(&position, limits);
        let mut evaluator = Evaluator::new(weights, &position);
        let mut result =
            first_guess(&position, &mut evaluator, &allowed).ok_or(ThinkError::BoardFull)?;
        if let Some(outside) = &self.outside {
            let ranked = rank_plausible(&position, &mut evaluator, &allowed);
            let likely = ranked.iter().map(|(cell, _)| cell.point()).collect();
            let search = Search::new(&self.board, limits, likely, self.resources, stop);
            return outside.think(&search, &mut progress).map_err(ThinkError::Outside);
        }
        let mut fault = None;
        if worth_searching {
            let mut excluded = *position.empty_cells();
            excluded -= &allowed;
            let lines = limits.lines.clamp(1, allowed.len());
            let task =
                RootTask { lines, excluded, keeps_time: true, shortens_wins: limits.shortens_wins };
            let params = self.params;
            let (table, histories) = self.prepare(limits, &control);
            let new_searcher = |histories| {
                Searcher::new(position.clone(), weights, table, histories, params, &control)
            };
            let report = &mut |latest: &RootResult| progress(&Report::new(latest, &control));
            fault = threads::search(histories, &new_searcher, &task, &control, &mut result, report);
        }
        if fault.is_some() {
            // The panic may have left one half updated.
            self.histories.clear();
        }
        let mut report = Report::new(&result, &control);
        report.fault = fault;
        Ok(report)
    }

    /// The network's value for the side to move, with no search.
    ///
    /// ```
    /// let mut engine = fivefold::engine::Engine::new();
    /// engine.play("h8".parse()?)?;
    /// assert!(engine.static_score()?.winning_chance() < 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn static_score(&self) -> Result<Score, NetworkError> {
        let (model, position) = (self.model(), Position::new(&self.board));
        let mut evaluator = Evaluator::new(model.weights(self.board.rule())?, &position);
        Ok(Score::estimate(evaluator.value(&position).points))
    }

    /// The network's policy: the legal moves worth a look, each with the chance that it is best,
    /// likeliest first. Where a five or a threat decides the matter, only those moves are listed.
    ///
    /// ```
    /// let mut engine = fivefold::engine::Engine::new();
    /// engine.play("h8".parse()?)?;
    /// let total: f64 = engine.move_chances()?.iter().map(|(_, chance)| chance).sum();
    /// assert!((total - 1.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_chances(&self) -> Result<Vec<(Point, f64)>, NetworkError> {
        let (model, position) = (self.model(), Position::new(&self.board));
        let mut evaluator = Evaluator::new(model.weights(self.board.rule())?, &position);
        let ranked =
            rank_plausible(&position, &mut evaluator, &allowed_moves(&position, &Limits::new()).0);
        let weight = |logit: i32| (f64::from(logit - ranked[0].1) / f64::from(LOGIT_SCALE)).exp();
        let total: f64 = ranked.iter().map(|&(_, logit)| weight(logit)).sum();
        Ok(ranked.iter().map(|&(cell, logit)| (cell.point(), weight(logit) / total)).collect())
    }

    /// The inner positions that the latest search, of this board, took to `least_depth` or more.
    pub(crate) fn searched_tree(&self, least_depth: f32) -> Vec<TreeNode> {
        let walk = |(table, _): &(TranspositionTable, _)| {
            table.tree(Position::new(&self.board), least_depth)
        };
        self.table.as_ref().map(walk).unwrap_or_default()
    }

    fn model(&self) -> Arc<Model> {
        self.model.clone().unwrap_or_else(Model::built_in)
    }

    /// What a search inherits: the histories of each thread, and the table, unless that is too
    /// small for this search or too large for the limits.
    fn prepare(
        &mut self,
        limits: &Limits,
        control: &Control,
    ) -> (&TranspositionTable, &mut [Histories]) {
        let wanted = self.resources.table_for(limits.table_bounds());
        self.table.take_if(|(_, bytes)| !(wanted..=self.resources.largest_table()).contains(bytes));
        let helpers = self.resources.threads_for(control.bounds) - 1;
        let new_helpers = memory::room_for_threads(helpers.saturating_sub(self.helpers_so_far));
        self.helpers_so_far += new_helpers;
        self.histories.resize_with(1 + helpers.min(self.helpers_so_far), Histories::new);
        let (table, _) =
            self.table.get_or_insert_with(|| (memory::new_table(wanted, new_helpers), wanted));
        table.prepare(control);
        (table, &mut self.histories)
    }
}

/// The moves to choose from, and whether the choice deserves a search.
fn allowed_moves(position: &Position, limits: &Limits) -> (CellSet, bool) {
    let legal: CellSet = position.empty_cells().iter().filter(|&c| !position.is_foul(c)).collect();
    let mut wanted = legal;
    wanted -= &limits.excluded.iter().map(|&point| Cell::from(point)).collect();
    let centre = Cell::from(position.size().centre());
    if legal.is_empty() {
        (*position.empty_cells(), false)
    } else if position.candidates().is_empty() && limits.lines <= 1 && wanted.contains(centre) {
        (CellSet::from_iter([centre]), false)
    } else if position.candidates().is_empty() && !wanted.is_empty() {
        // With no stone to go by, the policy cannot tell where the middle is.
        let distance = |cell: &Cell| {
            let (point, centre) = (cell.point(), centre.point());
            point.x().abs_diff(centre.x()).pow(2) + point.y().abs_diff(centre.y()).pow(2)
        };
        let mut cells: Vec<_> = wanted.iter().collect();
        cells.sort_by_key(distance);
        (cells.into_iter().take(limits.lines.max(1)).collect(), true)
    } else {
        (if wanted.is_empty() { legal } else { wanted }, true)
    }
}

/// The move to play if the search gives none.
fn first_guess(
    position: &Position,
    evaluator: &mut Evaluator,
    allowed: &CellSet,
) -> Option<RootResult> {
    let &(cell, _) = rank_plausible(position, evaluator, allowed).first()?;
    let line =
        RootLine { score: Score::estimate(evaluator.value(position).points), moves: vec![cell] };
    Some(RootResult { lines: vec![line], ..RootResult::default() })
}

/// The most urgent kind of allowed move, with logits, best first: a five, a winning four, a reply, or any.
fn rank_plausible(
    position: &Position,
    evaluator: &mut Evaluator,
    allowed: &CellSet,
) -> Vec<(Cell, i32)> {
    let fives = position.cells_with(position.side_to_move(), Threats::FIVE).collect();
    let winning_fours = position.winning_fours().collect();
    let mut ranked = Vec::new();
    for mut cells in [fives, winning_fours, *position.replies().cells(), *allowed] {
        cells &= allowed;
        if ranked.is_empty() {
            evaluator.logits(position, &cells, |cell, logit| ranked.push((cell, logit)));
        }
    }
    ranked.sort_by_key(|&(_, logit)| std::cmp::Reverse(logit));
    ranked
}
