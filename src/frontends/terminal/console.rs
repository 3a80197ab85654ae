//! What both terminal modes do with a command, and what they say about the game.

use std::path::Path;

use anyhow::{Context, bail};

use super::command::Command;
use crate::game::Stone;
use crate::game::opening::Seat;
use crate::record::Reader;
use crate::session::{
    Action, Choice, Format, Player, Session, Task, Unfinished, first_game, label,
};
use crate::util::files::write_atomically;

pub(crate) struct Console {
    pub(super) session: Session,
    /// `None` when a script plays, which has no game to lose.
    unfinished: Option<Unfinished>,
    /// Why the game could not be kept, if it could not.
    pub(super) warning: Option<String>,
}

/// What a command came to.
pub(super) struct Done {
    pub(super) message: String,
    pub(super) game_changed: bool,
}

impl Console {
    pub(crate) fn new(session: Session, unfinished: Option<Unfinished>) -> Self {
        Self { session, unfinished, warning: None }
    }

    /// Carries out any command but hint, help and quit, which each mode has its own way with.
    pub(super) fn run(&mut self, command: Command) -> anyhow::Result<Done> {
        let session = &mut self.session;
        let message = match command {
            Command::Act(action) => {
                session.human_to_act()?;
                self.act(action)?
            }
            Command::Undo => session.undo().map(|()| "Taken back")?.to_owned(),
            Command::Redo => session.redo().map(|()| "Played again")?.to_owned(),
            Command::Resign => session.resign().map(|()| "Resigned")?.to_owned(),
            Command::Restart => {
                session.restart();
                self.leave_file();
                "A new game".to_owned()
            }
            Command::Level(_) if session.setup().players == [Player::Human; 2] => {
                bail!("The engine is not playing")
            }
            Command::Level(level) => {
                session.set_level(level);
                format!("The engine now plays at level {} ({})", level.number(), level.name())
            }
            Command::Pause(_) if session.setup().has_human() => {
                bail!("Only a game between engines can be paused")
            }
            Command::Pause(paused) => {
                session.set_paused(paused);
                String::new()
            }
            Command::Open(path) => self.open(&path)?,
            Command::Resume => self.resume()?,
            Command::Save(path) => {
                return Ok(Done { message: self.save(&path)?, game_changed: false });
            }
            Command::Hint | Command::Help | Command::Quit => {
                return Ok(Done { message: String::new(), game_changed: false });
            }
        };
        self.keep();
        Ok(Done { message, game_changed: true })
    }

    /// Carries out an action of the engine, and says what it was.
    pub(super) fn engine_acts(&mut self, action: Action) -> anyhow::Result<String> {
        let message = self.act(action).context("the engine's move was refused")?;
        self.keep();
        Ok(message)
    }

    fn act(&mut self, action: Action) -> anyhow::Result<String> {
        let stone = self.session.board().side_to_move();
        let actor = self.session.turn().map(|(seat, _)| self.title(seat)).unwrap_or_default();
        let in_opening = !self.session.colours_are_settled();
        self.session.act(action)?;
        Ok(match action {
            Action::Place(at) if in_opening => format!("{actor} puts {stone} on {}", label(at)),
            Action::Place(at) => format!("{actor} plays {}", label(at)),
            Action::Choose(Choice::Black) => format!("{actor} takes Black"),
            Action::Choose(Choice::White) => format!("{actor} takes White"),
            Action::Choose(Choice::Add) => format!("{actor} adds two stones"),
            Action::Resign => format!("{actor} resigns"),
        })
    }

    fn save(&self, path: &Path) -> anyhow::Result<String> {
        let text = Format::of(path).write(&self.session.record());
        write_atomically(path, text.as_bytes())
            .with_context(|| format!("Cannot save {}", path.display()))?;
        Ok(format!("Saved {}", path.display()))
    }

    fn open(&mut self, path: &Path) -> anyhow::Result<String> {
        if path == Path::new("-") {
            bail!("Name a file: standard input holds the moves");
        }
        let setup = *self.session.setup();
        let reader = Reader::new().fallback_rule(setup.rule).fallback_size(setup.size);
        let (session, notes) = first_game(setup, &reader.read_file(path).context("Cannot open")?);
        self.session = session;
        self.leave_file();
        Ok(format!("Opened {}. {}", path.display(), notes.join(" ")))
    }

    fn resume(&mut self) -> anyhow::Result<String> {
        let file = Unfinished::latest(self.unfinished.as_ref());
        let file = file.context("There is no other unfinished game")?;
        self.session = file.read()?;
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
            return Some(format!("The moves were: {}", self.session.record().to_moves()));
        }
        let hint = "Go on with: fivefold play --resume";
        path.exists().then(|| format!("The game is kept in {}\n{hint}", path.display()))
    }

    /// A seat's colour, or its part in Swap2 while it has none.
    pub(super) fn title(&self, seat: Seat) -> String {
        match seat {
            _ if self.session.colours_are_settled() => self.session.side(seat).to_string(),
            Seat::Opener => "Player 1".to_owned(),
            Seat::Responder => "Player 2".to_owned(),
        }
    }

    /// The name that a colour's player goes by.
    pub(super) fn name(&self, side: Stone) -> String {
        let alone = self.session.setup().players != [Player::Human; 2];
        let unnamed = if alone { "you" } else { "human" };
        self.session.name(self.session.seat(side)).unwrap_or_else(|| unnamed.to_owned())
    }

    /// The result, or what is awaited.
    pub(super) fn status(&self) -> String {
        let Some((seat, task)) = self.session.turn() else {
            return self.session.ending().map(|ending| ending.to_string()).unwrap_or_default();
        };
        let (actor, stone) = (self.title(seat), self.session.board().side_to_move());
        match task {
            _ if self.session.is_paused() => "Paused: type go".to_owned(),
            Task::Move => format!("{actor} to move"),
            Task::Place(left) => format!("{actor} to place {stone} ({left} left)"),
            Task::Choose(open) => {
                let words: Vec<_> = open.iter().map(|choice| choice.word()).collect();
                format!("{actor} to choose: {}", words.join(", "))
            }
        }
    }
}
