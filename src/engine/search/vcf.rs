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
    /// Others were there to be found two plies ago.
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
        let last = position.recent_moves()[1].filter(|_| self.ply() >= 2 && !traps);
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
