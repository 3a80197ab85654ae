//! `pbrain-fivefold`, as a manager sees it.

mod dialogue;
mod games;
mod process;
#[path = "../support/public_data.rs"]
mod public_data;
mod resources;
mod scripts;
