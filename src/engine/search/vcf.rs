//! Victory by continuous fours (VCF), which is this game's quiescence search.

use super::node::Stopped;
use super::score::Score;
use super::searcher::{MAX_PLY, Searcher};
use crate::engine::patterns::{Cell, Threats};
use crate::game::{Rule, Stone};

/// The fours that one search may try in all, and at one turn.
const FOUR_BUDGET: u32 = 48;
const WIDTH: usize = 12;

impl Searcher<'_> {
    /// A win by fours for a side that faces none. It may miss one, and never invents one.
    #[inline]
    pub(super) fn vcf(&mut self) -> Result<Option<Score>, Stopped> {
        self.attack(&mut { FOUR_BUDGET })
    }

    fn attack(&mut self, budget: &mut u32) -> Result<Option<Score>, Stopped> {
        let (fours, count) = self.promising_fours();
        for &four in &fours[..count] {
            if *budget == 0 || self.ply() + 2 > MAX_PLY {
                break;
            }
            if self.position.is_foul(four) {
                continue;
            }
            *budget -= 1;
            if let Some(score) = self.with_move(four, |s| s.defend(budget))? {
                self.update_pv(four);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// The attacker's score, if it wins against every block.
    fn defend(&mut self, budget: &mut u32) -> Result<Option<Score>, Stopped> {
        if self.position.threats(self.position.side_to_move()).has(Threats::FIVE) {
            return Ok(None);
        }
        let mut slowest = Score::win_at(self.ply() + 2);
        for block in self.position.blocks().iter() {
            if self.position.is_foul(block) {
                continue;
            }
            let result = self.with_move(block, |s| match s.position.quick_win() {
                Some(plies) => Ok(Some(Score::win_at(s.ply() + plies))),
                None => s.attack(budget),
            })?;
            let Some(score) = result else { return Ok(None) };
            if score <= slowest {
                slowest = score;
                self.update_pv(block);
            }
        }
        Ok(Some(slowest))
    }

    /// The fours that build on something and follow up the attacker's last stone.
    /// Others were there to be found two plies ago, unless the attacker had to block a four then.
    #[inline]
    fn promising_fours(&self) -> ([Cell; WIDTH], usize) {
        let (position, us) = (&self.position, self.position.side_to_move());
        // Any four of White's wins if its block is a foul.
        let traps = position.rule() == Rule::Renju
            && us == Stone::White
            && position.threats(Stone::Black).has(Threats::MAYBE_FOUL);
        let kind = if traps || position.faces_four() { Threats::FOUR } else { Threats::FOUR_PLUS };
        let (mut fours, mut count) = ([Cell::default(); WIDTH], 0);
        if !position.threats(us).has(kind) {
            return (fours, count);
        }
        let earlier = position.threats_at_last_turn(us.opponent());
        let has_looked = !traps && earlier.is_some_and(|theirs| !theirs.has(Threats::FIVE));
        let last = if has_looked { position.recent_moves()[1] } else { None };
        let fits = |&cell: &Cell| match last {
            _ if position.faces_four() => position.blocks().contains(cell),
            Some(last) => matches!(cell.distances(last), (_, ..=2) | (0, ..=4) | (3, 3) | (4, 4)),
            None => true,
        };
        let leads_on = |&cell: &Cell| kind == Threats::FOUR || position.four_leads_on(cell);
        for cell in position.cells_with(us, kind).filter(fits).filter(leads_on).take(WIDTH) {
            fours[count] = cell;
            count += 1;
        }
        (fours, count)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bounds, Control, Histories, TranspositionTable};
    use super::*;
    use crate::engine::nnue::Model;
    use crate::engine::patterns::Position;
    use crate::game::{Board, Point, Size};
    use crate::util::clock::{Instant, StopFlag};

    #[test]
    fn an_interposed_four_does_not_hide_a_win_by_fours() {
        let points = |names: &'static str| names.split(' ').map(|n| n.parse::<Point>().unwrap());
        let mut board = Board::new(Size::default(), Rule::Freestyle);
        // Black wins by e2 and then e5, far from White's three in row 14.
        let stones = "b2 a2 c2 e1 d2 j14 e3 k14 e4 l14 i14 o1 d6 o3 c7 o2 o8";
        points(stones).for_each(|point| board.play(point).unwrap());
        let (model, table) = (Model::built_in(), TranspositionTable::reserving(1024));
        let (stop, mut histories) = (StopFlag::new(), Histories::new());
        let control = Control::new(Bounds::default(), Instant::now(), &stop);
        let (position, weights) = (Position::new(&board), model.weights(board.rule()).unwrap());
        let mut searcher =
            Searcher::new(position, weights, &table, &mut histories, Default::default(), &control);
        points("m14 n14 a10").for_each(|point| searcher.position.play(point.into()));
        assert_eq!(searcher.position.quick_win(), None);
        assert!(searcher.vcf().unwrap().is_some_and(Score::is_win));
    }
}
