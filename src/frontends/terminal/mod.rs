//! Play in a terminal: on a full screen, or in plain lines.

mod app;
mod board;
mod command;
mod console;
mod files;
mod plain;
mod screen;
mod unfinished;
mod view;
mod wording;

pub(crate) use console::Console;
pub(crate) use plain::run as run_plain;
pub(crate) use screen::run as run_full_screen;
pub(crate) use unfinished::Unfinished;
