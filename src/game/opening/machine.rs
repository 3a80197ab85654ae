//! The state machine that walks an opening rule's steps, and then lets the sides alternate.

use super::rule::{OpeningRule, Step, TEN_OFFERS, TWO_MORE_STONES};
use super::step::{Action, Area, Choice, Seat, Task};
use super::symmetry::equivalent_points;
use crate::game::{Board, Game, MoveError, Point, Stone};

/// Why an action breaks the opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OpeningError {
    #[error("that choice is not open at this step of the opening")]
    WrongStep,
    #[error("move {number} must be {area}")]
    WrongArea { number: usize, area: Area },
    #[error("the number of fifth moves must be from 1 to {most}")]
    WrongNumber { most: usize },
    #[error("that fifth move has been offered already")]
    OfferedTwice,
    #[error("that fifth move is symmetric to the offer {0}")]
    SymmetricOffer(Point),
    #[error("that is not one of the offered fifth moves")]
    NotOffered,
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// How far an opening has come, and who holds which colour. The stones are in the [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    rule: Option<OpeningRule>,
    /// The steps that are left, the present one first.
    steps: &'static [Step],
    black: Seat,
    offers_due: Option<usize>,
    offers: Vec<Point>,
}

impl Opening {
    /// The start of a game. With no rule, the opener is Black and both move freely.
    pub(crate) fn new(rule: Option<OpeningRule>) -> Self {
        Self {
            rule,
            steps: rule.map_or(&[], OpeningRule::steps),
            black: Seat::Opener,
            offers_due: rule.and_then(OpeningRule::fixed_offers),
            offers: Vec::new(),
        }
    }

    pub(crate) fn rule(&self) -> Option<OpeningRule> {
        self.rule
    }

    pub(crate) fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether no chance to swap is left.
    pub(crate) fn colours_are_settled(&self) -> bool {
        !self.steps.iter().any(|(_, task)| matches!(task, Task::Choose(_)))
    }

    /// Who holds a colour now.
    pub(crate) fn seat(&self, side: Stone) -> Seat {
        if side == Stone::Black { self.black } else { self.black.other() }
    }

    /// Who acts next, and how.
    pub(crate) fn turn(&self, board: &Board) -> (Seat, Task) {
        let (side, task) = *self.steps.first().unwrap_or(&(board.side_to_move(), Task::Move));
        // Four stones have at most four symmetries, so this many distinct offers always exist.
        let possible = (board.size().area() - 4) / 4;
        match task {
            Task::Declare(most) => (self.seat(side), Task::Declare(most.min(possible))),
            task => (self.seat(side), task),
        }
    }

    /// The areas of the stones that the player to act puts down in a row, starting now.
    pub(crate) fn stones_due(&self) -> Vec<Area> {
        let area = |&(side, task): &Step| match task {
            Task::Place(area) if side == self.steps[0].0 => Some(area),
            _ => None,
        };
        self.steps.iter().map_while(area).collect()
    }

    /// How many fifth moves Black offers in all, once the rule or a player has said so.
    pub(crate) fn offers_due(&self) -> Option<usize> {
        self.offers_due
    }

    /// The fifth moves on offer, until White has kept one.
    pub(crate) fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Carries out an action of the player whose turn it is. A refused one changes nothing.
    pub(crate) fn apply(&mut self, action: Action, game: &mut Game) -> Result<(), OpeningError> {
        let (seat, task) = self.turn(game.board());
        let mut next = self.steps.get(1..).unwrap_or_default();
        match (task, action) {
            (Task::Move, Action::Place(point)) => game.play(point)?,
            (Task::Move, Action::Pass) => game.pass()?,
            (Task::Place(area), Action::Place(point)) => {
                check_empty(game.board(), point)?;
                if !area.contains(point, game.board().size()) {
                    return Err(OpeningError::WrongArea { number: game.moves().len() + 1, area });
                }
                game.play(point)?;
            }
            (Task::Choose(open), Action::Choose(choice)) if open.contains(&choice) => {
                match choice {
                    Choice::Black => self.black = seat,
                    Choice::White => self.black = seat.other(),
                    Choice::Add => next = TWO_MORE_STONES,
                    Choice::Ten => next = TEN_OFFERS,
                }
            }
            (Task::Declare(most), Action::Declare(count)) => {
                if !(1..=most).contains(&count) {
                    return Err(OpeningError::WrongNumber { most });
                }
                self.offers_due = Some(count);
            }
            (Task::Offer, Action::Offer(point)) => {
                self.check_offer(game.board(), point)?;
                self.offers.push(point);
                if Some(self.offers.len()) < self.offers_due {
                    next = self.steps;
                }
            }
            (Task::Keep, Action::Keep(point)) => {
                if !self.offers.contains(&point) {
                    return Err(OpeningError::NotOffered);
                }
                game.play(point)?;
                self.offers.clear();
            }
            _ => return Err(OpeningError::WrongStep),
        }
        self.steps = next;
        Ok(())
    }

    fn check_offer(&self, board: &Board, point: Point) -> Result<(), OpeningError> {
        check_empty(board, point)?;
        match equivalent_points(board, point).into_iter().find(|p| self.offers.contains(p)) {
            Some(offer) if offer == point => Err(OpeningError::OfferedTwice),
            Some(offer) => Err(OpeningError::SymmetricOffer(offer)),
            None => Ok(()),
        }
    }
}

fn check_empty(board: &Board, point: Point) -> Result<(), MoveError> {
    board.clone().play(point)
}
