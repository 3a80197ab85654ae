//! From boards and entries to a database, in the orientation and the order that Rapfi looks for.

use std::collections::BTreeMap;

use super::layout::*;
use crate::book::entry::{Entry, append};
use crate::game::{Board, Content, Point, Stone, Symmetry};

const MAX_SIDE: usize = 22;
/// Two bits of the sixteen are the bound.
const MAX_DEPTH: i16 = i16::MAX >> 2;

#[derive(Default)]
pub(in crate::book) struct Writer {
    /// Keys and values.
    records: Vec<[Box<[u8]>; 2]>,
    left_out: u64,
    cut_texts: u64,
}

impl Writer {
    pub(in crate::book) fn add(&mut self, board: &Board, entry: &Entry) {
        let Some((key, symmetries)) = key(board) else { return self.left_out += 1 };
        let (tag, points, depth, bound) = entry.to_rapfi();
        let depth_and_bound = depth.clamp(-MAX_DEPTH, MAX_DEPTH) << 2 | i16::from(bound);
        let text = text(entry, &symmetries);
        let kept = text.floor_char_boundary(usize::from(u16::MAX) - NUMBER_BYTES);
        self.cut_texts += u64::from(kept < text.len());
        let value = [
            &[tag as u8][..],
            &points.to_le_bytes(),
            &depth_and_bound.to_le_bytes(),
            &text.as_bytes()[..kept],
        ];
        self.records.push([key.into(), value.concat().into()]);
    }

    /// The file, its number of positions, and sentences on what it lacks.
    pub(in crate::book) fn finish(mut self) -> (Vec<u8>, u64, Vec<String>) {
        fn order(key: &[u8]) -> impl Ord {
            (&key[..3], key.len(), key)
        }
        // A position may come twice: as an entry, and implied by a best move. The entry has the text.
        self.records.sort_by(|[a, first], [b, second]| {
            order(a).cmp(&order(b)).then(second.len().cmp(&first.len()))
        });
        self.records.dedup_by(|[a, _], [b, _]| a == b);
        let count = self.records.len();
        let metadata = [METADATA_KEY.into(), [&[0; NUMBER_BYTES], IS_UTF8].concat().into()];
        let mut bytes = (count as u32 + 1).to_le_bytes().to_vec();
        for field in [metadata].into_iter().chain(self.records).flatten() {
            bytes.extend((field.len() as u16).to_le_bytes());
            bytes.extend_from_slice(&field);
        }
        let notes = [
            (
                self.left_out,
                "position(s) are left out: the format has no caro, no rectangles, no board above 22 and no uneven numbers of stones",
            ),
            (self.cut_texts, "text(s) are cut to the format's 64 KB"),
        ];
        let notes = notes
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, text)| format!("{count} {text}."));
        (bytes, count as u64, notes.collect())
    }
}

/// The key, if the format can hold the position, and the symmetries that give it.
fn key(board: &Board) -> Option<(Vec<u8>, Vec<Symmetry>)> {
    let (size, rule) = (board.size(), RULES.iter().position(|&rule| rule == board.rule())?);
    let image = |symmetry: Symmetry| {
        Stone::BOTH.map(|side| {
            let own =
                board.stones().iter().filter(|&&point| board.at(point) == Content::Stone(side));
            let mut pairs: Vec<_> =
                own.map(|&p| symmetry.apply(p)).map(|p| [p.x() as u8, p.y() as u8]).collect();
            pairs.sort_unstable();
            pairs
        })
    };
    let images: Vec<_> = size.symmetries().map(|symmetry| (image(symmetry), symmetry)).collect();
    let mut stones = images.iter().map(|(stones, _)| stones).min()?.clone();
    let symmetries = images
        .iter()
        .filter(|(other, _)| *other == stones)
        .map(|&(_, symmetry)| symmetry)
        .collect();
    let lead = stones[0].len().checked_sub(stones[1].len()).filter(|&lead| lead <= 1)?;
    if Stone::BOTH[lead] != board.side_to_move() {
        stones[lead].push(PASS);
    }
    let has_dead = board.empty_points().count() + board.stones().len() < size.area();
    let fits = size.width() == size.height() && size.width() <= MAX_SIDE && !has_dead;
    let header = [rule as u8, size.width() as u8, size.height() as u8];
    fits.then(|| ([&header, stones.concat().as_flattened()].concat(), symmetries))
}

fn text(entry: &Entry, symmetries: &[Symmetry]) -> String {
    let mut labels = BTreeMap::<Point, String>::new();
    for (&point, label) in &entry.labels {
        let lowest = symmetries
            .iter()
            .map(|symmetry| symmetry.apply(point))
            .min()
            .expect("one gives the key");
        let word = label.replace(|c: char| c.is_ascii_whitespace() || c.is_control(), "_");
        append(labels.entry(lowest).or_default(), word, "/");
    }
    let digit = |number: usize| {
        char::from_digit(number as u32, DIGITS).expect("a side is short").to_ascii_uppercase()
    };
    let lines: Vec<_> = labels
        .iter()
        .map(|(point, text)| format!("{}{}{text}", digit(point.x()), digit(point.y())))
        .collect();
    // A comment that looks like labels stays a comment behind an empty list of them.
    if lines.is_empty() && !entry.comment.starts_with(LABELS) {
        return entry.comment.clone();
    }
    let end = (!entry.comment.is_empty()).then_some(END_OF_LABELS);
    format!("{LABELS}{}{}{}", lines.join("\n"), String::from_iter(end), entry.comment)
}
