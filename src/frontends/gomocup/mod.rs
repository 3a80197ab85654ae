//! The brain: the Gomocup protocol and its Yixin-Board dialect.
//!
//! One thread turns the input into commands, so that it can end a search that the other one runs.
//! That one carries the commands out in order, and writes every reply.

mod alarm;
mod answers;
mod blocking;
mod command;
mod commentary;
#[cfg(feature = "book")]
mod database;
mod inbox;
mod input;
mod options;
mod parser;
mod position;
mod reply;
mod session;
mod setting;
mod soosorv;
mod thinking;
mod timing;
mod variety;
mod words;

use std::io::{self, Read, Write};

/// Talks to a manager until it sends `END` or the input ends.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    session::Session::new(inbox::Inbox::open(input)?, output).run()
}
