//! The full screen's state, and what keys, clicks and the engine do to it.

use std::path::Path;

use ratatui::crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::board::Grid;
use super::command::Command;
use super::console::{Console, Done, Event};
use super::kept;
use super::wording::{self, say};
use crate::game::Point;
use crate::session::language::phrase;
use crate::session::messages::{Command as Request, Xy};

const MAX_TYPED_BYTES: usize = 4096;

/// What covers the board until the next key.
pub(super) enum Overlay {
    Help,
    Games(Vec<String>),
    Sentences(Vec<String>),
}

pub(super) struct App {
    pub(super) console: Console,
    pub(super) cursor: Point,
    pub(super) typed: String,
    pub(super) message: String,
    pub(super) message_is_error: bool,
    pub(super) overlay: Option<Overlay>,
    pub(super) wants_to_quit: bool,
    pub(super) has_colour: bool,
    /// Where the last frame put the board and the buttons.
    pub(super) grid: Grid,
    pub(super) buttons: Vec<(Rect, &'static str)>,
    engine_spoke_last: bool,
}

impl App {
    pub(super) fn new(console: Console, notes: &[String]) -> Self {
        let board = console.game().board();
        let message = match notes {
            [] if board.stones().is_empty() && console.other_unfinished().is_some() => {
                say(phrase!("term-unfinished"))
            }
            [] => say(phrase!("term-how-to-move")),
            notes => notes.join(" "),
        };
        Self {
            cursor: board.stones().last().copied().unwrap_or(board.size().centre()),
            console,
            typed: String::new(),
            message,
            message_is_error: false,
            overlay: None,
            wants_to_quit: false,
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            grid: Grid::default(),
            buttons: Vec::new(),
            engine_spoke_last: false,
        }
    }

    pub(super) fn tick(&mut self) -> anyhow::Result<()> {
        if let Some(done) = self.console.tick()? {
            self.show(done);
        }
        Ok(())
    }

    pub(super) fn handle(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            _ if self.wants_to_quit => {}
            Event::Input(Input::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Input(Input::Mouse(mouse)) => {
                if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
                    self.click(Position::new(mouse.column, mouse.row));
                }
            }
            Event::Input(_) => {}
            Event::TerminalClosed => self.wants_to_quit = true,
            Event::Job(stop, output) => {
                let done = self.console.receive(&stop, *output)?;
                self.show_engines(done);
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) {
        let was_covered = self.overlay.take().is_some();
        // AltGr arrives as Control and Alt together, and types a character.
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd' | 'q') if control => self.wants_to_quit = true,
            KeyCode::Char('z') if control => self.execute(Command::Room(Request::Undo)),
            KeyCode::Char('y') if control => self.execute(Command::Room(Request::Redo)),
            KeyCode::Char('u') if control => self.typed.clear(),
            KeyCode::Char('j') if control => self.enter(),
            KeyCode::Char('h') if control => drop(self.typed.pop()),
            KeyCode::Char(_) if control => {}
            KeyCode::Enter | KeyCode::Char(' ') if was_covered => {}
            KeyCode::Enter => self.enter(),
            KeyCode::Char(' ') if self.typed.is_empty() => self.enter(),
            KeyCode::Char('?') if self.typed.is_empty() => {
                self.overlay = (!was_covered).then_some(Overlay::Help)
            }
            KeyCode::F(1) => self.overlay = (!was_covered).then_some(Overlay::Help),
            KeyCode::Char(typed) if self.typed.len() < MAX_TYPED_BYTES => self.typed.push(typed),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Left => self.nudge((-1, 0)),
            KeyCode::Right => self.nudge((1, 0)),
            KeyCode::Up => self.nudge((0, -1)),
            KeyCode::Down => self.nudge((0, 1)),
            _ => {}
        }
    }

    fn nudge(&mut self, direction: (i32, i32)) {
        let size = self.console.game().board().size();
        self.cursor = size.step(self.cursor, direction, 1).unwrap_or(self.cursor);
    }

    fn click(&mut self, position: Position) {
        if self.overlay.take().is_some() {
            return;
        }
        match self.buttons.iter().find(|(area, _)| area.contains(position)) {
            Some((_, "save")) => self.typed = format!("save {}", unused_file_name()),
            Some(&(_, word)) => self.interpret(word),
            None => {
                if let Some(point) = self.grid.point_at(position) {
                    self.execute(Command::at(point));
                }
            }
        }
    }

    fn enter(&mut self) {
        match std::mem::take(&mut self.typed).trim() {
            "" => self.execute(Command::at(self.cursor)),
            line => self.interpret(line),
        }
    }

    fn interpret(&mut self, line: &str) {
        match Command::parse(line, self.console.game()) {
            Ok(command) => self.execute(command),
            Err(reason) => (self.message, self.message_is_error) = (reason, true),
        }
    }

    fn execute(&mut self, command: Command) {
        if let Command::Room(Request::Move { x, y }) = command {
            self.cursor = Xy { x, y }.on(self.console.game().board().size()).unwrap_or(self.cursor);
        }
        match command {
            Command::Quit => self.wants_to_quit = true,
            Command::Help => self.overlay = Some(Overlay::Help),
            Command::Games => self.overlay = Some(Overlay::Games(kept::list())),
            command => match self.console.run(command) {
                Ok(done) => self.show(done),
                Err(error) => {
                    (self.message, self.message_is_error) = (wording::failure(&error), true)
                }
            },
        }
    }

    fn show(&mut self, mut done: Done) {
        if done.is_long {
            self.overlay = Some(Overlay::Sentences(std::mem::take(&mut done.sentences)));
        }
        (self.message, self.message_is_error) = (done.sentences.join("\n"), false);
        self.engine_spoke_last = false;
        let size = self.console.game().board().size();
        let cursor = self.console.hint.first().copied().unwrap_or(self.cursor);
        self.cursor = if size.contains(cursor) { cursor } else { size.centre() };
    }

    /// Shows what the engine has done, unless a question waits for its answer.
    fn show_engines(&mut self, mut done: Done) {
        if done.sentences.is_empty() || self.console.to_overwrite.is_some() {
            return;
        }
        // In an opening the engine may act twice in a row, and its person must see both.
        if self.engine_spoke_last && !done.is_long && self.console.game().setup().has_human() {
            done.sentences.insert(0, std::mem::take(&mut self.message));
        }
        self.show(done);
        self.engine_spoke_last = true;
    }
}

fn unused_file_name() -> String {
    let mut names = (1..).map(|number| format!("game-{number}.sgf"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
}
