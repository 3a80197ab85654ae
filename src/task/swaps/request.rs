//! What a swap table is asked for.

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::game::Board;
use crate::game::opening::OpeningRule::{self, *};
use crate::task::budget::Budget;

/// Soosõrv-8 allows no more offers. Yamaguchi does, so there a larger number can be asked for.
const USUAL_OFFERS: usize = 8;
const MOST_OFFERS: usize = 30;
/// The replies to a Swap2 opening that are scored.
const REPLIES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SwapsRequest {
    /// Three stones of renju, or four for one row alone. For Swap2, up to three stones.
    pub(crate) board: Board,
    pub(crate) opening: OpeningRule,
    /// The number of fifth moves, if it is declared already.
    pub(crate) declare: Option<usize>,
    /// The nodes are for each row in the last round, and the time is for the whole table.
    pub(crate) budget: Budget,
}

impl SwapsRequest {
    pub(crate) const USUAL_OPENING: OpeningRule = Soosorv8;

    pub(super) fn has_offers(&self) -> bool {
        self.opening.usual_game().is_some()
    }

    /// How many moves are scored after each row's stones.
    pub(super) fn lines(&self) -> usize {
        match self.opening.fixed_offers() {
            Some(count) => count,
            None if self.has_offers() => self.declare.unwrap_or(0).max(USUAL_OFFERS),
            None => REPLIES,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { board, opening, .. } = self;
        ensure!(!matches!(opening, Pro | LongPro), "{opening} has no swap, and so no swap table");
        opening.check_size(board.size()).map_err(|why| anyhow!(why))?;
        ensure!(self.budget.depth.is_none(), "a swap table takes nodes or a time, and no depth");
        let most = match opening {
            Soosorv8 => USUAL_OFFERS,
            Yamaguchi => MOST_OFFERS.min((board.size().area() - 4) / 4),
            _ if self.declare.is_some() => bail!("no number is declared under {opening}"),
            _ => 0,
        };
        let is_allowed = |count| (1..=most).contains(&count);
        ensure!(self.declare.is_none_or(is_allowed), "the number to declare is from 1 to {most}");
        let (count, (counts, words)) = (
            board.stones().len(),
            match self.has_offers() {
                true => (3..=4, "three or four stones, such as the opening Zuisei"),
                false => (0..=3, "at most three stones"),
            },
        );
        ensure!(counts.contains(&count), "a table for {opening} starts from {words}, not {count}");
        let mut played = Board::new(board.size(), board.rule());
        for (number, &point) in (1..).zip(board.stones()) {
            let area = opening.area_of(number);
            ensure!(
                area.contains(point, board.size()),
                "under {opening}, move {number} must be {area}"
            );
            played.play(point)?;
        }
        ensure!(played == *board, "a swap table starts from moves that were played in turn");
        Ok(())
    }
}
