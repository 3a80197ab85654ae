//! An unfinished game as SGF, with what an ordinary record has no place for.
//!
//! The root's property `XP` holds a version, the players by seat, the top level's time, and the
//! way to the present position, as the child that is taken at each node:
//! `XP[2 first=human second=engine:4 time-ms=1000 path=0,0,1]`. A game with a clock adds
//! `clock=5+3` and the milliseconds of each step as `times=`, and one that a seat has ended off the
//! board adds `exit=time,first`.
//!
//! Version 1 had the game comment instead, with Swap2's choices in it:
//! `GC[fivefold-play 1 first=human second=engine:4 time-ms=1000 swap2=add,white]`.

use std::time::Duration;

use anyhow::Context;

use super::model::{Exit, Session};
use super::setup::Setup;
use super::source::{Source, main_line_end};
use crate::game::Rows;
use crate::game::opening::{Action, Choice, OpeningRule, Seat};
use crate::game::tree::{GameTree, NodeId};
use crate::record::Format;

/// The property, and how its text begins. The present version is first.
const VERSIONS: [(&str, &str); 2] = [("XP", "2 "), ("GC", "fivefold-play 1 ")];
/// A larger tree takes too long to write after every move, so only the played line is kept.
const MOST_NODES: usize = 200_000;
const EXITS: [(&str, Exit); 3] =
    [("resignation", Exit::Resignation), ("time", Exit::Time), ("draw", Exit::Draw)];
const SEATS: [(&str, Seat); 2] = [("first", Seat::Opener), ("second", Seat::Responder)];

struct Settings {
    setup: Setup,
    node: NodeId,
    swap2_choices: Vec<Action>,
    times: Vec<Duration>,
    exit: Option<(Seat, Exit)>,
}

impl Session {
    pub(crate) fn suspend(&self) -> anyhow::Result<Vec<u8>> {
        Ok(Format::Sgf.write(&[self.suspended()], Rows::default())?)
    }

    pub(super) fn suspended(&self) -> GameTree {
        let is_large = self
            .source
            .as_ref()
            .is_some_and(|(source, _)| source.tree().walk(NodeId::ROOT).nth(MOST_NODES).is_some());
        let (mut tree, node) = if is_large { self.line_alone() } else { self.whole_game() };
        let Setup { players: [first, second], move_time, clock, .. } = self.setup();
        let ((property, heading), time, path) =
            (VERSIONS[0], move_time.as_millis(), list(tree.ranks(node)));
        let mut text = format!("{heading}first={first} second={second} time-ms={time} path={path}");
        if let Some(clock) = clock {
            let times = list(self.past().iter().map(|step| step.time.as_millis()));
            text += &format!(" clock={clock} times={times}");
        }
        if let Some((seat, exit)) = self.exit() {
            text += &format!(" exit={},{}", EXITS[exit as usize].0, SEATS[seat as usize].0);
        }
        tree.set(NodeId::ROOT, property, &text);
        tree
    }

    /// Reads what [`Self::suspend`] wrote, in any version.
    pub(crate) fn resume(mut tree: GameTree, rows: Rows) -> anyhow::Result<Self> {
        let read = |(property, heading)| {
            let text = tree.get(NodeId::ROOT, property)?.strip_prefix(heading)?;
            Some((property, read_settings(text, &tree)?))
        };
        let (property, settings) =
            VERSIONS.into_iter().find_map(read).context("its settings cannot be read")?;
        tree.unset(NodeId::ROOT, property);
        if settings.exit.is_some() && settings.node == main_line_end(&tree) {
            tree.set_result(None);
        }
        let setup = Setup { rows, ..settings.setup };
        let source = Source { trees: vec![tree], index: 0, node: settings.node };
        let mut session = if setup.opening.is_none() {
            Self::open_by_seat(setup, source)?.0
        } else {
            let line = source.line()?;
            Self::follow(setup, &line, &settings.swap2_choices)?.with_source(source, line).0
        };
        if let Some((seat, exit)) = settings.exit {
            session.exit_for(seat, exit)?;
        }
        session.steps.iter_mut().zip(settings.times).for_each(|(step, time)| step.time = time);
        Ok(session)
    }
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

fn numbers<T: std::str::FromStr>(list: &str) -> Option<Vec<T>> {
    list.split_terminator(',').map(|word| word.parse().ok()).collect()
}

fn named<T: Copy>(all: &[(&str, T)], word: &str) -> Option<T> {
    all.iter().find(|(name, _)| *name == word).map(|&(_, item)| item)
}

fn read_settings(text: &str, tree: &GameTree) -> Option<Settings> {
    let (mut setup, mut node) = (Setup::default(), main_line_end(tree));
    let (mut swap2_choices, mut times, mut exit) = (Vec::new(), Vec::new(), None);
    for field in text.split_whitespace() {
        match field.split_once('=')? {
            ("first", player) => setup.players[0] = player.parse().ok()?,
            ("second", player) => setup.players[1] = player.parse().ok()?,
            ("time-ms", time) => setup.move_time = Duration::from_millis(time.parse().ok()?),
            ("path", ranks) => node = tree.node_at_ranks(&numbers(ranks)?)?,
            ("clock", clock) => setup.clock = Some(clock.parse().ok()?),
            ("times", all) => {
                times = numbers(all)?.into_iter().map(Duration::from_millis).collect()
            }
            ("exit", words) => {
                let (how, who) = words.split_once(',')?;
                exit = Some((named(&SEATS, who)?, named(&EXITS, how)?));
            }
            ("swap2", words) => {
                let choices = words.split_terminator(',').map(Choice::from_word);
                swap2_choices = choices.map(|c| c.map(Action::Choose)).collect::<Option<_>>()?;
                setup.opening = Some(OpeningRule::Swap2);
            }
            _ => {}
        }
    }
    Some(Settings { setup, node, swap2_choices, times, exit })
}
