//! The 26 openings of renju.

use std::fmt;

use crate::game::{Board, Point, Size, Symmetry};

/// A name, and where move 3 lies: so many points right of move 1, and so many above it.
/// Last come its characters in Japanese, and in Chinese where they differ.
type Entry = (&'static str, (i32, i32), &'static str);

/// Move 2 is straight above move 1.
const DIRECT: [Entry; 13] = [
    ("Kansei", (0, 2), "寒星"),
    ("Keigetsu", (1, 2), "渓月 溪月"),
    ("Sosei", (2, 2), "疎星 疏星"),
    ("Kagetsu", (1, 1), "花月"),
    ("Zangetsu", (2, 1), "残月 殘月"),
    ("Ugetsu", (1, 0), "雨月"),
    ("Kinsei", (2, 0), "金星"),
    ("Shogetsu", (0, -1), "松月"),
    ("Kyugetsu", (1, -1), "丘月"),
    ("Shingetsu", (2, -1), "新月"),
    ("Zuisei", (0, -2), "瑞星"),
    ("Sangetsu", (1, -2), "山月"),
    ("Yusei", (2, -2), "遊星 游星"),
];

/// Move 2 is above move 1 and to its right.
const INDIRECT: [Entry; 13] = [
    ("Chosei", (2, 2), "長星 长星"),
    ("Kyogetsu", (2, 1), "峡月 峽月"),
    ("Kosei", (2, 0), "恒星 恆星"),
    ("Suigetsu", (2, -1), "水月"),
    ("Ryusei", (2, -2), "流星"),
    ("Ungetsu", (1, 0), "雲月 云月"),
    ("Hogetsu", (1, -1), "浦月"),
    ("Rangetsu", (1, -2), "嵐月 岚月"),
    ("Gingetsu", (0, -1), "銀月 银月"),
    ("Myojo", (0, -2), "明星"),
    ("Shagetsu", (-1, -1), "斜月"),
    ("Meigetsu", (-1, -2), "名月"),
    ("Suisei", (-2, -2), "彗星"),
];

/// One of the 26 openings. As text it is its number and name: `D4 Kagetsu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpeningName {
    family: char,
    number: usize,
    name: &'static str,
}

impl OpeningName {
    /// Reads `Zuisei`, `瑞星` or `opening:D11`. A number needs the prefix, since `d11` is a move.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase().replace(['ō', 'ô'], "o").replace(['ū', 'û'], "u");
        let number = word.strip_prefix("opening:");
        let word = number.unwrap_or(&word);
        [('D', DIRECT), ('I', INDIRECT)].into_iter().find_map(|(family, entries)| {
            (1..).zip(entries).find_map(|(place, (name, _, characters))| {
                let is_it = name.eq_ignore_ascii_case(word)
                    || characters.split(' ').any(|written| written == word)
                    || number.is_some_and(|n| n.eq_ignore_ascii_case(&format!("{family}{place}")));
                is_it.then_some(Self { family, number: place, name })
            })
        })
    }

    /// Its three moves, as renju books draw them.
    pub(crate) fn moves(self, size: Size) -> [Point; 3] {
        let (second, entries) =
            if self.family == 'D' { ((0, 1), DIRECT) } else { ((1, 1), INDIRECT) };
        [(0, 0), second, entries[self.number - 1].1].map(|(right, up)| {
            size.step(size.centre(), (right, -up), 1).expect("every board has the central 5x5")
        })
    }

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
