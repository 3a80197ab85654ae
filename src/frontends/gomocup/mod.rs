//! The brain: the Gomocup protocol and its Yixin-Board dialect.
//!
//! The reading thread parses commands ahead, so that it can end a running search. The main thread
//! carries them out in order, and writes every reply.

mod alarm;
mod answers;
#[cfg(feature = "book")]
mod book_moves;
mod command;
mod commentary;
mod inbox;
mod input;
mod options;
mod parser;
mod position;
mod reply;
mod session;
mod setting;
mod thinking;
mod timing;
mod variety;
mod words;
mod yixin;

use std::io::{self, Read, Write};

/// Talks to a manager until it sends `END` or the input ends.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    session::Session::new(inbox::Inbox::open(input)?, output).run()
}
