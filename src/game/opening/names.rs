//! The 26 openings of renju.

use std::fmt;

use crate::game::{Board, Symmetry};

/// A name, and where move 3 lies: so many points right of move 1, and so many above it.
type Entry = (&'static str, (i32, i32));

/// Move 2 is straight above move 1.
const DIRECT: [Entry; 13] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
];

/// Move 2 is above move 1 and to its right.
const INDIRECT: [Entry; 13] = [
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];

/// One of the 26 openings. As text it is its number and name: `D4 Kagetsu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpeningName {
    family: char,
    number: usize,
    name: &'static str,
}

impl OpeningName {
    /// The opening that the first three stones form, in any rotation or mirroring.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let &[first, second, third] = board.stones().first_chunk()?;
        if first != board.size().centre() {
            return None;
        }
        Symmetry::all(board.size()).find_map(|turn| {
            let (family, entries) = match turn.offset(first, second) {
                (0, 1) => ('D', DIRECT),
                (1, 1) => ('I', INDIRECT),
                _ => return None,
            };
            let index = entries.iter().position(|entry| entry.1 == turn.offset(first, third))?;
            Some(Self { family, number: index + 1, name: entries[index].0 })
        })
    }
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.family, self.number, self.name)
    }
}
