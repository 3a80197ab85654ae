//! Reading the games that fivefold 0.1 stored.
//!
//! Version 2 has the players by seat, the top level's time, and the way to the present position:
//! `XP[2 first=human second=engine:4 time-ms=1000 path=0,0,1]`. A game with a clock adds
//! `clock=5+3` and the milliseconds of each step as `times=`. One that a seat ended off the board
//! adds `exit=time,first`. The earlier games of its room are plain records.
//!
//! Version 1 has the game comment instead, with Swap2's choices in it:
//! `GC[fivefold-play 1 first=human second=engine:4 time-ms=1000 swap2=add,white]`.

use std::time::Duration;

use anyhow::{Context, Result};

use super::model::{Exit, LiveGame};
use super::setup::{Player, Setup};
use crate::game::opening::{Action, Choice, OpeningRule, Seat};
use crate::game::tree::{GameTree, NodeId};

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

/// `property` is the tree's `XP`, if it had one.
pub(super) fn read(mut tree: GameTree, property: Option<&str>, setup: Setup) -> Result<LiveGame> {
    let comment = tree.get(NodeId::ROOT, "GC").unwrap_or_default().to_owned();
    let text = match (property, comment.strip_prefix("fivefold-play 1 ")) {
        (Some(text), _) => text.strip_prefix("2 ").context("a later version has stored it")?,
        (None, Some(text)) => {
            tree.unset(NodeId::ROOT, "GC");
            text
        }
        (None, None) => "",
    };
    let Settings { setup, node, swap2_choices, times, exit } =
        read_settings(text, &tree, setup).context("its settings cannot be read")?;
    let (mut game, _) = LiveGame::open_by_seat(setup, tree, node, &swap2_choices)?;
    let is_over = exit.is_some() || game.ending().is_some();
    let record = &mut game.record;
    if is_over && record.is_at_main_end() {
        record.original.forget_result();
    }
    // Nothing tells the game's own moves from a record's, but only a record has comments.
    let is_bare = |&&node: &&NodeId| {
        let tree = &record.tree;
        tree.comment(node).is_empty()
            && tree.time(node).is_some()
            && tree.children(node).all(|child| record.moves.contains(&child))
    };
    let own = record.moves.iter().rev().take_while(is_bare).count();
    if own > 0 && !record.original.is_decided {
        record.first_added = Some(record.moves.len() - own);
        record.original_end = NodeId::ROOT;
    }
    if let Some((seat, exit)) = exit {
        game.exit_for(seat, exit)?;
    }
    for (step, time) in game.steps.iter_mut().zip(times) {
        step.time = time;
    }
    game.update_record();
    Ok(game)
}

fn numbers<T: std::str::FromStr>(list: &str) -> Option<Vec<T>> {
    list.split_terminator(',').map(|word| word.parse().ok()).collect()
}

fn named<T: Copy>(all: &[(&str, T)], word: &str) -> Option<T> {
    all.iter().find(|(name, _)| *name == word).map(|&(_, item)| item)
}

fn read_settings(text: &str, tree: &GameTree, setup: Setup) -> Option<Settings> {
    let (mut setup, mut node) = (Setup { players: [Player::Human; 2], ..setup }, tree.end());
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
