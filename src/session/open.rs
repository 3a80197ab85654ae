//! Going on from a record.

use std::time::Duration;

use anyhow::{Context, bail};

use super::model::Session;
use super::setup::Setup;
use super::source::{Line, Source, main_line_end};
use crate::game::Stone;
use crate::game::opening::{Action, Choice, Seat, Task, Transcript};
use crate::game::tree::{GameResult, OPENING_STEPS};

impl Session {
    /// Goes on from a place in a record, under its rule and size. The first of the players gets
    /// the seat that holds Black there. The sentences tell the player what is amiss.
    ///
    /// An opening rule in `setup` takes the place of the record's own.
    pub(crate) fn open(setup: Setup, source: Source) -> anyhow::Result<(Self, Vec<String>)> {
        let (mut session, notes) = Self::open_by_seat(setup, source)?;
        if session.seat(Stone::Black) == Seat::Responder {
            session.exchange_players();
        }
        Ok((session, notes))
    }

    /// As [`Self::open`], but the first of the players is the opener.
    pub(super) fn open_by_seat(
        setup: Setup,
        source: Source,
    ) -> anyhow::Result<(Self, Vec<String>)> {
        let (line, mut notes) = (source.line()?, Vec::new());
        let transcript = source.tree().info(OPENING_STEPS);
        let as_recorded = match transcript.filter(|_| setup.opening.is_none()) {
            Some(text) => (Self::follow_transcript(setup, &line, text))
                .inspect_err(|cause| {
                    notes.push(format!("Its opening rule is set aside: {cause:#}."))
                })
                .ok(),
            None => None,
        };
        let session = as_recorded.map_or_else(|| Self::follow(setup, &line, &[]), Ok)?;
        let (session, remarks) = session.with_source(source, line);
        Ok((session, [notes, remarks].concat()))
    }

    fn follow_transcript(setup: Setup, line: &Line, text: &str) -> anyhow::Result<Self> {
        let transcript: Transcript = text.parse().map_err(anyhow::Error::msg)?;
        let stones: Vec<_> = line.moves.iter().filter_map(|played| played.point).collect();
        let Transcript { rule, actions } = (transcript.fitted_to(&stones, line.start.size()))
            .context("the moves are not those of the opening")?;
        Self::follow(Setup { opening: Some(rule), ..setup }, line, &actions)
    }

    /// Plays a line as far as the game goes. The steps of the opening that are no moves come from
    /// `actions`; where those run out before the moves do, nobody swaps.
    pub(super) fn follow(setup: Setup, line: &Line, actions: &[Action]) -> anyhow::Result<Self> {
        let mut session = Self::starting_at(line.start.clone(), setup);
        if let Some(rule) = setup.opening {
            rule.check_size(line.start.size()).map_err(anyhow::Error::msg)?;
            if !line.start.stones().is_empty() || line.start.side_to_move() != Stone::Black {
                bail!("{rule} starts from the empty board, and this position is set up");
            }
        }
        let mut moves = line.moves.iter().peekable();
        let mut others = actions.iter().copied().filter(|action| action.stone().is_none());
        while let Some((seat, task)) = session.turn() {
            let next = match task {
                Task::Move | Task::Place(_) | Task::Keep => moves.next().map(|played| {
                    (played.point.map_or(Action::Pass, |point| task.action_at(point)), played.time)
                }),
                _ => match (others.next(), moves.peek(), task) {
                    (Some(action), ..) => Some(action),
                    (None, None, _) => None,
                    (None, _, Task::Choose(_)) => {
                        Some(Action::Choose(Choice::colour(session.side(seat))))
                    }
                    _ => bail!("the record lacks the offers of the fifth move, or their number"),
                }
                .map(|action| (action, Duration::ZERO)),
            };
            let Some((action, time)) = next else { break };
            session.replay(action, time)?;
        }
        Ok(session)
    }

    pub(super) fn with_source(mut self, source: Source, line: Line) -> (Self, Vec<String>) {
        let (tree, mut notes) = (source.tree(), Vec::new());
        for side in Stone::BOTH {
            self.set_name(self.seat(side), &tree.name(side).unwrap_or_default());
        }
        let (played, recorded) = (self.moves().count(), line.moves.len());
        if played < recorded {
            let rule = tree.rule();
            notes.push(format!("Under the {rule} rule it ends at move {played} of {recorded}."));
        }
        let last = line.moves.last().map_or(line.start_node, |played| played.node);
        match tree.result().filter(|_| self.ending().is_none() && last == main_line_end(tree)) {
            Some(GameResult::Win(side)) => notes.push(format!("The record gives it to {side}.")),
            Some(GameResult::Draw) => notes.push("The record gives it to neither side.".to_owned()),
            None => {}
        }
        self.source = Some((source, line));
        (self, notes)
    }

    /// The comment that the opened record has on the last move.
    pub(crate) fn comment(&self) -> &str {
        let Some((source, line)) = &self.source else { return "" };
        let played = self.moves().count();
        let last = played.checked_sub(1).filter(|_| self.moves_in_common(line) == played);
        last.map_or("", |last| source.tree().comment(line.moves[last].node))
    }

    /// For how many moves the game has followed a line.
    pub(super) fn moves_in_common(&self, line: &Line) -> usize {
        self.moves().zip(&line.moves).take_while(|(ours, theirs)| *ours == theirs.point).count()
    }
}
