mod analysis;
mod corrections;
mod files;
mod games;
#[cfg(unix)]
mod permissions;
mod proofs;
mod records;

use serde_json::Value;

use crate::support::sandbox::Sandbox;

/// The JSON of a book command on `b.book`.
fn book(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.json(&format!("book {line} --book b.book"))
}

/// What `show` says of one move.
#[track_caller]
fn shown(sandbox: &Sandbox, position: &str, name: &str) -> Value {
    let study = book(sandbox, &format!("show {position}"));
    let is_it = |found: &&Value| {
        found["move"] == name || found["symmetric"].as_array().unwrap().contains(&name.into())
    };
    study["moves"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_it)
        .unwrap_or_else(|| panic!("no {name} in {study}"))
        .clone()
}

fn sql(sandbox: &Sandbox, file: &str) -> rusqlite::Connection {
    rusqlite::Connection::open(sandbox.path(file)).unwrap()
}
