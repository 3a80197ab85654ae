//! `fivefold play`, as a player meets it.

mod plain;
#[cfg(unix)]
mod screen;
