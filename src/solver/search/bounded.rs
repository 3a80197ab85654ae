//! A depth-first search for a win within so many moves.
//!
//! At its full breadth a failure shows that no such win exists: the attacker tries every move that
//! could win in time, and each is refuted by a real reply, never by a null move.

use std::sync::Arc;

use super::prover::Prover;
use super::threat::Threat;
use crate::engine::nnue::Model;
use crate::engine::patterns::{Cell, CellSet, LineClass, Replies, Threats};
use crate::game::{Board, Rule, Stone};
use crate::solver::NoProof;
use crate::solver::budget::Allowance;
use crate::solver::proof::{Answer, Attack, Claim, PlanId, Proof};
use crate::util::table::Table;

/// With so many points that cannot be fouls, Black is never in zugzwang within three moves.
const AMPLE_SAFE_POINTS: usize = 100;
/// So many of the defender's open threes are tried before its other replies.
const LIKELY_THREES: usize = 3;
const TABLE_BYTES_PER_SECOND: f64 = (4 << 20) as f64;

/// The moves that the attacker may make.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver) enum Breadth {
    Fours,
    /// Fours, open threes and forced blocks.
    Threes,
    All,
}

/// A proof that `winner` makes five with at most `moves` moves, and the nodes searched.
/// [`NoProof::Exhausted`] means that this breadth has no such win.
pub(in crate::solver) fn search_within(
    model: &Arc<Model>,
    board: &Board,
    winner: Stone,
    moves: u32,
    breadth: Breadth,
    allowance: Allowance,
) -> (Result<Proof, NoProof>, u64) {
    let mut prover = Prover::new(board, model, allowance);
    prover.attacker = winner;
    let known = Table::with_bytes(allowance.table_bytes(8, TABLE_BYTES_PER_SECOND));
    let search = &mut Bounded { breadth, known, killers: vec![[None; 2]; moves as usize + 1] };
    let claim = prover.check_limits().and_then(|()| {
        if winner == board.side_to_move() {
            Ok(prover.attack_within(moves, search)?.map(Claim::Win))
        } else {
            Ok(prover.defence_within(moves, search)?.map(Claim::Loss))
        }
    });
    let (plans, nodes) = prover.finish();
    let proof =
        |claim: Option<Claim>| Ok(Proof::new(board, claim.ok_or(NoProof::Exhausted)?, &plans));
    (claim.and_then(proof), nodes)
}

struct Bounded {
    breadth: Breadth,
    /// For a position and a number of moves: that number, and any winning attack.
    known: Table,
    /// The killer heuristic: by the moves left, the attack and the reply that last succeeded.
    killers: Vec<[Option<Cell>; 2]>,
}

impl Bounded {
    const WON: u64 = 1 << 63;

    fn key(hash: u64, moves: u32) -> u64 {
        hash ^ u64::from(moves).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn recall(&self, hash: u64, moves: u32) -> Option<Option<Attack>> {
        let data = self.known.get(Self::key(hash, moves))?;
        let point = || Cell::from_index(usize::from((data >> 32) as u16)).point();
        Some((data & Self::WON != 0).then(|| Attack { point: point(), plan: PlanId(data as u32) }))
    }

    /// The results of the deepest searches are the last to be replaced.
    fn remember(&self, hash: u64, moves: u32, win: Option<Attack>) {
        let attack = win.map_or(0, |Attack { point, plan }| {
            Self::WON | (Cell::from(point).index() as u64) << 32 | u64::from(plan.0)
        });
        let worth = |old: u64| ((old & !Self::WON) >> 48) as i32;
        self.known.put(Self::key(hash, moves), u64::from(moves) << 48 | attack, worth);
    }
}

impl Prover<'_> {
    fn attack_within(
        &mut self,
        moves: u32,
        search: &mut Bounded,
    ) -> Result<Option<Attack>, NoProof> {
        let five = self.five();
        if five.is_some() || moves < 2 {
            return Ok(five);
        }
        if let Some(four) = self.position.winning_fours().next() {
            return Ok(Some(Attack { point: four.point(), plan: PlanId::EMPTY }));
        }
        let (attacks, hash) = (self.attacks_within(moves, search.breadth), self.position.hash());
        if attacks.is_empty() {
            return Ok(None);
        }
        if let Some(known) = search.recall(hash, moves) {
            return Ok(known);
        }
        let killer = search.killers[moves as usize][0];
        let mut attacks: Vec<_> = attacks.iter().collect();
        attacks.sort_by_cached_key(|&cell| {
            let mut classes = self.position.classes(cell, self.attacker);
            classes.sort_unstable_by(|a, b| b.cmp(a));
            std::cmp::Reverse((Some(cell) == killer, classes))
        });
        let mut win = None;
        for cell in attacks {
            if let Some(plan) = self.with_move(cell, |s| s.defence_within(moves - 1, search))? {
                search.killers[moves as usize][0] = Some(cell);
                win = Some(Attack { point: cell.point(), plan });
                break;
            }
        }
        search.remember(hash, moves, win);
        Ok(win)
    }

    /// The legal attacks of this breadth that could make five in time.
    fn attacks_within(&self, moves: u32, breadth: Breadth) -> CellSet {
        let (position, us) = (&self.position, self.attacker);
        if position.faces_four() {
            return self.without_fouls(position.blocks());
        }
        let making = |class| {
            let makes = |&cell: &Cell| position.classes(cell, us).iter().any(|&line| line >= class);
            position.empty_cells().iter().filter(makes).collect()
        };
        let fours = || position.cells_with(us, Threats::FOUR).collect();
        let mut cells: CellSet = match breadth {
            Breadth::Fours => fours(),
            // Only a zugzwang could make a move that is no four win in two.
            _ if moves == 2 && self.safe_points() >= 2 => fours(),
            Breadth::Threes => making(LineClass::OpenThree),
            Breadth::All if moves == 3 && self.only_a_three_makes_a_winning_four() => {
                making(LineClass::BlockedThree)
            }
            Breadth::All => *position.empty_cells(),
        };
        if breadth != Breadth::Fours
            && moves > 2
            && let Replies::Forced { cells: forced, .. } = position.replies()
        {
            cells &= &forced;
        }
        self.without_fouls(cells)
    }

    /// The empty points on which Black is sure not to foul.
    fn safe_points(&self) -> usize {
        let suspects = self.position.cells_with(Stone::Black, Threats::MAYBE_FOUL).count();
        self.position.empty_cells().len() - suspects
    }

    /// It is not so where a quiet stone can change the worth of a four that is there to be made:
    /// by keeping its end open in caro, or by making or ending a foul in renju.
    fn only_a_three_makes_a_winning_four(&self) -> bool {
        let position = &self.position;
        let may_foul = |cell| position.threats_at(cell, Stone::Black).has(Threats::MAYBE_FOUL);
        match position.rule() {
            Rule::Renju => {
                self.safe_points() >= AMPLE_SAFE_POINTS
                    && !position.cells_with(self.attacker, Threats::FOUR).any(may_foul)
            }
            rule => !rule.is_caro(),
        }
    }

    /// The plan that beats every reply with at most `moves` further attacks.
    fn defence_within(
        &mut self,
        moves: u32,
        search: &mut Bounded,
    ) -> Result<Option<PlanId>, NoProof> {
        if self.five().is_some() || self.position.is_full() {
            return Ok(None);
        }
        let (mut answers, mut otherwise) = (Vec::new(), None);
        let mut replies = if self.position.faces_four() {
            self.without_fouls(self.position.blocks())
        } else if search.breadth == Breadth::Fours || self.position.winning_fours().next().is_some()
        {
            return Ok(None);
        } else {
            let likely = self.likely_refutations(moves, search);
            if !self.beats_all(likely, moves, search, &mut answers)? {
                return Ok(None);
            }
            match self.with_pass(|s| s.attack_within(moves, search))? {
                Some(attack) => {
                    let Threat { replies, otherwise: usual } = self.threat_of(attack)?;
                    otherwise = usual;
                    replies
                }
                None if search.breadth == Breadth::Threes => return Ok(None),
                None => self.without_fouls(*self.position.empty_cells()),
            }
        };
        answers.iter().for_each(|&(reply, _)| replies.remove(reply.into()));
        let replies = match replies.len() {
            ..=1 => replies.iter().collect(),
            _ => self.ranked(&replies).into_iter().map(|(reply, _)| reply).collect(),
        };
        let is_won = self.beats_all(replies, moves, search, &mut answers)?;
        Ok(is_won.then(|| self.plan(&mut answers, otherwise)))
    }

    /// The replies that are cheapest to prove right. A four uses up one of the attacker's moves,
    /// and an open three leaves the attacker few to choose from.
    fn likely_refutations(&self, moves: u32, search: &Bounded) -> Vec<Cell> {
        let (position, us) = (&self.position, self.position.side_to_move());
        let mut likely: Vec<_> = position.cells_with(us, Threats::FOUR).collect();
        if search.breadth == Breadth::All
            && moves >= 3
            && !position.threats(self.attacker).has(Threats::WINNING_FOUR)
        {
            let best = |cell| position.classes(cell, us).into_iter().max();
            let is_three = |&cell: &Cell| {
                matches!(best(cell), Some(LineClass::OpenThree | LineClass::WideThree))
            };
            let mut threes: Vec<_> = position.empty_cells().iter().filter(is_three).collect();
            threes.sort_by_key(|&cell| {
                std::cmp::Reverse(position.classes(cell, self.attacker).into_iter().max())
            });
            likely.extend(threes.into_iter().take(LIKELY_THREES));
        }
        let killer = search.killers[moves as usize][1];
        likely.extend(killer.filter(|&cell| position.is_empty(cell) && !likely.contains(&cell)));
        likely.retain(|&reply| !position.is_foul(reply));
        likely
    }

    /// Adds an answer to each reply, up to the first that has none.
    fn beats_all(
        &mut self,
        replies: Vec<Cell>,
        moves: u32,
        search: &mut Bounded,
        answers: &mut Vec<Answer>,
    ) -> Result<bool, NoProof> {
        for reply in replies {
            let Some(attack) = self.with_move(reply, |s| s.attack_within(moves, search))? else {
                if !self.position.faces_four() && !self.makes_four(reply) {
                    search.killers[moves as usize][1] = Some(reply);
                }
                return Ok(false);
            };
            answers.push((reply.point(), attack));
        }
        Ok(true)
    }
}
