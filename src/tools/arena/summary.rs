//! The result of a match, as JSON and as text.

use std::fmt;

use serde::Serialize;

use super::stats::elo::{Estimate, Pentanomial};
use super::stats::sprt::{Hypothesis, SprtState};
use super::table::aligned;
use crate::game::Rule;
use crate::util::text::one_line;

#[derive(Serialize)]
pub(crate) struct Summary {
    pub(super) games: u64,
    pub(super) planned: u64,
    pub(crate) finished: bool,
    pub(super) repeats: u64,
    pub(super) draw_after: Option<u32>,
    #[serde(skip)]
    pub(super) rule: Rule,
    #[serde(flatten)]
    pub(super) first_engine: Standing,
    pub(super) sprt: Option<SprtState>,
    pub(super) engines: Vec<EngineSummary>,
    pub(super) pairings: Vec<PairingSummary>,
}

#[derive(Serialize)]
pub(super) struct EngineSummary {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) standing: Standing,
    #[serde(flatten)]
    pub(super) forfeits: Forfeits,
}

/// The score of the first of two engines against the second.
#[derive(Serialize)]
pub(super) struct PairingSummary {
    pub(super) engines: [usize; 2],
    #[serde(flatten)]
    pub(super) standing: Standing,
}

#[derive(Serialize)]
pub(super) struct Standing {
    #[serde(flatten)]
    pub(super) score: Score,
    #[serde(flatten)]
    pub(super) estimate: Estimate,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Score {
    pub(super) wins: u64,
    pub(super) losses: u64,
    pub(super) draws: u64,
    pub(super) pairs: Pentanomial,
}

impl Score {
    pub(super) fn plus(self, other: &Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            pairs: std::array::from_fn(|kind| self.pairs[kind] + other.pairs[kind]),
        }
    }

    fn percent(self) -> f64 {
        let games = self.wins + self.losses + self.draws;
        (100 * self.wins + 50 * self.draws) as f64 / games.max(1) as f64
    }
}

/// The games that an engine lost by its own failure, and how near it came to the clock.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Forfeits {
    pub(super) time_losses: u64,
    pub(super) illegal_moves: u64,
    pub(super) fouls: u64,
    pub(super) crashes: u64,
    pub(super) floods: u64,
    pub(super) refusals: u64,
    pub(super) slowest_move_ms: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.names();
        let of_planned = format!(" of {}", self.planned);
        let games = format!("{}{}", self.games, if self.finished { "" } else { &of_planned });
        if let [first, second] = &names[..] {
            let Standing { score, estimate } = &self.first_engine;
            writeln!(f, "{first} against {second}, {games} games")?;
            let Score { wins, losses, draws, pairs } = score;
            writeln!(f, "Wins {wins}, losses {losses}, draws {draws} ({:.1}%)", score.percent())?;
            writeln!(f, "Elo {estimate}")?;
            writeln!(f, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {pairs:?}")?;
        } else {
            writeln!(
                f,
                "{games} games; each row's wins-losses-draws, and Elo against its opponents"
            )?;
            f.write_str(&aligned(&self.cross_table()))?;
        }
        if let Some(state) = &self.sprt {
            writeln!(f, "{state}")?;
        }
        if self.repeats > 0 {
            let effect =
                if self.sprt.is_some() { "count once" } else { "make the interval too narrow" };
            writeln!(
                f,
                "Warning: {} games repeat earlier ones move for move, and {effect}",
                self.repeats
            )?;
        }
        match self.draw_after {
            Some(stones) => writeln!(f, "A game is drawn at {stones} stones")?,
            None if self.rule == Rule::Renju => {
                writeln!(
                    f,
                    "Only a full board is a draw; --draw-after gomocup gives Gomocup's rule"
                )?;
            }
            None => {}
        }
        names.iter().zip(&self.engines).try_for_each(|(name, e)| e.forfeits.write_forfeits(f, name))
    }
}

impl Summary {
    fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| one_line(&engine.name)).collect()
    }

    /// A heading, and a row for each engine, the best first.
    pub(super) fn cross_table(&self) -> Vec<Vec<String>> {
        let names = self.names();
        let mut ranking: Vec<_> = (0..names.len()).collect();
        let percent = |engine: usize| self.engines[engine].standing.score.percent();
        ranking.sort_by(|&a, &b| percent(b).total_cmp(&percent(a)));

        let mut rows = vec![["", "Engine", "Score", "Elo"].map(String::from).to_vec()];
        rows[0].extend((1..=names.len()).map(|rank| rank.to_string()));
        for (rank, &engine) in (1..).zip(&ranking) {
            let elo = self.engines[engine].standing.estimate.to_string();
            let score = format!("{:.1}%", percent(engine));
            let mut row = vec![format!("{rank}"), names[engine].clone(), score, elo];
            row.extend(ranking.iter().map(|&opponent| self.cell(engine, opponent)));
            rows.push(row);
        }
        rows
    }

    fn cell(&self, engine: usize, opponent: usize) -> String {
        let score =
            |engines| self.pairings.iter().find(|p| p.engines == engines).map(|p| p.standing.score);
        match (score([engine, opponent]), score([opponent, engine])) {
            (Some(score), _) => score.to_string(),
            (_, Some(theirs)) => {
                Score { wins: theirs.losses, losses: theirs.wins, ..theirs }.to_string()
            }
            (None, None) => ".".to_owned(),
        }
    }
}

impl Forfeits {
    fn write_forfeits(self, f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
        let kinds = [
            (self.time_losses, "on time"),
            (self.illegal_moves, "by an illegal move"),
            (self.fouls, "by a foul"),
            (self.crashes, "by a crash"),
            (self.floods, "by flooding its output"),
            (self.refusals, "by answering ERROR or UNKNOWN"),
        ];
        let lost = kinds.iter().filter(|(count, _)| *count > 0);
        let lost: Vec<_> = lost.map(|(count, how)| format!("{count} {how}")).collect();
        if lost.is_empty() { Ok(()) } else { writeln!(f, "{name} lost {}", lost.join(", ")) }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.losses, self.draws)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.elo, self.elo_low.zip(self.elo_high)) {
            (None, _) => f.write_str("unknown"),
            (Some(elo), None) => write!(f, "{elo:+.0} (no interval: all pairs alike)"),
            (Some(elo), Some((low, high))) => write!(f, "{elo:+.0} (95%: {low:+.0} to {high:+.0})"),
        }
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test, llr, lower, upper, accepted } = self;
        let verdict = match accepted {
            Some(Hypothesis::H1) => "H1 accepted (passed)",
            Some(Hypothesis::H0) => "H0 accepted (failed)",
            None => "undecided",
        };
        let (elo0, elo1) = (test.elo0, test.elo1);
        write!(
            f,
            "SPRT of {elo0} against {elo1} Elo: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}"
        )
    }
}
