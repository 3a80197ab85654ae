//! A room as it is stored: its games as ordinary trees, and a head with all else.

use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::game::GameRoom;
use super::study::StudyRoom;
use crate::game::Rows;
use crate::game::opening::Seat;
use crate::game::tree::GameTree;
use crate::record::{Format, Reader};
use crate::session::analysis::Cache;
use crate::session::model::Session;
use crate::session::study::{Drill, DrillRecord, Study};

/// It shares its data with the room, so taking one is quick and any thread can write it.
pub(crate) struct Snapshot {
    pub(crate) head: Head,
    pub(super) trees: Arc<Vec<GameTree>>,
    /// The same number means the same trees. A room that was just restored has 0.
    pub(crate) revision: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    pub(super) place: Place,
    pub(super) analysis: Arc<Cache>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Place {
    /// `friend` is the guest's seat, from 0.
    Game { friend: Option<u8>, guest_has_come: bool, paused: bool },
    /// `path` is as [`GameTree::ranks`] gives it.
    Study { game: usize, path: Vec<usize>, unsaved: bool, drill: Option<DrillRecord> },
}

impl Snapshot {
    pub(crate) fn sgf(&self) -> Vec<u8> {
        Format::Sgf.write(&self.trees, Rows::default()).expect("SGF holds any tree")
    }
}

impl Head {
    /// Whether this is the only copy of someone's work.
    pub(crate) fn is_unsaved(&self) -> bool {
        matches!(self.place, Place::Study { unsaved: true, .. })
    }
}

impl GameRoom {
    pub(super) fn place(&self) -> Place {
        let (friend, guest_has_come) = (self.friend.map(|seat| seat as u8), self.guest_has_come);
        Place::Game { friend, guest_has_come, paused: self.session.is_paused() }
    }

    pub(super) fn restore(
        sgf: &[u8],
        friend: Option<u8>,
        guest_has_come: bool,
        paused: bool,
    ) -> anyhow::Result<Self> {
        let mut earlier = Reader::new().games(sgf)?.trees;
        let mut session = Session::resume(earlier.remove(0), Rows::default())?;
        session.paused = paused;
        let friend = friend.map(|seat| if seat == 0 { Seat::Opener } else { Seat::Responder });
        Ok(Self { guest_has_come, earlier, ..Self::new(session, friend) })
    }
}

impl StudyRoom {
    pub(super) fn place(&self) -> Place {
        let Study { game, is_unsaved: unsaved, .. } = self.study;
        let drill = self.drill.as_ref().map(|drill| drill.record.clone());
        Place::Study { game, path: self.study.tree().ranks(self.study.node()), unsaved, drill }
    }

    pub(super) fn restore(
        sgf: &[u8],
        game: usize,
        path: &[usize],
        unsaved: bool,
    ) -> anyhow::Result<Self> {
        let trees = Reader::new().games(sgf)?.trees;
        let tree = trees.get(game).context("it lacks the game that was shown")?;
        let node = tree.node_at_ranks(path).unwrap_or(tree.start());
        let mut study = Study::new(Arc::new(trees), game, node);
        study.is_unsaved = unsaved;
        Ok(Self::new(study))
    }

    pub(super) fn resume_drill(&mut self, record: Option<DrillRecord>, cache: &Cache) {
        self.drill = record.and_then(|record| Drill::new(record, &self.study, cache, None).ok());
    }
}
