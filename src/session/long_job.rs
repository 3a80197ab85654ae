//! The jobs that go on while the player moves about in a study.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::StopFlag;
use crate::game::Rows;
use crate::game::tree::GameTree;
use crate::record::stored_sgf;
use crate::task::{
    Budget, Moment, Runner, SheetRequest, SwapTable, SwapsRequest, Tournament, TournamentRequest,
};

/// The first round of a swap table has hundreds of short searches, too many to show each.
const TABLES_A_ROUND: usize = 20;

/// Games travel as SGF.
#[derive(Serialize, Deserialize)]
pub(crate) enum LongJob {
    Swaps(SwapsRequest),
    /// With the time for each position.
    Tournament(Vec<String>, Duration, Rows),
    Sheet(Vec<String>, Rows),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum LongOutput {
    /// As it stands.
    Swaps(Box<SwapTable>),
    GameReviewed(String, Vec<Moment>),
    DiagramDrawn,
    Sheet(String),
    Done,
}

impl LongJob {
    pub(super) fn games(&self) -> &[String] {
        match self {
            Self::Swaps(_) => &[],
            Self::Tournament(games, ..) | Self::Sheet(games, _) => games,
        }
    }

    pub(super) fn run(
        &self,
        runner: &mut Runner,
        stop: &StopFlag,
        send: &mut dyn FnMut(LongOutput),
    ) -> Result<()> {
        let mut trees: Vec<GameTree> = Vec::new();
        for sgf in self.games() {
            trees.extend(stored_sgf(sgf.as_bytes())?);
        }
        match *self {
            Self::Swaps(ref request) => {
                let table = runner.swaps(request, stop, |table| {
                    if table.searched.is_multiple_of(table.to_search.div_ceil(TABLES_A_ROUND)) {
                        send(LongOutput::Swaps(Box::new(table.clone().finished())));
                    }
                })?;
                send(LongOutput::Swaps(Box::new(table)));
            }
            Self::Tournament(ref games, time, rows) => {
                let (budget, mut sent) = (Budget::time(time), HashSet::new());
                let request =
                    TournamentRequest { trees: &trees, budget, opening_moves: None, rows };
                runner.tournament(&request, stop, |all: &Tournament| {
                    for (&game, moments) in all.reviews.iter().filter(|it| sent.insert(*it.0)) {
                        send(LongOutput::GameReviewed(games[game].clone(), moments.clone()));
                    }
                })?;
            }
            Self::Sheet(_, rows) => {
                let budget = Budget::default();
                let request = SheetRequest { trees: &trees, after: None, budget, rows };
                let html = runner.sheet(&request, stop, || send(LongOutput::DiagramDrawn))?;
                send(LongOutput::Sheet(html));
            }
        }
        #[cfg(feature = "book")]
        runner.finish()?;
        Ok(())
    }
}
