//! Rooms through their JSON messages, with each job run on the spot. Jobs and outputs pass
//! through JSON too, as they do in the page without a server.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;
use crate::engine::StopFlag;
use crate::game::Point;
use crate::game::opening::OpeningRule;
use crate::session::{Envelope, Job, Request};
use crate::task::{Memory, Resources};

/// What a front end would have stored.
#[derive(Clone, Default)]
struct Disk {
    head: Value,
    sgf: Vec<u8>,
    edits: String,
    analysis: String,
}

struct Table {
    room: Room,
    disk: Disk,
    /// The jobs that have been asked for and not cancelled, by priority.
    jobs: [Option<Job>; Priority::ALL.len()],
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
        let mut table = Self { room, disk: Disk::default(), jobs: Default::default() };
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
                    Effect::Run(job) => _ = self.jobs[job.priority() as usize].insert(job),
                    Effect::Cancel(priority) => self.jobs[priority as usize] = None,
                    _ => {}
                }
            }
            let Some(job) = self.jobs.iter_mut().find_map(Option::take) else {
                return self.state();
            };
            let (stop, random) = (&StopFlag::new(), &mut rand::rng());
            let send = &mut |output| self.room.receive(through_json(&output));
            let resources = Resources { memory: Memory::Tables(16 << 20), ..Resources::default() };
            through_json(&job).run(job.runner(resources), stop, random, send);
        }
    }

    /// Stores what has changed, and gives the bytes of games and edits that this took.
    fn store(&mut self) -> usize {
        let Some(update) = self.room.take_update(true) else { return 0 };
        let (disk, mut bytes) = (&mut self.disk, update.edits.len());
        disk.head = json!(update.head);
        if let Some(json) = update.analysis_json() {
            disk.analysis = json;
        }
        if let Some(games) = update.games {
            (disk.sgf, disk.edits) = (games.into_sgf(), String::new());
            bytes += disk.sgf.len();
        }
        disk.edits += &update.edits;
        bytes
    }

    /// The room as it comes back from storage, with the same clients.
    fn restored(&mut self) -> Self {
        self.store();
        let Disk { head, sgf, edits, analysis } = &self.disk;
        let head = serde_json::from_value(head.clone()).unwrap();
        let parts = StoredParts { head, sgf, edits, analysis: analysis.as_bytes() };
        let mut table = Self { disk: self.disk.clone(), ..Self::of(Room::restore(parts).unwrap()) };
        if self.room.cx.present[Role::Guest as usize] > 0 {
            table.room.move_client(None, Some(Role::Guest));
        }
        table
    }
}

/// The moves of a state's line, those after the shown position included.
fn line(state: &Value) -> String {
    state["line"].as_array().unwrap()[1..].iter().map(|step| name(&step["point"])).collect()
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
    assert_eq!(line(&table.ask(json!({"type": "step", "by": -99}))), "h8a1a2");
    table.ask(json!({"type": "step", "by": 99}));
    let state = table.ask(json!({"type": "switch", "by": -1}));
    assert_eq!([names(&state["moves"]), line(&state)], ["h8i9", "h8i9j10k11"]);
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
fn a_clock_waits_for_the_first_move_adds_its_increment_and_ends_the_game() {
    let second = Duration::from_secs(1);
    let mut table = Table::open(json!({"type": "new", "white": "friend", "clock": "1+2"}));
    table.room.tick(100 * second);
    table.room.move_client(None, Some(Role::Guest));
    table.room.tick(100 * second);
    assert_eq!(table.play("h8")["players"][0]["time_left_ms"], 62_000);
    table.room.tick(10 * second);
    for role in [Role::Host, Role::Guest] {
        table.room.move_client(Some(role), None);
    }
    let mut table = table.restored();
    assert_eq!(table.state()["players"][1]["time_left_ms"], 50_000);
    table.room.tick(50 * second);
    for mut table in [table.restored(), table] {
        assert_eq!(table.state()["result"]["reason"], "time");
        assert!(table.sgf().contains("RE[B+T]") && !table.sgf().contains("ended here"));
    }
}

#[test]
fn friends_agree_on_an_undo_a_draw_and_a_rematch() {
    let mut table = Table::friends(json!({"name": "Ada"}));
    table.play("h8 i9");
    assert!(table.room.copy(None, None).is_err());
    table.try_as(Role::Guest, json!({"type": "resign"})).unwrap();
    let request = table.bare("undo")["request"].clone();
    assert_eq!(request["text"], "take back 2 moves and the resignation");
    table.try_as(Role::Guest, json!({"type": "consent", "agree": true})).unwrap();
    table.bare("redo");
    assert_eq!(table.state()["request"]["text"], "bring back 2 moves and the resignation");
    table.play("a1 a2");
    for wish in ["draw", "rematch"] {
        assert_eq!(table.bare(wish)["request"]["kind"], wish);
        table.try_as(Role::Guest, json!({"type": wish})).unwrap();
    }
    let table = table.restored();
    let white = &table.state()["players"][1];
    assert_eq!((&white["yours"], &white["name"]), (&json!(true), &json!("Ada")));
    let earlier = Table::of(table.room.copy(None, Some(0)).unwrap()).sgf();
    assert!(earlier.contains("RE[0]") && earlier.contains("W[ab]"), "{earlier}");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_not_ahead() {
    let mut table = Table::open(json!({"type": "new"}));
    assert!(table.try_as(Role::Host, json!({"type": "draw"})).unwrap_err().contains("declines"));
    // Black, the person, has an open three and the move.
    let record = "h8 a1 i8 a3 j8 a5 o1 a7 o3 a9 o5 a11 o7 a13 o9 a15 o11 c1 o13 c15";
    let mut table = Table::open(json!({"type": "new", "record": record}));
    table.bare("draw");
    assert_eq!(table.settle()["result"]["reason"], "agreement");
    // The engine has Black. It is asked while it thinks, after undo and redo, and after a restart.
    let mut table = Table::open(json!({"type": "new", "record": record, "black": "engine"}));
    let declines = |table: &mut Table| {
        assert_eq!(table.bare("draw")["request"]["kind"], "draw");
        let state = table.settle();
        assert!(state["result"].is_null() && state["request"].is_null(), "{state}");
    };
    declines(&mut table);
    for command in ["undo", "redo"] {
        table.bare(command);
    }
    declines(&mut table);
    declines(&mut table.restored());
}

#[test]
fn an_offer_of_a_draw_needs_the_friend_and_stands_until_it_is_answered() {
    let mut alone = Table::open(json!({"type": "new", "white": "friend"}));
    assert!(alone.try_as(Role::Host, json!({"type": "draw"})).unwrap_err().contains("not come"));
    let mut table = Table::friends(json!({}));
    table.bare("draw");
    table.play("h8");
    assert_eq!(table.restored().state()["request"]["kind"], "draw");
    assert!(table.play("h9")["request"].is_null());
}

#[test]
fn a_swap_is_true_to_its_own_game_through_restarts_of_the_game_and_the_server() {
    let choose = |table: &mut Table, choice| {
        table.try_as(Role::Guest, json!({"type": "choose", "choice": choice})).unwrap();
    };
    let mut table = Table::friends(json!({"opening": "swap2"}));
    table.play("h8 a1 i8");
    choose(&mut table, "white");
    assert_eq!(table.play("a2 j8 a3 k8 a4 l8")["result"]["winner"], "black");
    let mut table = table.restored();
    table.bare("restart");
    table.try_as(Role::Guest, json!({"type": "consent", "agree": true})).unwrap();
    table.play("g7 h8 j9");
    choose(&mut table, "black");
    let state = table.play("c3 d4 e6");
    assert_eq!(
        (&state["opening"]["rule"], &state["players"][1]["yours"]),
        (&json!("Swap2"), &json!(true))
    );
    assert_eq!(table.restored().state(), state);
}

#[test]
fn an_undone_choice_of_colour_stays_undone() {
    let mut table = Table::open(json!({"type": "new", "white": "human", "opening": "swap2"}));
    table.play("h8 h9 j10");
    table.ask(json!({"type": "choose", "choice": "black"}));
    let mut table = table.restored();
    table.bare("undo");
    let mut table = table.restored();
    assert_eq!(table.state()["turn"]["task"], "choose");
    assert!(table.sgf().contains("XO[1:swap2:h8,h9,j10]"));
}

#[test]
fn the_download_after_a_restart_is_the_new_game_with_its_result() {
    let mut table = Table::open(json!({"type": "new", "white": "human"}));
    table.play("a1 h8 a3 i8 a5 j8 a7 k8 a9 l8");
    let mut table = table.restored();
    table.bare("restart");
    table.play("c3");
    let state = table.bare("resign");
    let sgf = table.sgf();
    assert!(
        sgf.contains("RE[B+R]") && sgf.ends_with(";B[cc]C[0ms])\n") && !sgf.contains("[hh]"),
        "{sgf}"
    );
    assert_eq!(
        state["summary"]["earlier"],
        json!(["Black – White · freestyle, 10 stones · White wins"])
    );
}

#[test]
fn both_games_of_a_rematch_are_listed_downloaded_and_reopened() {
    let mut table = Table::open(json!({"type": "new", "white": "human"}));
    table.play("h8");
    table.bare("resign");
    table.bare("rematch");
    table.play("c3 d4");
    table.bare("resign");
    let mut table = table.restored();
    assert_eq!(table.state()["summary"]["earlier"].as_array().unwrap().len(), 1);
    let games = crate::record::Reader::new().read_bytes(table.sgf().as_bytes()).unwrap();
    assert_eq!(games.iter().map(|game| game.to_moves()).collect::<Vec<_>>(), ["c3d4", "h8"]);
    assert!(games.iter().all(|game| game.result().is_some()));
    assert_eq!(line(&Table::of(table.room.copy(None, Some(0)).unwrap()).state()), "h8");
}

/// One room is never stored. Its twin gets the same messages, and is stored and loaded at random.
#[test]
fn any_game_gives_the_same_room_after_a_store_and_a_load() {
    let openings = OpeningRule::ALL.map(|rule| json!({"opening": rule.name()}));
    let records = [
        "(;SZ[9]PB[Ada]RE[W+T];B[ee];W[ff]C[end])",
        "(;SZ[9];B[ee](;W[ff];C[remark](;B[dd])(;B[de]))(;W[ef]))",
        "(;SZ[9]RU[renju]AB[ee][ef]AW[dd]PL[W])",
    ];
    let starts = openings.into_iter().chain(records.map(|record| json!({"record": record})));
    let starts: Vec<_> = starts.chain([json!({})]).collect();
    let (mut swaps, mut replaced) = (0, 0);
    for seed in 0..6 * starts.len() {
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed as u64);
        let white = ["human", "friend", "engine:1"][seed / starts.len() % 3];
        let new = json!({"type": "new", "size": 9, "white": white, "clock": "1+1", "name": "Bo"});
        let [mut kept, mut twin] = [(); 2].map(|()| {
            let mut table = Table::open(with(new.clone(), starts[seed % starts.len()].clone()));
            if white == "friend" {
                table.room.move_client(None, Some(Role::Guest));
            }
            table
        });
        for step in 0..150 {
            let state = kept.state();
            let (role, message) = random_message(&state, white == "friend", random);
            let elapsed = Duration::from_millis(random.random_range(0..3000));
            let [answer, twins_answer] = [&mut kept, &mut twin].map(|table| {
                table.room.tick(elapsed);
                let answer = act_for_anyone(table, role, &message);
                table.room.take_effects();
                answer
            });
            swaps += usize::from(answer && message["type"] == "choose");
            if random.random_bool(0.3) {
                // Leaving stores the time of the running turn.
                twin.room.cx.unstored.games = true;
                twin = twin.restored();
            }
            let seen = |table: &mut Table| (table.state(), table.sgf());
            assert_eq!(
                (twins_answer, seen(&mut twin)),
                (answer, seen(&mut kept)),
                "seed {seed}, step {step}"
            );
        }
        replaced += kept.state()["summary"]["earlier"].as_array().unwrap().len();
    }
    assert!(swaps > 200 && replaced > 200, "{swaps} swaps, {replaced} replaced games");
}

/// Mostly what the turn asks for.
fn random_message(state: &Value, has_guest: bool, random: &mut impl rand::Rng) -> (Role, Value) {
    let (turn, others) =
        (&state["turn"], ["undo", "undo", "redo", "restart", "rematch", "resign", "draw", "pass"]);
    let reach = turn["within"].as_i64().map_or(3, |side| side / 2);
    let mut near = || 4 + random.random_range(-reach..=reach);
    let point = json!({"x": near(), "y": near()});
    let message = match turn["task"].as_str() {
        _ if !state["request"].is_null() && random.random_bool(0.9) => {
            json!({"type": "consent", "agree": random.random_bool(0.8)})
        }
        task if task.is_none() || random.random_bool(0.15) => {
            json!({"type": others.choose(random)})
        }
        Some("choose") => {
            json!({"type": "choose", "choice": turn["choices"].as_array().unwrap().choose(random)})
        }
        Some("declare") => json!({"type": "declare", "count": random.random_range(1..4)}),
        Some("keep") => with(json!({"type": "move"}), state["opening"]["offers"][0].clone()),
        _ => with(json!({"type": "move"}), point),
    };
    (if has_guest && random.random_bool(0.5) { Role::Guest } else { Role::Host }, message)
}

/// Sends the message. On the engine's turn, a move or an opening step becomes the engine's answer.
fn act_for_anyone(table: &mut Table, role: Role, message: &Value) -> bool {
    use crate::game::opening::Action;
    let game = &table.room.series().unwrap().present;
    let (Some((_, task)), Some(_)) = (game.turn(), game.engine_question()) else {
        return table.try_as(role, message.clone()).is_ok();
    };
    let action = match read(message) {
        Request::Command(Command::Move { x, y }, _) => {
            task.action_at(Point::new(x as usize, y as usize))
        }
        Request::Command(Command::Choose { choice }, _) => Action::Choose(choice),
        Request::Command(Command::Declare { count }, _) => Action::Declare(count),
        _ => return table.try_as(role, message.clone()).is_ok(),
    };
    table.room.receive(Output::Turn(crate::session::game::Answer {
        actions: vec![action],
        remark: None,
    }));
    true
}

#[test]
fn storing_an_edit_of_a_large_study_costs_as_much_as_the_edit() {
    let points = || ('a'..='o').flat_map(|x| ('a'..='g').map(move |y| format!("{x}{y}")));
    let replies: String = points().map(|at| format!("(;W[{}h])", &at[..1])).collect();
    let library: String = points().map(|at| format!("(;B[{at}]{replies})")).collect();
    let mut table = Table::study(&format!("(;{library})"));
    assert!(table.store() > 80_000);
    let address = |table: &Table| Arc::as_ptr(table.room.studied().unwrap().0);
    let trees = address(&table);
    let edits = [
        ("line", json!({"moves": [at("b2"), at("k11"), at("k12")]})),
        ("comment", json!({"text": "first\nwords"})),
        ("comment", json!({"text": "first\nwords, and more"})),
        ("promote", json!({})),
        ("label", with(at("c3"), json!({"text": "A"}))),
        ("stone", with(at("o15"), json!({"colour": "white"}))),
        ("name", json!({"colour": "white", "name": "Bo"})),
        ("transform", json!({"symmetry": "rotate-90"})),
        ("delete", json!({})),
        ("delete", json!({})),
        ("undo", json!({})),
        ("undo", json!({})),
        ("redo", json!({})),
    ];
    for (action, more) in edits {
        let stones = table.edit(action, more)["stones"].clone();
        assert!((1..200).contains(&table.store()), "{action}");
        assert_eq!(address(&table), trees, "{action} has copied the trees");
        let mut again = table.restored();
        assert_eq!((&again.state()["stones"], again.sgf()), (&stones, table.sgf()), "{action}");
    }
    // The journal goes on after a load, and an undo from before the last whole store still holds.
    let mut table = table.restored();
    for action in ["undo", "promote", "delete", "undo"] {
        table.edit(action, json!({}));
        assert_eq!(table.restored().sgf(), table.sgf(), "{action}");
        if action == "delete" {
            table.room.store_whole();
            table.store();
        }
    }
}

#[test]
fn a_position_is_set_up_from_its_stones() {
    let position = json!({"black": [at("h8"), at("i8")], "white": [], "to_move": "white"});
    let sgf = Table::open(json!({"type": "study", "position": position})).sgf();
    assert!(sgf.contains("AB[hh][ih]PL[W]"), "{sgf}");
    let twice = json!({"type": "new", "position": with(position, json!({"white": [at("h8")]}))});
    assert!(Envelope::from_json(&twice.to_string()).request.is_err());
}

#[test]
fn a_review_that_is_cut_short_keeps_its_work_and_goes_on_after_a_load() {
    let mut table = Table::study("h8 h9 i8 i9 j8 a1 k8 l8 g8");
    table.ask(json!({"type": "review", "time_ms": 50}));
    let is_review =
        |effect| if let Effect::Run(job @ Job::Review(..)) = effect { Some(job) } else { None };
    let job = table.room.take_effects().into_iter().find_map(is_review).unwrap();
    let mut outputs = Vec::new();
    let runner = job.runner(Resources::default());
    job.run(runner, &StopFlag::new(), &mut rand::rng(), &mut |it| outputs.push(it));
    outputs.into_iter().take(4).for_each(|output| table.room.receive(output));
    let mut table = table.restored();
    let state = table.state();
    assert_eq!(state["progress"]["review"]["done"], 4);
    assert_eq!(state["line"][6]["advice"]["fault"], "blunder");
    assert!(state["progress"]["turning_point"].is_null());
    assert_eq!(table.settle()["progress"]["turning_point"]["phrase"]["id"], "coach-turned");
}

#[test]
fn a_record_cannot_bring_a_proof_that_nothing_has_checked() {
    let mut table = Table::study("h8 a1 i8 a3 j8 a5");
    table.ask(json!({"type": "prove", "time_ms": 60_000}));
    table.settle();
    assert_eq!(table.restored().state()["study"]["proof"]["winner"], "black");
    let mut tree = table.room.studied().unwrap().0[0].clone();
    tree.add(NodeId::ROOT, ANALYSIS, &table.disk.analysis);
    assert!(Table::study(&crate::record::to_sgf(&tree)).state()["study"]["proof"].is_null());
}

impl Table {
    fn preparation(&mut self) -> Value {
        self.try_as(Role::Watcher, json!({"type": "preparation"})).unwrap()[0].take()
    }
}

#[test]
fn a_swap_table_goes_on_while_the_player_moves_and_is_stored() {
    let mut table = Table::study("Zuisei g7");
    table.ask(json!({"type": "step", "by": 9}));
    table.ask(json!({"type": "swaps", "opening": "rif", "time_ms": 2_000}));
    table.ask(json!({"type": "step", "by": -2}));
    assert_eq!(table.preparation()["work"]["kind"], "swaps");
    table.settle();
    let found = table.restored().preparation();
    let row = &found["swaps"]["rows"][0];
    assert_eq!((name(&row["stones"][3]), &row["declare"]), ("g7".into(), &json!(2)));
    assert!(found["work"].is_null());
    let refusal = table.try_as(Role::Host, json!({"type": "swaps"})).unwrap_err();
    assert!(refusal.contains("three or four stones"), "{refusal}");
}

#[test]
fn a_tournament_goes_on_with_the_games_that_have_no_review() {
    let game = "(;PB[Ada]PW[Bo];B[hh];W[hg];B[ih];W[ig];B[jh];W[gh];B[kh];W[jg];B[oo];W[lh])";
    let mut table = Table::study(&[game, &game.replace("Bo", "Cy"), "(;GN[empty])"].concat());
    table.ask(json!({"type": "tournament", "time_ms": 50}));
    table.settle();
    let mut table = table.restored();
    let all = table.preparation()["tournament"].take();
    assert_eq!((&all["reviewed"], &all["open"]), (&json!(2), &json!(0)));
    let ada = all["players"].as_array().unwrap().iter().find(|it| it["name"] == "Ada").unwrap();
    assert_eq!(ada["games"], 2);
    assert!(ada["faults"][3].as_u64() >= Some(2), "{ada}");
    let puzzles = table.try_as(Role::Host, json!({"type": "export", "file": "puzzles"})).unwrap();
    assert!(puzzles[0]["text"].as_str().unwrap().contains("Black to move and win"));

    table.ask(json!({"type": "step", "by": 99}));
    table.play("k9");
    assert_eq!(table.preparation()["tournament"]["open"], 1);
    table.ask(json!({"type": "tournament", "time_ms": 50}));
    assert_eq!(table.preparation()["work"]["total"], 1);
}

#[test]
fn a_repertoire_remembers_what_was_missed_through_a_load() {
    let start =
        |now: u32| json!({"type": "drill", "action": "repertoire", "colour": "black", "now": now});
    let mut table = Table::study("h8 h7");
    assert_eq!(table.ask(start(1000))["study"]["drill"]["repertoire"], json!({"due": 0, "new": 1}));
    let drill = table.play("a1")["study"]["drill"].take();
    assert_eq!((name(&drill["answer"]), &drill["wrong"]), ("h8".into(), &json!(1)));
    let state = table.play("h8");
    assert_eq!(state["stones"].as_array().unwrap().len(), 2);
    assert_eq!(state["study"]["drill"]["phase"], "solved");
    let mut table = table.restored();
    assert_eq!(table.ask(start(2000))["study"]["drill"]["repertoire"], json!({"due": 1, "new": 0}));
    assert_eq!(table.play("h8")["study"]["drill"]["repertoire"], json!({"due": 0, "new": 0}));
}

#[test]
fn a_comparison_takes_the_named_players_games_with_that_colour() {
    let games = "(;PB[Ada L];B[hh];W[ih];B[aa])(;PB[Bo]PW[Ada L];B[hh];W[ih];B[bb])";
    let compare = json!({"type": "compare", "colour": "black", "name": "ada", "record": games});
    let found = Table::study("h8 h7 h10").try_as(Role::Host, compare).unwrap()[0].take();
    assert_eq!((&found["games"], &found["left"]), (&json!(1), &json!(1)));
    assert_eq!(names(&found["moves"][0]["known"]), "h10");
}

#[test]
fn a_study_scores_chosen_moves_and_finds_every_win_and_the_shortest() {
    let mut table = Table::study("h8 a1 i8 a3 j8 a5");
    table.ask(json!({"type": "step", "by": 9}));
    table.ask(json!({"type": "analyze", "nodes": 2000, "only": [at("o15")]}));
    let analyses = table.settle()["progress"]["analyses"].take();
    let chosen = analyses.as_array().unwrap().iter().find(|it| it["aim"] == "chosen").unwrap();
    assert_eq!(name(&chosen["lines"][0]["moves"][0]), "o15");
    table.ask(json!({"type": "prove", "shortest": true, "all": true, "time_ms": 4_000}));
    table.settle();
    let proof = table.restored().state()["study"]["proof"].take();
    assert_eq!(
        (&proof["length"]["plies"], &proof["length"]["shortest"]),
        (&json!(3), &json!(true))
    );
    let winning = names(&proof["alternatives"]["winning"]);
    assert!(winning.contains("g8") && winning.contains("k8"), "{winning}");
}
