//! A program that speaks the Gomocup protocol, with a process for each search under way.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};

use super::dialogue::{Abilities, Dialogue};
use super::search::{Outside, Search};
use crate::engine::{Line, Report, Score};
use crate::game::{Game, Point, Verdict};
use crate::util::process::{Failure, Fault, command};

/// How far an opening book is followed for a score.
const BOOK_PLIES: usize = 6;

pub(crate) struct Brain {
    name: String,
    checksum: String,
    program: PathBuf,
    arguments: Vec<String>,
    abilities: Abilities,
    has_scored: AtomicBool,
    /// A process that fails is not put back, so the next search starts a new one.
    idle: Mutex<Vec<Dialogue>>,
}

impl Brain {
    /// Runs the command once, to learn what the brain can do.
    pub(crate) fn start(command: &str) -> Result<Self> {
        let (program, arguments) = command::split(command, Path::new(""))
            .with_context(|| format!("cannot run the engine {command:?}"))?;
        let name = program.file_stem().unwrap_or_default().display().to_string();
        // A script is an argument of its interpreter.
        let files = arguments.iter().map(Path::new).chain([&*program]).filter(|f| f.is_file());
        let checksum = files.filter_map(|file| command::checksum(file).ok()).collect();
        let (abilities, has_scored, idle) = Default::default();
        let mut brain = Self { name, checksum, program, arguments, abilities, has_scored, idle };
        let probed = brain.open().and_then(Dialogue::probe);
        brain.abilities = probed.map_err(|failure| anyhow!(brain.explain(failure)))?;
        let field = |key| {
            let (_, rest) = brain.abilities.about.as_ref()?.split_once(&format!("{key}=\""))?;
            // What follows in brackets tells how the program was compiled.
            Some(format!("{:.60}", rest.split(['"', '(']).next()?.trim()))
        };
        let name = field("name").unwrap_or(brain.name.clone());
        let words = [name].into_iter().chain(field("version")).chain(brain.arguments.clone());
        brain.name = words.collect::<Vec<_>>().join(" ");
        Ok(brain)
    }

    fn open(&self) -> Result<Dialogue, Failure> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        Dialogue::open(command, self.abilities.clone())
    }

    fn explain(&self, failure: Failure) -> String {
        match failure {
            Failure::Fault(_, what) => format!("the engine {} {what}", self.name),
            Failure::Stopped => format!("the engine {} was stopped before it moved", self.name),
        }
    }

    fn ask(&self, search: &Search, progress: &mut dyn FnMut(&Report)) -> Result<Report, Failure> {
        let (idle, size) =
            (|| self.idle.lock().unwrap_or_else(PoisonError::into_inner), search.board.size());
        let mut waiting = idle().pop();
        let mut dialogue = match waiting.take_if(|dialogue| dialogue.renew(size)) {
            Some(dialogue) => dialogue,
            None => self.open().and_then(|mut new| new.start(size).map(|()| new))?,
        };
        let report = dialogue.think(search, progress)?;
        idle().push(dialogue);
        Ok(report)
    }

    /// An engine that has scores may give none with a move from its opening book. It is then asked
    /// about the position after that move, for up to so many `plies`.
    fn opinion(
        &self,
        search: &Search,
        plies: usize,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Failure> {
        let report = self.ask(search, progress)?;
        let has_scores =
            self.has_scored.fetch_or(report.is_scored, Relaxed) || self.abilities.speaks_yixin;
        if report.is_scored || !has_scores || plies == 0 || search.stop.is_raised() {
            return Ok(report);
        }
        self.one_by_one(search, &[report.best_move()], plies - 1)
    }

    /// Scores moves by the engine's opinion of the position after each.
    fn one_by_one(
        &self,
        search: &Search,
        points: &[Point],
        plies: usize,
    ) -> Result<Report, Failure> {
        let (start, mut report) = (Instant::now(), Report::of_lines(Vec::new()));
        let time = search.time.map(|time| time / points.len() as u32);
        let nodes = search.nodes.map(|nodes| nodes.div_ceil(points.len() as u64));
        for &point in points {
            if search.stop.is_raised() && !report.lines.is_empty() {
                break;
            }
            let mut game = Game::from(search.board.clone());
            game.play(point).expect("the move is on an empty point");
            let (board, mut moves) = (game.board(), vec![point]);
            let score = match game.outcome().map(|outcome| outcome.winner()) {
                Some(Some(winner)) if winner == board.side_to_move() => Score::loss_at(1),
                Some(Some(_)) => Score::win_at(1),
                Some(None) => Score::DRAW,
                None => {
                    let next =
                        Search { board, time, nodes, lines: 1, excluded: &[], ..search.clone() };
                    let reply = self.opinion(&next, plies, &mut |_| {})?;
                    moves.extend(reply.lines[0].moves());
                    (report.depth, report.nodes) = (reply.depth + 1, report.nodes + reply.nodes);
                    report.is_scored &= reply.is_scored;
                    reply.score().before_move()
                }
            };
            report.lines.push(Line { score, moves });
        }
        report.lines.sort_by_key(|line| -line.score);
        Ok(Report { elapsed: start.elapsed(), ..report })
    }

    /// The report under the engine's name, with the lines that the search allows.
    fn fitted(&self, search: &Search, mut report: Report) -> Report {
        let board = search.board;
        let is_foul =
            |point| matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_));
        let allowed_image = |line: &Line| {
            let turn =
                board.symmetries().find(|s| !search.excluded.contains(&s.apply(line.moves[0])))?;
            let moves = line.moves.iter().map(|&point| turn.apply(point)).collect();
            let is_legal = !is_foul(line.moves[0]) || board.empty_points().all(is_foul);
            is_legal.then_some(Line { score: line.score, moves })
        };
        let mut seen = HashSet::new();
        report.lines = report.lines.iter().filter_map(allowed_image).collect();
        report.lines.retain(|line| seen.insert(line.moves[0]));
        report.lines.truncate(search.lines);
        Report { outside: Some(self.name.clone()), ..report }
    }

    fn search(
        &self,
        search: &Search,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Failure> {
        let mut why = "gives no scores, and so cannot compare these moves".to_owned();
        if !search.is_named {
            let report = self.opinion(search, BOOK_PLIES, &mut |so_far| {
                let so_far = self.fitted(search, so_far.clone());
                if !so_far.lines.is_empty() {
                    progress(&so_far);
                }
            })?;
            let (played, report) = (report.best_move(), self.fitted(search, report));
            if !report.lines.is_empty() {
                return Ok(report);
            }
            why = format!("played {},{}, which is a foul or to be avoided", played.x(), played.y());
        }
        match self.one_by_one(search, &search.likely, BOOK_PLIES)? {
            report if report.is_scored => Ok(self.fitted(search, report)),
            _ => Err(Failure::Fault(Fault::IllegalMove, why)),
        }
    }
}

impl Outside for Brain {
    fn name(&self) -> &str {
        &self.name
    }

    fn checksum(&self) -> &str {
        &self.checksum
    }

    fn think(&self, search: &Search, progress: &mut dyn FnMut(&Report)) -> Result<Report, String> {
        self.search(search, progress).map_err(|failure| self.explain(failure))
    }
}
