//! Playing from the book, and testing its claims by a search.

use super::commentary::Commentary;
use super::reply::Reply;
use super::thinking::Thinking;
use crate::book::{Choice, Reason};
use crate::engine::{Line, Report, ThinkError};
use crate::game::Point;

/// A claimed win is refuted if it scores so many points less than the search's own move.
const REFUTING_MARGIN: i32 = 100;
/// So many claimed wins are tested. Each costs a share of the search.
const TESTED_CLAIMS: usize = 4;

impl Thinking<'_> {
    /// Without a move to play, the book still keeps the search from those that it knows to be bad.
    pub(super) fn book_move(&mut self, commentary: &Commentary) -> Option<Point> {
        let advice = match self.database.choose(self.engine.board(), self.say) {
            Choice::Play(point, _) if self.blocked.contains(&point) => return None,
            Choice::Play(point, reason) => {
                self.say_reason(reason);
                return Some(point);
            }
            Choice::Search(advice) => advice,
        };
        self.block(advice.barred);
        self.doubted = advice.claimed_losses;
        let mut claims = advice.claimed_wins;
        claims.retain(|point| !self.blocked.contains(point));
        claims.truncate(TESTED_CLAIMS);
        if claims.is_empty() {
            return None;
        }
        self.guarded(|this| {
            let report = this.test_claims(&claims)?;
            if claims.contains(&report.best_move()) {
                this.say_reason(Reason::ClaimedWin);
            }
            commentary.conclusion(&report).into_iter().for_each(&mut *this.say);
            Ok(report.best_move())
        })
    }

    /// A short search finds the engine's own move, and a second scores the claims beside it.
    /// Gives the report of the best claim that stands, or else of that move.
    fn test_claims(&mut self, claims: &[Point]) -> Result<Report, ThinkError> {
        let whole = self.limits.clone();
        self.limits = whole.clone().capped_by(&self.third);
        let first = self.search(|_| Vec::new());
        self.limits = whole;
        let (first, board) = (first?, self.engine.board());
        let own = first.best_move();
        if first.score().is_win() || self.stop.is_raised() {
            return Ok(first);
        }
        let others = board.empty_points().filter(|point| *point != own && !claims.contains(point));
        self.block(others.collect());
        self.limits = self.limits.clone().lines(claims.len() + 1);
        let second = self.search(|_| Vec::new())?;
        if second.depth() == 0 {
            return Ok(first);
        }
        let best = &second.lines()[0];
        let stands = |line: &&Line| {
            claims.contains(&line.moves()[0])
                && !line.score().is_loss()
                && line.score().points() >= best.score().points() - REFUTING_MARGIN
        };
        Ok(second.narrowed_to(second.lines().iter().find(stands).unwrap_or(best)))
    }

    fn block(&mut self, points: Vec<Point>) {
        self.limits = self.limits.clone().without(points.iter().copied());
        self.blocked.extend(points);
    }

    fn say_reason(&mut self, reason: Reason) {
        (self.say)(Reply::Message(format!("book move: {}", reason.describe())));
    }
}
