//! Play in plain lines, for scripts, screen readers and simple terminals.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use super::command::{Command, help};
use super::console::{Console, Done, Event, Start};
use super::kept;
use super::wording::{self, say};
use crate::game::{Content, Stone};
use crate::session::language::{Phrase, phrase};
use crate::util::lines::Lines;

const MAX_LINE_BYTES: usize = 4096;

struct Dialogue<'a> {
    console: Console,
    events: Receiver<Event>,
    out: io::StdoutLock<'a>,
}

/// Plays until `quit` or the end of input.
pub(crate) fn run(start: Start, notes: &[String]) -> anyhow::Result<()> {
    let (console, events) = Console::new(start, false)?;
    let mut dialogue = Dialogue { console, events, out: io::stdout().lock() };
    dialogue.greet(notes)?;
    dialogue.wait_for_engine()?;
    for line in Lines::new(io::stdin().lock(), MAX_LINE_BYTES) {
        let line = line?;
        if line.check_whole().is_err() {
            dialogue.say(&say(phrase!("term-line-too-long", most = MAX_LINE_BYTES)))?;
        } else if !line.bytes.is_empty() {
            match Command::parse(&line.lossy(), dialogue.console.game()) {
                Ok(Command::Quit) => break,
                Ok(command) => dialogue.execute(command)?,
                Err(reason) => dialogue.say(&reason)?,
            }
        }
    }
    let farewell = dialogue.console.leave()?;
    Ok(dialogue.say(&farewell.unwrap_or_default())?)
}

impl Dialogue<'_> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { writeln!(self.out, "{}", text.trim_end()) }
    }

    fn greet(&mut self, notes: &[String]) -> io::Result<()> {
        let (game, setup) = (self.console.game(), *self.console.game().setup());
        let [first, second] = Stone::BOTH.map(|side| {
            let title = say(wording::title(game, game.seat(side)));
            format!("{title}: {}", wording::name(game, side))
        });
        let (rule, size) = (Phrase::of_rule(setup.rule), setup.size.to_string());
        self.say(&say(phrase!(
            "term-greeting",
            rule = rule,
            size = size,
            first = first,
            second = second
        )))?;
        if let Some(opening) = setup.opening {
            self.say(&say(phrase!("term-opening-rule", name = opening.to_string())))?;
        }
        self.say(&say(phrase!("term-type-a-move")))?;
        self.say(&notes.join(" "))?;
        self.show()
    }

    fn execute(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Help => {
                for line in help(&[]) {
                    self.say(&format!("  {line}"))?;
                }
                self.say(&say(phrase!("term-legend")))?;
            }
            Command::Games => self.say(&kept::list().join("\n"))?,
            command => match self.console.run(command) {
                Ok(done) => self.report(done)?,
                Err(error) => self.say(&wording::failure(&error))?,
            },
        }
        self.wait_for_engine()
    }

    fn wait_for_engine(&mut self) -> anyhow::Result<()> {
        while self.console.is_thinking {
            if let Event::Job(stop, output) = self.events.recv()? {
                let done = self.console.receive(&stop, *output)?;
                self.report(done)?;
            }
        }
        Ok(())
    }

    fn report(&mut self, done: Done) -> io::Result<()> {
        self.say(&done.sentences.join("\n"))?;
        if done.game_changed { self.show() } else { Ok(()) }
    }

    fn show(&mut self) -> io::Result<()> {
        let game = self.console.game();
        let (board, forbidden) = (game.board(), game.forbidden());
        let diagram = board.diagram(game.setup().rows, 3, |point| {
            let Content::Stone(stone) = board.at(point) else {
                if game.opening().offers().contains(&point) {
                    return Some("+".to_owned());
                }
                return forbidden.contains(&point).then(|| "!".to_owned());
            };
            let mark = if game.winning_row().contains(&point) {
                '*'
            } else {
                (board.stones().last() == Some(&point)).then_some('>')?
            };
            Some(format!("{mark}{}", if stone == Stone::Black { 'X' } else { 'O' }))
        });
        let clocks = game.setup().clock.map(|_| {
            let [first, second] = Stone::BOTH.map(|side| game.seat(side)).map(|seat| {
                format!("{} {}", say(wording::title(game, seat)), wording::clock(game, seat))
            });
            say(phrase!("term-time-left", first = first, second = second))
        });
        self.say(&diagram)?;
        self.say(&clocks.unwrap_or_default())?;
        self.say(&self.console.warning().unwrap_or_default())?;
        self.say(&wording::status(self.console.game()))
    }
}
