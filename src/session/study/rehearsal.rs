//! A sitting at a repertoire: its lines one after the other, and what the player is told.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::game::{Point, Rows};
use crate::session::analysis::Branch;
use crate::session::language::phrase;
use crate::session::messages::{DrillPhase, DrillState, RepertoireCounts};
use crate::session::refusal::{Refusal, check_point};
use crate::session::repertoire::{Repertoire, Round, Schedule};

pub(crate) struct Rehearsal {
    repertoire: Repertoire,
    round: Round,
    random: ChaCha8Rng,
    /// Since 1970.
    pub(crate) now: Duration,
    /// The wrong move in this position.
    tried: Option<Point>,
    /// How many moves were right at the first try, and how many were not.
    right: usize,
    wrong: usize,
}

impl Rehearsal {
    pub(crate) fn new(repertoire: Repertoire, schedule: &Schedule, now: u64) -> Option<Self> {
        let mut random = ChaCha8Rng::seed_from_u64(now);
        let round = Round::start(&repertoire, schedule, now, &mut random)?;
        let now = Duration::from_secs(now);
        Some(Self { repertoire, round, random, now, tried: None, right: 0, wrong: 0 })
    }

    pub(super) fn next_line(&mut self, schedule: &Schedule) {
        let next = Round::start(&self.repertoire, schedule, self.now.as_secs(), &mut self.random);
        if let Some(round) = next {
            (self.round, self.tried) = (round, None);
        }
    }

    pub(super) fn play(
        &mut self,
        point: Point,
        schedule: &mut Schedule,
        rows: Rows,
    ) -> Result<(), Refusal> {
        let known = self.repertoire.moves(self.round.board());
        if known.is_empty() {
            return Err(Refusal::NotYourTurn);
        }
        if !known.contains(&point) {
            check_point(self.round.board(), point, rows)?;
            self.reveal(schedule)?;
            self.tried = Some(point);
            return Ok(());
        }
        self.right += usize::from(!self.round.has_missed());
        self.round.play(point, &self.repertoire, schedule, self.now.as_secs(), &mut self.random);
        self.tried = None;
        Ok(())
    }

    pub(super) fn reveal(&mut self, schedule: &mut Schedule) -> Result<(), Refusal> {
        if self.round.is_over(&self.repertoire) {
            return Err(Refusal::NotYourTurn);
        }
        self.wrong += usize::from(!self.round.has_missed());
        self.round.miss(schedule, self.now.as_secs());
        Ok(())
    }

    pub(super) fn branch(&self) -> Branch {
        let start = self.round.set_up();
        let moves = &self.round.board().stones()[start.stones().len()..];
        Branch::of_moves(start, moves.iter().copied().map(Some), moves.len())
    }

    pub(super) fn state(&self, schedule: &Schedule, rows: Rows) -> DrillState {
        let (board, known) = (self.round.board(), self.repertoire.moves(self.round.board()));
        let [due, new, count] = self.repertoire.counts(schedule, self.now.as_secs());
        let answer = known.first().copied().filter(|_| self.round.has_missed());
        let phrases = match (answer, self.tried) {
            _ if known.is_empty() && due + new == 0 => {
                vec![phrase!("line-ends"), phrase!("nothing-due")]
            }
            _ if known.is_empty() => vec![phrase!("line-ends")],
            (Some(_), Some(_)) => vec![phrase!("not-in-repertoire"), phrase!("drill-play-marked")],
            (Some(_), None) => vec![phrase!("drill-play-marked")],
            (None, _) => vec![phrase!("play-repertoire", side = board.side_to_move())],
        };
        let phase = if known.is_empty() { DrillPhase::Solved } else { DrillPhase::Asking };
        DrillState {
            index: count - due - new,
            count,
            right: self.right,
            wrong: self.wrong,
            tried: self.tried.map(Into::into),
            answer: answer.map(Into::into),
            repertoire: Some(RepertoireCounts { due, new }),
            ..DrillState::saying(phase, phrases, board.size(), rows)
        }
    }
}
