//! `fivefold play`, as a player meets it.

pub mod plain;
#[cfg(unix)]
mod screen;
