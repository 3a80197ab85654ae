//! Gets an answer out of the engine, whatever goes wrong in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rand::Rng;

use super::commentary::Commentary;
use super::reply::Reply;
use super::variety::Variety;
#[cfg(feature = "book")]
use super::yixin::database::Database;
use crate::engine::opening::Planner;
use crate::engine::{Engine, Limits, Report, StopFlag, ThinkError};
use crate::game::opening::{Action, Swap2Action};
use crate::game::{Board, Point, Verdict};

/// One request's use of the engine. The board must not be full.
pub(super) struct Thinking<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) limits: Limits,
    /// The first moves that the limits leave out.
    pub(super) blocked: Vec<Point>,
    /// First moves that are left out unless all others lose.
    pub(super) doubted: Vec<Point>,
    /// Lines of play whose last move is left out.
    pub(super) barred: Vec<&'a [Point]>,
    pub(super) variety: &'a mut Variety,
    #[cfg(feature = "book")]
    pub(super) database: &'a mut Database,
    /// The cap of a first search that is to leave time for a second.
    #[cfg(feature = "book")]
    pub(super) third: Limits,
    pub(super) stop: &'a StopFlag,
    /// Takes the `MESSAGE` lines.
    pub(super) say: &'a mut dyn FnMut(Reply),
}

impl Thinking<'_> {
    /// The move to play in a game.
    pub(super) fn game_move(mut self, mut commentary: Commentary) -> Option<Point> {
        #[cfg(feature = "book")]
        if let Some(point) = self.book_move(&commentary) {
            return Some(point);
        }
        if !self.variety.is_on() {
            return self.best_move(1, false, commentary);
        }
        let board = self.engine.board().clone();
        let unsearched = self.variety.move_without_search(&board);
        if let Some(point) = unsearched
            && !self.blocked.contains(&point)
            && !self.doubted.contains(&point)
        {
            return Some(point);
        }
        self.limits = self.variety.limits(self.limits, &board);
        let chosen = self.guarded(|this| {
            let stop = this.stop;
            let report = this.search(|report| {
                // Several lines keep a search going where there is nothing left to choose.
                let is_forced = report.lines().get(1).is_some_and(|next| next.score().is_loss());
                if report.score().is_win() || is_forced && !report.score().is_loss() {
                    stop.raise();
                }
                commentary.progress(&report.narrowed_to(&report.lines()[0]))
            })?;
            let report = report.narrowed_to(this.variety.pick(report.lines(), &board));
            commentary.conclusion(&report).into_iter().for_each(&mut *this.say);
            Ok(report.best_move())
        });
        chosen.or_else(|| referee_move(&board))
    }

    /// Reports so many `lines`, of which no two are symmetric if they are to be `distinct`.
    pub(super) fn best_move(
        mut self,
        lines: usize,
        distinct: bool,
        mut commentary: Commentary,
    ) -> Option<Point> {
        self.limits = self.limits.lines(lines);
        let best = self.guarded(|this| {
            if distinct {
                let mirrored = this.engine.mirrored_moves(&this.blocked)?;
                this.limits = this.limits.clone().without(mirrored);
            }
            let report = this.search(|report| commentary.progress(report))?;
            commentary.conclusion(&report).into_iter().for_each(&mut *this.say);
            Ok(report.best_move())
        });
        best.or_else(|| referee_move(self.engine.board()))
    }

    pub(super) fn search(
        &mut self,
        mut comment: impl FnMut(&Report) -> Vec<Reply>,
    ) -> Result<Report, ThinkError> {
        let mut think = |limits: &Limits| {
            self.engine.think_around(&self.barred, limits, self.stop, |report| {
                comment(report).into_iter().for_each(&mut *self.say);
            })
        };
        let mut report = think(&self.limits.clone().without(self.doubted.iter().copied()))?;
        if report.score().is_loss() && !self.doubted.is_empty() && !self.stop.is_raised() {
            self.doubted.clear();
            report = think(&self.limits)?;
        }
        if let Some(fault) = report.fault() {
            self.report_fault(fault);
        }
        #[cfg(feature = "book")]
        if self.barred.is_empty() {
            let was_free = self.blocked.is_empty() && self.doubted.is_empty();
            self.database.keep_search(self.engine.board(), &report, was_free);
        }
        Ok(report)
    }

    /// So many moves that bring the score nearest to `target`. If all such moves end the game,
    /// it gives one move by the referee.
    pub(super) fn balance(
        mut self,
        stones: usize,
        target: i32,
        commentary: &Commentary,
        random: &mut dyn Rng,
    ) -> Option<Vec<Point>> {
        let moves = self.guarded(|this| {
            let mut planner = Planner::new(this.engine, &this.limits, this.stop, random);
            let tell = |(moves, miss): &(Vec<_>, _)| (this.say)(commentary.balance(moves, *miss));
            match planner.balance_aloud(stones, target, tell) {
                Err(ThinkError::BoardFull) => Ok(None),
                found => found.map(Some),
            }
        });
        moves.flatten().or_else(|| Some(vec![referee_move(self.engine.board())?]))
    }

    pub(super) fn opening_turn(
        mut self,
        random: &mut dyn Rng,
        decide: impl Fn(&mut Planner) -> Result<Vec<Action>, ThinkError>,
    ) -> Option<Vec<Action>> {
        self.guarded(|this| decide(&mut Planner::new(this.engine, &this.limits, this.stop, random)))
    }

    pub(super) fn swap2_action(mut self, random: &mut impl Rng) -> Option<Swap2Action> {
        let board = self.engine.board().clone();
        let action = self.guarded(|this| this.engine.swap2_action(&this.limits, this.stop, random));
        let plain = if board.stones().is_empty() {
            let mut corner = board.empty_points();
            Swap2Action::Open([corner.next()?, corner.next()?, corner.next()?])
        } else {
            Swap2Action::TakeBlack
        };
        // A panic may have left the engine on one of the positions that it was trying.
        self.engine.set_board(board);
        action.or(Some(plain))
    }

    /// Runs `work`, a second time with the built-in network if the chosen one does not suit the rule.
    pub(super) fn guarded<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, ThinkError>,
    ) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(|| match work(self) {
            Err(ThinkError::Network(cause)) => {
                (self.say)(Reply::refusal(&format!(
                    "INFO network: {cause}; the built-in one plays"
                )));
                self.engine.choose_network(Path::new("built-in"))?;
                work(self)
            }
            result => result,
        }));
        match outcome {
            Ok(Ok(answer)) => return Some(answer),
            Ok(Err(cause)) => self.report_fault(&cause.to_string()),
            Err(_) => self.report_fault("a panic"),
        }
        None
    }

    fn report_fault(&mut self, fault: &str) {
        // What a broken search has stored cannot be trusted.
        self.engine.forget();
        (self.say)(Reply::Message(format!(
            "error: the search was cut short by a fault: {fault:.200}"
        )));
    }
}

/// A move by the plain referee alone: a five, the block of one, or the most central legal point.
fn referee_move(board: &Board) -> Option<Point> {
    let (own, centre) = (board.side_to_move(), board.size().centre());
    board.empty_points().min_by_key(|&point| {
        let urgency = match (board.verdict(point, own), board.verdict(point, own.opponent())) {
            (Verdict::Wins(_), _) => 0,
            (Verdict::Continues, Verdict::Wins(_)) => 1,
            (Verdict::Continues, _) => 2,
            (Verdict::Fouls(_), _) => 3,
        };
        (urgency, point.x().abs_diff(centre.x()) + point.y().abs_diff(centre.y()))
    })
}

/// Searches the opponent's position until `stop` is raised, which fills the table for the `next` move.
pub(super) fn ponder(engine: &mut Engine, next: &Limits, stop: &StopFlag) {
    let search = AssertUnwindSafe(|| engine.think_aloud(&next.lifted(), stop, |_| {}));
    if !catch_unwind(search).is_ok_and(|end| end.is_ok_and(|report| report.fault().is_none())) {
        engine.forget();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Stone};

    fn board(black: &str, white: &str) -> Board {
        let mut board = Board::new(Default::default(), Rule::Renju);
        for (names, stone) in [(black, Stone::Black), (white, Stone::White)] {
            names.split(' ').for_each(|name| board.place(name.parse().unwrap(), stone).unwrap());
        }
        board
    }

    #[test]
    fn the_referee_wins_else_blocks_and_never_fouls() {
        let choice = |black, white| referee_move(&board(black, white)).unwrap().to_string();
        assert_eq!(choice("a3 b3 c3 d3", "a1 b1 c1 d1"), "e3");
        assert_eq!(choice("a3 b3 c3", "a1 b1 c1 d1"), "e1");
        assert_eq!(choice("a3", "a1"), "h8");
        assert_ne!(choice("f8 g8 h6 h7", "d4 e5 f6 g7 c3"), "h8");
    }
}
