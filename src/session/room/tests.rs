//! Rooms through their JSON messages, with each job run on the spot. Jobs and findings pass
//! through JSON too, as they do in the page without a server.

use std::time::Duration;

use serde_json::{Value, json};

use super::*;
use crate::engine::{Engine, StopFlag};
use crate::game::Point;
use crate::session::{Envelope, Job, Request, Runner};

struct Table {
    room: Room,
    /// The jobs that have been asked for and not cancelled, by lane.
    jobs: [Option<Job>; 2],
}

fn read(message: &Value) -> Request {
    Envelope::from_json(&message.to_string()).request.map_err(|e| json!(e)).unwrap()
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn at(name: &str) -> Value {
    let point: Point = name.parse().unwrap();
    json!({"x": point.x(), "y": point.y()})
}

fn with(mut message: Value, more: Value) -> Value {
    message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    message
}

fn name(point: &Value) -> String {
    Point::new(point["x"].as_u64().unwrap() as usize, point["y"].as_u64().unwrap() as usize)
        .to_string()
}

fn names(points: &Value) -> String {
    points.as_array().unwrap().iter().map(name).collect()
}

impl Table {
    fn of(room: Room) -> Self {
        let mut table = Self { room, jobs: [None, None] };
        table.room.move_client(None, Some(Role::Host));
        table
    }

    fn open(message: Value) -> Self {
        let Request::Start(start) = read(&message) else { panic!("{message} starts nothing") };
        Self::of(start.room)
    }

    fn study(record: &str) -> Self {
        Self::open(json!({"type": "study", "record": record, "rewind": true}))
    }

    fn friends(more: Value) -> Self {
        let mut table = Self::open(with(json!({"type": "new", "white": "friend"}), more));
        table.room.move_client(None, Some(Role::Guest));
        table
    }

    fn try_as(&mut self, role: Role, message: Value) -> Result<Value, String> {
        let Request::Command(command, rows) = read(&message) else { panic!("no command") };
        self.room
            .handle(role, command, rows)
            .map(|replies| json!(replies))
            .map_err(|e| json!(e).to_string())
    }

    fn ask(&mut self, message: Value) -> Value {
        self.try_as(Role::Host, message).unwrap();
        self.state()
    }

    fn bare(&mut self, kind: &str) -> Value {
        self.ask(json!({"type": kind}))
    }

    fn edit(&mut self, action: &str, more: Value) -> Value {
        self.ask(with(json!({"type": "edit", "action": action}), more))
    }

    /// Each move is made by whoever has the turn.
    fn play(&mut self, moves: &str) -> Value {
        for name in moves.split(' ') {
            let message = with(json!({"type": "move"}), at(name));
            let by_host = self.try_as(Role::Host, message.clone());
            by_host.or_else(|_| self.try_as(Role::Guest, message)).unwrap();
        }
        self.state()
    }

    fn state(&self) -> Value {
        json!(self.room.state(Role::Host))
    }

    fn sgf(&mut self) -> String {
        let replies = self.try_as(Role::Host, json!({"type": "save"})).unwrap();
        replies[0]["text"].as_str().unwrap().to_owned()
    }

    /// Runs the jobs until there is none.
    fn settle(&mut self) -> Value {
        loop {
            for effect in self.room.take_effects() {
                match effect {
                    Effect::Run(job) => _ = self.jobs[job.lane() as usize].insert(job),
                    Effect::Cancel(lane) => self.jobs[lane as usize] = None,
                    _ => {}
                }
            }
            let Some(job) = self.jobs.iter_mut().find_map(Option::take) else {
                return self.state();
            };
            let (stop, random) = (&StopFlag::new(), &mut rand::rng());
            let send = &mut |finding| self.room.receive(through_json(&finding));
            Runner { engine: Engine::new(), memory: 16 << 20, stop, random, send }
                .run(through_json(&job));
        }
    }

    fn restored(&mut self) -> Self {
        let snapshot = self.room.take_snapshot(true).unwrap();
        let head = serde_json::from_value(json!(snapshot.head)).unwrap();
        Self::of(Room::restore(head, &snapshot.sgf()).unwrap())
    }
}

#[test]
fn every_edit_can_be_undone_and_redone_and_is_stored() {
    let mut table = Table::study("(;PB[Ada]RU[renju];B[hh];W[ii]C[main];B[jj])");
    table.ask(json!({"type": "step", "by": -2}));
    let edits = [
        ("line", json!({"moves": [at("g7"), at("g8")]})),
        ("promote", json!({})),
        ("comment", json!({"text": "a]b\\c"})),
        ("label", with(at("c3"), json!({"text": "<b>"}))),
        ("mark", with(at("h8"), json!({"shape": "triangle"}))),
        ("name", json!({"colour": "white", "name": "Bo"})),
        ("transform", json!({"symmetry": "rotate-90"})),
        ("shift", json!({"dx": -2, "dy": 1})),
        ("stone", with(at("f9"), json!({"colour": "white"}))),
        ("stone", with(at("a1"), json!({"colour": "black"}))),
        ("turn", json!({"colour": "white"})),
        ("rule", json!({"rule": "caro"})),
        ("clear", json!({})),
        ("delete", json!({})),
    ];
    let mut records = vec![table.sgf()];
    for (action, more) in &edits {
        let state = table.edit(action, more.clone());
        let again = table.restored().state();
        for field in ["stones", "to_move", "rule", "comment", "players"] {
            let sorted = |value: &Value| match value.as_array() {
                Some(all) => {
                    all.iter().map(Value::to_string).collect::<std::collections::BTreeSet<_>>()
                }
                None => [value.to_string()].into(),
            };
            assert_eq!(sorted(&again[field]), sorted(&state[field]), "{field} after {action}");
        }
        assert_eq!(again["study"]["unsaved"], true);
        records.push(table.sgf());
        assert_ne!(records[records.len() - 1], records[records.len() - 2], "{action}");
    }
    for record in records.iter().rev().skip(1) {
        table.edit("undo", json!({}));
        assert_eq!(&table.sgf(), record);
    }
    for record in &records[1..] {
        table.edit("redo", json!({}));
        assert_eq!(&table.sgf(), record);
    }
    let off_board = json!({"type": "edit", "action": "shift", "dx": 9, "dy": 0});
    assert!(table.try_as(Role::Host, off_board).unwrap_err().contains("off the board"));
}

#[test]
fn stepping_stays_on_a_variation_and_switches_at_the_nearest_fork() {
    let mut table = Table::study("h8 i9 j10 k11");
    table.ask(json!({"type": "goto", "moves": 1}));
    table.play("a1 a2");
    assert_eq!(names(&table.bare("restart")["undone"]), "h8a1a2");
    table.ask(json!({"type": "step", "by": 99}));
    let state = table.ask(json!({"type": "switch", "by": -1}));
    assert_eq!([names(&state["moves"]), names(&state["undone"])], ["h8i9", "j10k11"]);
}

#[test]
fn analysis_follows_a_position_through_a_turn_a_record_and_a_restart() {
    let mut table = Table::study("h8 i9 h10 j7");
    table.ask(json!({"type": "analyze", "nodes": 90_000, "lines": 3}));
    let deep = table.settle()["progress"].clone();
    let best = &deep["analyses"][0]["lines"][0];
    assert_eq!(deep["graph"][4], best["chance"]);

    table.ask(json!({"type": "analyze", "nodes": 500, "lines": 5}));
    let wider = table.settle()["progress"]["analyses"][0]["lines"].clone();
    assert_eq!((&wider[0], wider.as_array().unwrap().len()), (best, 5));
    for again in [table.restored(), Table::study(&table.sgf())] {
        assert_eq!(again.state()["progress"]["analyses"][0]["lines"], wider);
    }
    let turned = table.edit("transform", json!({"symmetry": "rotate-90"}));
    let (old, new) =
        (&best["moves"][0], &turned["progress"]["analyses"][0]["lines"][0]["moves"][0]);
    assert_eq!((new["x"].as_i64(), &new["y"]), (old["y"].as_i64().map(|y| 14 - y), &old["x"]));
}

#[test]
fn a_record_with_broken_analysis_still_opens() {
    let mut table = Table::study("h8 i9");
    table.ask(json!({"type": "analyze", "nodes": 500}));
    table.settle();
    let sgf = table.sgf();
    let start = sgf.find("\"lines\":[\"").unwrap() + 10;
    for junk in ["0 z26\",\"", "0\",\"", "x\",\""] {
        let mut again = Table::study(&format!("{}{junk}{}", &sgf[..start], &sgf[start..]));
        again.ask(json!({"type": "analyze", "nodes": 100}));
        assert!(again.settle()["progress"]["graph"][2].is_number());
    }
}

#[test]
fn all_defences_to_a_three_are_found() {
    let mut table = Table::study("h8 a1 i8 a15 j8");
    table.ask(json!({"type": "analyze", "aim": "defences", "nodes": 2000}));
    let state = table.settle();
    let lines = state["progress"]["analyses"][1]["lines"].as_array().unwrap();
    let points: Vec<_> = lines.iter().map(|line| name(&line["moves"][0])).collect();
    assert!(points.iter().all(|point| ["g8", "k8"].contains(&&**point)), "{points:?}");
    let mut table = Table::study("h8 g8 i8 a15 j8 o15 k8");
    table.ask(json!({"type": "analyze", "aim": "defences", "nodes": 2000}));
    assert_eq!(name(&table.settle()["progress"]["analyses"][1]["lines"][0]["moves"][0]), "l8");
}

#[test]
fn a_proof_answers_any_defence_up_to_the_five() {
    let mut table = Table::study("h8 a1 i8 a3 h9 a5 i9 a7");
    table.ask(json!({"type": "prove", "time_ms": 60_000}));
    let mut state = table.settle();
    let mut idle = ["o1", "o3", "o5", "o7", "o9", "o11"].into_iter();
    for is_stubborn in [true, false].into_iter().cycle() {
        state = table.play(&name(&state["study"]["proof"]["line"][0]));
        if !state["result"].is_null() {
            break;
        }
        let defence = name(&state["study"]["proof"]["line"][0]);
        state = table.play(if is_stubborn { &defence } else { idle.next().unwrap() });
    }
    assert_eq!(state["result"]["winner"], "black");
}

#[test]
fn a_drill_tells_wrong_from_right_and_keeps_its_score() {
    let problem = "(;AB[hh][ih][jh]AW[bb][cb][db]PL[B])";
    let mut table = Table::study(&[problem, "(;AB[aa][ac][ae]AW[hh][ih][jh]PL[W])"].concat());
    table.ask(json!({"type": "drill", "action": "problems"}));
    table.settle();
    table.play("o15");
    let state = table.settle();
    assert_eq!((&state["study"]["drill"]["wrong"], state["at"].as_u64()), (&json!(1), Some(0)));
    assert!(state["progress"]["analyses"].as_array().unwrap().is_empty());
    // Whichever end the proof has, the other wins too.
    for (first, ends) in [("g8", ["f8", "k8"]), ("k8", ["g8", "l8"])] {
        table = table.restored();
        table.ask(json!({"type": "drill", "action": if first == "g8" { "retry" } else { "next" }}));
        table.settle();
        table.play(first);
        let defence = name(&table.settle()["line"][2]["point"]);
        let state = table.play(ends[usize::from(defence == ends[0])]);
        assert_eq!(state["study"]["drill"]["phase"], "solved");
    }
    let drill = &table.state()["study"]["drill"];
    assert_eq!([&drill["right"], &drill["wrong"]], [1, 1]);
}

#[test]
fn a_clock_waits_for_the_friend_adds_its_increment_and_ends_the_game() {
    let second = Duration::from_secs(1);
    let mut table = Table::open(json!({"type": "new", "white": "friend", "clock": "1+2"}));
    table.room.tick(100 * second);
    table.room.move_client(None, Some(Role::Guest));
    table.room.tick(10 * second);
    assert_eq!(table.play("h8")["players"][0]["time_left_ms"], 52_000);
    let mut table = table.restored();
    assert_eq!(table.state()["players"][0]["time_left_ms"], 52_000);
    table.room.tick(60 * second);
    for mut table in [table.restored(), table] {
        assert_eq!(table.state()["result"]["reason"], "time");
        assert!(table.sgf().contains("RE[B+T]") && !table.sgf().contains("ended here"));
    }
}

#[test]
fn friends_agree_on_an_undo_a_draw_and_a_rematch() {
    let mut table = Table::friends(json!({"name": "Ada"}));
    table.play("h8 i9");
    assert!(
        table.room.copy(Role::Guest, None).is_err() && table.room.copy(Role::Watcher, None).is_ok()
    );
    table.try_as(Role::Guest, json!({"type": "resign"})).unwrap();
    let request = table.bare("undo")["request"].clone();
    assert_eq!(request["text"], "take back 2 moves and the resignation");
    table.try_as(Role::Guest, json!({"type": "consent", "agree": true})).unwrap();
    table.play("a1 a2");
    for wish in ["draw", "rematch"] {
        assert_eq!(table.bare(wish)["request"]["kind"], wish);
        table.try_as(Role::Guest, json!({"type": wish})).unwrap();
    }
    let table = table.restored();
    let white = &table.state()["players"][1];
    assert_eq!((&white["yours"], &white["name"]), (&json!(true), &json!("Ada")));
    let earlier = Table::of(table.room.copy(Role::Watcher, None).unwrap()).sgf();
    assert!(earlier.contains("RE[0]") && earlier.contains("W[ab]"), "{earlier}");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_not_ahead() {
    let mut table = Table::open(json!({"type": "new"}));
    assert!(table.try_as(Role::Host, json!({"type": "draw"})).unwrap_err().contains("declines"));
    // Black, the person, has an open three and the move.
    let record = "h8 a1 i8 a3 j8 a5 o1 a7 o3 a9 o5 a11 o7 a13 o9 a15 o11 c1 o13 c15";
    let mut table = Table::open(json!({"type": "new", "record": record}));
    table.settle();
    assert_eq!(table.bare("draw")["result"]["reason"], "agreement");
    let mut table = Table::open(json!({"type": "new", "record": record, "black": "engine"}));
    table.settle();
    assert!(table.try_as(Role::Host, json!({"type": "draw"})).unwrap_err().contains("declines"));
}
