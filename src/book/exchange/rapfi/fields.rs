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
        let tag = match letter.map(char::from) {
            Some(Self::NEVER) => Some(Self::NEVER),
            Some(_) if result.is_none() => Some(char::from(tag as u8)),
            _ => None,
        };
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

    /// What a board shows on the move that leads here: `w7`, `l*`, a tag, or a winning chance.
    pub(crate) fn caption(&self) -> String {
        let before = self.value.map(Value::before_move);
        match (self.to_rapfi().0 as u8, before) {
            (letter @ (b'w' | b'l'), _) => {
                let agrees = |value: &Value| value.outcome() == self.result.map(|result| -result);
                let plies = before.filter(agrees).and_then(Value::plies_to_five);
                format!(
                    "{}{}",
                    char::from(letter),
                    plies.map_or("*".to_owned(), |plies| plies.to_string())
                )
            }
            (letter, _) if letter.is_ascii_graphic() => char::from(letter).to_string(),
            (_, Some(value)) if value.bound.is_exact() => {
                format!("{}%", ((value.score().winning_chance() * 100.0) as u8).min(99))
            }
            _ => String::new(),
        }
    }
}
