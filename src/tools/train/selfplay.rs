//! The engine plays itself, and each position is labelled by its search.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::game::{PlayedGame, PlayedMove};
use super::games_file::{EXTENSION, GameWriter};
use super::margins;
use super::openings::{Dealer, EVEN, League, game_rng};
use super::workers::on_threads;
use crate::engine::nnue::Model;
use crate::engine::search::Params;
use crate::engine::{Engine, Limits};
use crate::game::{Board, Point, Stone};
use crate::tools::spsa::{Direction, Spsa};
use crate::util::progress;

/// The points at which a tuning game counts as won: a chance of 95%.
const CLEAR_LEAD: i32 = 600;
/// How often a move is drawn from the policy, to reach positions that best play avoids and a search does not.
const STRAY_CHANCE: f64 = 0.04;
/// How often a move gets the deep search, if there is one. It scores several moves, for a soft policy target.
const DEEP_CHANCE: f64 = 0.08;
const DEEP_LINES: usize = 3;
/// The positions of one game are alike, so many short games teach more than a few long ones. Half
/// of them start up to this many plies into a middle game.
const MIDDLE_GAME_PLIES: usize = 44;
/// Only one game in twenty goes on after this many searches.
const USUAL_SEARCHES: usize = 44;
/// How many openings a tuning game searches for one that is even.
const OPENING_SEARCHES: usize = 4;

pub(crate) struct SelfPlay {
    pub(crate) leagues: Vec<League>,
    pub(crate) model: Arc<Model>,
    pub(crate) params: Params,
    /// The steps by which a won game moves the margins, if they are being tuned.
    pub(crate) tuning_rate: Option<f32>,
    pub(crate) seed: u64,
    pub(crate) games: u32,
    pub(crate) nodes: u64,
    pub(crate) deep_nodes: Option<u64>,
    /// The inner nodes of a search are kept from this depth on.
    pub(crate) tree_depth: u8,
    pub(crate) threads: usize,
}

pub(crate) struct Harvest {
    pub(crate) file: PathBuf,
    pub(crate) games: usize,
    pub(crate) positions: usize,
    /// The margins, as tuning has left them.
    pub(crate) params: Params,
}

impl SelfPlay {
    /// Plays the games that this seed's file in `folder` does not hold yet.
    pub(crate) fn run(&self, folder: &Path) -> Result<Harvest> {
        for league in &self.leagues {
            self.model.weights(league.rule)?;
        }
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let file = folder.join(format!("seed-{}.{EXTENSION}", self.seed));
        let (writer, done) = GameWriter::open(&file)?;
        let bar = progress::bar(self.games.into()).with_position(done.len() as u64);
        let done: HashSet<u32> = done.into_iter().collect();
        let numbers = Mutex::new((0..self.games).filter(|number| !done.contains(number)));
        let output =
            Mutex::new((writer, Harvest { file, games: 0, positions: 0, params: self.params }));
        let tuner = self.tuning_rate.map(|rate| Mutex::new(margins::tuner(self.params, rate)));
        let results = on_threads(0..self.threads, |_| {
            loop {
                let Some(number) = lock(&numbers).next() else { return anyhow::Ok(()) };
                let game = match &tuner {
                    Some(tuner) => self.play_to_tune(number, tuner)?,
                    None => self.play_to_learn(number)?,
                };
                let (writer, harvest) = &mut *lock(&output);
                writer
                    .add(&game)
                    .with_context(|| format!("cannot write {}", harvest.file.display()))?;
                harvest.games += 1;
                harvest.positions += game.labelled_positions();
                bar.set_message(format!("{} positions", harvest.positions));
                bar.inc(1);
            }
        });
        bar.finish_and_clear();
        results.into_iter().collect::<Result<()>>()?;
        let mut harvest = output.into_inner().unwrap_or_else(PoisonError::into_inner).1;
        if let Some(tuner) = &tuner {
            harvest.params = margins::params(&lock(tuner).centre);
        }
        Ok(harvest)
    }

    pub(super) fn play_to_learn(&self, number: u32) -> Result<PlayedGame> {
        let rng = &mut game_rng(self.seed, number);
        let mut dealer = self.dealer(rng)?;
        dealer.deal_opening(rng);
        if rng.random() {
            dealer.play_on(rng.random_range(1..=MIDDLE_GAME_PLIES), rng);
        }
        self.play(number, dealer.board(), &mut [self.engine(self.params)], rng)
    }

    /// Two games share an opening and a direction, with the colours exchanged.
    fn play_to_tune(&self, number: u32, tuner: &Mutex<Spsa>) -> Result<PlayedGame> {
        let (rng, so_far) = (&mut game_rng(self.seed, number / 2), lock(tuner).clone());
        let direction = Direction::random(so_far.centre.len(), rng);
        let engine = |values: &Vec<f64>| self.engine(margins::params(values));
        let mut engines = so_far.versions(&direction).each_ref().map(engine);
        let is_exchanged = number % 2 == 1;
        if is_exchanged {
            engines.reverse();
        }
        let opening = self.even_opening(&mut self.engine(self.params), rng)?;
        let game = self.play(number, opening, &mut engines, rng)?;
        let black_lead = match agreed_winner(&game.moves) {
            Some(Stone::Black) => 1.0,
            Some(Stone::White) => -1.0,
            None => 0.0,
        };
        lock(tuner).learn(&direction, if is_exchanged { -black_lead } else { black_lead });
        Ok(game)
    }

    fn engine(&self, params: Params) -> Engine {
        let mut engine = Engine::new();
        engine.set_model(Arc::clone(&self.model));
        engine.set_params(params);
        engine
    }

    fn dealer(&self, rng: &mut ChaCha8Rng) -> Result<Dealer<'_>> {
        let league = League::draw(&self.leagues, rng)?;
        Ok(Dealer::new(league, self.model.weights(league.rule)?, rng))
    }

    /// A game from a lost opening says nothing about the margins, so a search must find it even too.
    fn even_opening(&self, engine: &mut Engine, rng: &mut ChaCha8Rng) -> Result<Board> {
        let mut dealer = self.dealer(rng)?;
        for _ in 0..OPENING_SEARCHES {
            dealer.deal_opening(rng);
            engine.set_board(dealer.board());
            if engine.think(&Limits::new().nodes(self.nodes))?.score().points().abs() <= EVEN {
                break;
            }
        }
        Ok(dealer.board())
    }

    /// One engine plays both sides, or the first has Black.
    fn play(
        &self,
        number: u32,
        mut board: Board,
        engines: &mut [Engine],
        rng: &mut ChaCha8Rng,
    ) -> Result<PlayedGame> {
        let (rule, size) = (board.rule(), board.size());
        let mut moves: Vec<_> = board.stones().iter().map(|&p| PlayedMove::unsearched(p)).collect();
        let may_explore = engines.len() == 1;
        // A tuning game needs its result.
        let searches = if may_explore { USUAL_SEARCHES } else { 2 * USUAL_SEARCHES };
        let length = if rng.random_bool(0.05) { size.area() } else { moves.len() + searches };
        while moves.len() < length.min(size.area()) {
            let mover = board.side_to_move();
            let engine = &mut engines[mover as usize % engines.len()];
            engine.set_board(board.clone());
            let limits = match self.deep_nodes {
                Some(nodes) if may_explore && rng.random_bool(DEEP_CHANCE) => {
                    Limits::new().nodes(nodes).lines(DEEP_LINES)
                }
                _ => Limits::new().nodes(self.nodes),
            };
            let report = engine.think(&limits)?;
            let lines: Vec<_> = report.lines().iter().map(|l| (l.moves()[0], l.score())).collect();
            let score = report.score();
            let strays = may_explore && !score.is_decided() && rng.random_bool(STRAY_CHANCE);
            let point = if strays { stray_move(engine, rng)? } else { report.best_move() };
            moves.push(PlayedMove {
                point,
                lines,
                tree: engine.searched_tree(self.tree_depth.into()),
            });
            // The threat logic sees the rest without a network.
            let is_over = score.plies_to_five().is_some_and(|plies| plies <= 6);
            if is_over || !may_explore && agreed_winner(&moves).is_some() {
                break;
            }
            board.play(point)?;
        }
        let mut game = PlayedGame { number, rule, size, moves };
        game.thin_trees(rng);
        Ok(game)
    }
}

/// The side that has proved its win, or that the last two searches both see far ahead. One side's
/// estimate is not enough, since the tuner would learn margins that inflate it.
fn agreed_winner(moves: &[PlayedMove]) -> Option<Stone> {
    let mut verdicts = moves.iter().enumerate().rev().map_while(|(ply, played)| {
        let (mover, &(_, score)) = (Stone::BOTH[ply % 2], played.lines.first()?);
        let leader = if score.points() > 0 { mover } else { mover.opponent() };
        (score.points().abs() >= CLEAR_LEAD).then_some((leader, score.is_decided()))
    });
    let (leader, is_proved) = verdicts.next()?;
    (is_proved || verdicts.next()?.0 == leader).then_some(leader)
}

fn stray_move(engine: &Engine, rng: &mut ChaCha8Rng) -> Result<Point> {
    Ok(engine.move_chances()?.choose_weighted(rng, |&(_, chance)| chance.powf(0.7))?.0)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::Score;

    #[test]
    fn one_sides_estimate_wins_no_tuning_game() {
        let winner = |scores: [Score; 2]| {
            let point = "h8".parse().unwrap();
            let played =
                |score| PlayedMove { lines: vec![(point, score)], ..PlayedMove::unsearched(point) };
            agreed_winner(&scores.map(played))
        };
        let estimates = [[0, 1200], [1200, 0], [1200, 1200], [-700, 700], [700, -700]];
        assert_eq!(
            estimates.map(|points| winner(points.map(Score::estimate))),
            [None, None, None, Some(Stone::White), Some(Stone::Black)]
        );
        assert_eq!(winner([Score::DRAW, Score::win_at(9)]), Some(Stone::White));
    }
}
