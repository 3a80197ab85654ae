//! The plain referee: what a move does, straight from the rules.

use super::geometry::DIRECTIONS;
use super::{Board, Content, Foul, Point, Rule, Stone, renju};

/// What a stone on an empty point would do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Verdict {
    /// Play goes on.
    Continues,
    /// It wins with these stones, listed from end to end.
    Wins(Vec<Point>),
    /// It loses at once by a renju foul.
    Fouls(Foul),
}

impl Board {
    /// Judges a move of `stone` on an empty point, without playing it.
    pub fn verdict(&self, point: Point, stone: Stone) -> Verdict {
        if let Some(row) = DIRECTIONS.into_iter().find_map(|d| self.winning_row(point, stone, d)) {
            return Verdict::Wins(row);
        }
        if self.rule() == Rule::Renju
            && stone == Stone::Black
            && let Some(foul) = renju::foul(self, point)
        {
            return Verdict::Fouls(foul);
        }
        Verdict::Continues
    }

    /// Whether a stone on this empty point would win. It spares the test for fouls.
    pub(crate) fn wins_at(&self, point: Point, stone: Stone) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.winning_row(point, stone, direction).is_some())
    }

    /// A winning row that is on the board already, with its owner.
    pub(crate) fn five(&self) -> Option<(Stone, Vec<Point>)> {
        self.stones().iter().find_map(|&point| {
            let Content::Stone(owner) = self.at(point) else { return None };
            let row = DIRECTIONS.into_iter().find_map(|d| self.winning_row(point, owner, d))?;
            Some((owner, row))
        })
    }

    /// The empty points where Black would foul, row by row. Outside renju there are none.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let fouls = |&point: &Point| matches!(self.verdict(point, Stone::Black), Verdict::Fouls(_));
        self.empty_points().filter(fouls).collect()
    }

    fn winning_row(&self, point: Point, stone: Stone, direction: (i32, i32)) -> Option<Vec<Point>> {
        let nth = |steps| self.size().step(point, direction, steps);
        let holds = |steps, stone| nth(steps).is_some_and(|p| self.at(p) == Content::Stone(stone));
        let behind = (1..).take_while(|&steps| holds(-steps, stone)).count() as i32;
        let ahead = (1..).take_while(|&steps| holds(steps, stone)).count() as i32;
        let length = behind + 1 + ahead;
        let shut = || holds(-behind - 1, stone.opponent()) && holds(ahead + 1, stone.opponent());
        let wins = match (self.rule(), stone) {
            (Rule::Freestyle, _) | (Rule::Renju, Stone::White) => length >= 5,
            (Rule::Standard, _) | (Rule::Renju, Stone::Black) => length == 5,
            (Rule::CaroOverline, _) => length > 5 || (length == 5 && !shut()),
            (Rule::Caro, _) => length == 5 && !shut(),
        };
        wins.then(|| (-behind..=ahead).filter_map(nth).collect())
    }
}
