//! Records, matches and openings, as a user sees them.

mod convert;
mod failures;
mod folders;
mod matches;
mod openings;
#[path = "../support/public_data.rs"]
mod public_data;
mod records;
mod support;
