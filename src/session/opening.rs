//! Swap2 as people play it: one stone or one choice at a time.

use crate::game::Stone;
use crate::game::opening::{Seat, Swap2};

/// What a player may answer to the opening stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Choice {
    Black,
    White,
    /// Put down two more stones, and let the opener choose.
    Add,
}

impl Choice {
    pub(crate) const ALL: [Self; 3] = [Self::Black, Self::White, Self::Add];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
            Self::Add => "add",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|choice| choice.word() == word)
    }
}

/// What the player whose turn it is has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Move,
    /// Put down this many more opening stones.
    Place(usize),
    Choose(&'static [Choice]),
}

/// Who acts at this stage, and how.
pub(super) fn turn(stage: Swap2, stones: usize, to_move: Stone) -> (Seat, Task) {
    match stage {
        Swap2::NoStones => (Seat::Opener, Task::Place(3 - stones)),
        Swap2::ThreeStones => (Seat::Responder, Task::Choose(&Choice::ALL)),
        Swap2::FiveStones if stones < 5 => (Seat::Responder, Task::Place(5 - stones)),
        Swap2::FiveStones => (Seat::Opener, Task::Choose(&[Choice::Black, Choice::White])),
        Swap2::Settled { black } if to_move == Stone::Black => (black, Task::Move),
        Swap2::Settled { black } => (black.other(), Task::Move),
    }
}

/// The stage once the board holds this many stones.
pub(super) fn after_stone(stage: Swap2, stones: usize) -> Swap2 {
    if stage == Swap2::NoStones && stones == 3 { Swap2::ThreeStones } else { stage }
}

pub(super) fn after_choice(chooser: Seat, choice: Choice) -> Swap2 {
    match choice {
        Choice::Black => Swap2::Settled { black: chooser },
        Choice::White => Swap2::Settled { black: chooser.other() },
        Choice::Add => Swap2::FiveStones,
    }
}
