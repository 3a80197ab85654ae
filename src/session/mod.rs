//! Games and studies in progress, and the rooms in which clients meet them.
//!
//! Nothing here does I/O, starts a thread or reads a clock. A front end passes in what the players
//! do and how much time has gone by, runs the jobs that it is handed, stores the updates, and shows
//! the result. The terminal, the server and the static site all drive a [`Room`].
#![cfg(feature = "session")]

mod analysis;
mod coach;
mod game;
mod inventory;
mod job;
pub(crate) mod language;
mod long_job;
pub(crate) mod messages;
mod refusal;
mod repertoire;
mod request;
mod room;
mod study;

pub(crate) use analysis::{Analysis, AnalysisKind};
pub(crate) use game::{
    Event, Exit, LiveGame, Player, Series, Setup, SetupChoices, Source, TimeControl,
};
pub(crate) use inventory::{Inventory, MOST_ROOMS};
pub(crate) use job::{Job, Output, Priority};
pub(crate) use refusal::Refusal;
pub(crate) use request::{Envelope, Request, Start};
pub(crate) use room::{Effect, Head, Room, StoredParts, Update, title_of};
pub(crate) use study::Games;
