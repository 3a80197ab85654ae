//! The JSON messages between a page and its room. docs/messages.md describes them.

mod basics;
mod book;
mod command;
mod entry;
mod error;
mod preparation;
mod progress;
mod reply;
mod state;
mod stored;
mod study;
#[cfg(test)]
mod typescript;

pub(crate) use basics::Xy;
pub(super) use basics::{Colour, RecordFormat, Remark, Shape, xy};
pub(crate) use book::{BookGame, BookGames, BookMove, BookPage, GameSearch, PlayedMove};
pub(crate) use command::Command;
pub(super) use command::{DrillCommand, Edit, search_time};
pub(crate) use entry::{Delete, Join};
pub(super) use entry::{Entry, Settings};
pub(crate) use error::Error;
pub(super) use preparation::{
    DepartingMove, Departures, LongWork, LongWorkKind, Preparation, TournamentFile,
};
pub(super) use progress::{KeptAnalysis, Progress, ReviewProgress, TurningPoint, Work, rounded};
pub(crate) use reply::{Encoded, Reply};
pub(super) use reply::{Heat, Preview, Proof, Thinking};
pub(crate) use state::Role;
pub(super) use state::{
    Advice, Decision, GameResult, Mode, OpeningState, PlacedStone, PlayerKind, PlayerState,
    Proposal, ProposalKind, State, Step, TaskKind, Turn,
};
pub(crate) use stored::{StoredRoom, Summary};
pub(super) use study::{
    DrillPhase, DrillState, GameEntry, GameList, Label, Mark, ProofState, RepertoireCounts,
    StudyState, TreeNode,
};
