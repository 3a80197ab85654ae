//! What both terminal modes do with a command.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};

use super::command::Command;
use super::files::OwnFiles;
use super::unfinished::Unfinished;
use super::wording;
use crate::game::Rule;
use crate::game::opening::Action;
use crate::record::{Format, Reader};
use crate::session::{Answer, Session, Setup, Source};
use crate::util::files::write_atomically;

pub(crate) struct Console {
    pub(super) session: Session,
    /// `None` when a script plays, which has no game to lose.
    unfinished: Option<Unfinished>,
    /// Why the game could not be kept, if it could not.
    pub(super) warning: Option<String>,
    /// Whether a person is there to answer a question.
    is_interactive: bool,
    files: OwnFiles,
    /// The file that `save` has asked about.
    pub(super) to_overwrite: Option<PathBuf>,
    /// Whether one person waits for the other to accept a draw.
    pub(super) draw_is_offered: bool,
    last_tick: Instant,
}

/// What a command came to.
pub(super) struct Done {
    /// One sentence a line.
    pub(super) message: String,
    pub(super) game_changed: bool,
}

impl Console {
    /// A game that was opened from `source`, if from any file.
    pub(crate) fn new(session: Session, source: Option<&Path>, is_interactive: bool) -> Self {
        let mut files = OwnFiles::default();
        files.opened(source);
        Self {
            session,
            unfinished: is_interactive.then(Unfinished::new),
            warning: None,
            is_interactive,
            files,
            to_overwrite: None,
            draw_is_offered: false,
            last_tick: Instant::now(),
        }
    }

    /// A game that was read from `file`, and goes on being kept there.
    pub(crate) fn resumed(session: Session, file: Unfinished, is_interactive: bool) -> Self {
        Self { unfinished: Some(file), ..Self::new(session, None, is_interactive) }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.session.setup().rule
    }

    /// Brings the clocks up to date. If that ends the game, it says so.
    pub(super) fn tick(&mut self) -> Option<String> {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        let (seat, _) = self.session.turn()?;
        self.session.tick(elapsed).then(|| {
            self.keep();
            format!("{} has run out of time", self.session.side(seat))
        })
    }

    /// Carries out any command but hint, help and quit, which each mode has its own way with.
    pub(super) fn run(&mut self, command: Command) -> anyhow::Result<Done> {
        if let Some(message) = self.tick() {
            return Ok(Done { message, game_changed: true });
        }
        let draw_is_offered = std::mem::take(&mut self.draw_is_offered);
        let unchanged = |message| Ok(Done { message, game_changed: false });
        let (session, asked) = (&mut self.session, self.to_overwrite.take());
        let message = match command {
            Command::Act(action) => {
                session.human_turn()?;
                self.act(&[action])?
            }
            Command::Undo => session.undo().map(|()| "Taken back")?.to_owned(),
            Command::Redo => session.redo().map(|()| "Played again")?.to_owned(),
            Command::Resign => session.resign().map(|()| "Resigned")?.to_owned(),
            Command::Draw if !session.setup().has_engine() => {
                let title = wording::title(session, session.person()?);
                self.draw_is_offered = true;
                return unchanged(format!("{title} offers a draw. Accept it? Type yes or no"));
            }
            Command::Confirm(false) if draw_is_offered => return unchanged("Declined".to_owned()),
            Command::Confirm(true) if draw_is_offered => {
                session.draw().map(|()| "Agreed")?.to_owned()
            }
            Command::Draw => session.draw().map(|()| "The engine accepts the draw")?.to_owned(),
            Command::Rematch => {
                self.session = session.rematch()?;
                self.files.opened(None);
                self.leave_file();
                "A rematch, with the colours swapped".to_owned()
            }
            Command::Restart => {
                session.restart();
                self.leave_file();
                "A new game".to_owned()
            }
            Command::Level(_) if !session.setup().has_engine() => {
                bail!("The engine is not playing")
            }
            Command::Level(level) => {
                session.set_level(level);
                format!("The engine now plays at level {} ({})", level.number(), level.name())
            }
            Command::Pause(paused) => session.set_paused(paused).map(|()| String::new())?,
            Command::Open(path) => self.open(&path)?,
            Command::Resume => self.resume()?,
            Command::Save(path) => return unchanged(self.save_or_ask(path)?),
            Command::Confirm(yes) => {
                let path = asked.context("Nothing has been asked")?;
                return unchanged(if yes { self.save(&path)? } else { "Not saved".to_owned() });
            }
            Command::Hint | Command::Help | Command::Quit => return unchanged(String::new()),
        };
        self.keep();
        Ok(Done { message, game_changed: true })
    }

    /// Carries out the engine's turn, and says what it was.
    pub(super) fn engine_acts(&mut self, answer: &Answer) -> anyhow::Result<String> {
        if let Some(message) = self.tick() {
            return Ok(message);
        }
        let message = self.act(&answer.actions).context("the engine's move was refused")?;
        self.session.note_outlook(answer);
        self.keep();
        Ok(message)
    }

    fn act(&mut self, actions: &[Action]) -> anyhow::Result<String> {
        let (session, mut lines) = (&mut self.session, Vec::<String>::new());
        for &action in actions {
            let (deed, had_name) = (wording::deed(session, action), session.opening_name());
            session.act(action)?;
            match (action, lines.last_mut()) {
                (Action::Offer(point), Some(offers)) => {
                    *offers += &format!(" {}", session.label(point))
                }
                _ => lines.push(deed),
            }
            let new_name = session.opening_name().filter(|_| had_name.is_none());
            lines.extend(new_name.map(|name| format!("The opening is {name}")));
        }
        Ok(lines.join("\n"))
    }

    fn save_or_ask(&mut self, path: PathBuf) -> anyhow::Result<String> {
        let name = path.display().to_string();
        // psq holds one line, so there new moves can only follow the old ones.
        let replaces_moves = Format::of_path(&path) == Format::Psq
            && self.files.is_source(&path)
            && self.session.has_left_main_line();
        if !replaces_moves && !self.files.would_lose(&path) {
            return self.save(&path);
        }
        if !self.is_interactive {
            bail!("Cannot save {name}: the file exists. Choose another name, or remove it first");
        }
        self.to_overwrite = Some(path);
        Ok(format!("{name} exists. Write over it? Type yes or no"))
    }

    fn save(&mut self, path: &Path) -> anyhow::Result<String> {
        let failure = || format!("Cannot save {}", path.display());
        let saved = self.session.save(Format::of_path(path)).with_context(failure)?;
        write_atomically(path, &saved.bytes).with_context(failure)?;
        self.files.wrote(path);
        Ok([vec![format!("Saved {}", path.display())], saved.notes].concat().join("\n"))
    }

    fn open(&mut self, path: &Path) -> anyhow::Result<String> {
        if path == Path::new("-") {
            bail!("Name a file: standard input holds the moves");
        }
        let setup = Setup { opening: None, ..*self.session.setup() };
        let reader = Reader::new().fallback_rule(setup.rule).fallback_size(setup.size);
        let games = reader.rows(setup.rows).games_in_file(path).context("Cannot open")?;
        let (source, warnings) = Source::first_game(games);
        let (session, notes) = Session::open(setup, source).context("Cannot open")?;
        self.session = session;
        self.files.opened(Some(path));
        self.leave_file();
        Ok(format!("Opened {}. {}", path.display(), [warnings, notes].concat().join(" ")))
    }

    fn resume(&mut self) -> anyhow::Result<String> {
        let file = Unfinished::latest(self.unfinished.as_ref());
        let file = file.context("There is no other unfinished game")?;
        self.session = file.read(self.session.setup().rows)?;
        self.files.opened(None);
        self.unfinished = Some(file);
        Ok("Resumed".to_owned())
    }

    /// Leaves the present game on disk, where `resume` finds it.
    fn leave_file(&mut self) {
        self.unfinished = self.unfinished.as_ref().map(|_| Unfinished::new());
    }

    fn keep(&mut self) {
        let Some(file) = &self.unfinished else { return };
        self.warning = file.update(&self.session).err().map(|error| {
            format!("Use save: the game cannot be kept in {}: {error}", file.path().display())
        });
    }

    pub(super) fn can_resume_another(&self) -> bool {
        Unfinished::latest(self.unfinished.as_ref()).is_some()
    }

    /// How to come back to the game, if it is unfinished.
    pub(super) fn farewell(&self) -> Option<String> {
        let path = self.unfinished.as_ref()?.path();
        if self.warning.is_some() {
            let name = |point| self.session.label(point).to_lowercase();
            let moves: String = self.session.moves().map(|m| m.map_or("--".into(), name)).collect();
            return Some(format!("The moves were: {moves}"));
        }
        let hint = "Go on with: fivefold play --resume";
        path.exists().then(|| format!("The game is kept in {}\n{hint}", path.display()))
    }
}
