//! What the book holds of one position, and how two entries of it are merged.

use std::collections::BTreeMap;
use std::ops::Neg;

use crate::engine::Score;
use crate::game::{Point, Stone};

pub(super) const BETWEEN_COMMENTS: &str = "\n\n";
pub(super) const BETWEEN_LABELS: &str = "/";

/// How a game ends for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    pub(super) const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    pub(crate) fn name(self) -> &'static str {
        ["win", "draw", "loss"][self as usize]
    }

    /// For `side`, of a game that `winner` won.
    pub(super) fn of(side: Stone, winner: Option<Stone>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == side { Self::Win } else { Self::Loss })
    }
}

impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[2 - self as usize]
    }
}

/// What a score says of the true value. The first four have Rapfi's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bound {
    #[default]
    None,
    Upper,
    Lower,
    Exact,
    /// Exact, and made by `grow`, which revises it as the moves below it change.
    Grown,
}

impl Bound {
    pub(super) const ALL: [Self; 5] =
        [Self::None, Self::Upper, Self::Lower, Self::Exact, Self::Grown];

    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Exact | Self::Grown)
    }
}

/// The result of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    /// As [`Score::points`].
    pub(crate) points: i16,
    pub(crate) depth: i16,
    pub(crate) bound: Bound,
}

impl Value {
    /// The points of a five on the board.
    pub(crate) const FIVE: i16 = 30_000;
    /// The points of a win at an unknown distance, as Rapfi has them.
    pub(crate) const SOME_WIN: i16 = 29_500;

    pub(crate) fn score(self) -> Score {
        Score::from_points(self.points)
    }

    pub(crate) fn plies_to_five(self) -> Option<u32> {
        let has_distance = self.points.saturating_abs() > Self::SOME_WIN;
        if has_distance { self.score().plies_to_five() } else { None }
    }

    pub(crate) fn outcome(self) -> Option<Outcome> {
        let score = self.score();
        score.is_decided().then_some(if score.is_win() { Outcome::Win } else { Outcome::Loss })
    }

    /// The value of the move that led to this position, for the side that made it.
    pub(crate) fn before_move(self) -> Self {
        self.for_opponent(1)
    }

    /// The value of the position after this move, for the side to move there.
    pub(crate) fn after_move(self) -> Self {
        self.for_opponent(-1)
    }

    fn for_opponent(self, plies_earlier: i16) -> Self {
        let points = -(self.score().points() as i16);
        let further =
            if self.plies_to_five().is_some() { points.signum() * plies_earlier } else { 0 };
        let bound = match self.bound {
            Bound::Upper => Bound::Lower,
            Bound::Lower => Bound::Upper,
            other => other,
        };
        Self { points: points - further, depth: self.depth.saturating_add(plies_earlier), bound }
    }
}

/// What a proved result rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofKind {
    /// The proved position after the winning move, or after each of the loser's moves.
    Step,
    /// The solver's strategy with this digest.
    Strategy(u128),
}

/// Scores and results are for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) value: Option<Value>,
    pub(crate) best: Option<Point>,
    pub(crate) result: Option<Outcome>,
    /// Without a proof, a result is only claimed.
    pub(crate) proof: Option<ProofKind>,
    /// Set once `grow` has expanded the position: the most that a move without a score is worth.
    pub(crate) rest: Option<i16>,
    /// A person's mark on the move that led here, such as [`Entry::NEVER`].
    pub(crate) tag: Option<char>,
    pub(crate) comment: String,
    pub(crate) labels: BTreeMap<Point, String>,
    /// The moves that were played or studied here, oldest first. `None` is a pass.
    pub(crate) moves: Vec<Option<Point>>,
    /// The games in which each move was played, by [`Outcome`].
    pub(crate) games: BTreeMap<Point, [u64; 3]>,
}

impl Entry {
    /// The tags of a move that the brain is never, or always, to play.
    pub(crate) const NEVER: char = 'x';
    pub(crate) const ALWAYS: char = '!';

    /// A value, with the result that it claims.
    pub(super) fn searched(value: Value, best: Option<Point>) -> Self {
        Self { value: Some(value), result: value.outcome(), best, ..Self::default() }
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.proof.is_some()
    }

    /// The value, or one that stands for the result where the two disagree.
    pub(crate) fn effective_value(&self) -> Option<Value> {
        let points = match self.result {
            result if result == self.value.and_then(Value::outcome) => return self.value,
            None => return self.value,
            Some(Outcome::Win) => Value::SOME_WIN,
            Some(Outcome::Draw) => 0,
            Some(Outcome::Loss) => -Value::SOME_WIN,
        };
        Some(Value {
            points,
            depth: self.value.map_or(0, |value| value.depth),
            bound: Bound::Exact,
        })
    }

    pub(super) fn link(&mut self, played: Option<Point>) {
        if !self.moves.contains(&played) {
            self.moves.push(played);
        }
    }

    /// Takes the stronger result, and all texts, moves and games.
    pub(super) fn merge(&mut self, other: Self) {
        let agrees =
            self.result == other.result && other.value.and_then(Value::outcome) == other.result;
        if other.strength() > self.strength() && !self.is_proved() {
            // A proof has no score, so that of a claim which it confirms is kept.
            let confirms = other.is_proved() && self.result == other.result;
            if other.value.is_some() || !confirms {
                self.value = other.value;
            }
            self.best = other.best;
            (self.result, self.proof) = (other.result, other.proof);
        } else if agrees && self.value.is_none() {
            self.value = other.value;
        }
        self.rest = self.rest.into_iter().chain(other.rest).min();
        self.tag = self.tag.or(other.tag);
        append(&mut self.comment, other.comment, BETWEEN_COMMENTS);
        for (point, label) in other.labels {
            append(self.labels.entry(point).or_default(), label, BETWEEN_LABELS);
        }
        other.moves.into_iter().for_each(|played| self.link(played));
        for (point, games) in other.games {
            add_games(self.games.entry(point).or_default(), games);
        }
    }

    /// A proof beats a claim, a claim beats a score, and then the deeper search wins.
    fn strength(&self) -> impl Ord + use<> {
        let search = self.value.map(|value| (value.depth, value.bound.is_exact()));
        (self.is_proved(), self.result.is_some(), search, self.best.is_some())
    }

    pub(super) fn map_points(mut self, map: impl Fn(Point) -> Point) -> Self {
        self.best = self.best.map(&map);
        self.moves.iter_mut().for_each(|played| *played = played.map(&map));
        self.labels = self.labels.into_iter().map(|(point, text)| (map(point), text)).collect();
        self.games = self.games.into_iter().map(|(point, games)| (map(point), games)).collect();
        self
    }
}

pub(super) fn add_games(sums: &mut [u64; 3], games: [u64; 3]) {
    sums.iter_mut().zip(games).for_each(|(sum, more)| *sum = sum.saturating_add(more));
}

/// Adds a person's text to another, unless it is there already.
pub(super) fn append(text: &mut String, more: String, separator: &str) {
    if text.is_empty() {
        *text = more;
    } else if !more.is_empty() {
        let framed = |text: &str| format!("{separator}{text}{separator}");
        if framed(&more).contains(&framed(text)) {
            *text = more;
        } else if !framed(text).contains(&framed(&more)) {
            text.extend([separator, &more]);
        }
    }
}

/// Takes out a text that [`append`] has added. Says whether it was there.
pub(super) fn remove(text: &mut String, part: &str, separator: &str) -> bool {
    let framed = |text: &str| format!("{separator}{text}{separator}");
    let whole = framed(text);
    let Some((before, after)) = whole.split_once(&framed(part)) else { return false };
    let kept = [before.strip_prefix(separator), after.strip_suffix(separator)];
    *text = kept.into_iter().flatten().collect::<Vec<_>>().join(separator);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn searched(points: i16, depth: i16) -> Entry {
        Entry::searched(Value { points, depth, bound: Bound::Exact }, None)
    }

    #[test]
    fn the_stronger_result_stays_in_either_order() {
        let proved =
            Entry { result: Some(Outcome::Loss), proof: Some(ProofKind::Step), ..Entry::default() };
        let rising =
            [Entry::default(), searched(90, 5), searched(-10, 20), searched(29_990, 3), proved];
        for (weaker, stronger) in rising.iter().zip(&rising[1..]) {
            for (first, second) in [(weaker, stronger), (stronger, weaker)] {
                let mut merged = first.clone();
                merged.merge(second.clone());
                assert_eq!(&merged, stronger);
            }
        }
    }

    #[test]
    fn texts_are_joined_and_never_doubled() {
        let mut text = String::new();
        for more in ["ab", "", "a", "ab", "ab/a", "ab/a/c"] {
            append(&mut text, more.to_owned(), "/");
        }
        assert_eq!(text, "ab/a/c");
        for (part, left) in [("b", "ab/a/c"), ("a", "ab/c"), ("ab", "c"), ("c", "")] {
            assert_eq!((remove(&mut text, part, "/"), text.as_str()), (part != "b", left));
        }
    }

    #[test]
    fn a_win_comes_nearer_with_each_move() {
        let after = |points| Value { points, depth: 1, bound: Bound::Lower }.after_move();
        assert_eq!(after(29_995), Value { points: -29_996, depth: 0, bound: Bound::Upper });
        assert_eq!(after(29_999).before_move().points, 29_999);
        assert_eq!([after(-29_500).points, after(35).points], [29_500, -35]);
    }
}
