//! Records, matches and openings, as a user sees them.

#[path = "../support/public_data.rs"]
mod public_data;
mod records;
