//! One process of an outside engine, and the commands of one search.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::messages::Messages;
use super::search::Search;
use crate::engine::{Line, Report, Score};
use crate::game::{Board, Content, Point, Size, Stone};
use crate::util::process::{Connection, Coordinates, Failure, Fault, Reply, START_TIME};

/// How long to wait for the answer to a command that a brain need not know.
const OPTIONAL_TIME: Duration = Duration::from_secs(2);
/// What a brain may take beyond its time before it counts as hanging.
const GRACE: Duration = Duration::from_secs(10);
/// The time of a brain that knows no limit but the clock, where the search has none.
const USUAL_TIME: Duration = Duration::from_secs(5);
const NO_TIME_LIMIT: Duration = Duration::from_millis(i32::MAX as u64);

/// What a brain knows beyond the commands that all must know.
#[derive(Clone, Default)]
pub(super) struct Abilities {
    /// Its answer to `ABOUT`.
    pub(super) about: Option<String>,
    pub(super) speaks_yixin: bool,
}

pub(super) struct Dialogue {
    connection: Connection,
    abilities: Abilities,
    /// Of the game that it has started.
    size: Option<Size>,
}

impl Dialogue {
    pub(super) fn open(command: Command, abilities: Abilities) -> Result<Self, Failure> {
        let listener = Arc::new(|_, line: &str| log::trace!("engine: {line}"));
        Ok(Self { connection: Connection::open(command, listener, &[])?, abilities, size: None })
    }

    /// Fails if the program is no brain. It may well refuse the size, or die of what it is asked.
    pub(super) fn probe(mut self) -> Result<Abilities, Failure> {
        match self.connection.confirm("START 15", START_TIME) {
            Ok(()) | Err(Failure::Fault(Fault::Refusal, _)) => {}
            Err(failure) => return Err(failure),
        }
        let (mut found, mut refusals) = (Abilities::default(), 0);
        self.connection.process.send("YXSHOWINFO\nABOUT\n".to_owned());
        loop {
            let answer = self.connection.await_reply("ABOUT", OPTIONAL_TIME, |reply, line| {
                found.speaks_yixin |= line.to_ascii_uppercase().starts_with("MESSAGE INFO MAX_");
                is_about(&reply, line).then(|| line.to_owned())
            });
            match answer {
                Err(Failure::Fault(Fault::Refusal, _)) if refusals == 0 => refusals += 1,
                answer => return Ok(Abilities { about: answer.ok(), ..found }),
            }
        }
    }

    /// Readies a process that has searched before, and says whether it can search again.
    pub(super) fn renew(&mut self, size: Size) -> bool {
        self.connection.stops.clear();
        if self.size != Some(size) {
            return false;
        }
        if !self.abilities.speaks_yixin {
            // The official templates add the stones of `BOARD` to those that they have.
            return self.connection.confirm("RESTART", OPTIONAL_TIME).is_ok();
        }
        // Rapfi drops the commands that come just after its move, so ask until it listens.
        self.abilities.about.is_none()
            || (0..20).any(|_| {
                self.connection.process.send("ABOUT\n".to_owned());
                let answer = |reply, line: &str| is_about(&reply, line).then_some(());
                self.connection.await_reply("ABOUT", OPTIONAL_TIME / 20, answer).is_ok()
            })
    }

    pub(super) fn start(&mut self, size: Size) -> Result<(), Failure> {
        let command = match (size.width(), size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.connection.confirm(&command, START_TIME)?;
        if self.abilities.speaks_yixin {
            self.connection.process.send("YXSHOWINFO\nINFO show_detail 2\n".to_owned());
        }
        self.size = Some(size);
        Ok(())
    }

    pub(super) fn think(
        &mut self,
        search: &Search,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Failure> {
        let (start, speaks_yixin) = (Instant::now(), self.abilities.speaks_yixin);
        let (commands, deadline) =
            if speaks_yixin { yixin_commands(search)? } else { plain_commands(search) };
        let mut messages = Messages::new(search.board, if speaks_yixin { search.lines } else { 1 });
        let report = |lines: Vec<Line>, messages: &Messages| Report {
            depth: messages.depth,
            nodes: messages.nodes,
            elapsed: start.elapsed(),
            ..Report::of_lines(lines)
        };
        let mut listen = |reply, line: &str| {
            if messages.read(line) {
                progress(&report(messages.lines().to_vec(), &messages));
            }
            match reply {
                Reply::Moves(points) => Some(points[0]),
                Reply::Suggest(point) => Some(point),
                _ => None,
            }
        };
        self.connection.stops = vec![search.stop.clone()];
        self.connection.process.send(commands);
        let mut answer = self.connection.await_reply("the position", deadline, &mut listen);
        if matches!(answer, Err(Failure::Stopped)) && speaks_yixin {
            self.connection.stops.clear();
            self.connection.process.send("YXSTOP\n".to_owned());
            let last = self.connection.await_reply("YXSTOP", OPTIONAL_TIME, &mut listen);
            answer = last.map_err(|_| Failure::Stopped);
        }
        let point = match answer {
            Err(Failure::Stopped) if !messages.lines().is_empty() => {
                // It still owes its move, so it cannot be asked again.
                self.size = None;
                messages.lines()[0].moves[0]
            }
            answer => empty_point(search.board, answer?)?,
        };
        Ok(match messages.conclude(point) {
            Some(lines) => report(lines, &messages),
            None => {
                let line = Line { score: Score::DRAW, moves: vec![point] };
                Report { is_scored: false, ..report(vec![line], &messages) }
            }
        })
    }
}

fn is_about(reply: &Reply, line: &str) -> bool {
    *reply == Reply::Other && line.contains("name=")
}

fn empty_point(board: &Board, (x, y): Coordinates) -> Result<Point, Failure> {
    let point = board.size().point(x, y).filter(|&point| board.at(point) == Content::Empty);
    point.ok_or_else(|| {
        Failure::Fault(Fault::IllegalMove, format!("played {x},{y}, which is no empty point"))
    })
}

/// With the time in which the move must come. A million nodes count as a second.
fn plain_commands(search: &Search) -> (String, Duration) {
    let by_nodes = search.nodes.map(|nodes| Duration::from_micros(nodes.max(10_000)));
    let time = search.time.into_iter().chain(by_nodes).min().unwrap_or(USUAL_TIME);
    let position = match search.board.stones() {
        [] => "BEGIN\n".to_owned(),
        _ => format!("BOARD\n{}DONE\n", stones(search.board)),
    };
    (settings(search, time) + &position, time.saturating_add(GRACE))
}

fn yixin_commands(search: &Search) -> Result<(String, Duration), Failure> {
    let board = search.board;
    let [black, white] = Stone::BOTH.map(|side| stones_of(board, side).count());
    if black != white + board.side_to_move() as usize {
        let why = "cannot be given this position, since the sides have not moved in turn";
        return Err(Failure::Fault(Fault::Refusal, why.to_owned()));
    }
    let time = search.time.unwrap_or(NO_TIME_LIMIT);
    let mut commands = settings(search, time);
    commands += &format!(
        "INFO thread_num {}\nINFO max_node {}\nINFO max_depth {}\nYXBOARD\n{}DONE\nYXBLOCKRESET\n",
        search.threads,
        search.nodes.unwrap_or(0).min(i64::MAX as u64),
        search.depth.unwrap_or(99),
        stones(board),
    );
    if !search.excluded.is_empty() {
        let points = search.excluded.iter().map(|point| format!("{},{}\n", point.x(), point.y()));
        commands += &format!("YXBLOCK\n{}DONE\n", points.collect::<String>());
    }
    // No engine that works is slower than a thousand nodes a second.
    let longest = search.nodes.map_or(time, |nodes| time.min(Duration::from_millis(nodes)));
    Ok((commands + &format!("YXNBEST {}\n", search.lines), longest.saturating_add(GRACE)))
}

fn settings(search: &Search, time: Duration) -> String {
    format!(
        "INFO rule {}\nINFO max_memory {}\nINFO timeout_match 0\nINFO time_left {}\nINFO timeout_turn {}\n",
        search.board.rule().number(),
        search.memory,
        NO_TIME_LIMIT.as_millis(),
        time.min(NO_TIME_LIMIT).as_millis(),
    )
}

fn stones_of(board: &Board, side: Stone) -> impl Iterator<Item = Point> {
    board.stones().iter().copied().filter(move |&point| board.at(point) == Content::Stone(side))
}

/// The colours in turn, even for a set-up, since brains take the list for a game.
fn stones(board: &Board) -> String {
    let numbered = |side| stones_of(board, side).enumerate().map(move |(n, p)| (n, side as u8, p));
    let mut all: Vec<_> = Stone::BOTH.into_iter().flat_map(numbered).collect();
    all.sort();
    let field = |side| if side == board.side_to_move() as u8 { 1 } else { 2 };
    all.iter().map(|&(_, side, p)| format!("{},{},{}\n", p.x(), p.y(), field(side))).collect()
}
