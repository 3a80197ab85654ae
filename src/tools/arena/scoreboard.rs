//! The running count of a match.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::stats::sprt::SprtState;
use super::summary::{Conduct, EngineSummary, PairingSummary, Score, Standing, Summary};
use super::tuning::{Courses, Tuning};
use super::{FinishedGame, Plan, Shard};
use crate::game::Stone;

/// After so many repeated pairs in a row, the sequential test has nothing new to wait for.
const MAX_REPEATS_IN_A_ROW: u64 = 50;

pub(crate) struct Scoreboard<'a> {
    plan: &'a Plan,
    pub(crate) games: u64,
    pub(crate) planned: u64,
    /// Each engine's score against each other.
    scores: BTreeMap<[usize; 2], Score>,
    conduct: Vec<Conduct>,
    pub(super) courses: Courses,
    /// The winner and the hash of a pair's earlier game, until the other one is in.
    half_pairs: HashMap<u64, (Option<usize>, u64)>,
    /// The hashes of the games so far, and of those in the pairs that count.
    seen: HashSet<u64>,
    paired: HashSet<u64>,
    hasher: RandomState,
    /// Games with the same players, moves and result as an earlier one.
    repeats: u64,
    repeats_in_a_row: u64,
}

impl<'a> Scoreboard<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            games: 0,
            planned: plan.fixtures().count() as u64,
            scores: BTreeMap::new(),
            conduct: vec![Conduct::default(); plan.engines.len()],
            courses: Courses::default(),
            half_pairs: HashMap::new(),
            seen: HashSet::new(),
            paired: HashSet::new(),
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
        let is_new = self.seen.insert(hash);
        self.repeats += u64::from(!is_new);
        self.courses.add(played);
        let is_shown = is_new || self.plan.sprt.is_none();
        let earlier_winner = self.complete_pair(fixture.pair, played.winner, hash);
        for side in Stone::BOTH {
            let (engine, opponent) = (played.engine(side), played.engine(side.opponent()));
            let half_points =
                |winner: Option<_>| winner.map_or(1, |w| 2 * usize::from(w == engine));
            let score = self.scores.entry([engine, opponent]).or_default();
            *[&mut score.losses, &mut score.draws, &mut score.wins][half_points(played.winner)] +=
                u64::from(is_shown);
            if let Some(earlier) = earlier_winner {
                score.pairs[half_points(earlier) + half_points(played.winner)] += 1;
            }
            self.conduct[engine].add(&Conduct::in_game(played, side));
        }
    }

    /// The winner of the pair's other game, if that is in and the pair counts. A repeated game is
    /// no new evidence, so a pair counts only if neither of its games is in an earlier one.
    fn complete_pair(
        &mut self,
        pair: u64,
        winner: Option<usize>,
        hash: u64,
    ) -> Option<Option<usize>> {
        let Some((other_winner, other_hash)) = self.half_pairs.remove(&pair) else {
            self.half_pairs.insert(pair, (winner, hash));
            return None;
        };
        if self.paired.contains(&hash) || self.paired.contains(&other_hash) {
            self.repeats_in_a_row += 1;
            return None;
        }
        self.paired.extend([hash, other_hash]);
        self.repeats_in_a_row = 0;
        Some(other_winner)
    }

    /// Whether every game is played, or the test has its verdict or can get none.
    pub(super) fn is_finished(&self) -> bool {
        let is_stuck = self.repeats_in_a_row >= MAX_REPEATS_IN_A_ROW;
        self.games >= self.planned
            || self.sprt().is_some_and(|state| is_stuck || state.accepted.is_some())
    }

    /// A shard runs no test: only the whole match can.
    pub(super) fn sprt(&self) -> Option<SprtState> {
        if self.plan.shard != Shard::WHOLE {
            return None;
        }
        Some(self.plan.sprt?.state(self.first_engine().score.pairs))
    }

    pub(super) fn first_engine(&self) -> Standing {
        self.standing(0, None)
    }

    /// An engine's score against one opponent, or against all.
    fn standing(&self, engine: usize, opponent: Option<usize>) -> Standing {
        let opponents = [engine, opponent.unwrap_or(0)]..=[engine, opponent.unwrap_or(usize::MAX)];
        let score = self.scores.range(opponents).fold(Score::default(), |sum, (_, s)| sum.plus(s));
        Standing::of(score)
    }

    /// The first engine's score in one line, or in a tuning the present values.
    pub(crate) fn brief(&self) -> String {
        if let Some(values) = self.courses.latest() {
            return values;
        }
        let standing = self.first_engine();
        let test = self.sprt().map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{}, Elo {}{test}", standing.score, standing.estimate)
    }

    pub(super) fn summary(&self) -> Summary {
        let engines = self.plan.engines.iter().zip(&self.conduct).enumerate();
        let engines = engines.map(|(index, (entrant, &conduct))| EngineSummary {
            name: entrant.name.clone(),
            standing: self.standing(index, None),
            conduct,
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
            league: None,
            leagues: Vec::new(),
            tuning: (!self.plan.tuned.is_empty()).then(|| Tuning::new(self.plan, &self.courses)),
            first_engine: self.first_engine(),
            sprt: self.sprt(),
            engines: engines.collect(),
            pairings: pairings.collect(),
        }
    }
}
