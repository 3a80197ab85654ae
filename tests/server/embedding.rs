//! What the pages of other sites need: their origin, ids, node limits and networks.

use std::io::Read;
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;

use super::client::Server;
use super::{bare, friends};

fn start(flags: &[&str]) -> Server {
    Server::start_in(Arc::new(TempDir::new().unwrap()), flags)
}

#[test]
fn only_an_allowed_origin_may_connect() {
    let server = start(&["--allow-origin", "https://club.test/"]);
    let connects = |origin: &str| {
        let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, server.stream()).is_ok()
    };
    assert!(connects("https://club.test") && !connects("https://other.test"));
}

#[test]
fn an_id_comes_back_in_every_answer_and_to_its_sender_alone() {
    let server = Server::start();
    let (mut host, mut guest, _) = friends(&server);
    host.send(json!({"type": "move", "x": 7, "y": 7, "id": 1}));
    assert_eq!(host.state_with(1)["id"], 1);
    assert!(guest.state_with(1).get("id").is_none());
    for (message, answer) in [
        (json!({"type": "dance", "id": [2]}), "error"),
        (json!({"type": "ping", "id": null}), "pong"),
        (json!({"type": "study", "record": "h8 a1 i8 a3 j8 a5", "id": "three"}), "joined"),
        (json!({"type": "prove", "time_ms": 50_000, "id": 4}), "proof"),
        (json!({"type": "analyze", "id": 5}), "heat"),
        (json!({"type": "save", "id": 6}), "record"),
    ] {
        assert_eq!(host.ask(message.clone(), answer).get("id"), message.get("id"));
    }
    host.is_refused(json!({"type": "ping", "id": "x".repeat(300)}), "at most 256 bytes");
}

#[test]
fn a_node_limit_repeats_its_result_and_another_network_gives_another() {
    let lines = |server: &Server| {
        let mut client = server.connect();
        client.send(json!({"type": "study", "record": "h8 i9 j7"}));
        client.send(json!({"type": "analyze", "nodes": 3000, "lines": 2}));
        let thinking = client.wait("thinking", |thinking| thinking["done"] == true);
        assert!((3000..3300).contains(&thinking["nodes"].as_u64().unwrap()), "{thinking}");
        client.send(bare("stop"));
        thinking["lines"].clone()
    };
    let server = Server::start();
    assert_eq!(lines(&server), lines(&server));
    assert_ne!(lines(&server), lines(&start(&["--network", "none"])));
}

#[test]
fn a_proof_uses_the_chosen_network() {
    let sandbox = crate::support::sandbox::Sandbox::new();
    let path = sandbox.path("renju.net");
    let packed = include_bytes!("../release/0.1/renju.net.gz");
    let mut network = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut network).unwrap();
    std::fs::write(&path, network).unwrap();
    // This network plays only renju, where the built-in one would find a proof.
    let server = start(&["--network", path.to_str().unwrap()]);
    let mut client = server.connect();
    let prove = json!({"type": "prove", "id": "prove", "time_ms": 50_000});
    client.send(json!({"type": "study", "rule": "caro", "record": "h8 a1 i8 a3 j8 a5"}));
    client.send(prove.clone());
    let mut client = loop {
        let answer: serde_json::Value =
            serde_json::from_slice(&client.0.read().unwrap().into_data()).unwrap();
        assert_ne!(answer["type"], "proof");
        if answer["type"] == "error" && answer["id"] == "prove" {
            break server.connect();
        }
    };
    client.send(json!({"type": "study", "rule": "renju", "record": "h8 a1 i8 a3 j8 a5"}));
    assert_eq!(client.ask(prove, "proof")["result"], "win");
}
