//! What a line from a brain means.

/// A point as the brain wrote it, which need not be on the board.
pub(in crate::tools::arena) type Coordinates = (i64, i64);

#[derive(Debug, PartialEq, Eq)]
pub(in crate::tools::arena) enum Reply {
    Ok,
    /// One move, or several in Swap2.
    Moves(Vec<Coordinates>),
    Swap,
    /// A move that is offered but not yet played.
    Suggest(Coordinates),
    /// `ERROR` or `UNKNOWN`.
    Refusal,
    /// `MESSAGE` or `DEBUG`.
    Remark,
    Other,
}

impl Reply {
    pub(super) fn parse(line: &str) -> Self {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_ascii_uppercase().as_str() {
            "OK" => Self::Ok,
            "SWAP" => Self::Swap,
            "ERROR" | "UNKNOWN" => Self::Refusal,
            "MESSAGE" | "DEBUG" => Self::Remark,
            "SUGGEST" => coordinates(rest).map_or(Self::Other, Self::Suggest),
            _ => moves(line).map_or(Self::Other, Self::Moves),
        }
    }
}

fn moves(line: &str) -> Option<Vec<Coordinates>> {
    match coordinates(line) {
        Some(only) => Some(vec![only]),
        None if line.is_empty() => None,
        None => line.split_whitespace().map(coordinates).collect(),
    }
}

fn coordinates(text: &str) -> Option<Coordinates> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_of_coordinates_is_a_move() {
        assert_eq!(Reply::parse("0,0"), Reply::Moves(vec![(0, 0)]));
        assert_eq!(Reply::parse("-1, 99"), Reply::Moves(vec![(-1, 99)]));
        assert_eq!(Reply::parse("1,2 3,4"), Reply::Moves(vec![(1, 2), (3, 4)]));
        assert_eq!(Reply::parse("suggest 3,3"), Reply::Suggest((3, 3)));
        assert_eq!(Reply::parse("MESSAGE 3,3"), Reply::Remark);
        for line in ["", "best 3,3", "3,3,1", "3,"] {
            assert_eq!(Reply::parse(line), Reply::Other, "{line}");
        }
    }
}
