//! `cargo bench --bench play -- echo`: how soon the server echoes a move while it is busy.
//! `cargo bench --bench play -- levels`: a match between each level and the one below.

#[path = "../tests/server/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;

use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use client::{Client, Server};
use serde_json::json;

const OPEN_GAMES: usize = 50;
const MOVES_PER_GAME: usize = 40;
const ECHO_LIMIT: Duration = Duration::from_millis(50);

/// Each stronger level, and the number of games against the one below it.
const MATCHES: [(u8, usize); 5] = [(2, 100), (3, 100), (4, 100), (5, 40), (6, 16)];
/// Far less than the usual second, so that the match is short.
const TOP_LEVEL_MS: &str = "200";

/// From the empty board Black wins, whichever level has it.
const OPENINGS: &str = include_str!("../src/tools/arena/openings/v1/freestyle15.txt");

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let passed = [!is_wanted("echo") || echo(), !is_wanted("levels") || levels()];
    if passed == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn echo() -> bool {
    let server = Server::start();
    let clients: Vec<_> = (0..OPEN_GAMES).map(|_| server.connect()).collect();
    let players: Vec<_> =
        clients.into_iter().map(|c| std::thread::spawn(|| echo_times(c))).collect();
    let mut times: Vec<_> = players.into_iter().flat_map(|player| player.join().unwrap()).collect();
    times.sort();
    let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
    let [median, high, worst] = [50, 99, 100].map(percentile);
    println!("{} moves in {OPEN_GAMES} games, the engine thinking in all of them", times.len());
    println!("echo: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    high <= ECHO_LIMIT
}

/// Moves, lets the engine think, and takes the move back just before the next one.
fn echo_times(mut client: Client) -> Vec<Duration> {
    client.send(json!({"type": "new", "level": "full", "time_ms": 60_000}));
    let one_move = |_| {
        client.state_with(0);
        let (x, y) = (rand::random_range(4..11), rand::random_range(4..11));
        let sent = Instant::now();
        client.send(json!({"type": "move", "x": x, "y": y}));
        client.state_with(1);
        let time = sent.elapsed();
        std::thread::sleep(Duration::from_millis(rand::random_range(200..800)));
        client.send(json!({"type": "undo"}));
        time
    };
    (0..MOVES_PER_GAME).map(one_move).collect()
}

fn levels() -> bool {
    let mut each_is_stronger = true;
    for (level, games) in MATCHES {
        let openings = OPENINGS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let pair = |opening| [true, false].map(|has_black| result_for(level, has_black, opening));
        let results: Vec<_> = openings.take(games / 2).flat_map(pair).collect();
        let count = |result| results.iter().filter(|&&found| found == result).count();
        let [wins, losses, draws] = [Some(true), Some(false), None].map(count);
        println!("level {level} against {}: {wins} won, {losses} lost, {draws} drawn", level - 1);
        each_is_stronger &= wins > losses;
    }
    each_is_stronger
}

/// Whether `level` beats the one below in one freestyle game.
fn result_for(level: u8, has_black: bool, opening: &str) -> Option<bool> {
    let [own, other] = if has_black { ["--black", "--white"] } else { ["--white", "--black"] };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, opening).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_fivefold"))
        .args(["play", own, &format!("engine:{level}"), other, &format!("engine:{}", level - 1)])
        .args(["--time-ms", TOP_LEVEL_MS])
        .arg(file.path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    match String::from_utf8_lossy(&output.stdout).lines().last() {
        Some("Black wins") => Some(has_black),
        Some("White wins") => Some(!has_black),
        Some("Draw") => None,
        _ => panic!("the game did not end: {output:?}"),
    }
}
