//! What the attacker threatens, and which replies can meet it.

use super::prover::Prover;
use crate::engine::patterns::{Cell, CellSet, LineClass, Threats};
use crate::solver::Doubt;
use crate::solver::proof::Attack;

/// In the order of a position's line classes.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// What the defender faces.
pub(super) struct Threat {
    /// The legal replies that need an answer of their own.
    pub(super) replies: CellSet,
    /// The fours that beat every other reply, unless a five does.
    pub(super) otherwise: Option<Attack>,
}

/// The relevance zone: the cells on which one more stone of the defender's could spoil a win by fours.
#[derive(Default)]
struct RelevanceZone {
    cells: CellSet,
    /// The win turns on whether some move is a foul, which any stone may change.
    turns_on_foul: bool,
}

impl Prover<'_> {
    /// The threat, if the defender faces a four or would lose to a VCF after a null move.
    /// The fours in `likely` are tried first.
    pub(super) fn threat(&mut self, likely: Option<Attack>) -> Result<Option<Threat>, Doubt> {
        if self.position.faces_four() {
            let replies = self.without_fouls(self.position.blocks());
            return Ok(Some(Threat { replies, otherwise: None }));
        }
        let mut zone = RelevanceZone::default();
        let fours = self.with_pass(|s| {
            let fours = match likely {
                Some(fours) if s.replay_vcf(fours)? => Some(fours),
                _ => s.quick_vcf()?,
            };
            fours.map(|fours| s.mark_zone(fours, &mut zone).map(|()| fours)).transpose()
        })?;
        let Some(fours) = fours else { return Ok(None) };
        let suspects = if zone.turns_on_foul { *self.position.empty_cells() } else { zone.cells };
        let mut replies = self.without_fouls(suspects);
        if zone.turns_on_foul || self.position.rule().is_caro() {
            for reply in replies.iter() {
                if self.with_move(reply, |s| s.replay_vcf(fours))? {
                    replies.remove(reply);
                }
            }
        }
        Ok(Some(Threat { replies, otherwise: Some(fours) }))
    }

    /// Whether this attack, just as it stands, wins by fours for the side to move.
    pub(super) fn replay_vcf(&mut self, attack: Attack) -> Result<bool, Doubt> {
        let (cell, us) = (Cell::from(attack.point), self.position.side_to_move());
        if !self.position.threats_at(cell, us).has(Threats::FOUR) || self.position.is_foul(cell) {
            return Ok(false);
        }
        self.with_move(cell, |s| {
            if s.five().is_some() || !s.position.faces_four() {
                return Ok(false);
            }
            for block in s.without_fouls(s.position.blocks()).iter() {
                match s.plans.get(attack.plan).answer(block.point()) {
                    Some(next) if s.with_move(block, |s| s.replay_vcf(next))? => {}
                    _ => return Ok(false),
                }
            }
            Ok(true)
        })
    }

    /// Marks the cells that the fours use, and those where the defender would get a four on the way.
    fn mark_zone(&mut self, attack: Attack, zone: &mut RelevanceZone) -> Result<(), Doubt> {
        let (cell, us) = (Cell::from(attack.point), self.position.side_to_move());
        zone.cells.insert(cell);
        zone.cells.extend(self.position.cells_with(us.opponent(), Threats::FOUR));
        zone.turns_on_foul |= self.position.threats_at(cell, us).has(Threats::MAYBE_FOUL);
        self.with_move(cell, |s| {
            for five in s.position.cells_with(us, Threats::FIVE) {
                zone.cells.insert(five);
                if s.position.rule().is_caro() {
                    zone.cells.extend(s.along_fives(five));
                }
            }
            for block in s.position.blocks().iter() {
                match s.plans.get(attack.plan).answer(block.point()) {
                    _ if s.position.is_foul(block) => zone.turns_on_foul = true,
                    Some(next) => s.with_move(block, |s| s.mark_zone(next, zone))?,
                    None => {}
                }
            }
            Ok(())
        })
    }

    /// The empty cells that could close an end of the attacker's five on `five`.
    fn along_fives(&self, five: Cell) -> impl Iterator<Item = Cell> {
        let size = self.position.size();
        std::iter::zip(DIRECTIONS, self.position.classes(five, self.attacker))
            .filter(|&(_, class)| class == LineClass::Five)
            .flat_map(move |(way, _)| (-5..=5).filter_map(move |n| size.step(five.point(), way, n)))
            .map(Cell::from)
            .filter(|&cell| self.position.is_empty(cell))
    }
}
