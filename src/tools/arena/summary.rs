//! The result of a match, as JSON and as text.

use std::fmt;

use serde::Serialize;

use super::FinishedGame;
use super::results::Reason;
use super::stats::elo::{Estimate, Pentanomial};
use super::stats::sprt::{Hypothesis, SprtState};
use super::table::aligned;
use super::tuning::Tuning;
use crate::game::Stone;
use crate::util::text::one_line;

#[derive(Serialize)]
pub(crate) struct Summary {
    pub(super) games: u64,
    pub(super) planned: u64,
    pub(crate) finished: bool,
    pub(super) repeats: u64,
    pub(super) draw_after: Option<u32>,
    #[serde(flatten)]
    pub(super) first_engine: Standing,
    pub(super) sprt: Option<SprtState>,
    pub(super) engines: Vec<EngineSummary>,
    pub(super) pairings: Vec<PairingSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) league: Option<String>,
    /// The summaries that this one is the sum of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) leagues: Vec<Summary>,
    #[serde(flatten)]
    pub(super) tuning: Option<Tuning>,
}

#[derive(Serialize)]
pub(super) struct EngineSummary {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) standing: Standing,
    #[serde(flatten)]
    pub(super) conduct: Conduct,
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

impl Standing {
    pub(super) fn of(score: Score) -> Self {
        Self { score, estimate: Estimate::from_pairs(score.pairs) }
    }

    fn sum<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        Self::of(all.fold(Score::default(), |sum, standing| sum.plus(&standing.score)))
    }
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

/// The games that an engine lost by its own failure, and how near it came to its limits.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Conduct {
    time_losses: u64,
    memory_losses: u64,
    illegal_moves: u64,
    fouls: u64,
    crashes: u64,
    floods: u64,
    refusals: u64,
    mean_move_ms: Option<f64>,
    slowest_move_ms: u64,
    peak_memory_mb: Option<u64>,
    #[serde(skip)]
    requests: u64,
    #[serde(skip)]
    total_ms: u64,
}

impl Conduct {
    pub(super) fn in_game(played: &FinishedGame, side: Stone) -> Self {
        let has_lost = played.winning_side() == Some(side.opponent());
        let lost_by = |reason| u64::from(has_lost && played.reason == reason);
        Self {
            time_losses: lost_by(Reason::Time),
            memory_losses: lost_by(Reason::Memory),
            illegal_moves: lost_by(Reason::IllegalMove),
            fouls: lost_by(Reason::Foul),
            crashes: lost_by(Reason::Crash),
            floods: lost_by(Reason::Flood),
            refusals: lost_by(Reason::Refusal),
            mean_move_ms: None,
            slowest_move_ms: played.slowest_ms[side as usize],
            peak_memory_mb: played.peak_memory_mb[side as usize],
            requests: played.requests[side as usize],
            total_ms: played.total_ms[side as usize],
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.time_losses += other.time_losses;
        self.memory_losses += other.memory_losses;
        self.illegal_moves += other.illegal_moves;
        self.fouls += other.fouls;
        self.crashes += other.crashes;
        self.floods += other.floods;
        self.refusals += other.refusals;
        self.slowest_move_ms = self.slowest_move_ms.max(other.slowest_move_ms);
        self.peak_memory_mb = self.peak_memory_mb.max(other.peak_memory_mb);
        self.requests = self.requests.saturating_add(other.requests);
        self.total_ms = self.total_ms.saturating_add(other.total_ms);
        self.mean_move_ms =
            (self.requests > 0).then(|| self.total_ms as f64 / self.requests as f64);
    }

    fn write(self, f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
        write!(f, "{name}: ")?;
        if let Some(mean) = self.mean_move_ms {
            write!(f, "mean move {mean:.0} ms, ")?;
        }
        write!(f, "slowest move {} ms", self.slowest_move_ms)?;
        if let Some(peak) = self.peak_memory_mb {
            write!(f, ", peak memory {peak} MB")?;
        }
        writeln!(f)?;
        let kinds = [
            (self.time_losses, "on time"),
            (self.memory_losses, "on memory"),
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

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.leagues.iter().try_for_each(|league| writeln!(f, "{league}"))?;
        if let Some(league) = &self.league {
            writeln!(f, "League {league}")?;
        } else if !self.leagues.is_empty() {
            writeln!(f, "All {} leagues", self.leagues.len())?;
        }
        let of_planned = format!(" of {}", self.planned);
        let games = format!("{}{}", self.games, if self.finished { "" } else { &of_planned });
        match &self.tuning {
            Some(_) => writeln!(f, "Tuned over {games} games")?,
            None => self.write_score(f, &games)?,
        }
        let names = self.names();
        names.iter().zip(&self.engines).try_for_each(|(name, it)| it.conduct.write(f, name))?;
        self.tuning.iter().try_for_each(|tuning| tuning.fmt(f))
    }
}

impl Summary {
    pub(crate) fn in_league(self, league: Option<String>) -> Self {
        Self { league, ..self }
    }

    /// The sum of matches between the same engines, of which there is at least one.
    pub(crate) fn sum(mut all: Vec<Self>) -> Self {
        if all.len() == 1 {
            return all.remove(0);
        }
        let engine = |(index, first): (usize, &EngineSummary)| {
            let mut conduct = Conduct::default();
            all.iter().for_each(|it| conduct.add(&it.engines[index].conduct));
            let standing = Standing::sum(all.iter().map(|it| &it.engines[index].standing));
            EngineSummary { name: first.name.clone(), standing, conduct }
        };
        let pairing = |(index, first): (usize, &PairingSummary)| PairingSummary {
            engines: first.engines,
            standing: Standing::sum(all.iter().map(|it| &it.pairings[index].standing)),
        };
        Self {
            games: all.iter().map(|it| it.games).sum(),
            planned: all.iter().map(|it| it.planned).sum(),
            finished: all.iter().all(|it| it.finished),
            repeats: all.iter().map(|it| it.repeats).sum(),
            draw_after: None,
            first_engine: Standing::sum(all.iter().map(|it| &it.first_engine)),
            sprt: None,
            engines: all[0].engines.iter().enumerate().map(engine).collect(),
            pairings: all[0].pairings.iter().enumerate().map(pairing).collect(),
            league: None,
            tuning: None,
            leagues: all,
        }
    }

    fn write_score(&self, f: &mut fmt::Formatter<'_>, games: &str) -> fmt::Result {
        if let [first, second] = &self.names()[..] {
            let Standing { score, estimate } = &self.first_engine;
            writeln!(f, "{first} against {second}, {games} games")?;
            let Score { wins, losses, draws, pairs } = score;
            writeln!(f, "Wins {wins}, losses {losses}, draws {draws} ({:.1}%)", score.percent())?;
            writeln!(f, "Elo {estimate}")?;
            writeln!(f, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {pairs:?}")?;
        } else {
            let legend = "each row's wins-losses-draws, and Elo against its opponents";
            write!(f, "{games} games; {legend}\n{}", aligned(&self.cross_table()))?;
        }
        if let Some(state) = &self.sprt {
            writeln!(f, "{state}")?;
        }
        if self.repeats > 0 {
            let count = self.repeats;
            writeln!(
                f,
                "{count} games repeat earlier ones move for move, and count once in the Elo"
            )?;
        }
        if let Some(stones) = self.draw_after {
            writeln!(f, "A game is drawn at {stones} stones")?;
        }
        Ok(())
    }

    pub(super) fn names(&self) -> Vec<String> {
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
