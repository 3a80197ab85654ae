//! Gets an answer out of the engine, whatever goes wrong in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rand::Rng;

use super::commentary::Commentary;
use super::reply::Reply;
use crate::engine::{Engine, Limits, StopFlag, ThinkError};
use crate::game::opening::Swap2Action;
use crate::game::{Board, Point, Verdict};

/// One request's use of the engine. The board must not be full.
pub(super) struct Thinking<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) limits: Limits,
    pub(super) stop: &'a StopFlag,
    /// Takes the `MESSAGE` lines.
    pub(super) say: &'a mut dyn FnMut(Reply),
}

impl Thinking<'_> {
    pub(super) fn best_move(mut self, lines: usize, mut commentary: Commentary) -> Option<Point> {
        self.limits = self.limits.lines(lines);
        let best = self.guarded(|this| {
            let report = this.engine.think_aloud(&this.limits, this.stop, |report| {
                commentary.progress(report).into_iter().for_each(&mut *this.say);
            })?;
            if let Some(fault) = report.fault() {
                this.report_fault(fault);
            }
            commentary.conclusion(&report).into_iter().for_each(&mut *this.say);
            Ok(report.best_move())
        });
        best.or_else(|| referee_move(self.engine.board()))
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
    fn guarded<T>(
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

/// Searches the opponent's position until `stop` is raised, which fills the table for the next move.
pub(super) fn ponder(engine: &mut Engine, stop: &StopFlag) {
    let search = AssertUnwindSafe(|| engine.think_aloud(&Limits::new(), stop, |_| {}));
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
