//! Turns lines into commands. It needs no engine, and every input gives some command.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow, ensure};

use super::command::{self, Command, Notice, Request};
use super::input::Input;
use super::setting::Setting;
use super::words::{first_word, quoted, split_word};
use super::yixin::blocking::Blocking;
#[cfg(feature = "book")]
use super::yixin::database::{Action, DatabaseCommand};
use super::yixin::soosorv::SoosorvStep;
use crate::game::Size;
use crate::util::lines::Line;

/// One line for each point of the largest board.
const MAX_BLOCK_LINES: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// How a command goes on after its first word.
enum Syntax<R> {
    Bare(Command),
    Argument(fn(&str) -> Result<Command>),
    /// Lines up to `DONE`.
    Block(fn(&mut Parser<R>) -> Result<Command>),
    /// A count, and then points up to `DONE`.
    CountedStep(fn(usize) -> SoosorvStep),
    Info,
}

fn syntax<R: BufRead>(word: &str) -> Option<Syntax<R>> {
    use Command::{Start, TakeBack, Tell, Think};
    use Notice::SetUp;
    use Request::{BestMoves, Board, Swap2Board, Swap2Step, Turn};
    use Syntax::{Argument, Bare, Block, CountedStep};
    use command::{balance, count, forbidding, point, rectangle, start_size, stone};
    Some(match word {
        "START" => Argument(|text| start_size(text).map(Start)),
        "RECTSTART" => Argument(|text| rectangle(text).map(Start)),
        "RESTART" => Bare(Command::Restart),
        "BEGIN" => Bare(Think(Request::Begin)),
        "TURN" => Argument(|text| point(text).map(Turn).map(Think)),
        "BOARD" => Block(|parser| parser.block(stone).map(Board).map(Think)),
        "SWAP2BOARD" => Block(|parser| parser.block(point).map(Swap2Board).map(Think)),
        "OPENING" => Argument(|text| {
            text.parse().map(Request::Opening).map(Think).map_err(anyhow::Error::msg)
        }),
        "TAKEBACK" => Argument(|text| point(text).map(TakeBack)),
        "INFO" => Syntax::Info,
        "ABOUT" => Bare(Command::About),
        "END" => Bare(Command::End),
        "YXSHOWINFO" => Bare(Command::ShowInfo),
        "YXBOARD" => Block(|parser| parser.block(stone).map(SetUp).map(Tell)),
        "YXSTOP" | "STOP" => Bare(Tell(Notice::Stop)),
        "YXSHOWFORBID" => Bare(Command::ShowForbidden),
        "YXNBEST" => Argument(|text| count(text).map(BestMoves).map(Think)),
        "YXSEARCHDEFEND" => Bare(Think(Request::AllDefences)),
        "YXHASHCLEAR" => Bare(Tell(Notice::ClearTable)),
        "YXBALANCEONE" => Argument(|text| balance(1, text)),
        "YXBALANCETWO" => Argument(|text| balance(2, text)),
        "YXBLOCK" => Block(|parser| parser.block(point).map(Blocking::Block).map(blocking)),
        "YXBLOCKUNDO" => Block(|parser| parser.block(point).map(Blocking::Unblock).map(blocking)),
        "YXBLOCKRESET" => Bare(blocking(Blocking::UnblockAll)),
        "YXBLOCKPATH" => Block(|parser| parser.block(point).map(Blocking::BlockPath).map(blocking)),
        "YXBLOCKPATHUNDO" => {
            Block(|parser| parser.block(point).map(Blocking::UnblockPath).map(blocking))
        }
        "YXBLOCKPATHRESET" => Bare(blocking(Blocking::UnblockAllPaths)),
        "YXFORBID" => Argument(|text| forbidding(text).map(blocking)),
        "YXSWAP2STEP1" => Bare(Think(Swap2Step { stones: 0 })),
        "YXSWAP2STEP2" => Bare(Think(Swap2Step { stones: 3 })),
        "YXSWAP2STEP3" => Bare(Think(Swap2Step { stones: 5 })),
        "YXSOOSORVSTEP1" => Bare(Think(Request::Soosorv(SoosorvStep::Open, Vec::new()))),
        "YXSOOSORVSTEP2" => Block(|parser| parser.soosorv(SoosorvStep::FirstSwap)),
        "YXSOOSORVSTEP3" => Block(|parser| parser.soosorv(SoosorvStep::FourthMove)),
        "YXSOOSORVSTEP4" => CountedStep(SoosorvStep::SecondSwap),
        "YXSOOSORVSTEP5" => CountedStep(SoosorvStep::Offer),
        "YXSOOSORVSTEP6" => Block(|parser| parser.soosorv(SoosorvStep::Keep)),
        _ => return None,
    })
}

fn blocking(change: Blocking) -> Command {
    Command::Tell(Notice::Blocking(change))
}

pub(super) struct Parser<R> {
    input: Input<R>,
    /// A command that came in place of a block's `DONE`.
    put_back: Option<Line>,
}

impl<R: BufRead> Parser<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input: Input::new(input), put_back: None }
    }

    /// Waits for a whole command. The end of the input counts as `END`.
    pub(super) fn next_command(&mut self) -> Command {
        let Some(line) = self.put_back.take().or_else(|| self.input.next_line()) else {
            return Command::End;
        };
        let word = first_word(&line);
        let invalid = match word.as_str() {
            "YXBALANCEONE" | "YXBALANCETWO" | "YXSEARCHDEFEND" => Command::InvalidSearch,
            _ => Command::Invalid,
        };
        self.command(&word, &line).unwrap_or_else(|cause| invalid(format!("{cause:#}")))
    }

    fn command(&mut self, word: &str, line: &Line) -> Result<Command> {
        #[cfg(feature = "book")]
        if let Some(read) = DatabaseCommand::read(word, line, &mut self.input) {
            return read
                .and_then(|command| self.with_moves(command))
                .with_context(|| word.to_owned());
        }
        let argument = || line.text().map(|text| text[word.len()..].trim());
        let command = match syntax(word) {
            Some(Syntax::Info) => {
                let setting = Setting::parse(line).map_err(|cause| format!("{cause:#}"));
                Ok(Command::Tell(Notice::Info(setting)))
            }
            Some(Syntax::Bare(command)) => argument().map(|_| command),
            Some(Syntax::Argument(parse)) => argument().and_then(parse),
            Some(Syntax::Block(parse)) => parse(self).and_then(|block| {
                ensure!(argument()?.is_empty(), "each point needs a line of its own");
                Ok(block)
            }),
            Some(Syntax::CountedStep(step)) => self.block(command::point).and_then(|moves| {
                Ok(Command::Think(Request::Soosorv(step(command::count(argument()?)?), moves)))
            }),
            None => {
                self.input.skip_unknown();
                // A database command may carry a long text, in any encoding.
                if !word.starts_with("YX") {
                    line.text()?;
                }
                return Ok(Command::Unknown(quoted(split_word(&line.bytes).0)));
            }
        };
        command.with_context(|| word.to_owned())
    }

    #[cfg(feature = "book")]
    fn with_moves(&mut self, command: DatabaseCommand) -> Result<Command> {
        let played = |text: &str| (text != "-1,-1").then(|| command::point(text)).transpose();
        let moves = match command {
            // The original board passes on all that was typed as a label, line breaks too.
            DatabaseCommand::AtPosition(Action::SetLabel(..)) => {
                let lines = std::iter::from_fn(|| self.input.next_line());
                let lines = lines.take_while(|line| first_word(line) != "DONE");
                lines
                    .filter_map(|line| line.text().and_then(played).ok())
                    .take(MAX_BLOCK_LINES)
                    .collect()
            }
            DatabaseCommand::AtPosition(_) => self.block(played)?,
            _ => Vec::new(),
        };
        Ok(Command::Database(command, moves))
    }

    fn soosorv(&mut self, step: SoosorvStep) -> Result<Command> {
        Ok(Command::Think(Request::Soosorv(step, self.block(command::point)?)))
    }

    /// Reads to the end of the block even after a fault, so that one fault gets one reply.
    fn block<T>(&mut self, parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
        self.input.end_skipping();
        let mut items = Ok(Vec::new());
        while let Some(line) = self.input.next_line() {
            let word = first_word(&line);
            if word == "DONE" {
                return items;
            }
            if syntax::<R>(&word).is_some() {
                self.put_back = Some(line);
                self.input.skip_points();
                break;
            }
            items = items.and_then(|mut items| {
                let number = items.len() + 1;
                ensure!(number <= MAX_BLOCK_LINES, "more than {MAX_BLOCK_LINES} lines");
                items.push(line.text().and_then(parse).with_context(|| format!("line {number}"))?);
                Ok(items)
            });
        }
        Err(anyhow!("DONE is missing"))
    }
}
