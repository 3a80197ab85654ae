//! The running count of a match.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::results::Reason;
use super::stats::elo::Estimate;
use super::stats::sprt::SprtState;
use super::summary::{EngineSummary, Forfeits, PairingSummary, Score, Standing, Summary};
use super::{FinishedGame, Plan, Shard};
use crate::game::Stone;

/// After so many repeated games in a row, the sequential test has nothing new to wait for.
const MAX_REPEATS_IN_A_ROW: u64 = 100;

pub(crate) struct Scoreboard<'a> {
    plan: &'a Plan,
    pub(crate) games: u64,
    pub(crate) planned: u64,
    /// Each engine's score against each other.
    scores: BTreeMap<[usize; 2], Score>,
    forfeits: Vec<Forfeits>,
    /// The winner and the hash of a pair's earlier game, until the other one is in.
    half_pairs: HashMap<u64, (Option<usize>, u64)>,
    /// The hashes of the games and of the pairs so far.
    seen: [HashSet<u64>; 2],
    hasher: RandomState,
    /// Games with the same players, moves and result as an earlier one.
    pub(crate) repeats: u64,
    repeats_in_a_row: u64,
}

impl<'a> Scoreboard<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            games: 0,
            planned: plan.fixtures().count() as u64,
            scores: BTreeMap::new(),
            forfeits: vec![Forfeits::default(); plan.engines.len()],
            half_pairs: HashMap::new(),
            seen: Default::default(),
            hasher: RandomState::new(),
            repeats: 0,
            repeats_in_a_row: 0,
        }
    }

    pub(super) fn add(&mut self, played: &FinishedGame) {
        let Some(fixture) = self.plan.fixture(played.game) else { return };
        self.games += 1;
        // A game whose moves are not known is like no other.
        let moves = played.moves.as_ref().ok_or(played.game);
        let hash = self.hasher.hash_one((played.black, played.white, played.winner, moves));
        let is_new = self.seen[0].insert(hash);
        self.repeats += u64::from(!is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        // A repeat is no evidence, and would drive a sequential test to a false verdict.
        let counts_repeats = self.plan.sprt.is_none();
        let earlier = self.half_pairs.remove(&fixture.pair);
        if earlier.is_none() {
            self.half_pairs.insert(fixture.pair, (played.winner, hash));
        }
        let earlier_winner = earlier
            .filter(|&(_, other)| counts_repeats || self.seen[1].insert(hash.wrapping_add(other)))
            .map(|(winner, _)| winner);
        for side in Stone::BOTH {
            let (engine, opponent) = (played.engine(side), played.engine(side.opponent()));
            let half_points =
                |winner: Option<_>| winner.map_or(1, |w| 2 * usize::from(w == engine));
            let score = self.scores.entry([engine, opponent]).or_default();
            *[&mut score.losses, &mut score.draws, &mut score.wins][half_points(played.winner)] +=
                u64::from(is_new || counts_repeats);
            if let Some(earlier) = earlier_winner {
                score.pairs[half_points(earlier) + half_points(played.winner)] += 1;
            }

            let forfeits = &mut self.forfeits[engine];
            forfeits.slowest_move_ms =
                forfeits.slowest_move_ms.max(played.slowest_ms[side as usize]);
            if played.winner == Some(opponent) {
                forfeits.count_loss(played.reason);
            }
        }
    }

    /// Whether every game is played, or the test has its verdict or can get none.
    pub(super) fn is_finished(&self) -> bool {
        let is_stuck = self.repeats_in_a_row >= MAX_REPEATS_IN_A_ROW;
        self.games >= self.planned
            || self.sprt().is_some_and(|state| is_stuck || state.accepted.is_some())
    }

    /// A shard runs no test: only the whole match can.
    pub(super) fn sprt(&self) -> Option<SprtState> {
        let test = self.plan.sprt.filter(|_| self.plan.shard == Shard::WHOLE)?;
        Some(test.state(self.first_engine().score.pairs))
    }

    pub(super) fn first_engine(&self) -> Standing {
        self.standing(0, None)
    }

    /// An engine's score against one opponent, or against all.
    fn standing(&self, engine: usize, opponent: Option<usize>) -> Standing {
        let opponents = [engine, opponent.unwrap_or(0)]..=[engine, opponent.unwrap_or(usize::MAX)];
        let score = self.scores.range(opponents).fold(Score::default(), |sum, (_, s)| sum.plus(s));
        Standing { score, estimate: Estimate::from_pairs(score.pairs) }
    }

    /// The first engine's score in one line.
    pub(crate) fn brief(&self) -> String {
        let standing = self.first_engine();
        let test = self.sprt().map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{}, Elo {}{test}", standing.score, standing.estimate)
    }

    pub(super) fn summary(&self) -> Summary {
        let engines = self.plan.engines.iter().zip(&self.forfeits).enumerate();
        let engines = engines.map(|(index, (entrant, &forfeits))| EngineSummary {
            name: entrant.name.clone(),
            standing: self.standing(index, None),
            forfeits,
        });
        let pairings = self.plan.pairings().map(|engines @ [first, second]| PairingSummary {
            engines,
            standing: self.standing(first, Some(second)),
        });
        Summary {
            games: self.games,
            planned: self.planned,
            finished: self.is_finished(),
            repeats: self.repeats,
            draw_after: self.plan.draw_after,
            rule: self.plan.rule,
            first_engine: self.first_engine(),
            sprt: self.sprt(),
            engines: engines.collect(),
            pairings: pairings.collect(),
        }
    }
}

impl Forfeits {
    fn count_loss(&mut self, reason: Reason) {
        match reason {
            Reason::Time => self.time_losses += 1,
            Reason::IllegalMove => self.illegal_moves += 1,
            Reason::Foul => self.fouls += 1,
            Reason::Crash => self.crashes += 1,
            Reason::Flood => self.floods += 1,
            Reason::Refusal => self.refusals += 1,
            Reason::Five | Reason::FullBoard | Reason::MoveLimit | Reason::Adjudication => {}
        }
    }
}
