//! A brain that answers at once, or misbehaves to order, for testing and timing `fivefold match`.
//!
//! It plays the first empty point of its script, and after that of a fixed scramble of the board.
//! Its arguments are `key=value` words:
//!
//! - `script=X,Y/X,Y/...`: the points that it prefers.
//! - `swap2=REPLY/REPLY/REPLY`: its replies at 0, 3 and 5 stones, with `_` for a space.
//! - `opening=TEXT`: its reply to `OPENING`.
//! - `fault=NAME`: what it does in place of an ordinary reply; see [`Mock::answer`].
//! - `score=TEXT`: the score that it reports with each move.
//! - `delay=MS`: how long it thinks.
//! - `memory=MB`: how much memory it fills.
//! - `best=KEY:VALUE:RANGE/...`: the `INFO` values at which it forfeits least often, for tuning.
//! - `log=FILE`: where it appends its process id and every line that it receives.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stdin, stdout};
use std::process::{Command, exit};
use std::thread::sleep;
use std::time::Duration;

struct Mock {
    options: HashMap<String, String>,
    preferred: Vec<String>,
    taken: Vec<String>,
    info: HashMap<String, f64>,
}

impl Mock {
    fn option(&self, key: &str) -> &str {
        self.options.get(key).map_or("", String::as_str)
    }

    fn log(&self, line: &str) {
        if let Some(path) = self.options.get("log") {
            let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
            file.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
    }

    fn start(&mut self, size: &str) {
        match self.option("fault") {
            "refuse" => return println!("ERROR unsupported size"),
            _ => println!("OK"),
        }
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        let [width, height] = [width, height].map(|side| side.parse::<usize>().unwrap());
        let scramble = (0..width * height).map(|i| i * 7919 % (width * height));
        let scramble = scramble.map(|i| format!("{},{}", i % width, i / width));
        let script = self.option("script").split_terminator('/').map(String::from);
        self.preferred = script.chain(scramble).collect();
    }

    /// Like some brains on the official templates, it empties its board only here.
    fn restart(&mut self) {
        match self.option("fault") {
            "one-game" => exit(0),
            "no-restart" => return println!("UNKNOWN command"),
            _ => println!("OK"),
        }
        self.taken.clear();
    }

    fn answer(&mut self) {
        sleep(Duration::from_millis(self.option("delay").parse().unwrap_or(0)));
        let choice = self.preferred.iter().find(|p| !self.taken.contains(p)).unwrap().clone();
        if let Some(score) = self.options.get("score") {
            println!("MESSAGE depth 7 score {score}");
        }
        match self.option("fault") {
            _ if self.blunders() => println!("-1,99"),
            "error" => println!("ERROR no idea"),
            "chatty" => println!("{choice} is my move"),
            "crash" => {
                eprintln!("out of cheese");
                exit(3)
            }
            "hang" => self.hang(),
            "hang-in-child" => {
                let mut child = Command::new(std::env::current_exe().unwrap());
                child
                    .args(["fault=idle", &format!("log={}", self.option("log"))])
                    .status()
                    .unwrap();
            }
            "flood" => loop {
                stdout().write_all(format!("MESSAGE {:1000}\n", "").repeat(64).as_bytes()).unwrap();
            },
            "endless-line" => loop {
                stdout().write_all(&[b'7'; 1 << 16]).unwrap();
            },
            "occupied" => println!("{}", self.taken[0]),
            "off-board" => println!("-1,99"),
            "suggest" | "fickle" => return println!("SUGGEST {choice}"),
            "pieces" => {
                print!("MESSAGE best 3,3\n{}", &choice[..1]);
                stdout().flush().unwrap();
                sleep(Duration::from_millis(50));
                print!("{}\r\n", &choice[1..]);
            }
            _ => println!("{choice}"),
        }
        self.taken.push(choice);
    }

    /// The chance grows with the square of each value's distance from the best.
    fn blunders(&self) -> bool {
        let error = |best: &str| {
            let [key, value, range] = best.split(':').collect::<Vec<_>>()[..] else { return None };
            Some((self.info.get(key)? - value.parse::<f64>().ok()?) / range.parse::<f64>().ok()?)
        };
        let errors: Vec<_> = self.option("best").split('/').filter_map(error).collect();
        let chance = 0.02 * (8.0 * errors.iter().map(|error| error * error).sum::<f64>()).exp();
        let random = RandomState::new().hash_one(0) as f64 / u64::MAX as f64;
        !errors.is_empty() && random < chance / (1.0 + chance)
    }

    /// Ignores `END` and the end of its input, for longer than any test waits.
    fn hang(&self) {
        self.log("hanging");
        sleep(Duration::from_secs(120));
        exit(0)
    }
}

fn main() {
    let pair = |word: String| word.split_once('=').map(|(k, v)| (k.to_owned(), v.to_owned()));
    let options = std::env::args().filter_map(pair).collect();
    let mut mock = Mock { options, preferred: Vec::new(), taken: Vec::new(), info: HashMap::new() };
    let megabytes: usize = mock.option("memory").parse().unwrap_or(0);
    let _ballast = std::hint::black_box(vec![1u8; megabytes << 20]);
    mock.log(&format!("pid {}", std::process::id()));
    if mock.option("fault") == "idle" {
        mock.hang();
    }
    let mut in_swap2 = false;
    for line in stdin().lines().map_while(Result::ok) {
        mock.log(&line);
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("START" | "RECTSTART", size) => mock.start(size),
            ("RESTART", _) => mock.restart(),
            ("ABOUT", _) => println!("name=\"mock\""),
            ("OPENING", _) => println!("OPENING {}", mock.option("opening")),
            ("INFO", setting) => {
                let (key, value) = setting.split_once(' ').unwrap_or_default();
                mock.info.extend(value.parse().map(|value| (key.to_owned(), value)));
            }
            ("END", _) => return,
            (word @ ("BOARD" | "SWAP2BOARD"), _) => {
                in_swap2 = word == "SWAP2BOARD";
                mock.taken.clear();
            }
            ("DONE", _) if in_swap2 => {
                let reply = mock.option("swap2").split_terminator('/').nth(mock.taken.len() / 2);
                println!("{}", reply.unwrap_or("UNKNOWN").replace('_', " "));
            }
            ("BEGIN" | "DONE", _) => mock.answer(),
            ("TURN", point) => {
                mock.taken.push(point.to_owned());
                mock.answer();
            }
            ("PLAY", point) => {
                let point = if mock.option("fault") == "fickle" { "1,1" } else { point };
                mock.taken.push(point.to_owned());
                println!("{point}");
            }
            (word, _) if word.starts_with(char::is_alphabetic) => println!("UNKNOWN command"),
            (stone, _) => mock.taken.push(stone.split(',').take(2).collect::<Vec<_>>().join(",")),
        }
    }
}
