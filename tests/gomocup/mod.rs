//! `pbrain-fivefold`, as a manager sees it.

mod database;
mod dialogue;
mod games;
mod process;
mod resources;
mod scripts;
