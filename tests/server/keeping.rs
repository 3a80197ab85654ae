//! What the server keeps on disk.

use std::sync::Arc;

use serde_json::{Value, json};

use super::client::{Client, Server};
use super::{at, bare, friends};

fn rejoin(joined: &Value) -> Value {
    json!({"type": "join", "game": joined["game"], "token": joined["token"]})
}

/// The disk is read only after all that came before has been written.
fn wait_for_the_disk(client: &mut Client) {
    client.is_refused(json!({"type": "join", "game": "0"}), "no such game");
}

#[test]
fn a_game_between_friends_outlives_a_killed_server() {
    let server = Server::start();
    let (mut host, mut guest, joined) = friends(&server);
    host.send(at(7, 7));
    guest.state_with(1);
    wait_for_the_disk(&mut guest);
    let folder = Arc::clone(&server.folder);
    drop(server);

    let server = Server::start_in(folder, &[]);
    assert!(
        server.connect().ask(json!({"type": "join", "game": joined["game"]}), "joined")["token"]
            .is_null()
    );
    let mut guest = server.connect();
    [rejoin(&joined), at(8, 8)].into_iter().for_each(|message| guest.send(message));
    assert_eq!(guest.state_with(2)["players"][1]["name"], "Bo b");
}

#[test]
fn what_version_1_stored_opens_and_a_damaged_or_later_file_is_named_and_left() {
    let server = Server::start();
    let folder = server.folder.path().join("server");
    std::fs::create_dir(&folder).unwrap();
    let head = r#"{"version":1,"tokens":["a","b"],"room":{
        "place":{"kind":"study","game":0,"path":[0,1],"unsaved":true,"drill":null},
        "analysis":{"version":1,"reviews":[],"results":[[[5289579577489563747,"best"],
            {"origin":"search","depth":30,"nodes":9,"weight":900000,"lines":["123 g7"],"borrowed":0}]]}}}"#;
    let mut client = server.connect();
    for (game, head) in [(1, head), (2, &head[..40]), (3, &head.replacen(":1", ":2", 1))] {
        std::fs::write(folder.join(format!("{game:032}.json")), head).unwrap();
        std::fs::write(folder.join(format!("{game:032}.sgf")), "(;B[hh](;W[ii])(;W[hi]C[kept]))")
            .unwrap();
    }
    let join = |game: &str| json!({"type": "join", "game": game, "token": "a"});
    let state = client.ask(join("1"), "state");
    assert_eq!(
        (&state["comment"], &state["progress"]["analyses"][0]["depth"]),
        (&json!("kept"), &json!(30))
    );
    client.is_refused(join("2"), "2.json: EOF");
    client.is_refused(join("3"), "a later version");
    assert_eq!(
        std::fs::read_to_string(folder.join(format!("{:032}.json", 2))).unwrap(),
        head[..40]
    );
}

#[test]
fn players_are_told_when_nothing_can_be_stored() {
    let server = Server::start();
    std::fs::write(server.folder.path().join("server"), "not a folder").unwrap();
    let mut client = server.connect();
    assert!(client.ask(bare("new"), "notice")["text"].as_str().unwrap().contains("cannot store"));
    client.start_with(&[(7, 7)]);
}

#[test]
fn the_engine_keeps_quiet_on_the_position_of_two_friends() {
    let server = Server::start();
    let (mut host, mut guest, joined) = friends(&server);
    for (stones, (x, y)) in [(7, 7), (8, 8), (7, 9), (3, 3), (9, 6)].into_iter().enumerate() {
        let mover = if stones % 2 == 0 { &mut host } else { &mut guest };
        mover.send(at(x, y));
        mover.state_with(stones + 1);
    }
    guest.is_refused(bare("copy"), "once it is over");
    let (mut second_tab, mut watcher) = (server.connect(), server.connect());
    let analyze = json!({"type": "analyze", "nodes": 100});
    second_tab.send(json!({"type": "study", "record": "h10 g9 h8 l4 f7"}));
    second_tab.is_refused(analyze.clone(), "keeps quiet");
    watcher.send(json!({"type": "join", "game": joined["game"]}));
    watcher.send(bare("copy"));
    watcher.ask(analyze.clone(), "thinking");
    guest.send(bare("resign"));
    guest.wait("state", |state| !state["result"].is_null());
    second_tab.ask(analyze, "thinking");
}
