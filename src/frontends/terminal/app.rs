//! The full screen's state, and what keys, clicks and the engine do to it.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

use ratatui::crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::board::Grid;
use super::command::Command;
use super::console::Console;
use crate::engine::{Engine, Report, StopFlag, ThinkError};
use crate::frontends::worker::Worker;
use crate::game::{Point, Stone};
use crate::session::{Answer, Question};

const MAX_TYPED_BYTES: usize = 4096;

pub(super) enum Event {
    Input(Input),
    TerminalClosed,
    /// Out of date if the flag is raised.
    Search(StopFlag, Finding),
}

pub(super) enum Finding {
    Progress(Stone, Report),
    Turn(Result<Answer, ThinkError>),
    Hint(Result<Answer, ThinkError>),
}

pub(super) struct App {
    pub(super) console: Console,
    pub(super) cursor: Point,
    pub(super) typed: String,
    pub(super) message: String,
    pub(super) message_is_error: bool,
    pub(super) hint: Vec<Point>,
    /// The latest search, and the side that it was for.
    pub(super) thought: Option<(Stone, Report)>,
    pub(super) is_thinking: bool,
    pub(super) shows_help: bool,
    pub(super) wants_to_quit: bool,
    pub(super) has_colour: bool,
    /// Where the last frame put the board and the buttons.
    pub(super) grid: Grid,
    pub(super) buttons: Vec<(Rect, &'static str)>,
    engine_spoke_last: bool,
    engine: Arc<Mutex<Engine>>,
    worker: Worker,
    events: Sender<Event>,
}

impl App {
    pub(super) fn new(
        console: Console,
        engine: Engine,
        events: Sender<Event>,
        notes: &[String],
    ) -> Self {
        let board = console.session.board();
        let message = match notes {
            [] if board.stones().is_empty() && console.can_resume_another() => {
                "You have an unfinished game: type resume to go back to it.".to_owned()
            }
            [] => "Click a point, use the arrow keys and Enter, or type a move.".to_owned(),
            notes => notes.join(" "),
        };
        Self {
            cursor: board.stones().last().copied().unwrap_or(board.size().centre()),
            console,
            typed: String::new(),
            message,
            message_is_error: false,
            hint: Vec::new(),
            thought: None,
            is_thinking: false,
            shows_help: false,
            wants_to_quit: false,
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            grid: Grid::default(),
            buttons: Vec::new(),
            engine_spoke_last: false,
            engine: Arc::new(Mutex::new(engine)),
            worker: Worker::default(),
            events,
        }
    }

    pub(super) fn tick(&mut self) -> std::io::Result<()> {
        let Some(message) = self.console.tick() else { return Ok(()) };
        (self.message, self.message_is_error) = (message, false);
        self.prompt_engine()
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
            Event::Search(stop, _) if stop.is_raised() => {}
            Event::Search(_, finding) => self.receive(finding)?,
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) {
        let showed_help = std::mem::take(&mut self.shows_help);
        // AltGr arrives as Control and Alt together, and types a character.
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd' | 'q') if control => self.wants_to_quit = true,
            KeyCode::Char('z') if control => self.obey(Command::Undo),
            KeyCode::Char('y') if control => self.obey(Command::Redo),
            KeyCode::Char('u') if control => self.typed.clear(),
            KeyCode::Char('j') if control => self.enter(),
            KeyCode::Char('h') if control => drop(self.typed.pop()),
            KeyCode::Char(_) if control => {}
            KeyCode::Enter | KeyCode::Char(' ') if showed_help => {}
            KeyCode::Enter => self.enter(),
            KeyCode::Char(' ') if self.typed.is_empty() => self.enter(),
            KeyCode::Char('?') if self.typed.is_empty() => self.shows_help = !showed_help,
            KeyCode::F(1) => self.shows_help = !showed_help,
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
        let size = self.console.session.board().size();
        self.cursor = size.step(self.cursor, direction, 1).unwrap_or(self.cursor);
    }

    fn click(&mut self, position: Position) {
        if std::mem::take(&mut self.shows_help) {
            return;
        }
        match self.buttons.iter().find(|(area, _)| area.contains(position)) {
            Some((_, "save")) => self.typed = format!("save {}", unused_file_name()),
            Some(&(_, word)) => self.interpret(word),
            None => {
                if let Some(point) = self.grid.point_at(position) {
                    self.obey(Command::at(point, &self.console.session));
                }
            }
        }
    }

    fn enter(&mut self) {
        match std::mem::take(&mut self.typed).trim() {
            "" => self.obey(Command::at(self.cursor, &self.console.session)),
            line => self.interpret(line),
        }
    }

    fn interpret(&mut self, line: &str) {
        match Command::parse(line, &self.console.session) {
            Ok(command) => self.obey(command),
            Err(reason) => (self.message, self.message_is_error) = (reason, true),
        }
    }

    fn obey(&mut self, command: Command) {
        self.message_is_error = false;
        if let Err(error) = self.try_to_obey(command) {
            (self.message, self.message_is_error) = (format!("{error:#}"), true);
        }
    }

    fn try_to_obey(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Quit => self.wants_to_quit = true,
            Command::Help => self.shows_help = true,
            Command::Hint => self.ask(self.console.session.hint_question()?, Finding::Hint)?,
            command => {
                if let Command::Act(action) = command {
                    self.cursor = action.point().unwrap_or(self.cursor);
                }
                let done = self.console.run(command)?;
                (self.message, self.engine_spoke_last) = (done.message, false);
                if done.game_changed {
                    self.thought = None;
                    self.prompt_engine()?;
                }
            }
        }
        Ok(())
    }

    /// Drops what belonged to the last position, and starts the engine if it is to act.
    pub(super) fn prompt_engine(&mut self) -> std::io::Result<()> {
        self.worker.cancel();
        self.hint.clear();
        self.is_thinking = false;
        let session = &self.console.session;
        if !session.board().size().contains(self.cursor) {
            self.cursor = session.board().size().centre();
        }
        session.engine_question().map_or(Ok(()), |question| self.ask(question, Finding::Turn))
    }

    fn ask(
        &mut self,
        question: Question,
        finding: fn(Result<Answer, ThinkError>) -> Finding,
    ) -> std::io::Result<()> {
        let (engine, events) = (Arc::clone(&self.engine), self.events.clone());
        let side = self.console.session.board().side_to_move();
        self.is_thinking = true;
        self.worker.start(question.delay, move |stop| {
            let send = |found| drop(events.send(Event::Search(stop.clone(), found)));
            let progress = &mut |report: &Report| send(Finding::Progress(side, report.clone()));
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            send(finding(question.answer(&mut engine, &stop, &mut rand::rng(), progress)));
        })
    }

    fn receive(&mut self, finding: Finding) -> anyhow::Result<()> {
        match finding {
            Finding::Progress(side, report) => self.thought = Some((side, report)),
            Finding::Hint(answer) => {
                let answer = answer?;
                self.hint = answer.points().collect();
                self.cursor = self.hint.first().copied().unwrap_or(self.cursor);
                self.message = self.console.session.hint_text(&answer);
                self.message_is_error = false;
                self.is_thinking = false;
            }
            Finding::Turn(answer) => {
                let told = self.console.engine_acts(&answer?)?;
                // In an opening the engine may act twice in a row, and its person must see both.
                if self.engine_spoke_last && self.console.session.setup().has_human() {
                    self.message += &format!("\n{told}");
                } else if self.console.to_overwrite.is_none() {
                    self.message = told;
                }
                (self.message_is_error, self.engine_spoke_last) = (false, true);
                self.prompt_engine()?;
            }
        }
        Ok(())
    }
}

fn unused_file_name() -> String {
    let mut names = (1..).map(|number| format!("game-{number}.sgf"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
}
