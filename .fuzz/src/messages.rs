//! The checks of the `messages` target: a room is driven as the server drives it, but no job runs.

use std::time::Duration;

use crate::session::messages::{Encoded, Reply, Role};
use crate::session::{Envelope, Games, Request, Room, Start, StoredParts};

/// Each line is a message, and one that starts with `(` is a file. Every reply is JSON or a file,
/// and the room that they leave can be stored and opened again.
pub fn check(bytes: &[u8]) {
    let mut room = Start::default().room;
    room.move_client(None, Some(Role::Host));
    for line in bytes.split(|&byte| byte == b'\n').take(100) {
        let Envelope { id, request } = match str::from_utf8(line) {
            Ok(text) if !text.starts_with('(') => Envelope::from_json(text),
            _ => Envelope::from_binary(line),
        };
        let enter = |mut next: Room, room: &mut Room| {
            next.move_client(None, Some(Role::Host));
            *room = next;
            Vec::new()
        };
        let replies = request.and_then(|request| match request {
            Request::Start(start) => Ok(enter(start.room, &mut room)),
            Request::Copy { at, earlier } => Ok(enter(room.copy(at, earlier)?, &mut room)),
            Request::Command(command, rows) => room.handle(Role::Host, command, rows),
            Request::Answered(reply) => Ok(vec![reply]),
            _ => Ok(Vec::new()),
        });
        room.tick(Duration::from_millis(100));
        room.take_effects();
        let replies = replies.unwrap_or_else(|error| vec![Reply::Error(error)]);
        for reply in replies.into_iter().chain([room.state(Role::Host)]) {
            if let Encoded::Text(text) = reply.encode(id.as_ref()) {
                assert!(text.starts_with('{') && text.contains(r#""type":"#), "{text}");
            }
        }
    }
    room.store_whole();
    let Some(update) = room.take_update(false) else { return };
    let sgf = update.games.map(Games::into_sgf).unwrap_or_default();
    let parts = StoredParts { head: update.head, sgf: &sgf, edits: &update.edits, analysis: b"" };
    if let Err(error) = Room::restore(parts) {
        panic!("{error:#} in {}", sgf.escape_ascii());
    }
}
