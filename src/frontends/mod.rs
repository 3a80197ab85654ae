//! The ways in: the Gomocup protocol, the terminal, and the server with its page.

pub(crate) mod gomocup;
#[cfg(feature = "cli")]
pub(crate) mod server;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(feature = "cli")]
mod worker;
