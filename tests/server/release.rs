//! What the server of the release af48a56 stored still opens.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::{Client, Server};
use super::{at, bare};

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/af48a56");

/// Runs the check on the old files, and again on what a new server has made of them.
fn before_and_after_migration(game: &str, check: impl Fn(&mut Client, Value)) {
    let folder = Arc::new(TempDir::new().unwrap());
    let rooms = folder.path().join("server");
    std::fs::create_dir(&rooms).unwrap();
    for file in Path::new(RELEASE).join("server").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), rooms.join(file.file_name())).unwrap();
    }
    for _ in 0..2 {
        let server = Server::start_in(Arc::clone(&folder), &[]);
        let mut client = server.connect();
        let stored = client.ask(bare("stored"), "stored");
        let room = stored["rooms"].as_array().unwrap().iter().find(|room| room["game"] == game);
        let join = json!({"type": "join", "game": game, "token": room.unwrap()["token"]});
        let state = client.ask(join, "state");
        check(&mut client, state);
        client.is_refused(json!({"type": "join", "game": "0"}), "no such game");
    }
    assert!(
        !rooms
            .read_dir()
            .unwrap()
            .any(|file| file.unwrap().path().extension() == Some("bak".as_ref()))
    );
}

#[test]
fn a_rematch_between_friends_has_its_seats_clocks_and_first_game() {
    before_and_after_migration("2f4e47faea071bd116af88a6067adeab", |client, state| {
        let (black, white) = (&state["players"][0], &state["players"][1]);
        assert_eq!((&black["name"], &black["yours"]), (&json!("Ada"), &json!(true)));
        assert_eq!((&white["name"], &white["time_ms"]), (&json!("李伟"), &json!(477)));
        assert_eq!(
            (&state["mode"], &state["opening"]["rule"]),
            (&json!("friend"), &json!("Swap2"))
        );
        let sgf = client.ask(bare("save"), "record")["text"].as_str().unwrap().to_owned();
        for part in ["XO[1:swap2:g8,g9,k10,black]", "PB[李伟]PW[Ada]", "RE[B+R]", "B[ii]C[120ms]"]
        {
            assert!(sgf.contains(part), "{part}: {sgf}");
        }
    });
}

#[test]
fn a_lost_game_has_its_result_and_a_restart_leaves_it_behind() {
    before_and_after_migration("7d9acce7cd261fdc7b84d3fc851c320b", |client, state| {
        assert_eq!(
            (&state["result"]["reason"], &state["rule"]),
            (&json!("resignation"), &json!("renju"))
        );
        assert!(state["progress"]["graph"][4].is_number());
        client.ask(bare("restart"), "state");
        let sgf = client.ask(bare("save"), "record")["text"].as_str().unwrap().to_owned();
        assert!(!sgf.contains("RE[") && !sgf.contains("[hh]"), "{sgf}");
        client.send(bare("undo"));
        client.is_refused(at(2, 2), "The game is over");
    });
}

#[test]
fn a_study_has_its_notes_and_its_analysis_stored_and_downloaded() {
    let has_analysis = |state: &Value| {
        let analysis = &state["progress"]["analyses"][0];
        assert_eq!(
            (&analysis["nodes"], &state["comment"]),
            (&json!(60_000), &json!("kept [words]"))
        );
    };
    before_and_after_migration("b48d88812263d4b36ccfb364fc6edaa3", |client, state| {
        has_analysis(&state);
        assert_eq!(
            (&state["study"]["labels"][0]["text"], &state["study"]["unsaved"]),
            (&json!("A"), &json!(true))
        );
        let record = std::fs::read_to_string(Path::new(RELEASE).join("study-with-analysis.sgf"));
        has_analysis(&client.ask(json!({"type": "study", "record": record.unwrap()}), "state"));
    });
}
