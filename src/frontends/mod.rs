//! The ways in: the Gomocup protocol, requests in JSON, Python, the terminal, and the page, with its
//! server or as WebAssembly.

#[cfg(feature = "cli")]
pub(crate) mod folder;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod gomocup;
#[cfg(feature = "python")]
mod python;
pub mod query;
#[cfg(feature = "cli")]
pub(crate) mod server;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(all(target_family = "wasm", feature = "session"))]
mod wasm;
#[cfg(feature = "cli")]
mod worker;
