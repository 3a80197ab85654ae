//! Choosing games by their players, event and date.

use std::str::FromStr;

use anyhow::{Result, ensure};

use crate::book::store::Book;
use crate::game::Stone;

/// A year, a month or a day. A part that is not known is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Day([u32; 3]);

impl Day {
    /// The first date in a record's text, such as `2020-05-31,06-01`, `2020年5月` or `31.05.2020`.
    pub(super) fn in_record(text: &str) -> Option<Self> {
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        let mut numbers: Vec<_> = numbers.take(3).collect();
        match numbers[..] {
            [all, ..] if all.len() == 8 => numbers = vec![&all[..4], &all[4..6], &all[6..]],
            [first, .., last] if first.len() < 4 && last.len() == 4 => numbers.reverse(),
            _ => {}
        }
        (1..=numbers.len()).rev().find_map(|parts| numbers[..parts].join("-").parse().ok())
    }

    /// As the number in the table.
    pub(super) fn first(self) -> u32 {
        self.0.iter().fold(0, |number, part| number * 100 + part)
    }

    fn last(self) -> u32 {
        Self(self.0.map(|part| if part == 0 { 99 } else { part })).first()
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (mut parts, mut words) = ([0; 3], text.trim().split(['-', '.', '/']));
        let ranges = [1000..=9999, 1..=12, 1..=31];
        let fits = parts.iter_mut().zip(ranges).zip(words.by_ref()).all(|((part, range), word)| {
            *part = word.parse().unwrap_or(0);
            range.contains(part)
        });
        if fits && words.next().is_none() {
            Ok(Self(parts))
        } else {
            Err("a date is such as 2020, 2020-05 or 2020-05-31")
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameFilter {
    /// A whole name, or else words that a name has, in any case and order.
    pub(crate) player: Option<String>,
    /// The colour that the player had after all swaps.
    pub(crate) colour: Option<Stone>,
    /// Words that the event's name has.
    pub(crate) event: Option<String>,
    pub(crate) from: Option<Day>,
    pub(crate) to: Option<Day>,
}

impl GameFilter {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.colour.is_none() || self.player.is_some(), "a colour needs a player");
        let is_blank = |text: &String| text.trim().is_empty();
        ensure!(!self.player.iter().chain(&self.event).any(is_blank), "a name is empty");
        let (first, last) = self.days();
        ensure!(first <= last, "the first date lies after the last");
        Ok(())
    }

    /// A game with no date passes no limit on dates.
    fn days(&self) -> (u32, u32) {
        (
            self.from.map_or(self.to.is_some().into(), Day::first),
            self.to.map_or(u32::MAX, Day::last),
        )
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

impl Book {
    /// For each game's number, whether it passes.
    pub(super) fn passing(&self, filter: &GameFilter) -> Result<Vec<bool>> {
        let mut passes = vec![filter.is_empty(); self.game_count()? + 1];
        if filter.is_empty() {
            return Ok(passes);
        }
        let (first, last) = filter.days();
        let mut conditions = vec![String::new()];
        if let Some(name) = &filter.player {
            let ids: Vec<_> =
                self.players_named(name)?.iter().map(|(id, _)| id.to_string()).collect();
            let sides =
                Stone::BOTH.into_iter().filter(|&side| filter.colour.is_none_or(|c| c == side));
            conditions =
                sides.map(|side| format!("{} IN ({}) AND", side.name(), ids.join(","))).collect();
        }
        let (wanted, column) = match &filter.event {
            Some(event) => (words(event), "event"),
            None => (Vec::new(), "NULL"),
        };
        for condition in conditions {
            let query =
                format!("SELECT id, {column} FROM records WHERE {condition} day BETWEEN ? AND ?");
            let mut select = self.connection.prepare(&query)?;
            let mut rows = select.query([first, last])?;
            while let Some(row) = rows.next()? {
                let event = row.get_ref(1)?.as_str_or_null()?.unwrap_or_default().to_lowercase();
                if let Some(passes) = passes.get_mut(row.get::<_, u32>(0)? as usize) {
                    *passes = wanted.iter().all(|word| event.contains(word));
                }
            }
        }
        Ok(passes)
    }

    /// The players who fit best: by their whole name, by whole words of it, or else by parts.
    pub(super) fn players_named(&self, name: &str) -> Result<Vec<(i64, String)>> {
        let (wanted, mut by_fit) = (words(name), [const { Vec::new() }; 3]);
        let mut select = self.connection.prepare_cached("SELECT id, name FROM players")?;
        for player in select.query_map([], |row| <(i64, String)>::try_from(row))? {
            let player = player?;
            let lower = player.1.to_lowercase();
            if wanted.iter().all(|word| lower.contains(word)) {
                let theirs = words(&lower);
                let has_words = wanted.iter().all(|word| theirs.contains(word));
                let fit = if has_words { usize::from(theirs.len() != wanted.len()) } else { 2 };
                by_fit[fit].push(player);
            }
        }
        Ok(by_fit.into_iter().find(|players| !players.is_empty()).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dates_of_records_are_read_as_far_as_they_go() {
        for (text, day) in [
            ("2020-05-31,06-01", Some(20200531)),
            ("2020年5月", Some(20200500)),
            ("31.05.2020", Some(20200531)),
            ("20200531", Some(20200531)),
            ("2020-??-??", Some(20200000)),
            ("2020-00-00", Some(20200000)),
            ("spring", None),
        ] {
            assert_eq!(Day::in_record(text).map(Day::first), day, "{text}");
        }
        assert!(
            ["20", "2020-13", "2020-1-1-1", ""].iter().all(|text| text.parse::<Day>().is_err())
        );
    }
}
