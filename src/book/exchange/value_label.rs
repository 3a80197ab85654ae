//! Results and scores as labels, for the formats that have no other place for them.
//!
//! The spelling is that of Rapfi's libraries: `W` and `L` are a win and a loss for the side that
//! makes the move, `v35` is its score, and `m35` is the score of the side that replies.

use crate::book::entry::{Bound, Entry, Outcome, Value};

/// The label of the move that leads to this entry.
pub(in crate::book) fn write(next: &Entry) -> Option<String> {
    match next.result {
        Some(Outcome::Loss) => Some("W".to_owned()),
        Some(Outcome::Win) => Some("L".to_owned()),
        Some(Outcome::Draw) | None => {
            next.effective_value().map(|value| format!("v{}", value.before_move().points))
        }
    }
}

/// What a move's label claims of the position after it. Programs disagree on what the number
/// in `W12` counts, so it is not read.
pub(in crate::book) fn read(label: &str) -> Option<Entry> {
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
        let again = |label| read(label).and_then(|entry| write(&entry));
        for (label, written) in [("W12", "W"), ("L*", "L"), ("v-35", "v-35"), ("m20", "v-20")] {
            assert_eq!(again(label).as_deref(), Some(written));
        }
        assert!(
            ["", "a", "White", "v", "mate", "v99999", "胜"].iter().all(|text| read(text).is_none())
        );
    }
}
