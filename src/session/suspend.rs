//! An unfinished game as SGF, with what an ordinary record has no place for.
//!
//! The root's property `XP` holds a version, the players by seat, the top level's time, and the
//! way to the present position, as the child that is taken at each node:
//! `XP[2 first=human second=engine:4 time-ms=1000 path=0,0,1]`.
//!
//! Version 1 had the game comment instead, with Swap2's choices in it:
//! `GC[fivefold-play 1 first=human second=engine:4 time-ms=1000 swap2=add,white]`.

use std::time::Duration;

use anyhow::Context;

use super::model::Session;
use super::setup::Setup;
use super::source::{Source, main_line_end};
use crate::game::Rows;
use crate::game::opening::{Action, Choice, OpeningRule};
use crate::game::tree::{GameTree, NodeId};
use crate::record::Format;

/// The property, and how its text begins. The present version is first.
const VERSIONS: [(&str, &str); 2] = [("XP", "2 "), ("GC", "fivefold-play 1 ")];
/// A larger tree takes too long to write after every move, so only the played line is kept.
const MOST_NODES: usize = 200_000;

struct Settings {
    setup: Setup,
    node: NodeId,
    swap2_choices: Vec<Action>,
}

impl Session {
    pub(crate) fn suspend(&self) -> anyhow::Result<Vec<u8>> {
        let is_large = self
            .source
            .as_ref()
            .is_some_and(|(source, _)| source.tree().walk(NodeId::ROOT).nth(MOST_NODES).is_some());
        let (mut tree, node) = if is_large { self.line_alone() } else { self.whole_game() };
        let rank =
            |pair: &[NodeId]| tree.children(pair[0]).take_while(|&child| child != pair[1]).count();
        let path: Vec<_> = tree.path(node).windows(2).map(|pair| rank(pair).to_string()).collect();
        let Setup { players: [first, second], move_time, .. } = self.setup();
        let ((property, heading), time, path) =
            (VERSIONS[0], move_time.as_millis(), path.join(","));
        let text = format!("{heading}first={first} second={second} time-ms={time} path={path}");
        tree.set(NodeId::ROOT, property, &text);
        Ok(Format::Sgf.write(&[tree], Rows::default())?)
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
        let setup = Setup { rows, ..settings.setup };
        let source = Source { trees: vec![tree], index: 0, node: settings.node };
        if setup.opening.is_none() {
            return Ok(Self::open_by_seat(setup, source)?.0);
        }
        let line = source.line()?;
        Ok(Self::follow(setup, &line, &settings.swap2_choices)?.with_source(source, line).0)
    }
}

fn read_settings(text: &str, tree: &GameTree) -> Option<Settings> {
    let (mut setup, mut node, mut swap2_choices) =
        (Setup::default(), main_line_end(tree), Vec::new());
    for field in text.split_whitespace() {
        match field.split_once('=')? {
            ("first", player) => setup.players[0] = player.parse().ok()?,
            ("second", player) => setup.players[1] = player.parse().ok()?,
            ("time-ms", time) => setup.move_time = Duration::from_millis(time.parse().ok()?),
            ("path", ranks) => {
                let child = |node, rank: &str| tree.children(node).nth(rank.parse().ok()?);
                node = ranks.split_terminator(',').try_fold(NodeId::ROOT, child)?;
            }
            ("swap2", words) => {
                let choices = words.split_terminator(',').map(Choice::from_word);
                swap2_choices = choices.map(|c| c.map(Action::Choose)).collect::<Option<_>>()?;
                setup.opening = Some(OpeningRule::Swap2);
            }
            _ => {}
        }
    }
    Some(Settings { setup, node, swap2_choices })
}
