//! The games of one room: the present one, and those that a restart or a rematch has replaced.

use anyhow::Context;

use super::model::LiveGame;
use super::setup::Setup;
use crate::game::Rows;
use crate::game::opening::Seat;
use crate::game::tree::GameTree;
use crate::record::{Format, stored_sgf};
use crate::session::refusal::Refusal;

/// All of them are stored again after each move.
const MOST_GAMES: usize = 200;

pub(crate) struct Series {
    pub(crate) present: LiveGame,
    /// The oldest first.
    earlier: Vec<EarlierGame>,
    /// Whether the present game began as a restart of the last earlier one.
    is_restart: bool,
}

struct EarlierGame {
    game: LiveGame,
    was_restarted: bool,
}

impl From<LiveGame> for Series {
    fn from(present: LiveGame) -> Self {
        Self { present, earlier: Vec::new(), is_restart: false }
    }
}

impl Series {
    /// The oldest first.
    pub(crate) fn earlier(&self) -> impl DoubleEndedIterator<Item = &LiveGame> + ExactSizeIterator {
        self.earlier.iter().map(|earlier| &earlier.game)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.earlier.is_empty() && self.present.is_blank()
    }

    /// Takes back the last thing that a person did, with the engine's reply, or else a restart.
    /// A game between engines goes back one step, and pauses.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        match self.present.undo_target(None) {
            Ok(step) => self.present.go_to(step),
            Err(_) if self.can_undo_restart() => self.undo_restart(),
            Err(refusal) => return Err(refusal),
        }
        self.present.paused = !self.present.setup().has_human();
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Refusal> {
        match self.present.redo_target() {
            Ok(step) => self.present.go_to(step),
            Err(_) if self.can_undo_restart() => self.undo_restart(),
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }

    /// Goes back to the start. Until a person moves, undo brings the whole game back.
    pub(crate) fn restart(&mut self) -> Result<(), Refusal> {
        if self.present.undo_target(None).is_ok() {
            self.check_space()?;
            self.earlier.push(EarlierGame { game: self.present.line_alone(), was_restarted: true });
            self.is_restart = true;
        }
        self.present.go_to(0);
        self.present.paused = false;
        Ok(())
    }

    pub(crate) fn can_undo_restart(&self) -> bool {
        self.is_restart && self.present.undo_target(None).is_err()
    }

    fn undo_restart(&mut self) {
        self.is_restart = false;
        if let Some(EarlierGame { game, .. }) = self.earlier.pop() {
            self.present.go_to(0);
            self.present.steps = game.steps;
            self.present.go_to(game.played);
        }
    }

    /// Begins a new game from the same start, in which the players have changed seats.
    pub(crate) fn rematch(&mut self) -> Result<(), Refusal> {
        let last = &self.present;
        last.ending().ok_or(Refusal::NotOverYet)?;
        self.check_space()?;
        let mut next = LiveGame::starting_at(last.start.clone(), *last.setup());
        next.exchange_players();
        next.names = [1, 0].map(|seat| last.names[seat].clone());
        next.outside_engine.clone_from(&last.outside_engine);
        next.guest = last.guest.map(Seat::other);
        next.update_record();
        self.go_on_with(next);
        Ok(())
    }

    /// Makes one of the earlier games the present one.
    pub(crate) fn select(&mut self, index: usize) -> Result<(), Refusal> {
        if index >= self.earlier.len() {
            return Err(Refusal::NoSuchGame(self.earlier.len()));
        }
        let mut chosen = self.earlier.remove(index).game;
        chosen.outside_engine.clone_from(&self.present.outside_engine);
        self.go_on_with(chosen);
        Ok(())
    }

    fn go_on_with(&mut self, next: LiveGame) {
        let game = std::mem::replace(&mut self.present, next);
        if !game.is_blank() {
            self.earlier.push(EarlierGame { game, was_restarted: false });
        }
        self.is_restart = false;
    }

    fn check_space(&self) -> Result<(), Refusal> {
        match self.earlier.len() + 1 < MOST_GAMES {
            true => Ok(()),
            false => Err(Refusal::TooManyGames(MOST_GAMES)),
        }
    }

    /// A record of the present game, and sentences on where its moves went and what was left out.
    /// SGF goes on with the games that led to this one by rematches, the latest first.
    pub(crate) fn save(&self, format: Format) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let game = &self.present;
        let (mut trees, mut notes) = (Vec::<GameTree>::new(), Vec::new());
        if format == Format::Svg || (format == Format::Psq && !game.is_only_line()) {
            trees.push(game.line_alone().record.tree);
        } else {
            trees.extend(game.record.file_games().cloned());
            if !game.tree().main_line().any(|node| node == game.cursor()) {
                notes.push("The new moves are a variation".to_owned());
            }
        }
        if format == Format::Sgf {
            let played_out = self.earlier.iter().rev().filter(|earlier| !earlier.was_restarted);
            trees.extend(played_out.flat_map(|it| it.game.record.file_games()).cloned());
        }
        notes.extend(format.left_out(&trees));
        Ok((format.write(&trees, game.setup().rows)?, notes))
    }

    /// Every game with all that is needed to go on with it: the present one, then the latest.
    pub(crate) fn to_stored(&self) -> Vec<GameTree> {
        let earlier = self.earlier.iter().rev().map(|it| it.game.to_stored(it.was_restarted));
        [self.present.to_stored(self.is_restart)].into_iter().chain(earlier).collect()
    }

    /// Reads the SGF of [`Self::to_stored`], as any release wrote it.
    pub(crate) fn from_stored(sgf: &[u8], rows: Rows) -> anyhow::Result<Self> {
        let setup = Setup { rows, ..Setup::default() };
        let mut games = stored_sgf(sgf)?.into_iter().map(|tree| LiveGame::from_stored(tree, setup));
        let (present, is_restart) = games.next().context("it has no game")??;
        let earlier = games
            .rev()
            .map(|stored| stored.map(|(game, was_restarted)| EarlierGame { game, was_restarted }));
        Ok(Self { present, earlier: earlier.collect::<Result<_, _>>()?, is_restart })
    }
}
