//! When each position is asked again, by the Free Spaced Repetition Scheduler (FSRS).
//!
//! Times are seconds since 1970.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const DAY: u64 = 86_400;
/// A position is asked again when the chance to recall its move has fallen to this.
const RETENTION: f32 = 0.9;
/// A move that was missed comes back in the same sitting.
const RETRY: u64 = 60;

/// It goes by positions, so it stays true when the study is edited.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schedule(BTreeMap<u64, Card>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Card {
    stability: f32,
    difficulty: f32,
    asked: u64,
    due: u64,
}

impl Schedule {
    /// `None` for a position that was never asked.
    pub(super) fn due(&self, position: u64) -> Option<u64> {
        self.0.get(&position).map(|card| card.due)
    }

    /// A right answer before its time changes nothing, since every line passes the first moves.
    pub(super) fn grade(&mut self, position: u64, is_right: bool, now: u64) {
        let card = self.0.get(&position);
        if is_right && card.is_some_and(|card| card.due > now) {
            return;
        }
        let memory =
            card.map(|it| MemoryState { stability: it.stability, difficulty: it.difficulty });
        let days = card.map_or(0, |card| now.saturating_sub(card.asked) / DAY);
        // It fails only for a card that is not a number, which is then forgotten.
        let Ok(states) = FSRS::default().next_states(memory, RETENTION, days as u32) else {
            self.0.remove(&position);
            return;
        };
        let next = if is_right { states.good } else { states.again };
        let wait = if is_right {
            (next.interval.round() as u64).max(1).saturating_mul(DAY)
        } else {
            RETRY
        };
        let MemoryState { stability, difficulty } = next.memory;
        self.0.insert(
            position,
            Card { stability, difficulty, asked: now, due: now.saturating_add(wait) },
        );
    }

    /// One line of JSON, to be stored with the study.
    pub(crate) fn to_text(&self) -> Option<String> {
        let text = serde_json::to_string(&(VERSION, &self.0)).expect("the cards are numbers");
        (!self.0.is_empty()).then_some(text)
    }

    pub(crate) fn from_text(text: &str) -> Result<Self> {
        let (version, cards): (u32, serde_json::Value) = serde_json::from_str(text)?;
        ensure!(
            version == VERSION,
            "the schedule is of version {version}, and needs a newer fivefold"
        );
        Ok(Self(serde_json::from_value(cards)?))
    }
}
