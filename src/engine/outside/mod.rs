//! Another Gomocup brain in place of our search. An [`Engine`](super::Engine) that has one hands
//! it every search, so all that is built on the engine works with it.

#[cfg(feature = "cli")]
mod brain;
#[cfg(feature = "cli")]
mod dialogue;
#[cfg(feature = "cli")]
mod messages;
mod search;

#[cfg(feature = "cli")]
pub(crate) use brain::Brain;
pub(crate) use search::{Outside, Search};
