//! Between a session and a game record.

use std::path::Path;

use super::{Action, Choice, Player, Session, Setup, Task};
use crate::game::Stone;
use crate::game::opening::Seat;
use crate::record::{GameResult, Move, Record, one_line};

const MAX_NAME_CHARS: usize = 40;

/// A format that keeps the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Sgf,
    Psq,
}

impl Format {
    /// psq for a name that ends so, and SGF for any other.
    pub(crate) fn of(path: &Path) -> Self {
        let is_psq = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("psq"));
        if is_psq { Self::Psq } else { Self::Sgf }
    }

    pub(crate) fn write(self, record: &Record) -> String {
        match self {
            Self::Sgf => record.to_sgf(),
            Self::Psq => record.to_psq(),
        }
    }
}

/// Goes on from the first of the games that a reader gave, under its rule and size and with no
/// Swap2. The sentences tell the player what was left out.
pub(crate) fn first_game(setup: Setup, records: &[Record]) -> (Session, Vec<String>) {
    let record = &records[0];
    let session = Session::replay(Setup { swap2: false, ..setup }, record, &[]);
    let (played, recorded) = (session.board().stones().len(), record.moves().len());
    let mut notes = Vec::new();
    if records.len() > 1 {
        notes.push(format!("This is the first of {} games in the record.", records.len()));
    }
    if played < recorded {
        let rule = record.rule();
        notes.push(format!("Under the {rule} rule it ends at move {played} of {recorded}."));
    }
    match record.result().filter(|_| session.ending().is_none()) {
        Some(GameResult::Win(side)) => notes.push(format!("The record gives it to {side}.")),
        Some(GameResult::Draw) => notes.push("The record gives it to neither side.".to_owned()),
        None => {}
    }
    (session, notes)
}

impl Session {
    /// Plays a record as far as the game goes, with `choices` wherever Swap2 asks for one.
    pub(super) fn replay(setup: Setup, record: &Record, choices: &[Choice]) -> Self {
        let mut session = Self::new(Setup { size: record.size(), rule: record.rule(), ..setup });
        let (mut moves, mut choices) = (record.moves().iter(), choices.iter());
        while let Some((seat, task)) = session.turn() {
            let next = match task {
                Task::Choose(open) => {
                    choices.find(|c| open.contains(c)).map(|&c| (Action::Choose(c), None))
                }
                _ => moves.next().map(|played| (Action::Place(played.point()), played.time())),
            };
            let Some((action, time)) = next else { break };
            session.add_step(seat, action, time.unwrap_or_default());
        }
        for side in Stone::BOTH {
            session.set_name(session.seat(side), record.name(side).unwrap_or_default());
        }
        session.source = Some(record.clone());
        session
    }

    /// The engine's level, or the person's name if there is one.
    pub(crate) fn name(&self, seat: Seat) -> Option<String> {
        match self.player(seat) {
            Player::Engine(level) => Some(format!("fivefold ({})", level.name())),
            Player::Human => self.names[seat as usize].clone(),
        }
    }

    /// Names a person, in one short line. A blank name changes nothing.
    pub(crate) fn set_name(&mut self, seat: Seat, name: &str) {
        let name: String = one_line(name).chars().take(MAX_NAME_CHARS).collect();
        if !name.is_empty() {
            self.names[seat as usize] = Some(name);
        }
    }

    /// The comment that the opened record has on the last move.
    pub(crate) fn comment(&self) -> &str {
        let last = self.board().stones().len().checked_sub(1);
        last.and_then(|index| self.moves_from_source().get(index)).map_or("", Move::comment)
    }

    /// The opened record's moves, as far as the game still follows them.
    fn moves_from_source(&self) -> &[Move] {
        let recorded = self.source.as_ref().map_or(&[][..], Record::moves);
        let pairs = recorded.iter().zip(self.board().stones());
        &recorded[..pairs.take_while(|(old, new)| old.point() == **new).count()]
    }

    /// The game so far, with its rule, names, times and result.
    pub(crate) fn record(&self) -> Record {
        let mut record = self.unchanged_source().unwrap_or_else(|| self.new_record());
        for side in Stone::BOTH {
            if let Some(name) = self.name(self.seat(side)) {
                record.set_name(side, &name);
            }
        }
        if let Some(seat) = self.resigner() {
            record.set_win_by(self.side(seat).opponent(), "R");
        } else if let Some(outcome) = self.game.outcome() {
            record.set_result(Some(outcome.into()));
        }
        record
    }

    fn unchanged_source(&self) -> Option<Record> {
        let stones = self.board().stones().iter().copied();
        let mut record = self.source.as_ref().filter(|source| source.points().eq(stones))?.clone();
        record.set_rule(self.setup.rule);
        Some(record)
    }

    fn new_record(&self) -> Record {
        let mut record = Record::from(&self.game);
        let placings = self.past.iter().filter(|step| matches!(step.action, Action::Place(_)));
        for (played, step) in record.moves_mut().iter_mut().zip(placings) {
            played.set_time(step.time);
        }
        let kept = self.moves_from_source();
        record.moves_mut()[..kept.len()].clone_from_slice(kept);
        for (property, text) in
            self.source.iter().filter(|_| !kept.is_empty()).flat_map(Record::info)
        {
            record.set_info(property, text);
        }
        record
    }
}
