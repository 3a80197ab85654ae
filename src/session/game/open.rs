//! Going on from a record.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::model::{Event, LiveGame, Step};
use super::record::Record;
use super::setup::Setup;
use crate::game::opening::{Action, Choice, Seat, Task, Transcript};
use crate::game::tree::{GameResult, GameTree, NodeId, OPENING_STEPS, Replay};
use crate::game::{Board, Point, Stone};
use crate::record::Collection;

/// The games of a file, and the place in one of them at which play goes on.
pub(crate) struct Source {
    pub(crate) trees: Vec<GameTree>,
    pub(crate) index: usize,
    pub(crate) node: NodeId,
}

impl Source {
    /// The first game where it opens, and what the player should know about the file.
    pub(crate) fn first_game(games: Collection) -> (Self, Vec<String>) {
        let Collection { trees, mut warnings, .. } = games;
        if trees.len() > 1 {
            warnings.push(format!("This is the first of {} games in the record.", trees.len()));
        }
        (Self { node: trees[0].default_node(), trees, index: 0 }, warnings)
    }
}

/// The way to a node, as moves that alternate from a starting position.
pub(super) struct RecordedLine {
    pub(super) start: Board,
    pub(super) start_node: NodeId,
    pub(super) moves: Vec<RecordedMove>,
}

#[derive(Clone, Copy)]
pub(super) struct RecordedMove {
    /// `None` for a pass.
    pub(super) point: Option<Point>,
    time: Duration,
    pub(super) node: NodeId,
}

impl RecordedLine {
    /// It starts at the last node that sets up stones or changes the turn.
    pub(super) fn to(tree: &GameTree, end: NodeId) -> Result<Self> {
        let mut replay = Replay::before_root(tree);
        let mut line = Self::starting_at(replay.board(), NodeId::ROOT);
        for node in tree.path(end) {
            let (mover, ply) = (replay.board().side_to_move(), tree.ply(node));
            replay.step(tree, node)?;
            let is_in_turn = ply.map_or(replay.board().side_to_move(), |ply| ply.side) == mover;
            if tree.sets_up(node) || !is_in_turn {
                line = Self::starting_at(replay.board(), node);
            } else if let Some(ply) = ply {
                let time = tree.time(node).unwrap_or_default();
                line.moves.push(RecordedMove { point: ply.point, time, node });
            }
        }
        Ok(line)
    }

    fn starting_at(start: &Board, start_node: NodeId) -> Self {
        Self { start: start.clone(), start_node, moves: Vec::new() }
    }
}

impl LiveGame {
    /// Goes on from a place in a record, under its rule and size. The first of the players gets
    /// the seat that holds Black there. The sentences tell the player what is amiss.
    ///
    /// An opening rule in `setup` takes the place of the record's own.
    pub(crate) fn open(setup: Setup, source: Source) -> Result<(Self, Vec<String>)> {
        let Source { mut trees, index, node } = source;
        let after = trees.split_off(index + 1);
        let tree = trees.pop().context("the record has no such game")?;
        let (mut game, notes) = Self::open_by_seat(setup, tree, node, &[])?;
        game.record.neighbours = [trees, after];
        if game.seat(Stone::Black) == Seat::Responder {
            game.exchange_players();
        }
        game.update_record();
        Ok((game, notes))
    }

    /// As [`Self::open`], but the first of the players is the opener, and the record is not yet
    /// updated. `choices` are the swaps under the opening rule of `setup`.
    pub(super) fn open_by_seat(
        setup: Setup,
        mut tree: GameTree,
        node: NodeId,
        choices: &[Action],
    ) -> Result<(Self, Vec<String>)> {
        let (line, mut notes) = (RecordedLine::to(&tree, node)?, Vec::new());
        let mut game = match tree.info(OPENING_STEPS) {
            Some(text) if setup.opening.is_none() => Self::follow_transcript(setup, &line, text)
                .or_else(|cause| {
                    notes.push(format!("Its opening rule is set aside: {cause:#}."));
                    Self::follow(setup, &line, &[])
                })?,
            _ => Self::follow(setup, &line, choices)?,
        };
        for side in Stone::BOTH {
            game.names[game.seat(side) as usize] = tree.name(side);
        }
        let (played, recorded, rule) = (game.moves().count(), line.moves.len(), tree.rule());
        if played < recorded {
            notes.push(format!("Under the {rule} rule it ends at move {played} of {recorded}."));
        }
        if game.ending().is_none() && node == tree.end() {
            notes.extend(tree.result().map(|result| match result {
                GameResult::Win(side) => format!("The record gives it to {side}."),
                GameResult::Draw => "The record gives it to neither side.".to_owned(),
            }));
        }
        if !tree.is_branched() {
            tree.set_rule(rule);
        }
        let moves = line.moves[..played].iter().map(|played| played.node).collect();
        game.record = Record { moves, ..Record::new(tree, line.start_node) };
        Ok((game, notes))
    }

    fn follow_transcript(setup: Setup, line: &RecordedLine, text: &str) -> Result<Self> {
        let transcript: Transcript = text.parse().map_err(anyhow::Error::msg)?;
        let stones: Vec<_> = line.moves.iter().filter_map(|played| played.point).collect();
        let Transcript { rule, actions } = (transcript.fitted_to(&stones, line.start.size()))
            .context("the moves are not those of the opening")?;
        Self::follow(Setup { opening: Some(rule), ..setup }, line, &actions)
    }

    /// Plays a line as far as the game goes, on a record of its own. The steps of the opening that
    /// are no moves come from `actions`. Where those run out before the moves do, nobody swaps.
    fn follow(setup: Setup, line: &RecordedLine, actions: &[Action]) -> Result<Self> {
        let mut game = Self::starting_at(line.start.clone(), setup);
        if let Some(rule) = setup.opening {
            rule.check_size(line.start.size()).map_err(anyhow::Error::msg)?;
            if !line.start.stones().is_empty() || line.start.side_to_move() != Stone::Black {
                bail!("{rule} starts from the empty board, and this position is set up");
            }
        }
        let mut moves = line.moves.iter();
        let mut others = actions.iter().copied().filter(|action| action.stone().is_none());
        while let Some((seat, task)) = game.turn() {
            let mut time = Duration::ZERO;
            let action = match task {
                Task::Move | Task::Place(_) | Task::Keep => {
                    let Some(played) = moves.next() else { break };
                    time = played.time;
                    played.point.map_or(Action::Pass, |point| task.action_at(point))
                }
                _ if let Some(action) = others.next() => action,
                _ if moves.len() == 0 => break,
                Task::Choose(_) => Action::Choose(Choice::colour(game.side(seat))),
                _ => bail!("the record lacks the offers of the fifth move, or their number"),
            };
            game.push(Step { seat, event: Event::Act(action), time }, None)?;
        }
        Ok(game)
    }
}
