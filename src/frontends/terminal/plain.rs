//! Play in plain lines, for scripts, screen readers and simple terminals.

use std::io::{self, BufRead, Read, Write};

use super::Console;
use super::command::{Command, HELP};
use crate::engine::{Engine, StopFlag};
use crate::game::{Content, Stone};
use crate::session::{Answer, Question};

const MAX_LINE_BYTES: usize = 4096;
const LEGEND: &str = "X is Black, O is White, > the last move, * the five, ! a forbidden point.";

struct Dialogue<'a> {
    console: Console,
    engine: Engine,
    out: io::StdoutLock<'a>,
}

/// Plays until `quit` or the end of input.
pub(crate) fn run(console: Console, engine: Engine, notes: &[String]) -> anyhow::Result<()> {
    let mut dialogue = Dialogue { console, engine, out: io::stdout().lock() };
    dialogue.greet(notes)?;
    dialogue.let_engine_play()?;
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input)? {
        if line.len() > MAX_LINE_BYTES {
            dialogue.say(&format!("A line can have at most {MAX_LINE_BYTES} bytes"))?;
        } else if !line.trim_ascii().is_empty() {
            let size = dialogue.console.session.board().size();
            match Command::parse(&String::from_utf8_lossy(&line), size) {
                Ok(Command::Quit) => break,
                Ok(command) => dialogue.obey(command)?,
                Err(reason) => dialogue.say(&reason)?,
            }
        }
    }
    Ok(dialogue.say(&dialogue.console.farewell().unwrap_or_default())?)
}

/// The next line, cut off just past the limit.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

impl Dialogue<'_> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { writeln!(self.out, "{}", text.trim_end()) }
    }

    fn greet(&mut self, notes: &[String]) -> io::Result<()> {
        let setup = *self.console.session.setup();
        let [first, second] = Stone::BOTH.map(|side| {
            let title = self.console.title(self.console.session.seat(side));
            format!("{title}: {}", self.console.name(side))
        });
        self.say(&format!("fivefold, {} on {}. {first}. {second}.", setup.rule, setup.size))?;
        self.say("Type a move (a column letter and a row number), or help.")?;
        self.say(&notes.join(" "))?;
        self.show()
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Help => {
                for (words, meaning) in HELP {
                    self.say(&format!("  {words:<19}{meaning}"))?;
                }
                self.say(LEGEND)?;
            }
            Command::Hint => match self.console.session.hint_question() {
                Ok(question) => {
                    let hint = self.ask(&question)?.as_hint();
                    self.say(&hint)?;
                }
                Err(refusal) => self.say(&refusal.to_string())?,
            },
            command => match self.console.run(command) {
                Ok(done) => {
                    self.say(&done.message)?;
                    if done.game_changed {
                        self.show()?;
                        self.let_engine_play()?;
                    }
                }
                Err(error) => self.say(&format!("{error:#}"))?,
            },
        }
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> anyhow::Result<Answer> {
        Ok(question.answer(&mut self.engine, &StopFlag::new(), &mut |_| {})?)
    }

    fn let_engine_play(&mut self) -> anyhow::Result<()> {
        while let Some(question) = self.console.session.engine_question() {
            for action in self.ask(&question)?.actions {
                let message = self.console.engine_acts(action)?;
                self.say(&message)?;
            }
            self.show()?;
        }
        Ok(())
    }

    fn show(&mut self) -> io::Result<()> {
        let session = &self.console.session;
        let (board, forbidden) = (session.board(), session.forbidden());
        let diagram = board.diagram(crate::game::Rows::Top, 3, |point| {
            let Content::Stone(stone) = board.at(point) else {
                return forbidden.contains(&point).then(|| "!".to_owned());
            };
            let mark = if session.winning_row().contains(&point) {
                '*'
            } else {
                (board.stones().last() == Some(&point)).then_some('>')?
            };
            Some(format!("{mark}{}", if stone == Stone::Black { 'X' } else { 'O' }))
        });
        self.say(&diagram)?;
        self.say(&self.console.warning.clone().unwrap_or_default())?;
        self.say(&self.console.status())
    }
}
