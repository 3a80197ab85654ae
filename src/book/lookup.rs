//! All that the book knows of a position and of each of its moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::entry::{Entry, Outcome, Value, add_games};
use super::games::GameFilter;
use super::position::Position;
use super::store::Book;
use crate::game::{Board, Point, Rule, Size, Stone};

#[derive(Default)]
pub(crate) struct Study {
    /// Empty if the book lacks the position.
    pub(crate) entry: Entry,
    /// For the side to move. A position inside a strategy has one, and no entry.
    pub(crate) result: Option<Outcome>,
    pub(crate) is_proved: bool,
    /// The best first. Points that are the same move by symmetry are all there, side by side.
    pub(crate) moves: Vec<Move>,
}

/// What the book knows of a move, as the side that makes it sees it.
#[derive(Clone, Debug)]
pub struct Move {
    pub(super) mover: Stone,
    pub(crate) point: Point,
    /// The first point in the list that is the same move by symmetry, which may be `point`.
    pub(crate) same_as: Point,
    pub(crate) value: Option<Value>,
    pub(crate) result: Option<Outcome>,
    pub(crate) is_proved: bool,
    pub(crate) is_best: bool,
    pub(crate) label: String,
    /// The games with this move, by [`Outcome`].
    pub(crate) games: [u64; 3],
    /// Also true for a game without a result.
    is_in_games: bool,
    /// The entry of the position after the move, with its tag and comment.
    pub(crate) next: Option<Entry>,
}

impl Move {
    pub(crate) fn tag(&self) -> Option<char> {
        self.next.as_ref()?.tag
    }

    /// The entry after the move, with the score and the result that its parent's entry implies.
    pub(crate) fn next_entry(&self) -> Entry {
        let next = self.next.clone().unwrap_or_default();
        let value = next.value.or(self.value.map(Value::after_move));
        Entry { value, result: self.result.map(|result| -result), ..next }
    }

    pub(crate) fn game_count(&self) -> u64 {
        self.games.iter().fold(0, |sum, &games| sum.saturating_add(games))
    }

    fn sort_key(&self) -> impl Ord + use<> {
        let certainty = match self.result {
            Some(Outcome::Win) => 1 + i8::from(self.is_proved) * (1 + i8::from(self.is_best)),
            Some(Outcome::Loss) => -1 - i8::from(self.is_proved),
            Some(Outcome::Draw) | None => 0,
        };
        let points = self.value.map(|value| value.points).or(self.result.and(Some(0)));
        (certainty, points, self.is_best, self.game_count())
    }
}

impl Book {
    /// Every empty point is looked up, so a move is found by whatever order its position came in.
    pub(crate) fn study(&self, board: &Board) -> Result<Study> {
        self.study_counting(board, &GameFilter::default())
    }

    /// Only the moves of the games that pass, the most frequent first. An empty filter leaves all.
    pub(crate) fn study_of_games(&self, board: &Board, filter: &GameFilter) -> Result<Study> {
        if filter.is_empty() {
            return self.study(board);
        }
        self.migrate_games()?;
        let mut study = self.study_counting(board, filter)?;
        study.moves.retain(|found| found.is_in_games);
        study.moves.sort_by_key(|found| Reverse(found.game_count()));
        Ok(study)
    }

    fn study_counting(&self, board: &Board, filter: &GameFilter) -> Result<Study> {
        self.read(|| {
            let position = Position::of(board);
            let entry = self.entry_with_games(&position, filter)?.unwrap_or_default();
            let proved = self.proved_play(board)?;
            let proved_result =
                proved.map(|(winner, _)| Outcome::of(board.side_to_move(), Some(winner)));
            let best = proved.and_then(|(_, first)| first).or(entry.best);
            let mut classes = BTreeMap::<Point, Vec<Point>>::new();
            for point in board.empty_points() {
                classes.entry(position.representative(point)).or_default().push(point);
            }
            let mut moves = Vec::new();
            for mut points in classes.into_values() {
                points.sort_by_key(|&point| (Some(point) != best, order_in(&entry, point)));
                let mut found = self.look_up_move(&position, &entry, &points, best)?;
                if found.is_best || proved_result == Some(Outcome::Loss) {
                    found.result = proved_result.or(found.result);
                    found.is_proved |= proved.is_some();
                }
                if found.next.is_some()
                    || found.is_best
                    || !found.label.is_empty()
                    || found.is_in_games
                {
                    let label = |point| entry.labels.get(&point).unwrap_or(&found.label).clone();
                    moves.extend(points.iter().map(|&point| Move {
                        point,
                        label: label(point),
                        ..found.clone()
                    }));
                }
            }
            moves.sort_by_key(|found| (Reverse(found.sort_key()), order_in(&entry, found.same_as)));
            let result = proved_result.or(entry.result);
            Ok(Study { entry, result, is_proved: proved.is_some(), moves })
        })
    }

    /// Each rule and size that has positions or games.
    pub(crate) fn rules_and_sizes(&self) -> Result<Vec<(Rule, Size)>> {
        let mut found = self.rules_and_sizes_of_entries()?;
        for start in self.game_starts()? {
            let kind = (start.rule(), start.size());
            found.extend(Some(kind).filter(|kind| !found.contains(kind)));
        }
        Ok(found)
    }

    /// `points` are the same move by symmetry.
    fn look_up_move(
        &self,
        position: &Position,
        entry: &Entry,
        points: &[Point],
        best: Option<Point>,
    ) -> Result<Move> {
        let point = points[0];
        let next = self.entry(&position.after(Some(point)).expect("the point is empty"))?;
        let is_best = Some(point) == best;
        let inherited = if Some(point) == entry.best { entry.value } else { None };
        let mut games = [0u64; 3];
        for counts in points.iter().filter_map(|point| entry.games.get(point)) {
            add_games(&mut games, *counts);
        }
        Ok(Move {
            mover: position.side_to_move(),
            point,
            same_as: point,
            value: next.as_ref().and_then(|next| next.value).map(Value::before_move).or(inherited),
            result: next.as_ref().and_then(|next| next.result).map(|result| -result),
            is_proved: next.as_ref().is_some_and(Entry::is_proved),
            is_best,
            label: points
                .iter()
                .find_map(|point| entry.labels.get(point))
                .cloned()
                .unwrap_or_default(),
            games,
            is_in_games: points.iter().any(|point| entry.games.contains_key(point)),
            next,
        })
    }
}

fn order_in(entry: &Entry, point: Point) -> usize {
    entry.moves.iter().position(|&played| played == Some(point)).unwrap_or(usize::MAX)
}
