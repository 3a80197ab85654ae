//! `cargo bench --bench play -- echo`: how soon the server echoes a move while it is busy.
//! `cargo bench --bench play -- ladder [GAMES] [LOW..HIGH]`: each step of 5 in strength, in
//! freestyle and renju.

#[path = "../tests/server/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;

use std::io::{BufRead, BufReader};
use std::ops::{Range, RangeInclusive};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use client::{Client, Server};
use serde_json::json;

const OPEN_GAMES: usize = 50;
const MOVES_PER_GAME: usize = 40;
const ECHO_LIMIT: Duration = Duration::from_millis(50);

const LADDER_STEP: usize = 5;
const USUAL_GAMES: usize = 200;
/// A game that lasts so many moves after its opening is a draw. The rest would only fill the board.
const LONGEST_GAME: usize = 120;
/// What one step should be worth.
const STEP_ELO: RangeInclusive<f64> = 80.0..=250.0;

/// From the empty board Black wins, whichever strength has it.
const OPENINGS: [(&str, &str); 2] = [
    ("freestyle", include_str!("../src/tools/arena/openings/v2/freestyle15.txt")),
    ("renju", include_str!("../src/tools/arena/openings/v2/renju15.txt")),
];

fn main() -> ExitCode {
    let (mut names, mut games, mut strengths) = (Vec::new(), USUAL_GAMES, 0..100);
    for word in std::env::args().skip(1).filter(|word| !word.starts_with('-')) {
        if let Ok(count) = word.parse() {
            games = count;
        } else if let Some(range) = range(&word) {
            strengths = range;
        } else if matches!(word.as_str(), "echo" | "ladder") {
            names.push(word);
        } else {
            eprintln!("error: {word} is not echo, ladder, a number of games or LOW..HIGH");
            return ExitCode::FAILURE;
        }
    }
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let passed = [!is_wanted("echo") || echo(), !is_wanted("ladder") || ladder(games, strengths)];
    if passed == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn range(word: &str) -> Option<Range<usize>> {
    let (low, high) = word.split_once("..")?;
    Some(low.parse().ok()?..high.parse().ok()?)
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

fn ladder(games: usize, strengths: Range<usize>) -> bool {
    let mut is_even = true;
    for below in strengths.step_by(LADDER_STEP) {
        let strength = below + LADDER_STEP;
        for (rule, openings) in OPENINGS {
            let openings =
                openings.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            let pair = |opening| {
                [true, false].map(|has_black| result_for(strength, has_black, rule, opening))
            };
            let results: Vec<_> = openings.cycle().take(games.div_ceil(2)).flat_map(pair).collect();
            let count = |result| results.iter().filter(|&&found| found == result).count();
            let [wins, losses, draws] = [Some(true), Some(false), None].map(count);
            let elo = 400.0 * ((2 * wins + draws) as f64 / (2 * losses + draws) as f64).log10();
            println!(
                "{rule}, {strength} against {below}: +{wins} ={draws} -{losses}, {elo:.0} Elo"
            );
            is_even &= STEP_ELO.contains(&elo);
        }
    }
    is_even
}

/// Whether `strength` beats the step below it in one game.
fn result_for(strength: usize, has_black: bool, rule: &str, opening: &str) -> Option<bool> {
    let [own, other] = if has_black { ["--black", "--white"] } else { ["--white", "--black"] };
    let [upper, lower] =
        [strength, strength - LADDER_STEP].map(|it| format!("engine:strength-{it}"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, opening).unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_fivefold"))
        .args(["play", own, &upper, other, &lower, "--rule", rule])
        .arg(file.path())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut turns = 0;
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    let result = lines.find_map(|line| match line.unwrap().as_str() {
        "Black wins" => Some(Some(has_black)),
        "White wins" => Some(Some(!has_black)),
        "Draw" => Some(None),
        other => {
            turns += usize::from(other.ends_with(" to move"));
            (turns > LONGEST_GAME).then_some(None)
        }
    });
    game.kill().unwrap();
    game.wait().unwrap();
    result.expect("the game ends")
}
