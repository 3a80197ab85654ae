//! A room as it is stored: its games as SGF, a journal of later edits, its analysis, and a small
//! head with all else. Each part is written only when it has changed.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::game::GameRoom;
use super::study::StudyRoom;
use crate::game::Rows;
use crate::session::analysis::Cache;
use crate::session::game::{Series, seat_numbered};
use crate::session::messages::{ProposalKind, ReviewProgress, Summary};
use crate::session::repertoire::Schedule;
use crate::session::study::{Document, Drill, DrillRecord, Games, ProblemDrill, Study};

/// What has changed since the last update.
pub(crate) struct Update {
    pub(crate) head: Head,
    /// All the games. They replace the stored ones and their journal.
    pub(crate) games: Option<Games>,
    /// More lines for the journal.
    pub(crate) edits: String,
    pub(super) analysis: Option<Arc<Cache>>,
}

impl Update {
    pub(crate) fn analysis_json(&self) -> Option<String> {
        Some(serde_json::to_string(self.analysis.as_ref()?).expect("it has only string keys"))
    }

    /// Joins this update to an earlier one that has not been stored.
    pub(crate) fn after(mut self, earlier: Self) -> Self {
        if self.games.is_none() {
            (self.games, self.edits) = (earlier.games, earlier.edits + &self.edits);
        }
        Self { analysis: self.analysis.or(earlier.analysis), ..self }
    }
}

/// All that was stored of a room.
pub(crate) struct StoredParts<'a> {
    pub(crate) head: Head,
    pub(crate) sgf: &'a [u8],
    pub(crate) edits: &'a str,
    /// JSON, or nothing.
    pub(crate) analysis: &'a [u8],
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    pub(super) place: Place,
    #[serde(default)]
    pub(super) summary: Option<Summary>,
    /// Version 1 had the analysis here, and no summary.
    #[serde(default, skip_serializing)]
    pub(super) analysis: Option<Cache>,
}

impl Head {
    /// Of the head, the journal and the way that they fit together.
    pub(crate) const VERSION: u32 = 2;

    pub(crate) fn summary(&self) -> Summary {
        let study = matches!(self.place, Place::Study { .. });
        let title = if study { "Study" } else { "Game" }.to_owned();
        self.summary.clone().unwrap_or(Summary { title, study, ..Summary::default() })
    }
}

/// A seat is stored as 0 or 1.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Place {
    Game {
        guest_has_come: bool,
        proposal: Option<(ProposalKind, u8)>,
        /// Version 1 had the guest's seat and the pause here, and not with the game.
        #[serde(default, skip_serializing)]
        friend: Option<u8>,
        #[serde(default, skip_serializing)]
        paused: bool,
    },
    /// `path` is as `GameTree::ranks` gives it.
    Study {
        game: usize,
        path: Vec<usize>,
        unsaved: bool,
        drill: Option<DrillRecord>,
        #[serde(default)]
        name: String,
        #[serde(default)]
        is_copy: bool,
        /// The time for each move of a review that has not ended.
        #[serde(default)]
        review_ms: Option<u64>,
        /// When the positions of a repertoire are due.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        schedule: Option<String>,
    },
}

pub(super) enum Activity {
    Game(Box<GameRoom>),
    Study(Box<StudyRoom>),
}

impl Activity {
    pub(super) fn place(&self) -> Place {
        match self {
            Self::Game(room) => Place::Game {
                guest_has_come: room.guest_has_come,
                proposal: room.proposal.map(|(kind, asker)| (kind, asker as u8)),
                friend: None,
                paused: false,
            },
            Self::Study(room) => Place::Study {
                game: room.study.game,
                path: room.study.tree().ranks(room.study.node()),
                unsaved: room.study.is_unsaved,
                drill: room.drill.as_ref().and_then(|drill| Some(drill.problems()?.record.clone())),
                name: room.study.name.clone(),
                is_copy: room.study.is_copy,
                review_ms: room.review.map(|review| review.time_ms),
                schedule: room.study.schedule.to_text(),
            },
        }
    }

    pub(super) fn restore(parts: StoredParts) -> Result<(Self, Context)> {
        let StoredParts { head, sgf, edits, analysis } = parts;
        let mut cx = Context::default();
        cx.unstored.head = head.summary.is_none();
        cx.unstored.is_first = head.analysis.is_some();
        cx.unstored.analysis = head.analysis.is_some();
        // Lost analysis can be made again, so damage to it must not keep the games from opening.
        let cache = head.analysis.or_else(|| serde_json::from_slice(analysis).ok());
        cx.cache = Arc::new(cache.unwrap_or_default());
        let activity = match head.place {
            Place::Game { guest_has_come, proposal, friend, paused } => {
                let mut series = Series::from_stored(sgf, Rows::default())?;
                series.present.guest = series.present.guest.or(friend.map(seat_numbered));
                if paused {
                    series.present.set_paused(true)?;
                }
                // The next head will have neither, so the game must be stored with them.
                cx.unstored.games = cx.unstored.head;
                let proposal = proposal.map(|(kind, asker)| (kind, seat_numbered(asker)));
                Self::Game(Box::new(GameRoom { guest_has_come, proposal, ..GameRoom::new(series) }))
            }
            Place::Study { game, path, unsaved, drill, name, is_copy, review_ms, schedule } => {
                let document = Document::from_stored(sgf, edits)?;
                let tree =
                    document.trees().get(game).context("it lacks the game that was shown")?;
                let node = tree.node_at_ranks(&path).unwrap_or(tree.start());
                let mut room = StudyRoom::new(Study::new(document, game, node), &cx.cache);
                (room.study.is_unsaved, room.study.name, room.study.is_copy) =
                    (unsaved, name, is_copy);
                room.review =
                    review_ms.map(|time_ms| ReviewProgress { done: 0, total: 0, time_ms });
                if let Some(text) = schedule {
                    room.study.schedule = Schedule::from_text(&text)?;
                }
                let again = |record| ProblemDrill::new(record, &room.study, &cx.cache, None).ok();
                room.drill = drill.and_then(again).map(Drill::from);
                Self::Study(Box::new(room))
            }
        };
        Ok((activity, cx))
    }
}
