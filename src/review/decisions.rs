//! Judging what the players decide under an opening rule: stones before a swap, the number of
//! fifth moves, the colour, the offers, and the one that is kept.
//!
//! It is minimax over the rule's own steps. A player who puts down stones before a swap gets the
//! worse colour, so the best that can be had is a level game.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::judgement::{Decision, Fault};
use crate::engine::{Engine, Limits, Score, StopFlag};
use crate::game::opening::{
    Action, Choice, Opening, OpeningRule, Seat, Task, Transcript, equivalent_points,
};
use crate::game::tree::GameTree;
use crate::game::{Board, Game, Point, Stone};
use crate::record::transcript;

/// So many of the policy's fourth moves are compared with the one that was played.
const FOURTH_MOVES: usize = 5;
/// The most offers that are weighed, unless more were declared.
const MOST_DECLARED: usize = 8;

#[derive(Clone)]
struct State {
    opening: Opening,
    game: Game,
}

impl State {
    fn after(&self, actions: &[Action]) -> Result<Self> {
        let mut next = self.clone();
        actions.iter().try_for_each(|&action| next.opening.apply(action, &mut next.game))?;
        Ok(next)
    }

    fn turn(&self) -> (Seat, Task) {
        self.opening.turn(self.game.board())
    }
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    stop: &'a StopFlag,
    rule: OpeningRule,
    /// How many fifth moves are scored.
    offers: usize,
    fourth: Option<Point>,
    /// The best distinct moves after these stones.
    searched: HashMap<Vec<Point>, Vec<(Point, Score)>>,
}

/// Empty unless the record tells the steps of an opening with a swap.
pub(super) fn judge(
    tree: &GameTree,
    engine: &mut Engine,
    limits: &Limits,
    stop: &StopFlag,
) -> Result<Vec<Decision>> {
    let Some(Transcript { rule, actions }) = transcript(tree) else { return Ok(Vec::new()) };
    let mut state =
        State { opening: Opening::new(Some(rule)), game: Game::new(tree.size(), tree.rule()) };
    let (Ok(end), false) = (state.after(&actions), state.opening.colours_are_settled()) else {
        return Ok(Vec::new());
    };
    let offers =
        rule.fixed_offers().unwrap_or(end.opening.offers_due().unwrap_or(0).max(MOST_DECLARED));
    let (fourth, searched) = (end.game.moves().get(3).copied(), HashMap::new());
    let mut judge = Judge { engine, limits, stop, rule, offers, fourth, searched };
    let (mut decisions, mut rest) = (Vec::new(), &actions[..]);
    while !state.opening.is_over() {
        let (seat, task) = state.turn();
        let count = match task {
            Task::Place(_) => state.opening.stones_due().len(),
            Task::Offer => state.opening.offers_due().unwrap_or(1),
            _ => 1,
        };
        let Some((played, later)) = rest.split_at_checked(count) else { break };
        let next = state.after(played)?;
        // Under these two, some fourth move levels almost any opening, and only a swap table finds it.
        let is_open = matches!(rule, OpeningRule::Soosorv8 | OpeningRule::Taraguchi10);
        if !is_open || next.game.moves().len() > 3 {
            let (score, (best_score, better)) = (judge.worth(&next, seat)?, judge.best(&state)?);
            decisions.push(Decision {
                number: next.game.moves().len(),
                side: if end.opening.seat(Stone::Black) == seat {
                    Stone::Black
                } else {
                    Stone::White
                },
                played: played.to_vec(),
                score,
                fault: Fault::of(score, best_score),
                best_score: best_score.max(score),
                better,
            });
        }
        (state, rest) = (next, later);
    }
    Ok(decisions)
}

impl Judge<'_> {
    fn worth(&mut self, state: &State, seat: Seat) -> Result<Score> {
        let (score, _) = self.best(state)?;
        Ok(if state.turn().0 == seat { score } else { -score })
    }

    /// The best for the player to act. It names no action where any level stones would do.
    fn best(&mut self, state: &State) -> Result<(Score, Vec<Action>)> {
        let ((seat, task), board) = (state.turn(), state.game.board());
        let has_offers = self.rule.usual_game().is_some();
        let actions: Vec<_> = match (task, board.stones().len()) {
            (Task::Move, _) => return Ok((self.moves(board, 1)?[0].1, Vec::new())),
            (Task::Offer, _) => {
                let mut fifths = self.moves(board, self.offers)?;
                fifths.truncate(state.opening.offers_due().unwrap_or(1));
                let offers = fifths.iter().map(|&(point, _)| Action::Offer(point)).collect();
                return Ok((fifths[fifths.len() - 1].1, offers));
            }
            (Task::Keep, _) => {
                let mut kept = Vec::new();
                for &offer in state.opening.offers() {
                    kept.push((-self.offer_score(board, offer)?, vec![Action::Keep(offer)]));
                }
                return kept
                    .into_iter()
                    .max_by_key(|(score, _)| *score)
                    .context("nothing is offered");
            }
            (Task::Choose(open), _) => open.iter().copied().map(Action::Choose).collect(),
            (Task::Declare(most), _) => (1..=most.min(self.offers)).map(Action::Declare).collect(),
            (Task::Place(area), 3) if has_offers => {
                self.engine.set_board(board.clone());
                let likely = self.engine.move_chances()?.into_iter().map(|(point, _)| point);
                let all = self.fourth.into_iter().chain(likely);
                let all: Vec<_> = all.filter(|&point| area.contains(point, board.size())).collect();
                let groups = board.same_moves(&all).into_iter().take(1 + FOURTH_MOVES);
                groups.map(|same| Action::Place(same[0])).collect()
            }
            // Taraguchi's fifth move can give an advantage away, but cannot make one.
            (Task::Place(_), 4) if has_offers => {
                return Ok((self.moves(board, self.offers)?[0].1.min(Score::DRAW), Vec::new()));
            }
            (Task::Place(_), _) => return Ok((Score::DRAW, Vec::new())),
        };
        let mut scored = Vec::new();
        for action in actions {
            let is_level = action == Action::Choose(Choice::Add);
            let score =
                if is_level { Score::DRAW } else { self.worth(&state.after(&[action])?, seat)? };
            scored.push((score, vec![action]));
        }
        scored.into_iter().rev().max_by_key(|(score, _)| *score).context("the opening has no move")
    }

    /// For Black. An offer that is not among the best is at most as good as the last of them.
    fn offer_score(&mut self, board: &Board, offer: Point) -> Result<Score> {
        let (fifths, same) = (self.moves(board, self.offers)?, equivalent_points(board, offer));
        if let Some(&(_, score)) = fifths.iter().find(|(point, _)| same.contains(point)) {
            return Ok(score);
        }
        let mut next = board.clone();
        next.play(offer)?;
        Ok(self.moves(&next, 1)?[0].1.before_move().min(fifths[fifths.len() - 1].1))
    }

    /// At least one. A number of stones is only ever asked for one count.
    fn moves(&mut self, board: &Board, count: usize) -> Result<Vec<(Point, Score)>> {
        if let Some(known) = self.searched.get(board.stones()) {
            return Ok(known.clone());
        }
        self.engine.set_board(board.clone());
        let mut limits = self.limits.clone();
        if count > 1 {
            // The lines share the search, and each needs about what one move gets.
            let (time, nodes) = limits.turn_and_nodes();
            let factor = count.min(4) as u32;
            limits =
                time.into_iter().fold(limits, |it, time| it.turn_time(time.saturating_mul(factor)));
            limits = nodes
                .into_iter()
                .fold(limits, |it, nodes| it.nodes(nodes.saturating_mul(factor.into())));
            limits = limits.lines(count).without(self.engine.mirrored_moves(&[])?);
        }
        let report = self.engine.think_aloud(&limits, self.stop, |_| {})?.scored()?;
        let mut moves: Vec<_> =
            report.lines().iter().map(|it| (it.moves()[0], it.score())).collect();
        // A plain brain gives one line, and so does a search of very few nodes.
        while moves.len() < count && !self.stop.is_raised() {
            let limits = limits.clone().lines(1).without(moves.iter().map(|&(point, _)| point));
            let next = self.engine.think_aloud(&limits, self.stop, |_| {})?.scored()?;
            moves.push((next.best_move(), next.score()));
        }
        moves.sort_by_key(|&(_, score)| -score);
        self.searched.insert(board.stones().to_vec(), moves.clone());
        Ok(moves)
    }
}
