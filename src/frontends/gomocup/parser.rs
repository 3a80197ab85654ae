//! Turns lines into commands. It needs no engine, and every input gives some command.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow, ensure};

use super::command::{self, Command, Notice, Request};
use super::setting::Setting;
use super::words::{quoted, split_word};
use crate::game::Size;
use crate::util::lines::{Line, Lines};

const MAX_LINE_BYTES: usize = 4096;
/// One line for each point of the largest board.
const MAX_BLOCK_LINES: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// How a command goes on after its first word.
enum Syntax<R> {
    Bare(Command),
    Argument(fn(&str) -> Result<Command>),
    /// Lines up to `DONE`.
    Block(fn(&mut Parser<R>) -> Result<Command>),
    Info,
}

fn syntax<R: BufRead>(word: &str) -> Option<Syntax<R>> {
    use Command::{Start, TakeBack, Tell, Think};
    use Notice::{SetUp, Unblock};
    use Request::{BestMoves, Board, Swap2Board, Swap2Step, Turn};
    use Syntax::{Argument, Bare, Block};
    use command::{count, point, rectangle, start_size, stone};
    Some(match word {
        "START" => Argument(|text| start_size(text).map(Start)),
        "RECTSTART" => Argument(|text| rectangle(text).map(Start)),
        "RESTART" => Bare(Command::Restart),
        "BEGIN" => Bare(Think(Request::Begin)),
        "TURN" => Argument(|text| point(text).map(Turn).map(Think)),
        "BOARD" => Block(|parser| parser.block(stone).map(Board).map(Think)),
        "SWAP2BOARD" => Block(|parser| parser.block(point).map(Swap2Board).map(Think)),
        "TAKEBACK" => Argument(|text| point(text).map(TakeBack)),
        "INFO" => Syntax::Info,
        "ABOUT" => Bare(Command::About),
        "END" => Bare(Command::End),
        "YXSHOWINFO" => Bare(Command::ShowInfo),
        "YXBOARD" => Block(|parser| parser.block(stone).map(SetUp).map(Tell)),
        "YXSTOP" => Bare(Tell(Notice::Stop)),
        "YXSHOWFORBID" => Bare(Command::ShowForbidden),
        "YXNBEST" => Argument(|text| count(text).map(BestMoves).map(Think)),
        "YXHASHCLEAR" => Bare(Tell(Notice::ClearTable)),
        "YXBLOCK" => Block(|parser| parser.block(point).map(Notice::Block).map(Tell)),
        "YXBLOCKUNDO" => Block(|parser| parser.block(point).map(Unblock).map(Tell)),
        "YXBLOCKRESET" => Bare(Tell(Notice::UnblockAll)),
        "YXSWAP2STEP1" => Bare(Think(Swap2Step { stones: 0 })),
        "YXSWAP2STEP2" => Bare(Think(Swap2Step { stones: 3 })),
        "YXSWAP2STEP3" => Bare(Think(Swap2Step { stones: 5 })),
        _ => return None,
    })
}

/// Lines that may still follow a command which has had its `UNKNOWN` or `ERROR`.
#[derive(Clone, Copy)]
enum Leftovers {
    /// Points, up to `DONE`.
    Points,
    FileName,
}

impl Leftovers {
    fn of_unknown(word: &str) -> Option<Self> {
        match word.strip_prefix("YX")? {
            "SETDATABASE" | "HASHDUMP" | "HASHLOAD" | "DBTOPOS" | "DBTOTXT" | "TXTTODB" => {
                Some(Self::FileName)
            }
            _ => Some(Self::Points),
        }
    }
}

pub(super) struct Parser<R> {
    input: Lines<R>,
    /// A command that came in place of a block's `DONE`.
    put_back: Option<Line>,
    leftovers: Option<Leftovers>,
}

impl<R: BufRead> Parser<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input: Lines::new(input, MAX_LINE_BYTES), put_back: None, leftovers: None }
    }

    /// Waits for a whole command. The end of the input counts as `END`.
    pub(super) fn next_command(&mut self) -> Command {
        let Some(line) = self.put_back.take().or_else(|| self.line_after_leftovers()) else {
            return Command::End;
        };
        let command = self.command(&first_word(&line), &line);
        command.unwrap_or_else(|cause| Command::Invalid(format!("{cause:#}")))
    }

    /// The next line that is not blank. An input that fails has ended.
    fn next_line(&mut self) -> Option<Line> {
        self.input.by_ref().map_while(Result::ok).find(|line| !line.bytes.is_empty())
    }

    fn line_after_leftovers(&mut self) -> Option<Line> {
        loop {
            let line = self.next_line()?;
            let word = first_word(&line);
            match self.leftovers.take() {
                Some(Leftovers::Points) if word == "DONE" => {}
                Some(Leftovers::Points)
                    if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
                {
                    self.leftovers = Some(Leftovers::Points);
                }
                Some(Leftovers::FileName) if syntax::<R>(&word).is_none() => {}
                _ => return Some(line),
            }
        }
    }

    fn command(&mut self, word: &str, line: &Line) -> Result<Command> {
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
            None => {
                self.leftovers = Leftovers::of_unknown(word);
                line.text()?;
                return Ok(Command::Unknown(quoted(split_word(&line.bytes).0)));
            }
        };
        command.with_context(|| word.to_owned())
    }

    /// Reads to the end of the block even after a fault, so that one fault gets one reply.
    fn block<T>(&mut self, parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
        self.leftovers = None;
        let mut items = Ok(Vec::new());
        while let Some(line) = self.next_line() {
            let word = first_word(&line);
            if word == "DONE" {
                return items;
            }
            if syntax::<R>(&word).is_some() {
                (self.put_back, self.leftovers) = (Some(line), Some(Leftovers::Points));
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

fn first_word(line: &Line) -> String {
    String::from_utf8_lossy(split_word(&line.bytes).0).to_ascii_uppercase()
}
