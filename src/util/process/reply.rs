//! What a line from a brain means.

use std::fmt;

/// A point as the brain wrote it, which need not be on the board.
pub(crate) type Coordinates = (i64, i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Ok,
    /// The points that the line starts with: one move, or several in Swap2.
    Moves(Vec<Coordinates>),
    Swap,
    /// The text after `OPENING`.
    Opening(String),
    /// A move that is offered but not yet played.
    Suggest(Coordinates),
    /// `ERROR` or `UNKNOWN`.
    Refusal,
    /// `MESSAGE` or `DEBUG`.
    Remark,
    Other,
}

impl Reply {
    pub(crate) fn parse(line: &str) -> Self {
        let (word, rest) = line.split_once([' ', ':']).unwrap_or((line, ""));
        match word.to_ascii_uppercase().as_str() {
            "OK" => Self::Ok,
            "SWAP" => Self::Swap,
            "OPENING" => Self::Opening(rest.to_owned()),
            "ERROR" | "UNKNOWN" => Self::Refusal,
            "MESSAGE" | "DEBUG" => Self::Remark,
            "SUGGEST" => points(rest).next().map_or(Self::Other, Self::Suggest),
            _ if points(line).next().is_none() => Self::Other,
            _ => Self::Moves(points(line).collect()),
        }
    }
}

/// The `x,y` pairs at the start of some text. Like Piskvork, this ignores whatever follows.
fn points(mut text: &str) -> impl Iterator<Item = Coordinates> {
    std::iter::from_fn(move || {
        let (x, rest) = leading_number(text)?;
        let (y, rest) = leading_number(rest.trim_start().strip_prefix(',')?)?;
        text = rest;
        Some((x, y))
    })
}

fn leading_number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// What an engine's messages said of the move that it then played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// For the mover, in the engine's own points. A five in n plies is [`Self::WIN`] less n.
    pub(crate) score: Option<i64>,
    pub(crate) depth: Option<i64>,
}

impl Evaluation {
    pub(crate) const WIN: i64 = 1_000_000_000;

    /// Takes what a message says of the best line. The protocol gives messages no form, so this
    /// looks for the words that engines use, as in `depth 12 score -35` or `Depth 9-14 | Eval +M5`.
    pub(crate) fn read(&mut self, message: &str) {
        let message = message.to_ascii_lowercase();
        let words: Vec<_> =
            message.split([' ', '|', '=', ':', ',']).filter(|w| !w.is_empty()).collect();
        let after = |keys: &[&str]| {
            words.windows(2).find(|pair| keys.contains(&pair[0])).map(|pair| pair[1])
        };
        if after(&["rank", "multipv"]).is_some_and(|rank| rank != "1") {
            return;
        }
        let score = |text: &str| match text.split_once('m') {
            Some(("" | "+", plies)) => Some(Self::WIN - i64::from(plies.parse::<u16>().ok()?)),
            Some(("-", plies)) => Some(i64::from(plies.parse::<u16>().ok()?) - Self::WIN),
            _ => Some(text.parse::<i64>().ok()?.clamp(-Self::WIN / 2, Self::WIN / 2)),
        };
        self.score = after(&["score", "ev", "eval", "evaluation"]).and_then(score).or(self.score);
        self.depth = after(&["depth"]).and_then(leading_number).map(|read| read.0).or(self.depth);
    }
}

/// Such as `score -35 depth 12`, or nothing.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score.map(|score| match Self::WIN - score.abs() {
            plies if plies >= Self::WIN / 2 => format!("score {score}"),
            plies => format!("score {}M{plies}", if score > 0 { '+' } else { '-' }),
        });
        let depth = self.depth.map(|depth| format!("depth {depth}"));
        f.write_str(&score.into_iter().chain(depth).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_starts_with_coordinates_is_a_move() {
        for line in ["3,4", "3 , 4", "3,4,1", "3,4 is best", "3,4;depth 9", "3,4 5"] {
            assert_eq!(Reply::parse(line), Reply::Moves(vec![(3, 4)]), "{line}");
        }
        assert_eq!(Reply::parse("-1, 99"), Reply::Moves(vec![(-1, 99)]));
        assert_eq!(Reply::parse("1,2 3,4"), Reply::Moves(vec![(1, 2), (3, 4)]));
        assert_eq!(Reply::parse("suggest 3,3"), Reply::Suggest((3, 3)));
        assert_eq!(Reply::parse("MESSAGE 3,3"), Reply::Remark);
        for line in ["", "best 3,3", "3,", "3 3"] {
            assert_eq!(Reply::parse(line), Reply::Other, "{line}");
        }
    }

    #[test]
    fn the_score_and_depth_are_found_in_the_wordings_of_engines() {
        for (messages, expected) in [
            ("MESSAGE depth 14 score -35 nodes 4 pv 6,8", "score -35 depth 14"),
            ("MESSAGE depth 9-20 ev -M4 n 1K", "score -M4 depth 9"),
            ("MESSAGE Speed 5K | Depth 5-8 | Eval +M11 | Node 1M", "score +M11 depth 5"),
            ("DEBUG Depth: 7\nMESSAGE Evaluation=12\nMESSAGE done", "score 12 depth 7"),
            ("MESSAGE rank 1 score 5\nMESSAGE rank 2 score 3", "score 5"),
            ("MESSAGE a good score indeed", ""),
        ] {
            let mut evaluation = Evaluation::default();
            messages.lines().for_each(|line| evaluation.read(line));
            assert_eq!(evaluation.to_string(), expected);
        }
    }
}
