//! Play in a terminal: on a full screen, or in plain lines.

mod app;
mod board;
mod command;
mod console;
pub(crate) mod kept;
mod plain;
mod records;
mod screen;
mod view;
mod wording;

pub(crate) use console::Start;
pub(crate) use plain::run as run_plain;
pub(crate) use records::RecordFiles;
pub(crate) use screen::run as run_full_screen;
pub(crate) use wording::speak;
