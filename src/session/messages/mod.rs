//! The JSON messages between a page and its room. docs/web.md describes them.

mod error;
mod reply;
mod request;
mod state;
#[cfg(test)]
mod typescript;

pub(crate) use error::Error;
pub(crate) use reply::Reply;
pub(super) use reply::{Heat, HeatPoint, Line, Proof, Thinking, rounded};
pub(crate) use request::{Command, Join, Request, Start};
pub(super) use request::{Kind, RecordFormat, search_time};
pub(crate) use state::Role;
pub(super) use state::{
    GameResult, Mode, PlayerKind, PlayerState, Proposal, ProposalKind, State, TaskKind, Turn, xy,
};
