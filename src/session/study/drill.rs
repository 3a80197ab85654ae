//! Training on a study, in which the study itself stays hidden.

use super::model::Study;
use super::problems::ProblemDrill;
use super::rehearsal::Rehearsal;
use crate::game::{Point, Rows};
use crate::session::analysis::Branch;
use crate::session::messages::DrillState;
use crate::session::refusal::Refusal;

pub(crate) enum Drill {
    Problems(Box<ProblemDrill>),
    Repertoire(Box<Rehearsal>),
}

impl From<ProblemDrill> for Drill {
    fn from(drill: ProblemDrill) -> Self {
        Self::Problems(Box::new(drill))
    }
}

impl Drill {
    pub(crate) fn problems(&self) -> Option<&ProblemDrill> {
        if let Self::Problems(drill) = self { Some(drill) } else { None }
    }

    pub(crate) fn play(
        &mut self,
        point: Point,
        study: &mut Study,
        rows: Rows,
    ) -> Result<(), Refusal> {
        match self {
            Self::Problems(drill) => drill.play(point, rows),
            Self::Repertoire(drill) => drill.play(point, &mut study.schedule, rows),
        }
    }

    pub(crate) fn reveal(&mut self, study: &mut Study) -> Result<(), Refusal> {
        match self {
            Self::Problems(drill) => drill.reveal(),
            Self::Repertoire(drill) => drill.reveal(&mut study.schedule),
        }
    }

    /// Goes so many problems on or back. A repertoire goes to the line that is most due.
    pub(crate) fn turn(&mut self, by: isize, study: &Study) {
        match self {
            Self::Problems(drill) => drill.turn(by, study),
            Self::Repertoire(drill) => drill.next_line(&study.schedule),
        }
    }

    /// The moves of the present try.
    pub(crate) fn branch(&self) -> Branch {
        match self {
            Self::Problems(drill) => drill.branch(),
            Self::Repertoire(drill) => drill.branch(),
        }
    }

    pub(crate) fn state(&self, study: &Study, rows: Rows) -> DrillState {
        match self {
            Self::Problems(drill) => drill.state(study, rows),
            Self::Repertoire(drill) => drill.state(&study.schedule, rows),
        }
    }
}
