//! fivefold's own sources, compiled a second time so that the fuzzers reach
//! the parsers without making them public.
#![allow(dead_code, unused_imports)]

#[path = "../../src/book/mod.rs"]
mod book;
pub mod databases;
#[path = "../../src/engine/mod.rs"]
pub mod engine;
#[path = "../../src/game/mod.rs"]
pub mod game;
pub mod messages;
#[path = "../../src/record/mod.rs"]
pub mod record;
#[path = "../../src/review/mod.rs"]
mod review;
#[path = "../../src/session/mod.rs"]
mod session;
#[path = "../../src/solver/mod.rs"]
pub mod solver;
#[path = "../../src/task/mod.rs"]
mod task;
pub mod trees;
#[path = "../../src/util/mod.rs"]
mod util;

#[path = "../../src/frontends"]
pub mod frontends {
    pub mod query;

    /// The brain, with a way in to its parser.
    pub mod gomocup {
        mod alarm;
        mod answers;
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

        /// The commands up to `END`, in their debug form.
        pub fn commands(input: impl std::io::BufRead) -> impl Iterator<Item = String> {
            let mut parser = parser::Parser::new(input);
            std::iter::repeat_with(move || parser.next_command())
                .take_while(|command| !matches!(command, command::Command::End))
                .map(|command| format!("{command:?}"))
        }

        /// All that the brain writes in answer to a script.
        pub fn replies(script: String) -> String {
            let inbox = inbox::Inbox::open(std::io::Cursor::new(script)).expect("a thread starts");
            let mut output = Vec::new();
            session::Session::new(inbox, &mut output).run().expect("memory takes every line");
            String::from_utf8(output).expect("replies are text")
        }
    }
}
