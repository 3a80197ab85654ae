//! The ways in: the Gomocup protocol, the terminal, and the server with its page.

pub(crate) mod gomocup;
pub(crate) mod server;
pub(crate) mod terminal;
