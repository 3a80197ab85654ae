//! Judges networks by the searches of games that they have not learned from.
//!
//! All networks see the same positions, so their differences are far more exact than their errors.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::corpus::Corpus;
use super::game::PlayedGame;
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model, Weights};
use crate::engine::patterns::{Cell, Position};
use crate::engine::search::Score;
use crate::game::Board;

const ALL_LEAGUES: &str = "all leagues";

/// One network's sums over the searched positions of a game.
#[derive(Clone, Copy, Default)]
struct Errors {
    positions: f64,
    /// The squared errors of the winning chance.
    squares: f64,
    choices: f64,
    /// The policy's cross-entropy.
    surprise: f64,
    best_moves_found: f64,
}

/// How one network did in one league.
pub(crate) struct Verdict {
    pub(crate) league: String,
    /// Its place in the list of networks.
    pub(crate) network: usize,
    /// For each game its errors, and those of the first network.
    games: Vec<[Errors; 2]>,
}

/// The verdicts on all networks, league by league and then in all. Rules that one of them does not play are left out.
pub(crate) fn validate(models: &[Arc<Model>], corpus: &Corpus) -> Result<Vec<Verdict>> {
    let mut leagues = BTreeMap::<_, Vec<_>>::new();
    corpus.read(&corpus.games, |_, game| {
        let judge = |model: &Arc<Model>| Some(errors(model.weights(game.rule).ok()?, &game));
        if let Some(errors) = models.iter().map(judge).collect::<Option<Vec<_>>>() {
            leagues.entry(format!("{} {}", game.rule, game.size)).or_default().push(errors);
        }
    })?;
    ensure!(!leagues.is_empty(), "the validation has no game of a rule that every network plays");
    let all = (leagues.len() > 1).then(|| leagues.values().flatten().cloned().collect());
    let leagues = leagues.into_iter().chain(all.map(|games| (ALL_LEAGUES.to_owned(), games)));
    let mut verdicts = Vec::new();
    for (league, games) in leagues {
        verdicts.extend((0..models.len()).map(|network| Verdict {
            league: league.clone(),
            network,
            games: games.iter().map(|errors| [errors[network], errors[0]]).collect(),
        }));
    }
    Ok(verdicts)
}

fn errors(weights: &Weights, game: &PlayedGame) -> Errors {
    let mut position = Position::new(&Board::new(game.size, game.rule));
    let (mut evaluator, mut errors) = (Evaluator::new(weights, &position), Errors::default());
    for played in &game.moves {
        if let Some(&(best, score)) = played.lines.first()
            && position.needs_evaluation()
        {
            let value = Score::estimate(evaluator.value(&position).points);
            errors.positions += 1.0;
            errors.squares += (value.winning_chance() - score.winning_chance()).powi(2);
            if !score.is_loss() {
                errors.add_choice(&mut evaluator, &position, best.into());
            }
        }
        position.play(played.point.into());
    }
    errors
}

impl Errors {
    fn add_choice(&mut self, evaluator: &mut Evaluator, position: &Position, best: Cell) {
        let (moves, mut logits) = (position.legal_replies(), Vec::new());
        evaluator.logits(position, &moves, |cell, logit| logits.push((cell, logit)));
        let Some(&(_, chosen)) = logits.iter().find(|&&(cell, _)| cell == best) else { return };
        let leads = || logits.iter().map(|&(_, logit)| f64::from(logit - chosen));
        if logits.len() > 1 {
            self.choices += 1.0;
            self.surprise +=
                leads().map(|lead| (lead / f64::from(LOGIT_SCALE)).exp()).sum::<f64>().ln();
            self.best_moves_found += f64::from(leads().all(|lead| lead <= 0.0));
        }
    }
}

impl Verdict {
    fn total(&self, of: impl Fn(&Errors) -> f64) -> f64 {
        self.games.iter().map(|[own, _]| of(own)).sum()
    }

    /// The squared error as a multiple of the first network's, and the half-width of its 95% interval.
    /// The positions of one game are alike, so the games are the samples.
    pub(super) fn ratio(&self) -> (f64, f64) {
        let base: f64 = self.games.iter().map(|[_, first]| first.squares).sum();
        let ratio = self.total(|errors| errors.squares) / base;
        let spread = |[own, first]: &[Errors; 2]| (own.squares - ratio * first.squares).powi(2);
        (ratio, 1.96 * self.games.iter().map(spread).sum::<f64>().sqrt() / base)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (positions, choices) = (self.total(|e| e.positions), self.total(|e| e.choices));
        let error = self.total(|e| e.squares) / positions.max(1.0);
        write!(f, "{}: {positions} positions, squared error {error:.5}", self.league)?;
        if self.network > 0 {
            let (ratio, margin) = self.ratio();
            write!(f, " ({:+.1}% ±{:.1})", 100.0 * (ratio - 1.0), 100.0 * margin)?;
        }
        let [surprise, found] = [self.total(|e| e.surprise), self.total(|e| e.best_moves_found)]
            .map(|sum| sum / choices.max(1.0));
        write!(f, ", policy {surprise:.3}, best move {:.1}%", 100.0 * found)
    }
}
