//! In any sequence of commands each request gets one reply, and each move lands on a free point.
#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::arbitrary::{self, Arbitrary};

/// A point on the board or a little outside it.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Place(u8, u8);

#[derive(Arbitrary, Debug)]
enum Command {
    Start(u8),
    RectStart(Place),
    Restart,
    Begin,
    Turn(Place),
    TakeBack(Place),
    Board(Vec<(Place, u8)>),
    YxBoard(Vec<(Place, u8)>),
    Swap2Board(Vec<Place>),
    Block(Vec<Place>),
    BestMoves(u8),
    Forbidden,
    ClearTable,
    Rule(u8),
    Nodes(u8),
    /// The key's place in [`NUMERIC_KEYS`], and its value.
    Info(u8, i64),
    Margin(u8, f32),
}

const NUMERIC_KEYS: [&str; 8] = [
    "timeout_turn",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_depth",
    "max_memory",
    "hash_size",
    "show_detail",
];
const MARGINS: [&str; 4] = ["futility_base", "moves_base", "reduce_base", "history_weight"];

impl Place {
    fn text(self) -> String {
        format!("{},{}", self.0 % 28, self.1 % 28)
    }
}

impl Command {
    fn text(&self) -> String {
        let stones = |stones: &[(Place, u8)]| -> String {
            stones
                .iter()
                .map(|(place, owner)| format!("{},{}\n", place.text(), 1 + owner % 3))
                .collect()
        };
        let points =
            |points: &[Place]| -> String { points.iter().map(|p| p.text() + "\n").collect() };
        let pick = |names: &[&'static str], place: u8| names[usize::from(place) % names.len()];
        match self {
            Self::Start(side) => format!("START {}", side % 28),
            Self::RectStart(sides) => format!("RECTSTART {}", sides.text()),
            Self::Restart => "RESTART".into(),
            Self::Begin => "BEGIN".into(),
            Self::Turn(place) => format!("TURN {}", place.text()),
            Self::TakeBack(place) => format!("TAKEBACK {}", place.text()),
            Self::Board(list) => format!("BOARD\n{}DONE", stones(list)),
            Self::YxBoard(list) => format!("YXBOARD\n{}DONE", stones(list)),
            Self::Swap2Board(list) => format!("SWAP2BOARD\n{}DONE", points(list)),
            Self::Block(list) => format!("YXBLOCK\n{}DONE", points(list)),
            Self::BestMoves(count) => format!("YXNBEST {count}"),
            Self::Forbidden => "YXSHOWFORBID".into(),
            Self::ClearTable => "YXHASHCLEAR".into(),
            Self::Rule(bits) => format!("INFO rule {}", bits % 16),
            Self::Nodes(nodes) => format!("INFO max_node {}", 1 + 2 * u32::from(*nodes)),
            Self::Info(key, value) => format!("INFO {} {value}", pick(&NUMERIC_KEYS, *key)),
            Self::Margin(name, value) => format!("INFO tune_{} {value}", pick(&MARGINS, *name)),
        }
    }

    /// How many replies the command may get. `INFO` never gets one, and a notice only an error.
    fn reply_counts(&self) -> &[usize] {
        match self {
            Self::Rule(_) | Self::Nodes(_) | Self::Info(..) | Self::Margin(..) => &[0],
            Self::YxBoard(_) | Self::Block(_) | Self::ClearTable => &[0, 1],
            _ => &[1],
        }
    }
}

/// The board as a manager would keep it.
#[derive(Default)]
struct Shadow {
    size: (u8, u8),
    taken: HashSet<String>,
}

impl Shadow {
    /// Follows a command that the brain has accepted.
    fn follow(&mut self, command: &Command, reply: &str) {
        let empty = |size| Self { size, taken: HashSet::new() };
        match command {
            Command::Start(side) => *self = empty((side % 28, side % 28)),
            Command::RectStart(Place(width, height)) => *self = empty((width % 28, height % 28)),
            Command::Restart => self.taken.clear(),
            Command::Turn(place) => self.take(&place.text()),
            Command::TakeBack(place) => assert!(self.taken.remove(&place.text())),
            Command::Board(stones) | Command::YxBoard(stones) => {
                self.taken = stones.iter().map(|(place, _)| place.text()).collect();
            }
            Command::Swap2Board(points) => self.taken = points.iter().map(|p| p.text()).collect(),
            _ => {}
        }
        reply.split(' ').filter(|word| word.contains(',')).for_each(|point| self.take(point));
    }

    fn take(&mut self, point: &str) {
        let (x, y) = point.split_once(',').unwrap();
        assert!(x.parse::<u8>().unwrap() < self.size.0 && y.parse::<u8>().unwrap() < self.size.1);
        assert!(self.taken.insert(point.to_owned()), "{point} is taken");
    }
}

libfuzzer_sys::fuzz_target!(|commands: Vec<Command>| {
    // The reply to ABOUT marks the end of each command's replies.
    let script: String = commands.iter().map(|command| command.text() + "\nABOUT\n").collect();
    let output = fivefold_fuzz::frontends::gomocup::replies(format!("INFO max_node 30\n{script}"));
    assert!(!output.contains("fault"), "{script}{output}");
    let (mut lines, mut shadow) = (output.lines(), Shadow::default());
    for command in &commands {
        let said = lines.by_ref().take_while(|line| !line.starts_with("name="));
        let replies: Vec<_> = said.filter(|line| !line.starts_with("MESSAGE ")).collect();
        assert!(command.reply_counts().contains(&replies.len()), "{command:?}\n{script}{output}");
        let reply = replies.first().unwrap_or(&"");
        if !reply.starts_with("ERROR ") {
            shadow.follow(command, reply);
        }
    }
    assert_eq!(lines.next(), None);
});
