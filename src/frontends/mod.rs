//! The ways in: the Gomocup protocol, requests in JSON, Python, the terminal, and the server with its page.

#[cfg(feature = "cli")]
pub(crate) mod folder;
pub(crate) mod gomocup;
#[cfg(feature = "python")]
mod python;
pub mod query;
#[cfg(feature = "cli")]
pub(crate) mod server;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(feature = "cli")]
mod worker;
