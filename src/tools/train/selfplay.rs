//! The engine plays itself, and each position is labelled by its search.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::game::{PlayedGame, PlayedMove};
use super::games_file::{EXTENSION, GameWriter};
use super::openings::{Mix, game_rng};
use super::spsa::Direction;
use super::workers::on_threads;
use crate::engine::nnue::Model;
use crate::engine::search::Params;
use crate::engine::{Engine, Limits};
use crate::game::{Point, Stone};
use crate::util::progress;

/// How often a move is drawn from the policy, to reach positions that best play avoids and a search does not.
const STRAY_CHANCE: f64 = 0.04;
/// Playout cap randomisation: the positions of one game are alike, so most moves are played
/// cheaply, and a few get many times the nodes. Those score several moves, for a soft policy target.
const DEEP_CHANCE: f64 = 0.08;
const DEEP_LINES: usize = 3;
/// A game that has gone this far teaches little more for its cost, so only one in ten goes on.
const USUAL_LENGTH: usize = 90;

pub(crate) struct SelfPlay {
    pub(crate) mix: Mix,
    pub(crate) model: Arc<Model>,
    pub(crate) params: Params,
    /// The steps by which a won game moves the margins, if they are being tuned.
    pub(crate) tuning_rate: Option<f32>,
    pub(crate) seed: u64,
    pub(crate) games: u32,
    pub(crate) nodes: u64,
    pub(crate) deep_nodes: u64,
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
        for &rule in &self.mix.rules {
            self.model.weights(rule)?;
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
        let results = on_threads(0..self.threads, |_| {
            loop {
                let Some(number) = lock(&numbers).next() else { return anyhow::Ok(()) };
                let params = lock(&output).1.params;
                let (game, lesson) = self.play_numbered(number, params)?;
                let (writer, harvest) = &mut *lock(&output);
                writer
                    .add(&game)
                    .with_context(|| format!("cannot write {}", harvest.file.display()))?;
                if let Some((direction, steps)) = lesson {
                    harvest.params = direction.shift(harvest.params, steps);
                }
                harvest.games += 1;
                harvest.positions += game.labelled_positions();
                bar.set_message(format!("{} positions", harvest.positions));
                bar.inc(1);
            }
        });
        bar.finish_and_clear();
        results.into_iter().collect::<Result<()>>()?;
        Ok(output.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// The game, and when tuning, the way and the distance that it says to move the margins.
    pub(super) fn play_numbered(
        &self,
        number: u32,
        params: Params,
    ) -> Result<(PlayedGame, Option<(Direction, f32)>)> {
        let engine = |params| {
            let mut engine = Engine::new();
            engine.set_model(Arc::clone(&self.model));
            engine.set_params(params);
            engine
        };
        let Some(rate) = self.tuning_rate else {
            let mut rng = game_rng(self.seed, number);
            return Ok((self.play(number, &mut [engine(params)], &mut rng)?.0, None));
        };
        // Two games share an opening and a direction, with the colours exchanged.
        let mut rng = game_rng(self.seed, number / 2);
        let direction = Direction::random(&mut rng);
        let black_steps = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
        let mut engines =
            [black_steps, -black_steps].map(|steps| engine(direction.shift(params, steps)));
        let (game, black_lead) = self.play(number, &mut engines, &mut rng)?;
        Ok((game, Some((direction, rate * black_steps * black_lead))))
    }

    /// One engine plays both sides, or the first has Black. Also returns Black's result, from -1 to 1.
    fn play(
        &self,
        number: u32,
        engines: &mut [Engine],
        rng: &mut ChaCha8Rng,
    ) -> Result<(PlayedGame, f32)> {
        let mut board = self.mix.opening(&mut engines[0], self.nodes, rng)?;
        let (rule, size) = (board.rule(), board.size());
        let mut moves: Vec<_> = board.stones().iter().map(|&p| PlayedMove::unsearched(p)).collect();
        let length = if rng.random_bool(0.1) { size.area() } else { USUAL_LENGTH.min(size.area()) };
        let (may_explore, mut black_lead) = (engines.len() == 1, 0.0);
        while moves.len() < length {
            let mover = board.side_to_move();
            let engine = &mut engines[mover as usize % engines.len()];
            engine.set_board(board.clone());
            let limits = if may_explore && rng.random_bool(DEEP_CHANCE) {
                Limits::new().nodes(self.deep_nodes).lines(DEEP_LINES)
            } else {
                Limits::new().nodes(self.nodes)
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
            black_lead =
                2.0 * if mover == Stone::Black { score } else { -score }.winning_chance() - 1.0;
            // The threat logic sees the rest without a network.
            if score.plies_to_five().is_some_and(|plies| plies <= 6) {
                break;
            }
            board.play(point)?;
        }
        Ok((PlayedGame { number, rule, size, moves }, black_lead as f32))
    }
}

fn stray_move(engine: &Engine, rng: &mut ChaCha8Rng) -> Result<Point> {
    Ok(engine.move_chances()?.choose_weighted(rng, |&(_, chance)| chance.powf(0.7))?.0)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
