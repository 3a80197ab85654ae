//! `serve --book`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::client::Server;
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
    let page = client.ask(json!({"type": "book"}), "book");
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
