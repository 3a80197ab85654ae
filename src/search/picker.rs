//! A node's moves in stages, the likeliest first.

use super::node::ln;
use super::searcher::Searcher;
use crate::eval::LOGIT_SCALE;
use crate::patterns::{Cell, CellSet, Replies};

/// A move under its logit, so that comparing the numbers compares the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    #[inline]
    fn new(cell: Cell, logit: i32) -> Self {
        Self(logit.clamp(-1 << 18, 1 << 18) << Cell::BITS | cell.index() as i32)
    }

    #[inline]
    fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    #[inline]
    fn logit(self) -> f32 {
        (self.0 >> Cell::BITS) as f32 / LOGIT_SCALE as f32
    }
}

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

pub(super) struct Picker {
    stage: Stage,
    first: Option<Cell>,
    list: Vec<Ranked>,
    taken: u32,
    /// The logarithm of the softmax's denominator.
    normaliser: f32,
    loss_in: Option<usize>,
}

impl Picker {
    /// `list` is only used as room.
    #[inline]
    pub(super) fn new(first: Option<Cell>, list: Vec<Ranked>) -> Self {
        Self { stage: Stage::First, first, list, taken: 0, normaliser: 0.0, loss_in: None }
    }

    pub(super) fn into_list(self) -> Vec<Ranked> {
        self.list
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
                _ if !self.list.is_empty() => match self.take_best() {
                    Some(pick) if Some(pick.cell) != self.first => return Some(pick),
                    _ => {}
                },
                Stage::Replies if all_lost && (at_root || self.loss_in.is_none()) => {
                    let mut rest = *searcher.position.empty_cells();
                    rest -= searcher.position.replies().cells();
                    self.stage = Stage::Rest;
                    self.rank(searcher, &rest);
                }
                Stage::Replies | Stage::Rest => return None,
            }
        }
    }

    fn generate(&mut self, searcher: &mut Searcher) {
        let replies = searcher.position.replies();
        if let Replies::Forced { loss_in, .. } = replies {
            self.loss_in = Some(loss_in);
        }
        self.stage = Stage::Replies;
        self.rank(searcher, replies.cells());
        if let Some(top) = self.list.iter().max() {
            let total: i32 = self.list.iter().map(|ranked| share(top.0 - ranked.0)).sum();
            self.normaliser = top.logit() + ln(total as f32 / share(0) as f32);
        }
    }

    /// Lists the cells under the network's logits, adjusted by what this search has learned.
    fn rank(&mut self, searcher: &mut Searcher, cells: &CellSet) {
        let Searcher { evaluator, position, history, params, levels, .. } = searcher;
        let (list, side, ply) = (&mut self.list, position.side_to_move(), position.ply());
        let weights =
            [params.history_weight, params.rival_history_weight].map(|w| w * LOGIT_SCALE as f32);
        list.clear();
        self.taken = 0;
        evaluator.logits(position, cells, |cell, logit| {
            let bonus = weights[0] * history.get(side, cell)
                + weights[1] * history.get(side.opponent(), cell);
            list.push(Ranked::new(cell, logit + bonus as i32));
        });
        for (refutation, bonus) in [
            (levels[ply].killer, params.killer_bonus),
            (ply.checked_sub(2).and_then(|above| levels[above].killer), params.old_killer_bonus),
            (history.counter(position), params.counter_bonus),
        ] {
            // The list is still in the order of the cells.
            if let Some(Ok(place)) =
                refutation.map(|cell| list.binary_search_by_key(&cell, |r| r.cell()))
            {
                list[place].0 +=
                    ((bonus.clamp(-9.0, 9.0) * LOGIT_SCALE as f32) as i32) << Cell::BITS;
            }
        }
    }

    /// Most nodes ask for few moves, so those are searched for. The list is sorted if more are needed.
    #[inline]
    fn take_best(&mut self) -> Option<Pick> {
        const UNSORTED_PICKS: u32 = 8;
        self.taken += 1;
        if self.taken <= UNSORTED_PICKS {
            let best = self.list.iter().map(|ranked| ranked.0).max()?;
            let (place, last) =
                (self.list.iter().position(|ranked| ranked.0 == best)?, self.list.len() - 1);
            self.list.swap(place, last);
        } else if self.taken == UNSORTED_PICKS + 1 {
            self.list.sort_unstable();
        }
        let ranked = self.list.pop()?;
        Some(Pick { cell: ranked.cell(), surprise: self.normaliser - ranked.logit() })
    }
}

/// About 2^16 times the exponential of minus the gap between two [`Ranked`] numbers.
/// A float's bits are nearly its logarithm, which makes this a subtraction.
#[inline]
fn share(gap: i32) -> i32 {
    const BITS_PER_UNIT: i32 = (std::f32::consts::LOG2_E * (1 << 23) as f32) as i32 / LOGIT_SCALE;
    let units = (gap >> Cell::BITS).min(12 * LOGIT_SCALE);
    f32::from_bits(65536f32.to_bits() - (units * BITS_PER_UNIT) as u32) as i32
}
