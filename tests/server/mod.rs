//! The server, through HTTP and its WebSocket. tests/page drives the page.

mod book;
pub mod client;
mod embedding;
mod keeping;
mod release;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use tungstenite::Message;

use self::client::{Client, Server};
use crate::support::games::{FIVE_THROUGH_A_GAP, FOUR_TO_TAKE_BACK};

fn at(x: usize, y: usize) -> Value {
    json!({"type": "move", "x": x, "y": y})
}

fn bare(kind: &str) -> Value {
    json!({"type": kind})
}

impl Client {
    fn ask(&mut self, message: Value, answer: &str) -> Value {
        self.send(message);
        self.wait(answer, |_| true)
    }

    fn is_refused(&mut self, message: Value, reason: &str) {
        let error = self.ask(message, "error");
        assert!(error["message"].as_str().unwrap().contains(reason), "{error}");
    }

    fn start_with(&mut self, moves: &[(usize, usize)]) -> Value {
        self.send(json!({"type": "new", "white": "human"}));
        moves.iter().for_each(|&(x, y)| self.send(at(x, y)));
        self.state_with(moves.len())
    }
}

/// A host with Black and a guest with White, and the guest's `joined` message.
fn friends(server: &Server) -> (Client, Client, Value) {
    let (mut host, mut guest) = (server.connect(), server.connect());
    let game = &host.ask(json!({"type": "new", "white": "friend"}), "joined")["game"];
    let joined = guest.ask(json!({"type": "join", "game": game, "name": "Bo\nb"}), "joined");
    (host, guest, joined)
}

#[test]
fn a_five_ends_the_game_and_the_next_move_is_refused() {
    let server = Server::start();
    let mut client = server.connect();
    let result = &client.start_with(&FIVE_THROUGH_A_GAP)["result"];
    assert_eq!(
        (&result["text"], &result["five"][0]),
        (&json!("Black wins"), &json!({"x": 10, "y": 10}))
    );
    client.is_refused(at(1, 6), "The game is over");
    let record = client.ask(bare("save"), "record");
    assert!(record["text"].as_str().unwrap().contains("RE[B+"));
}

#[test]
fn undone_stones_do_not_count() {
    let server = Server::start();
    let mut client = server.connect();
    client.start_with(&FOUR_TO_TAKE_BACK);
    [bare("undo"), bare("undo")].into_iter().for_each(|undo| client.send(undo));
    client.state_with(6);
    let state = client.ask(at(7, 3), "state");
    assert!(state["result"].is_null());
    assert!(!state["moves"].as_array().unwrap().contains(&json!({"x": 6, "y": 3})));
}

#[test]
fn a_first_move_starts_a_game_and_ten_of_them_are_not_all_alike() {
    let server = Server::start();
    let game = |_| {
        let mut client = server.connect();
        client.send(at(7, 7));
        client.state_with(2);
        client.send(at(0, 14));
        client.state_with(4)["moves"].to_string()
    };
    assert!((0..10).map(game).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn only_a_seats_holder_moves_and_a_token_brings_the_seat_back() {
    let server = Server::start();
    let (mut host, mut guest, joined) = friends(&server);
    let mut watcher = server.connect();
    let join = json!({"type": "join", "game": joined["game"]});
    assert!(watcher.ask(join.clone(), "joined")["token"].is_null());
    guest.is_refused(at(7, 7), "not your turn");
    for request in [at(7, 7), bare("resign"), bare("undo"), bare("restart")] {
        watcher.is_refused(request, "only watching");
    }
    host.send(at(7, 7));
    host.is_refused(at(8, 8), "not your turn");
    host.is_refused(json!({"type": "goto", "moves": 0}), "study mode");
    host.is_refused(bare("hint"), "no hints");

    drop(guest);
    host.wait("state", |state| state["players"][1]["connected"] == false);
    let mut guest = server.connect();
    assert!(server.connect().ask(join, "joined")["token"].is_null());
    guest.is_refused(
        json!({"type": "join", "game": joined["game"], "token": joined["game"]}),
        "no seat",
    );
    guest.send(json!({"type": "join", "game": joined["game"], "token": joined["token"]}));
    guest.send(at(8, 8));
    let state = watcher.state_with(2);
    assert_eq!(
        (&state["players"][1]["name"], &state["progress"]["graph"]),
        (&json!("Bo b"), &json!([]))
    );
    assert!(!state.to_string().contains(joined["token"].as_str().unwrap()));
}

#[test]
fn going_back_needs_the_opponents_consent() {
    let server = Server::start();
    let (mut host, mut guest, _) = friends(&server);
    let consent = |agree| json!({"type": "consent", "agree": agree});
    host.send(at(7, 7));
    guest.state_with(1);
    guest.is_refused(bare("undo"), "nothing to undo");
    guest.send(at(8, 8));
    host.state_with(2);
    for (wish, agree, stones_left) in [("restart", false, 2), ("undo", false, 2), ("undo", true, 0)]
    {
        host.send(bare(wish));
        host.is_refused(consent(true), "Only your opponent");
        guest.wait("state", |state| state["request"]["kind"] == wish);
        guest.send(consent(agree));
        assert!(host.state_with(stones_left)["request"].is_null());
    }
    guest.is_refused(consent(true), "Nothing has been asked");
    guest.send(bare("resign"));
    host.wait("state", |state| state["result"]["winner"] == "black");
}

#[test]
fn swap2_can_hand_the_host_the_other_colour() {
    let server = Server::start();
    let (mut host, mut guest) = (server.connect(), server.connect());
    let game =
        &host.ask(json!({"type": "new", "white": "friend", "opening": "swap2"}), "joined")["game"];
    (0..3).for_each(|x| host.send(at(x, 0)));
    guest.send(json!({"type": "join", "game": game}));
    assert_eq!(guest.state_with(3)["turn"]["choices"], json!(["black", "white", "add"]));
    guest.send(json!({"type": "choose", "choice": "black"}));
    guest.is_refused(at(7, 7), "not your turn");
    host.send(at(7, 7));
    assert_eq!(host.state_with(4)["players"][1]["yours"], true);
}

#[test]
fn study_gives_lines_a_heat_map_a_proof_and_the_whole_record() {
    let server = Server::start();
    let mut client = server.connect();
    let sgf = b"(;CA[ISO-8859-1]PB[Ren\xe9];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae]C[slow])";
    client.0.send(Message::binary(&sgf[..])).unwrap();
    let state = client.state_with(6);
    assert_eq!((&state["players"][0]["name"], &state["comment"]), (&json!("René"), &json!("slow")));
    client.wait("progress", |message| message["graph"][6] == 1.0);

    let heat = client.ask(json!({"type": "analyze", "lines": 2, "time_ms": 50_000}), "heat");
    assert_eq!(heat["points"][0]["y"], 7);
    let thinking = client.wait("thinking", |thinking| thinking["done"] == true);
    assert_eq!([0, 1].map(|rank| thinking["lines"][rank]["five_in"].clone()), [3, 3]);
    let proof = client.ask(json!({"type": "prove", "time_ms": 50_000}), "proof");
    assert_eq!((&proof["result"], &proof["line"][0]["y"]), (&json!("win"), &json!(7)));

    client.send(json!({"type": "goto", "moves": 1}));
    assert_eq!(client.state_with(1)["line"][6]["point"], json!({"x": 0, "y": 4}));
    let record = client.ask(json!({"type": "save", "format": "psq"}), "record");
    assert!(record["text"].as_str().unwrap().contains("\n1,5,0\nRené"), "{record}");
}

#[test]
fn a_binary_message_is_a_file_to_study_and_its_variations_are_saved() {
    let server = Server::start();
    let mut client = server.connect();
    let sgf = "\u{feff}(;PB[René]AB[hh][aa]AW[ii](;W[jj];B[];W[kk])(;W[bb]))";
    let utf16: Vec<_> = sgf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    client.0.send(Message::binary(utf16)).unwrap();
    let state = client.state_with(5);
    assert_eq!(
        (&state["players"][0]["name"], &state["moves"][1]["x"]),
        (&json!("René"), &json!(8))
    );
    assert_eq!(
        (&state["line"][2]["colour"], &state["line"][2]["point"]),
        (&json!("black"), &json!(null))
    );
    let record = client.ask(bare("save"), "record");
    assert!(record["text"].as_str().unwrap().contains("W[bb]"), "{record}");
}

#[test]
fn a_file_can_be_opened_in_a_named_encoding() {
    let server = Server::start();
    let mut client = server.connect();
    let mut open = |encoding: &str, answer| {
        let head = json!({"type": "study", "encoding": encoding}).to_string();
        client.0.send(Message::binary([head.as_bytes(), b"\0(;C[\xca\xa4])"].concat())).unwrap();
        client.wait(answer, |_| true)
    };
    assert_eq!(open("gbk", "state")["comment"], "胜");
    assert_eq!(open("windows-1251", "state")["comment"], "К¤");
    assert_eq!(open("klingon", "error")["code"], "bad_message");
}

#[test]
fn bad_messages_get_a_reason_and_leave_the_game_alone() {
    let server = Server::start();
    let mut client = server.connect();
    client.start_with(&[(7, 7)]);
    for (message, reason) in [
        (json!([1]), "JSON object"),
        (bare("dance"), "dance"),
        (bare("move"), "missing field `x`"),
        (json!({"type": "move", "x": -1, "y": 263}), "off the 15x15 board"),
        (at(7, 7), "H8 is occupied"),
        (json!({"type": "new", "size": 5000}), "from 5 to 26"),
        (json!({"type": "new", "time_ms": 60_001}), "at most 60 s"),
        (json!({"type": "study", "record": "h8h8"}), "occupied"),
        (json!({"type": "join", "game": "0"}), "no such game"),
        (json!({"type": "study", "record": " ".repeat(256 << 10)}), "at most 256 KiB"),
    ] {
        client.is_refused(message, reason);
    }
    for message in [Message::text("{"), Message::binary(vec![1])] {
        client.0.send(message).unwrap();
        assert_eq!(client.wait("error", |_| true)["code"], "bad_message");
    }
    client.send(at(8, 8));
    client.state_with(2);
}

#[test]
fn the_page_is_served_only_under_our_own_name_and_to_our_own_origin() {
    let server = Server::start();
    let status = |path: &str, host: &str, origin: &str| {
        let mut stream = server.stream();
        let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let head = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{origin}");
        stream.write_all(format!("{head}\r\n{upgrade}\r\n\r\n").as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()[9..12].to_owned()
    };
    let (ours, other) = (server.address.as_str(), "other.test");
    assert!(ours.starts_with("127.0.0.1:"));
    assert_eq!([status("/", ours, ours), status("/ws", ours, ours)], ["200", "101"]);
    assert_eq!([status("/", other, other), status("/ws", other, other)], ["403", "403"]);
    assert_eq!([status("/ws", ours, other), status("/nothing", ours, ours)], ["403", "404"]);
}

#[test]
fn games_and_connections_are_limited_and_deserted_games_make_room() {
    let server = Server::start();
    let mut clients: Vec<_> = (0..256).map(|_| server.connect()).collect();
    let refusal = server.connect().wait("error", |_| true);
    assert!(refusal["message"].as_str().unwrap().contains("256 connections"));
    let games: Vec<_> = clients[..128].iter_mut().map(|c| c.ask(bare("new"), "joined")).collect();
    clients[200].is_refused(bare("new"), "128 games");
    clients[1].ask(bare("new"), "joined");
    clients[0].ask(json!({"type": "join", "game": games[2]["game"]}), "joined");
    clients[200].ask(bare("new"), "joined");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_search_stalls_no_other_game_and_ends_when_its_client_leaves() {
    let server = Server::start();
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().count();
    let (mut patient, mut other) = (server.connect(), server.connect());
    let joined = patient.ask(json!({"type": "new", "time_ms": 60_000}), "joined");
    patient.ask(at(7, 7), "thinking");
    other.send(at(7, 7));
    other.state_with(2);
    // One answers the clients, and one stores the games.
    assert!(threads() > 2);

    drop((patient, other));
    let began = std::time::Instant::now();
    while threads() > 2 {
        assert!(began.elapsed().as_secs() < 30, "the search goes on");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let mut patient = server.connect();
    patient
        .ask(json!({"type": "join", "game": joined["game"], "token": joined["token"]}), "thinking");
}
