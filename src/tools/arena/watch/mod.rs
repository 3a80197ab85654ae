//! A page on which to watch a match: the games in progress, and the running table.

mod live;
mod server;

pub(crate) use live::Live;
pub(super) use live::{LiveGame, LivePlayer};
pub(crate) use server::serve;
