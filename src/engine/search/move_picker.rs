//! Staged move generation and ordering: the table's move, then the others by policy and history.

use super::move_list::MoveList;
use super::searcher::Searcher;
use crate::engine::patterns::{Cell, CellSet, Replies};

pub(super) struct Pick {
    pub(super) cell: Cell,
    /// The negative logarithm of the chance that this is the best move.
    pub(super) surprise: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The table's move, before anything is generated.
    First,
    Generate,
    Replies,
    /// The cells that [`Replies`] leaves out.
    Rest,
}

pub(super) struct MovePicker {
    stage: Stage,
    first: Option<Cell>,
    /// The logarithm of the softmax's denominator.
    normaliser: f32,
    best_logit: f32,
    loss_in: Option<usize>,
}

impl MovePicker {
    #[inline]
    pub(super) fn new(first: Option<Cell>) -> Self {
        Self { stage: Stage::First, first, normaliser: 0.0, best_logit: 0.0, loss_in: None }
    }

    /// The surprise of the likeliest move, which is large when many moves look alike.
    #[inline]
    pub(super) fn least_surprise(&self) -> f32 {
        self.normaliser - self.best_logit
    }

    /// How soon the moves that a forced list left out lose.
    pub(super) fn omitted_moves_lose_in(&self) -> Option<usize> {
        self.loss_in
    }

    /// The next move. Distant cells come only when `all_lost`, since a win must hold against
    /// them too; those that lose by force come only at the root, which must move somewhere.
    #[inline]
    pub(super) fn next(
        &mut self,
        searcher: &mut Searcher,
        all_lost: bool,
        at_root: bool,
    ) -> Option<Pick> {
        loop {
            match self.stage {
                Stage::First => {
                    self.stage = Stage::Generate;
                    if let Some(cell) = self.first {
                        return Some(Pick { cell, surprise: 0.0 });
                    }
                }
                Stage::Generate => self.generate(searcher),
                _ => match searcher.take_ranked() {
                    Some((cell, _)) if Some(cell) == self.first => {}
                    Some((cell, logit)) => {
                        return Some(Pick { cell, surprise: self.normaliser - logit });
                    }
                    None if self.stage == Stage::Replies
                        && all_lost
                        && (at_root || self.loss_in.is_none()) =>
                    {
                        let mut rest = *searcher.position.empty_cells();
                        rest -= searcher.position.replies().cells();
                        self.stage = Stage::Rest;
                        searcher.rank(&rest);
                    }
                    None => return None,
                },
            }
        }
    }

    fn generate(&mut self, searcher: &mut Searcher) {
        let replies = searcher.position.replies();
        if let Replies::Forced { loss_in, .. } = replies {
            self.loss_in = Some(loss_in);
        }
        self.stage = Stage::Replies;
        searcher.rank(replies.cells());
        let move_list = &searcher.stack[searcher.ply()].move_list;
        searcher.prefetch_after(move_list.peek());
        self.best_logit = move_list.next_logit();
        self.normaliser = move_list.normaliser(searcher.evaluator.simd());
    }
}

impl Searcher<'_> {
    #[inline]
    fn take_ranked(&mut self) -> Option<(Cell, f32)> {
        let move_list = &mut self.stack[self.position.ply()].move_list;
        let (taken, next) = (move_list.take(self.evaluator.simd()), move_list.peek());
        self.prefetch_after(next);
        taken
    }

    /// Lists the cells under the network's logits, adjusted by what this search has learned.
    fn rank(&mut self, cells: &CellSet) {
        let Searcher { evaluator, position, history, params, stack, .. } = self;
        let (ply, params) = (position.ply(), &params[0]);
        history.with_bonuses(position, params, |bonuses| {
            stack[ply].move_list.refill(evaluator.simd(), cells.len(), |keys| {
                let mut count = 0;
                evaluator.logits(position, cells, |cell, logit| {
                    keys[count] = MoveList::key(cell, logit + bonuses.of(cell));
                    count += 1;
                });
            });
        });
    }
}
