//! Gets an answer out of the engine, whatever goes wrong in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::commentary::Commentary;
use super::reply::Reply;
use crate::engine::{Engine, Limits, StopFlag, ThinkError};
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
    pub(super) fn best_move(mut self, mut commentary: Commentary) -> Option<Point> {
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

    /// Runs `work`, a second time with the built-in network if the chosen one does not suit the rule.
    fn guarded<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, ThinkError>,
    ) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(|| match work(self) {
            Err(ThinkError::Network(cause)) => {
                (self.say)(refusal(&format!("INFO network: {cause}; the built-in one plays")));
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
        (self.say)(Reply::Message(format!("error: the search was cut short by a fault: {fault}")));
    }
}

/// Says why a setting is not used. An `ERROR` line would forfeit the game under Piskvork.
pub(super) fn refusal(cause: &str) -> Reply {
    Reply::Message(format!("error: refused {cause}"))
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

/// Searches the opponent's position until `stop` is raised, which leaves the table full of use.
pub(super) fn ponder(engine: &mut Engine, stop: &StopFlag) {
    let search = AssertUnwindSafe(|| engine.think_aloud(&Limits::new(), stop, |_| {}));
    if !catch_unwind(search).is_ok_and(|end| end.is_ok_and(|report| report.fault().is_none())) {
        engine.forget();
    }
}
