//! fivefold's own sources, compiled a second time so that the fuzzers reach
//! the parsers without making them public.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/game/mod.rs"]
pub mod game;
#[path = "../../src/frontends/gomocup/mod.rs"]
mod gomocup;
#[path = "../../src/record/mod.rs"]
pub mod record;
pub mod trees;
#[path = "../../src/util/mod.rs"]
mod util;

/// The levels of play, which the brain offers too.
#[path = "../../src/session"]
mod session {
    mod greedy;
    mod level;

    pub(crate) use level::Level;
}

/// The protocol's parser, without the engine behind it.
#[path = "../../src/frontends/gomocup"]
#[allow(clippy::duplicate_mod)]
pub mod parsing {
    mod command;
    mod input;
    mod parser;
    mod setting;
    mod words;

    /// The commands up to `END`, in their debug form.
    pub fn commands(input: impl std::io::BufRead) -> impl Iterator<Item = String> {
        let mut parser = parser::Parser::new(input);
        std::iter::repeat_with(move || parser.next_command())
            .take_while(|command| *command != command::Command::End)
            .map(|command| format!("{command:?}"))
    }
}

/// All that the brain writes in answer to a script.
pub fn replies(script: String) -> String {
    let mut output = Vec::new();
    gomocup::serve(std::io::Cursor::new(script), &mut output).expect("memory takes every line");
    String::from_utf8(output).expect("replies are text")
}
