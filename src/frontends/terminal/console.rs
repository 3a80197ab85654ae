//! The room of a terminal: what both modes do with a command, with a job and with an update.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ratatui::crossterm::event::Event as Input;

use super::command::Command;
use super::kept::{self, KeptFile, KeptGame};
use super::records::RecordFiles;
use super::wording::{self, say};
use crate::engine::StopFlag;
use crate::frontends::worker::Worker;
use crate::game::{Point, Rows, Stone};
use crate::record::{Format, Reader};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{self, Reply, Role};
use crate::session::{
    Analysis, Effect, Games, Job, LiveGame, Output, Priority, Room, Series, Setup, Source,
};
use crate::task::Resources;

/// What wakes the terminal.
pub(super) enum Event {
    Input(Input),
    TerminalClosed,
    /// Out of date if the flag is raised.
    Job(StopFlag, Box<Output>),
}

pub(crate) struct Console {
    room: Room,
    rows: Rows,
    /// `None` when a script plays, which has no game to lose.
    kept: Option<KeptFile>,
    /// The games that could not be kept, and why.
    unwritten: Option<(Vec<u8>, String)>,
    /// Whether a person is there to answer a question.
    is_interactive: bool,
    files: RecordFiles,
    /// The file that `save` has asked about.
    pub(super) to_overwrite: Option<PathBuf>,
    last_tick: Instant,

    resources: Resources,
    worker: Worker,
    pub(super) events: Sender<Event>,
    /// Whether a game between engines is slowed down for a watcher.
    is_paced: bool,
    pub(super) is_thinking: bool,
    /// The latest search, and the side that it was for.
    pub(super) thought: Option<(Stone, Analysis)>,
    pub(super) hint: Vec<Point>,
}

/// What a command or an event came to.
#[derive(Default)]
pub(super) struct Done {
    pub(super) sentences: Vec<String>,
    pub(super) game_changed: bool,
    /// Whether the sentences need more room than a line or two.
    pub(super) is_long: bool,
}

impl From<Phrase> for Done {
    fn from(sentence: Phrase) -> Self {
        say(sentence).into()
    }
}

impl From<String> for Done {
    fn from(sentence: String) -> Self {
        Self { sentences: vec![sentence], ..Self::default() }
    }
}

/// What play begins with.
pub(crate) struct Start {
    pub(crate) series: Series,
    /// The file that the games were kept in before, if any.
    pub(crate) kept: Option<KeptFile>,
    pub(crate) files: RecordFiles,
    pub(crate) resources: Resources,
    pub(crate) is_interactive: bool,
}

impl Console {
    /// The receiver gets what the jobs hand back.
    pub(super) fn new(start: Start, is_paced: bool) -> Result<(Self, Receiver<Event>)> {
        let Start { series, kept, files, resources, is_interactive } = start;
        let (events, receiver) = channel();
        let mut console = Self {
            rows: series.present.setup().rows,
            room: Room::of_games(series),
            kept: match kept {
                None if is_interactive => Some(KeptFile::new()?),
                kept => kept,
            },
            unwritten: None,
            is_interactive,
            files,
            to_overwrite: None,
            last_tick: Instant::now(),
            resources,
            worker: Worker::default(),
            events,
            is_paced,
            is_thinking: false,
            thought: None,
            hint: Vec::new(),
        };
        console.sit_down()?;
        Ok((console, receiver))
    }

    /// Enters the room. A game that was only opened is not kept until something happens in it.
    fn sit_down(&mut self) -> Result<Done> {
        self.room.set_outside_engine(self.resources.outside.as_ref().map(|engine| engine.name()));
        self.room.take_update(false);
        self.room.move_client(None, Some(Role::Host));
        self.carry_out()
    }

    fn series(&self) -> &Series {
        self.room.series().expect("the terminal has only games")
    }

    pub(super) fn game(&self) -> &LiveGame {
        &self.series().present
    }

    /// Whether one person waits for the other to answer an offer of a draw.
    pub(super) fn draw_is_offered(&self) -> bool {
        self.room.has_proposal() && !self.game().setup().has_engine()
    }

    /// Brings the clocks up to date. If that ends the game, it says so.
    pub(super) fn tick(&mut self) -> Result<Option<Done>> {
        let before = self.game().past().len();
        self.room.tick(std::mem::replace(&mut self.last_tick, Instant::now()).elapsed());
        (self.game().past().len() > before).then(|| self.tell_steps_since(before)).transpose()
    }

    /// Carries out any command but help, the list and quit, which each mode has its own way with.
    pub(super) fn run(&mut self, command: Command) -> Result<Done> {
        if let Some(done) = self.tick()? {
            return Ok(done);
        }
        match (command, self.to_overwrite.take()) {
            (Command::Room(request), _) => self.ask_room(request),
            (Command::Confirm(true), Some(path)) => self.save(&path),
            (Command::Confirm(false), Some(_)) => Ok(phrase!("term-not-saved").into()),
            (Command::Confirm(agree), None) => self.ask_room(messages::Command::Consent { agree }),
            (Command::Save(path), _) => self.save_or_ask(path),
            (Command::Open(path), _) => self.open(&path),
            (Command::Resume(name), _) => self.resume(name.as_deref()),
            (Command::Delete(name), _) => kept::delete(&name, self.kept_path()).map(Done::from),
            (Command::Rules, _) => Ok(Done {
                sentences: wording::rules(self.game()),
                is_long: true,
                ..Done::default()
            }),
            (Command::Games | Command::Help | Command::Quit, _) => Ok(Done::default()),
        }
    }

    fn ask_room(&mut self, request: messages::Command) -> Result<Done> {
        use messages::Command as Request;
        let (before, kind) = (self.game().past().len(), request.clone());
        self.room.handle(Role::Host, request, self.rows)?;
        self.thought = None;
        let sentence = match kind {
            Request::Undo => say(phrase!("term-undone")),
            Request::Redo => say(phrase!("term-redone")),
            Request::Restart => say(phrase!("term-restarted")),
            Request::Select { .. } => {
                self.files.leave_source();
                say(phrase!("term-resumed"))
            }
            Request::Rematch => {
                self.files.leave_source();
                say(phrase!("term-rematch"))
            }
            Request::Level { level } => {
                wording::new_level(level.parse().map_err(anyhow::Error::msg)?)
            }
            Request::Draw { .. } if self.draw_is_offered() => {
                let title = wording::title(self.game(), self.game().person()?);
                self.carry_out()?;
                return Ok(phrase!("term-draw-offer", actor = title).into());
            }
            _ => return self.tell_steps_since(before),
        };
        let done = self.carry_out()?;
        Ok(Done { sentences: vec![sentence], ..done })
    }

    /// Takes in what a job has handed back.
    pub(super) fn receive(&mut self, stop: &StopFlag, output: Output) -> Result<Done> {
        // A loss on time cancels the job.
        let timed_out = self.tick()?;
        if stop.is_raised() {
            return Ok(timed_out.unwrap_or_default());
        }
        self.is_thinking = !output.is_last();
        if let Output::Thinking { analysis, .. } = &output {
            self.thought = Some((self.game().board().side_to_move(), analysis.clone()));
        }
        let before = self.game().past().len();
        self.room.receive(output);
        self.tell_steps_since(before)
    }

    fn tell_steps_since(&mut self, before: usize) -> Result<Done> {
        let mut done = self.carry_out()?;
        if done.sentences.is_empty() {
            done.sentences = wording::steps_since(self.game(), before);
        }
        Ok(done)
    }

    /// Carries out the room's effects, and keeps its games.
    fn carry_out(&mut self) -> Result<Done> {
        let mut done = Done::default();
        for effect in self.room.take_effects() {
            match effect {
                Effect::ShowState => done.game_changed = true,
                Effect::Cancel(Priority::Foreground) => {
                    self.worker.cancel();
                    self.hint.clear();
                    self.is_thinking = false;
                }
                // The terminal has no graph, which is all that a game does in the background.
                Effect::Run(job) if job.priority() == Priority::Foreground => self.start(job)?,
                Effect::Broadcast(Reply::Hint { phrase, points, remark, .. }) => {
                    let size = self.game().board().size();
                    self.hint = points.iter().filter_map(|point| point.on(size).ok()).collect();
                    let phrases = [phrase].into_iter().chain(remark.map(|remark| remark.phrase));
                    done.sentences.extend(phrases.map(|it| wording::say_in(self.game(), it)));
                }
                Effect::Broadcast(Reply::Coach { remarks }) => {
                    done.is_long = remarks.len() > 1;
                    let phrases = remarks.into_iter().map(|remark| remark.phrase);
                    done.sentences.extend(phrases.map(|it| wording::say_in(self.game(), it)));
                }
                Effect::Broadcast(Reply::Notice { phrase, .. }) => done.sentences.push(say(phrase)),
                Effect::Broadcast(Reply::Error(error)) => done.sentences.push(say(error.phrase)),
                _ => {}
            }
        }
        if let Some(games) = self.room.take_update(false).and_then(|update| update.games)
            && !self.series().is_blank()
        {
            self.keep(Games::into_sgf(games));
        }
        Ok(done)
    }

    fn start(&mut self, job: Job) -> std::io::Result<()> {
        let (resources, events) = (self.resources.clone(), self.events.clone());
        self.is_thinking = true;
        self.worker.start(if self.is_paced { job.delay() } else { Duration::ZERO }, move |stop| {
            let send = &mut |output| drop(events.send(Event::Job(stop.clone(), Box::new(output))));
            let runner = job.runner(resources);
            job.run(runner, &stop, &mut rand::rng(), send);
        })
    }

    // Records.

    fn save_or_ask(&mut self, path: PathBuf) -> Result<Done> {
        let name = path.display().to_string();
        if !self.files.would_lose(&path, self.game().is_only_line()) {
            return self.save(&path);
        }
        if !self.is_interactive {
            bail!(say(phrase!("term-file-exists", name = name)));
        }
        self.to_overwrite = Some(path);
        Ok(phrase!("term-overwrite", name = name).into())
    }

    fn save(&mut self, path: &Path) -> Result<Done> {
        let (bytes, notes) =
            self.series().save(Format::of_path(path)).context(say(phrase!("term-cannot-save")))?;
        let is_only_line = self.game().is_only_line();
        let backup = self
            .files
            .write(path, &bytes, is_only_line)
            .context(say(phrase!("term-cannot-save")))?;
        if self.files.is_source(path) {
            self.room.keep_moves();
        }
        if Format::of_path(path) == Format::Sgf {
            self.unwritten = None;
        }
        let mut done = Done::from(phrase!("term-saved", name = path.display().to_string()));
        done.sentences.extend(notes.into_iter().chain(backup));
        Ok(done)
    }

    fn open(&mut self, path: &Path) -> Result<Done> {
        if path == Path::new("-") {
            bail!(say(phrase!("term-name-file", word = "open")));
        }
        let setup = Setup { opening: None, ..*self.game().setup() };
        let reader = Reader::new().usual_rule(setup.rule).fallback_size(setup.size);
        let games =
            reader.rows(self.rows).games_in_file(path).context(say(phrase!("term-cannot-open")))?;
        let is_read_whole = games.warnings.is_empty();
        let (source, warnings) = Source::first_game(games);
        let (game, notes) =
            LiveGame::open(setup, source).context(say(phrase!("term-cannot-open")))?;
        let kept = self.is_interactive.then(KeptFile::new).transpose()?;
        self.change_room(game.into(), kept)?;
        self.files.opened(path, is_read_whole);
        let sentence = format!(
            "{} {}",
            say(phrase!("term-opened", name = path.display().to_string())),
            [warnings, notes].concat().join(" ")
        );
        Ok(Done { game_changed: true, ..sentence.into() })
    }

    // Kept games.

    fn resume(&mut self, name: Option<&str>) -> Result<Done> {
        let select = |index| messages::Command::Select { index };
        let own = self.series().earlier().rposition(LiveGame::is_unfinished);
        let kept = match (name, own) {
            (Some(name), _) => KeptGame::named(name, self.rows)?,
            (None, Some(index)) => return self.ask_room(select(index)),
            (None, None) => self.other_unfinished().context(say(phrase!("term-no-other-game")))?,
        };
        let (file, series) = kept.into_present()?;
        self.change_room(series, Some(file))?;
        Ok(Done { game_changed: true, ..phrase!("term-resumed").into() })
    }

    fn change_room(&mut self, series: Series, kept: Option<KeptFile>) -> Result<()> {
        if let Some((sgf, _)) = self.unwritten.take() {
            self.keep(sgf);
        }
        if let Some(warning) = self.warning() {
            bail!("{warning}");
        }
        self.thought = None;
        self.files.leave_source();
        (self.room, self.kept) = (Room::of_games(series), kept);
        self.sit_down().map(drop)
    }

    pub(super) fn other_unfinished(&self) -> Option<KeptGame> {
        KeptGame::last_unfinished(self.kept_path(), self.rows)
    }

    fn kept_path(&self) -> Option<&Path> {
        self.kept.as_ref().map(KeptFile::path)
    }

    fn keep(&mut self, sgf: Vec<u8>) {
        if let Some(file) = &mut self.kept {
            self.unwritten = file.write(&sgf).err().map(|cause| (sgf, format!("{cause:#}")));
        }
    }

    /// Why the game could not be kept, if it could not.
    pub(super) fn warning(&self) -> Option<String> {
        self.unwritten
            .as_ref()
            .map(|(_, cause)| say(phrase!("term-cannot-keep", cause = cause.as_str())))
    }

    /// Keeps the game with its clocks as they stand, and says how to come back to it.
    pub(super) fn leave(&mut self) -> Result<Option<String>> {
        if self.unwritten.is_some() || self.kept_path().is_some_and(Path::exists) {
            self.room.move_client(Some(Role::Host), None);
            self.carry_out()?;
        }
        let game = self.game();
        if let Some((_, cause)) = &self.unwritten {
            let name = |point| game.label(point).to_lowercase();
            let moves: String =
                game.moves().map(|played| played.map_or("--".into(), name)).collect();
            bail!("the game could not be kept: {cause}\nThe moves were: {moves}");
        }
        let Some(path) = self.kept_path().filter(|path| path.exists()) else { return Ok(None) };
        let mut lines = vec![say(phrase!("term-kept-in", name = path.display().to_string()))];
        if game.is_unfinished() {
            lines.push(say(phrase!("term-go-on")));
        }
        Ok(Some(lines.join("\n")))
    }
}
