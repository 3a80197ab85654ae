//! The running count of a match, in memory that does not grow with its games.

use std::collections::{BTreeMap, HashMap};

use super::elo::Estimate;
use super::sprt::SprtState;
use super::summary::{Conduct, EngineSummary, PairingSummary, Score, Standing, Summary};
use crate::game::Stone;
use crate::tools::arena::results::Reason;
use crate::tools::arena::{Plan, Played, Shard};

pub(crate) struct Tally<'a> {
    plan: &'a Plan,
    pub(crate) games: u64,
    pub(crate) planned: u64,
    /// Each engine's score against each other.
    scores: BTreeMap<[usize; 2], Score>,
    conduct: Vec<Conduct>,
    /// The winner of a pair's earlier game, until the other one is in.
    half_pairs: HashMap<u64, Option<usize>>,
}

impl<'a> Tally<'a> {
    pub(in crate::tools::arena) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            games: 0,
            planned: plan.fixtures().count() as u64,
            scores: BTreeMap::new(),
            conduct: vec![Conduct::default(); plan.engines.len()],
            half_pairs: HashMap::new(),
        }
    }

    pub(in crate::tools::arena) fn add(&mut self, played: &Played) {
        let Some(fixture) = self.plan.fixture(played.game) else { return };
        self.games += 1;
        let earlier_winner = self.half_pairs.remove(&fixture.pair);
        if earlier_winner.is_none() {
            self.half_pairs.insert(fixture.pair, played.winner);
        }
        for side in Stone::BOTH {
            let (engine, opponent) = (played.engine(side), played.engine(side.opponent()));
            let half_points =
                |winner: Option<_>| winner.map_or(1, |w| 2 * usize::from(w == engine));
            let score = self.scores.entry([engine, opponent]).or_default();
            *[&mut score.losses, &mut score.draws, &mut score.wins][half_points(played.winner)] +=
                1;
            if let Some(earlier) = earlier_winner {
                score.pairs[half_points(earlier) + half_points(played.winner)] += 1;
            }

            let conduct = &mut self.conduct[engine];
            conduct.slowest_move_ms = conduct.slowest_move_ms.max(played.slowest_ms[side as usize]);
            if played.winner == Some(opponent) {
                conduct.count_loss(played.reason);
            }
        }
    }

    /// Whether every game is played, or the test has its verdict.
    pub(in crate::tools::arena) fn is_finished(&self) -> bool {
        self.games >= self.planned || self.sprt().is_some_and(|state| state.accepted.is_some())
    }

    /// A shard runs no test: only the whole match can.
    fn sprt(&self) -> Option<SprtState> {
        let test = self.plan.sprt.filter(|_| self.plan.shard == Shard::WHOLE)?;
        Some(test.state(self.standing(0, None).score.pairs))
    }

    /// An engine's score against one opponent, or against all.
    fn standing(&self, engine: usize, opponent: Option<usize>) -> Standing {
        let opponents = [engine, opponent.unwrap_or(0)]..=[engine, opponent.unwrap_or(usize::MAX)];
        let score = self.scores.range(opponents).fold(Score::default(), |sum, (_, s)| sum.plus(s));
        Standing { score, estimate: Estimate::from_pairs(score.pairs) }
    }

    /// The first engine's score in one line.
    pub(crate) fn brief(&self) -> String {
        let standing = self.standing(0, None);
        let test = self.sprt().map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{}, Elo {}{test}", standing.score, standing.estimate)
    }

    pub(in crate::tools::arena) fn summary(&self) -> Summary {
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
            first_engine: self.standing(0, None),
            sprt: self.sprt(),
            engines: engines.collect(),
            pairings: pairings.collect(),
        }
    }
}

impl Conduct {
    fn count_loss(&mut self, reason: Reason) {
        match reason {
            Reason::Time => self.time_losses += 1,
            Reason::IllegalMove => self.illegal_moves += 1,
            Reason::Foul => self.fouls += 1,
            Reason::Crash => self.crashes += 1,
            Reason::Flood => self.floods += 1,
            Reason::Five | Reason::FullBoard | Reason::MoveLimit => {}
        }
    }
}
