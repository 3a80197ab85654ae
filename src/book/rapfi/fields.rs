//! An entry as Rapfi's numbers, which Yixin-Board's commands use too.
//!
//! The tag is for the side that has just moved, and the score for the side to move.

use crate::book::entry::{Bound, Entry, Outcome, Value};

/// The tags of a win, a draw and a loss of the side to move.
const RESULTS: [u8; 3] = *b"ldw";
const UNDECIDED: i8 = -1;

impl Entry {
    pub(crate) fn from_rapfi(tag: i8, points: i16, depth: i16, bound: u8) -> Self {
        let value = Value { points, depth, bound: Bound::ALL[usize::from(bound & 3)] };
        let is_score = value != Value::default() && points.saturating_abs() <= Value::FIVE;
        let letter = Some((tag as u8).to_ascii_lowercase()).filter(u8::is_ascii_graphic);
        let result =
            Outcome::ALL.into_iter().find(|&result| Some(RESULTS[result as usize]) == letter);
        let tag = letter.filter(|_| result.is_none()).map(|letter| match char::from(letter) {
            Self::NEVER => Self::NEVER,
            _ => char::from(tag as u8),
        });
        Self { value: is_score.then_some(value), result, tag, ..Self::default() }
    }

    /// The tag, the score, the depth and the bound.
    pub(crate) fn to_rapfi(&self) -> (i8, i16, i16, u8) {
        let tag = self.tag.filter(|tag| tag.is_ascii_graphic() && !self.is_proved());
        let tag = tag.map(|tag| tag as u8).or(self.result.map(|result| RESULTS[result as usize]));
        let value = if self.is_proved() { self.effective_value() } else { self.value };
        let Value { points, depth, bound } = value.unwrap_or_default();
        (
            tag.map_or(UNDECIDED, |tag| tag as i8),
            points,
            depth,
            (bound as u8).min(Bound::Exact as u8),
        )
    }
}
