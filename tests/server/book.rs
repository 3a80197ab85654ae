//! `serve --book`.

use std::sync::Arc;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use super::client::{Client, Server};
use crate::support::command::THREES;
use crate::support::sandbox::Sandbox;

#[test]
fn a_study_is_shown_the_book_and_adds_to_it() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("b.book");
    let server = Server::start_in(
        Arc::new(tempfile::tempdir().unwrap()),
        &["--book", path.to_str().unwrap()],
    );
    let (mut client, count) =
        (server.connect(), |page: &Value| page["moves"].as_array().unwrap().len());
    let record = "(;SZ[15];B[hh];W[ij]C[kept]LB[aa:<b>])";
    assert_eq!(count(&client.ask(json!({"type": "study", "record": record}), "book")), 0);
    assert_eq!(client.ask(json!({"type": "book", "id": 7}), "notice")["id"], 7);
    let page = client.wait("book", |_| true);
    assert_eq!((&page["comment"], &page["moves"][0]["label"]), (&json!("kept"), &json!("<b>")));
    client.send(json!({"type": "analyze", "nodes": 5000}));
    assert!(client.wait("book", |page| count(page) > 3)["moves"][0]["chance"].is_f64());

    client.send(json!({"type": "study", "record": THREES}));
    client.send(json!({"type": "prove", "time_ms": 60_000}));
    client.wait("book", |page| page["moves"][0]["proved"] == true);
    assert_eq!(sandbox.json("book check --book b.book")["proved"], 1);
    client.send(json!({"type": "new", "white": "human"}));
    client.is_refused(json!({"type": "book"}), "Only a study");
}

#[test]
fn the_book_follows_the_corrections_of_a_study() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("b.book");
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let server = Server::start_in(folder, &["--book", path.to_str().unwrap()]);
    let mut client = server.connect();
    client.send(json!({"type": "study", "record": "(;SZ[15];B[hh];W[ij])"}));
    for (comment, label) in [("first", "main"), ("second", "best"), ("", "")] {
        client.send(json!({"type": "edit", "action": "comment", "text": comment}));
        client.send(json!({"type": "edit", "action": "label", "x": 0, "y": 0, "text": label}));
        client.ask(json!({"type": "book"}), "notice");
        let page = client.wait("book", |_| true);
        let shown = page["moves"][0]["label"].as_str().unwrap_or_default();
        assert_eq!((&page["comment"], shown), (&json!(comment), label));
    }
}

#[test]
fn only_the_owner_writes_to_the_book() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("b.book");
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let start = |more: &[&str]| {
        Server::start_in(Arc::clone(&folder), &[&["--book", path.to_str().unwrap()], more].concat())
    };
    let writes_nothing = |mut visitor: Client| {
        visitor.send(json!({"type": "study", "record": THREES}));
        visitor.is_refused(json!({"type": "book"}), "Only the server's owner");
        visitor.is_refused(json!({"type": "owner", "key": "0"}), "not the key");
        visitor.is_refused(json!({"type": "stored"}), "Only the server's owner");
        visitor.send(json!({"type": "analyze", "nodes": 20_000}));
        visitor.wait("thinking", |thinking| thinking["done"] == true);
        visitor.ask(json!({"type": "prove", "time_ms": 60_000}), "proof");
        assert_eq!(visitor.wait("book", |_| true)["moves"], json!([]));
    };

    // A proxy on this machine, in front of a server that was not told of it.
    let server = start(&[]);
    for (header, value) in [("X-Forwarded-For", "192.0.2.1"), ("Host", "localhost:1")] {
        let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
        request.headers_mut().insert(header, value.parse().unwrap());
        writes_nothing(Client(tungstenite::client(request, server.stream()).unwrap().0));
    }

    // One that was told of it cannot tell its visitors from local clients.
    let key = start(&["--allow-host", "games.test"]).owner_key.clone();
    let server = start(&["--allow-host", "games.test"]);
    writes_nothing(server.connect());
    let mut owner = server.connect();
    owner.ask(json!({"type": "owner", "key": key}), "owner");
    owner.send(json!({"type": "study", "record": "(;B[hh]C[mine])"}));
    owner.ask(json!({"type": "book"}), "notice");
    assert_eq!(owner.wait("book", |_| true)["comment"], "mine");
}
