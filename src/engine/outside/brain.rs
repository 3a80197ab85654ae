//! A program that speaks the Gomocup protocol, with a process for each search under way.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

use super::dialogue::{Abilities, Dialogue};
use super::search::{Outside, Search};
use crate::engine::{Line, Report, Score};
use crate::game::{Game, Point, Verdict};
use crate::util::process::{Failure, Fault, command};

pub(crate) struct Brain {
    name: String,
    checksum: String,
    program: PathBuf,
    arguments: Vec<String>,
    abilities: Abilities,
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
        let (abilities, idle) = Default::default();
        let mut brain = Self { name, checksum, program, arguments, abilities, idle };
        let probed = brain.open().and_then(Dialogue::probe);
        brain.abilities = probed.map_err(|failure| anyhow!(brain.explain(failure)))?;
        let field = |key| {
            let (_, rest) = brain.abilities.about.as_ref()?.split_once(&format!("{key}=\""))?;
            Some(format!("{:.60}", rest.split('"').next()?))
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

    /// Scores the likely moves by the engine's opinion of the position after each.
    fn one_by_one(&self, search: &Search, mut report: Report) -> Result<Report, Failure> {
        let count = search.likely.len();
        let time = search.time.map(|time| time / count as u32);
        let nodes = search.nodes.map(|nodes| nodes.div_ceil(count as u64));
        for &point in &search.likely {
            let mut game = Game::from(search.board.clone());
            game.play(point).expect("a likely move is on an empty point");
            let (board, mut moves) = (game.board(), vec![point]);
            let score = match game.outcome().map(|outcome| outcome.winner()) {
                Some(Some(winner)) if winner == board.side_to_move() => Score::loss_at(1),
                Some(Some(_)) => Score::win_at(1),
                Some(None) => Score::DRAW,
                None => {
                    let next =
                        Search { board, time, nodes, lines: 1, excluded: &[], ..search.clone() };
                    let reply = self.ask(&next, &mut |_| {})?;
                    if !reply.is_scored {
                        let why = "gives no scores, and cannot be kept to some of the moves";
                        return Err(Failure::Fault(Fault::Refusal, why.to_owned()));
                    }
                    moves.extend(reply.lines[0].moves());
                    (report.depth, report.nodes) = (reply.depth + 1, report.nodes + reply.nodes);
                    report.elapsed += reply.elapsed;
                    reply.score().before_move()
                }
            };
            report.lines.push(Line { score, moves });
        }
        report.lines.sort_by_key(|line| -line.score);
        Ok(Report { is_scored: true, ..report })
    }

    /// The report under the engine's name, with the lines that the search allows.
    fn fitted(&self, search: &Search, mut report: Report) -> Report {
        let allowed_image = |line: &Line| {
            let mut symmetries = search.board.symmetries();
            let turn = symmetries.find(|s| !search.excluded.contains(&s.apply(line.moves[0])))?;
            let moves = line.moves.iter().map(|&point| turn.apply(point)).collect();
            Some(Line { score: line.score, moves })
        };
        let mut seen = Vec::<Point>::new();
        report.lines = report.lines.iter().filter_map(allowed_image).collect();
        report.lines.retain(|line| {
            let is_new = !seen.contains(&line.moves[0]);
            seen.push(line.moves[0]);
            is_new
        });
        report.lines.truncate(search.lines);
        Report { outside: Some(self.name.clone()), ..report }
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
        let mut pass_on = |so_far: &Report| {
            let so_far = self.fitted(search, so_far.clone());
            if !so_far.lines.is_empty() {
                progress(&so_far);
            }
        };
        let report = self.ask(search, &mut pass_on).map_err(|failure| self.explain(failure))?;
        let (board, mut report) = (search.board, self.fitted(search, report));
        let is_foul =
            |point| matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_));
        if let Some(foul) = report.lines.first().map(|line| line.moves[0]).filter(|&p| is_foul(p))
            && !board.empty_points().all(is_foul)
        {
            let what = format!("played {},{}, which is a foul", foul.x(), foul.y());
            return Err(self.explain(Failure::Fault(Fault::IllegalMove, what)));
        }
        // Where the moves are named, each is to have its line.
        let is_named = |point| search.excluded.contains(&point) || search.likely.contains(&point);
        let lacks_lines = report.lines.len() < search.lines
            && !search.stop.is_raised()
            && board.empty_points().all(|point| is_named(point) || is_foul(point));
        if report.lines.is_empty() || lacks_lines && report.is_scored {
            report.lines.clear();
            report = self.one_by_one(search, report).map_err(|failure| self.explain(failure))?;
        }
        Ok(report)
    }
}
