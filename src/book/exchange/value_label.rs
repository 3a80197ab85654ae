//! Results and scores as labels, for the formats that have no other place for them.
//!
//! The spelling is that of Rapfi's libraries: `W` and `L` are a win and a loss for the side that
//! makes the move, `v35` is its score, and `m35` is the score of the side that replies.

use std::collections::BTreeMap;

use crate::book::entry::{Bound, Entry, Outcome, Value};
use crate::game::Point;

/// The labels of one position.
type Labels = BTreeMap<Point, String>;

/// What the label on a point claims of the position after that move.
pub(super) fn claim(labels: &Labels, point: Point) -> Option<Entry> {
    let label = labels.get(&point)?;
    if is_in_series(label, labels) { None } else { read(label) }
}

/// Whether a label only letters a variation, as the L of A to L does.
fn is_in_series(label: &str, labels: &Labels) -> bool {
    /// So many other letters make a series, even one with gaps.
    const SERIES: usize = 5;
    let letter = |text: &str| match *text.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(letter),
        _ => None,
    };
    let Some(own) = letter(label) else { return false };
    let mut others: Vec<_> = labels.values().filter_map(|other| letter(other)).collect();
    others.retain(|other| !b"WL".contains(other));
    others.sort_unstable();
    others.dedup();
    others.contains(&(own - 1)) || others.len() >= SERIES
}

/// The label of the move that leads to this entry, as it is to stand among `labels`.
pub(super) fn write(next: &Entry, labels: &Labels) -> Option<String> {
    let result = |letter: &str| {
        Some(if is_in_series(letter, labels) { format!("{letter}*") } else { letter.to_owned() })
    };
    match next.result {
        Some(Outcome::Loss) => result("W"),
        Some(Outcome::Win) => result("L"),
        Some(Outcome::Draw) | None => {
            next.effective_value().map(|value| format!("v{}", value.before_move().points))
        }
    }
}

/// What a move's label claims of the position after it. Programs disagree on what the number
/// in `W12` counts, so it is not read.
pub(super) fn read(label: &str) -> Option<Entry> {
    let (letter, number) = label.split_at_checked(1)?;
    let is_distance = number == "*" || number.bytes().all(|byte| byte.is_ascii_digit());
    let claim = |result| is_distance.then(|| Entry { result: Some(result), ..Entry::default() });
    let score = |sign: i16| {
        let points: i16 = number.parse().ok().filter(|points| (-6000..=6000).contains(points))?;
        Some(Entry::searched(Value { points: sign * points, depth: 0, bound: Bound::Exact }, None))
    };
    match letter {
        "W" => claim(Outcome::Loss),
        "L" => claim(Outcome::Win),
        "v" => score(-1),
        "m" => score(1),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_these_labels_are_values() {
        let again = |label| read(label).and_then(|entry| write(&entry, &Labels::new()));
        for (label, written) in [("W12", "W"), ("L*", "L"), ("v-35", "v-35"), ("m20", "v-20")] {
            assert_eq!(again(label).as_deref(), Some(written));
        }
        assert!(
            ["", "a", "White", "v", "mate", "v99999", "胜"].iter().all(|text| read(text).is_none())
        );
    }
}
