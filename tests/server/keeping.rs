//! What the server keeps on disk.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;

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
    for (game, head) in [(1, head), (2, &head[..40]), (3, &head.replacen(":1", ":99", 1))] {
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

/// A file in the place of the folder fails every write, as a full disk does.
#[cfg(unix)]
#[test]
fn an_edit_that_could_not_be_written_is_stored_at_the_stop_or_else_the_stop_fails() {
    for is_freed in [true, false] {
        let folder = Arc::new(TempDir::new().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command
            .env("FIVEFOLD_GAMES", folder.path())
            .args(["serve", "--port", "0"])
            .stderr(Stdio::piped());
        let mut server = Server::run(command, Arc::clone(&folder));
        let mut client = server.connect();
        let joined = client.ask(json!({"type": "study", "record": "h8"}), "joined");
        wait_for_the_disk(&mut client);
        let [rooms, aside] = ["server", "aside"].map(|name| folder.path().join(name));
        std::fs::rename(&rooms, &aside).unwrap();
        std::fs::write(&rooms, "").unwrap();
        client.send(json!({"type": "edit", "action": "comment", "text": "precious"}));
        client.wait("state", |state| state["storage_fault"].is_string());
        if is_freed {
            std::fs::remove_file(&rooms).unwrap();
            std::fs::rename(&aside, &rooms).unwrap();
        }
        Command::new("sh").args(["-c", &format!("kill {}", server.process.id())]).status().unwrap();
        let mut console = String::new();
        server.process.stderr.take().unwrap().read_to_string(&mut console).unwrap();
        assert!(console.contains("keeps trying"), "{console}");
        assert_eq!(server.process.wait().unwrap().success(), is_freed);
        assert_eq!(console.contains("are lost"), !is_freed, "{console}");
        if is_freed {
            let server = Server::start_in(folder, &[]);
            assert_eq!(server.connect().ask(rejoin(&joined), "state")["comment"], "precious");
        }
    }
}

#[test]
fn at_the_quota_a_new_game_is_refused_until_its_host_or_the_owner_deletes_one() {
    let server = Server::start_in(Arc::new(TempDir::new().unwrap()), &["--allow-host", "a.test"]);
    let (mut host, rooms) = (server.connect(), server.folder.path().join("server"));
    let blank = host.ask(bare("new"), "joined");
    let played = host.ask(json!({"type": "new", "white": "human", "record": "h8"}), "joined");
    wait_for_the_disk(&mut host);
    let file = |game: &Value, ending| rooms.join(format!("{}.{ending}", game.as_str().unwrap()));
    for (number, ending) in (1..1999).flat_map(|number| [(number, "sgf"), (number, "json")]) {
        std::fs::copy(file(&played["game"], ending), rooms.join(format!("{number:032}.{ending}")))
            .unwrap();
    }
    let folder = Arc::clone(&server.folder);
    drop(server);

    let server = Server::start_in(folder, &["--allow-host", "a.test"]);
    let (mut host, study) = (server.connect(), json!({"type": "study", "record": "a1"}));
    // Only a room with nothing in it gives up its place.
    host.ask(study.clone(), "joined");
    host.is_refused(rejoin(&blank), "no such game");
    host.is_refused(study.clone(), "quota of 2000");
    let delete = json!({"type": "delete", "game": played["game"]});
    host.is_refused(delete.clone(), "Only the server's owner");
    host.ask(
        json!({"type": "delete", "game": played["game"], "token": played["token"]}),
        "deleted",
    );
    assert!(!file(&played["game"], "sgf").exists());
    host.ask(study, "joined");

    let mut owner = server.connect();
    owner.ask(json!({"type": "owner", "key": server.owner_key}), "owner");
    let listed = owner.ask(bare("stored"), "stored")["rooms"].clone();
    assert_eq!(listed.as_array().unwrap().len(), 2000);
    owner.is_refused(json!({"type": "delete", "game": listed[0]["game"]}), "still at that game");
    assert_eq!(owner.ask(rejoin(&listed[1999]), "state")["moves"][0]["x"], 7);
    owner.ask(json!({"type": "delete", "game": listed[1999]["game"]}), "deleted");
}

#[test]
fn quick_edits_of_a_large_study_neither_copy_nor_rewrite_it_and_outlive_a_crash() {
    let branches = |colour: char, row: char, count: usize, below: &str| -> String {
        let points = (row..).flat_map(|y| ('a'..='o').map(move |x| format!("{x}{y}")));
        points.take(count).map(|at| format!("(;{colour}[{at}]{below})")).collect()
    };
    let leaves = branches('B', 'i', 105, "");
    let library =
        format!("(;{})", branches('B', 'a', 60, &branches('W', 'e', 60, &leaves).repeat(2)));
    let server = Server::start();
    let mut client = server.connect();
    client.0.send(Message::binary(library)).unwrap();
    let joined = client.wait("joined", |_| true);
    client.ask(json!({"type": "goto", "moves": 0}), "state");
    wait_for_the_disk(&mut client);
    let file = |ending| {
        server.folder.path().join(format!("server/{}.{ending}", joined["game"].as_str().unwrap()))
    };
    let peak_kilobytes = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let (written, peak) = (file("sgf").metadata().unwrap().modified().unwrap(), peak_kilobytes());
    for number in 0..200 {
        let edit = json!({"type": "edit", "action": "comment", "text": format!("word {number}"), "id": number});
        client.send(edit);
        client.wait("state", |state| state["id"] == number);
    }
    wait_for_the_disk(&mut client);
    assert_eq!(file("sgf").metadata().unwrap().modified().unwrap(), written);
    if let Some((before, after)) = peak.zip(peak_kilobytes()) {
        // A copy of the 760,000 nodes would take 18 MB.
        assert!(after < before + 10_000, "from {before} to {after} kB");
    }
    let (journal, folder) = (file("edits"), Arc::clone(&server.folder));
    drop(server);

    // The crash came in the middle of a line.
    std::fs::write(&journal, [std::fs::read(&journal).unwrap(), b"[0,[],{\"comm".into()].concat())
        .unwrap();
    for (expected, next) in [("word 199", "after the crash"), ("after the crash", "")] {
        let server = Server::start_in(Arc::clone(&folder), &[]);
        let mut client = server.connect();
        assert_eq!(client.ask(rejoin(&joined), "state")["comment"], expected);
        client.send(json!({"type": "edit", "action": "comment", "text": next}));
        wait_for_the_disk(&mut client);
    }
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
    watcher.is_refused(bare("copy"), "once it is over");
    watcher.is_refused(json!({"type": "new", "record": "h8 i9 h10 d4 j7 g7"}), "keeps quiet");
    guest.send(bare("resign"));
    guest.wait("state", |state| !state["result"].is_null());
    second_tab.ask(analyze, "thinking");
}
