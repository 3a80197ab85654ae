//! Play in plain lines, for scripts, screen readers and simple terminals.

use std::io::{self, Write};

use super::command::{Command, HELP};
use super::console::Console;
use super::wording;
use crate::engine::{Engine, StopFlag};
use crate::game::{Content, Stone};
use crate::session::{Answer, Question};
use crate::util::lines::Lines;

const MAX_LINE_BYTES: usize = 4096;
const LEGEND: &str =
    "X is Black, O is White, > the last move, * the five, ! a forbidden point, + an offer.";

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
    for line in Lines::new(io::stdin().lock(), MAX_LINE_BYTES) {
        let line = line?;
        if line.check_whole().is_err() {
            dialogue.say(&format!("A line can have at most {MAX_LINE_BYTES} bytes"))?;
        } else if !line.bytes.is_empty() {
            match Command::parse(&line.lossy(), &dialogue.console.session) {
                Ok(Command::Quit) => break,
                Ok(command) => dialogue.obey(command)?,
                Err(reason) => dialogue.say(&reason)?,
            }
        }
    }
    Ok(dialogue.say(&dialogue.console.farewell().unwrap_or_default())?)
}

impl Dialogue<'_> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { writeln!(self.out, "{}", text.trim_end()) }
    }

    fn greet(&mut self, notes: &[String]) -> io::Result<()> {
        let (session, setup) = (&self.console.session, *self.console.session.setup());
        let [first, second] = Stone::BOTH.map(|side| {
            let title = wording::title(session, session.seat(side));
            format!("{title}: {}", wording::name(session, side))
        });
        let (rule, size) = (setup.rule, setup.size);
        self.say(&format!("fivefold, {rule} on {size}. {first}. {second}."))?;
        if let Some(opening) = setup.opening {
            self.say(&format!("The opening rule is {opening}."))?;
        }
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
                    let answer = self.ask(&question)?;
                    self.say(&self.console.session.hint_text(&answer))?;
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
        Ok(question.answer(&mut self.engine, &StopFlag::new(), &mut rand::rng(), &mut |_| {})?)
    }

    fn let_engine_play(&mut self) -> anyhow::Result<()> {
        while let Some(question) = self.console.session.engine_question() {
            let answer = self.ask(&question)?;
            let message = self.console.engine_acts(&answer)?;
            self.say(&message)?;
            self.show()?;
        }
        Ok(())
    }

    fn show(&mut self) -> io::Result<()> {
        let session = &self.console.session;
        let (board, forbidden) = (session.board(), session.forbidden());
        let diagram = board.diagram(session.setup().rows, 3, |point| {
            let Content::Stone(stone) = board.at(point) else {
                if session.opening().offers().contains(&point) {
                    return Some("+".to_owned());
                }
                return forbidden.contains(&point).then(|| "!".to_owned());
            };
            let mark = if session.winning_row().contains(&point) {
                '*'
            } else {
                (board.stones().last() == Some(&point)).then_some('>')?
            };
            Some(format!("{mark}{}", if stone == Stone::Black { 'X' } else { 'O' }))
        });
        let clocks = session.setup().clock.map(|_| {
            let [first, second] = Stone::BOTH.map(|side| session.seat(side)).map(|seat| {
                format!("{} {}", wording::title(session, seat), wording::clock(session, seat))
            });
            format!("Time left: {first}, {second}")
        });
        self.say(&diagram)?;
        self.say(&clocks.unwrap_or_default())?;
        self.say(&self.console.warning.clone().unwrap_or_default())?;
        self.say(&wording::status(&self.console.session))
    }
}
