//! A game as it is stored: its record, with all that a record has no place for in the root's
//! property `XP`. That holds a version, a space and the JSON of [`Stored`].

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::clock::TimeControl;
use super::model::{Event, LiveGame, Step};
use super::open::RecordedLine;
use super::record::{Original, Record};
use super::setup::{Player, Setup};
use crate::game::opening::{OpeningRule, Seat};
use crate::game::tree::{GameTree, NodeId};

const PROPERTY: &str = "XP";
const VERSION: &str = "3 ";
/// A larger tree takes too long to write after every move, so only the played line is stored.
const MOST_NODES: usize = 200_000;

/// A seat is stored as 0 or 1, a time in milliseconds, and a node as [`GameTree::ranks`] gives it.
#[derive(Serialize, Deserialize)]
struct Stored {
    players: [Player; 2],
    names: [Option<String>; 2],
    guest: Option<u8>,
    opening: Option<OpeningRule>,
    move_time: u64,
    clock: Option<(u64, u64)>,
    steps: Vec<(u8, Event, u64)>,
    played: usize,
    turn_time: u64,
    paused: bool,
    cursor: Vec<usize>,
    first_added: Option<usize>,
    original: Original,
    original_end: Vec<usize>,
    /// Whether a restart began this game, or for an earlier game, replaced it.
    restart: bool,
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

pub(crate) fn seat_numbered(number: u8) -> Seat {
    if number == 0 { Seat::Opener } else { Seat::Responder }
}

impl LiveGame {
    pub(super) fn to_stored(&self, restart: bool) -> GameTree {
        if self.tree().walk(NodeId::ROOT).nth(MOST_NODES).is_some() {
            return self.line_alone().to_stored(restart);
        }
        let (setup, record) = (self.setup(), &self.record);
        let step = |step: &Step| (step.seat as u8, step.event, milliseconds(step.time));
        let stored = Stored {
            players: setup.players,
            names: self.names.clone(),
            guest: self.guest.map(|seat| seat as u8),
            opening: setup.opening,
            move_time: milliseconds(setup.move_time),
            clock: setup.clock.map(|it| (milliseconds(it.main), milliseconds(it.increment))),
            steps: self.steps.iter().map(step).collect(),
            played: self.played,
            turn_time: milliseconds(self.turn_time),
            paused: self.paused,
            cursor: record.tree.ranks(record.cursor()),
            first_added: record.first_added,
            original: record.original.clone(),
            original_end: record.tree.ranks(record.original_end),
            restart,
        };
        let json = serde_json::to_string(&stored).expect("it has only string keys");
        let mut tree = record.tree.clone();
        tree.set(NodeId::ROOT, PROPERTY, &format!("{VERSION}{json}"));
        tree
    }

    /// The game and its flag `restart`. `setup` has what is not stored.
    pub(super) fn from_stored(mut tree: GameTree, setup: Setup) -> Result<(Self, bool)> {
        let text = tree.get(NodeId::ROOT, PROPERTY).map(str::to_owned);
        tree.unset(NodeId::ROOT, PROPERTY);
        let Some(json) = text.as_deref().and_then(|text| text.strip_prefix(VERSION)) else {
            return Ok((super::legacy::read(tree, text.as_deref(), setup)?, false));
        };
        let stored: Stored = serde_json::from_str(json).context("its settings cannot be read")?;
        let node = |ranks| tree.node_at_ranks(ranks).context("its moves have been changed");
        let line = RecordedLine::to(&tree, node(&stored.cursor)?)?;
        let record = Record {
            original: stored.original,
            original_end: node(&stored.original_end)?,
            first_added: stored.first_added,
            ..Record::new(tree, line.start_node)
        };
        let time = Duration::from_millis;
        let clock = |(main, more)| TimeControl { main: time(main), increment: time(more) };
        let setup = Setup {
            players: stored.players,
            opening: stored.opening,
            move_time: time(stored.move_time),
            clock: stored.clock.map(clock),
            ..setup
        };
        let step = |(seat, event, ms)| Step { seat: seat_numbered(seat), event, time: time(ms) };
        let mut game = Self::on_record(record, line.start, setup);
        game.steps = stored.steps.into_iter().map(step).collect();
        game.state_after(game.steps.len()).context("its steps cannot be played")?;
        let past = game.steps.get(..stored.played).context("it lacks steps")?.to_vec();
        let recorded = line.moves.iter().map(|played| played.point);
        ensure!(past.iter().filter_map(Step::as_move).eq(recorded), "its moves have been changed");
        for step in past {
            let next = line.moves.get(game.record.moves.len());
            game.push(step, next.map(|played| played.node))?;
        }
        (game.names, game.guest) = (stored.names, stored.guest.map(seat_numbered));
        (game.turn_time, game.paused) = (time(stored.turn_time), stored.paused);
        Ok((game, stored.restart))
    }
}
