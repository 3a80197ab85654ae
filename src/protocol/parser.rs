//! Turns lines into commands. It needs no engine, and every input gives some command.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow};

use super::command::{self, Command, Request};
use super::lines::{Line, next_line, quoted, split_word};
use super::setting::Setting;
use crate::game::Size;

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
    use Command::{Block, SetUp, Start, TakeBack, Think, Unblock};
    use Request::{BestMoves, Board, Turn};
    use Syntax::{Argument, Bare};
    Some(match word {
        "START" => Argument(|text| command::start_size(text).map(Start)),
        "RECTSTART" => Argument(|text| command::rectangle(text).map(Start)),
        "RESTART" => Bare(Command::Restart),
        "BEGIN" => Bare(Think(Request::Begin)),
        "TURN" => Argument(|text| command::point(text).map(Turn).map(Think)),
        "BOARD" => Syntax::Block(|parser| parser.block(command::stone).map(Board).map(Think)),
        "TAKEBACK" => Argument(|text| command::point(text).map(TakeBack)),
        "INFO" => Syntax::Info,
        "ABOUT" => Bare(Command::About),
        "END" => Bare(Command::End),
        "YXSHOWINFO" => Bare(Command::ShowInfo),
        "YXBOARD" => Syntax::Block(|parser| parser.block(command::stone).map(SetUp)),
        "YXSTOP" => Bare(Command::Stop),
        "YXSHOWFORBID" => Bare(Command::ShowForbidden),
        "YXNBEST" => Argument(|text| command::count(text).map(BestMoves).map(Think)),
        "YXHASHCLEAR" => Bare(Command::ClearTable),
        "YXBLOCK" => Syntax::Block(|parser| parser.block(command::point).map(Block)),
        "YXBLOCKUNDO" => Syntax::Block(|parser| parser.block(command::point).map(Unblock)),
        "YXBLOCKRESET" => Bare(Command::UnblockAll),
        _ => return None,
    })
}

pub(super) struct Parser<R> {
    input: R,
    /// A line that turned out to begin the next command.
    put_back: Option<Line>,
    /// The last command was an unknown one of Yixin-Board's, which may have lines of data.
    skipping_data: bool,
}

impl<R: BufRead> Parser<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, put_back: None, skipping_data: false }
    }

    /// Waits for a whole command. The end of the input counts as `END`.
    pub(super) fn next_command(&mut self) -> Command {
        while let Some(line) = self.put_back.take().or_else(|| next_line(&mut self.input)) {
            let word = first_word(&line);
            if self.skipping_data && !Self::begins_command(&word) {
                self.skipping_data = word != "DONE";
            } else {
                self.skipping_data = false;
                let command = self.command(&word, &line);
                return command.unwrap_or_else(|cause| Command::Invalid(format!("{cause:#}")));
            }
        }
        Command::End
    }

    fn command(&mut self, word: &str, line: &Line) -> Result<Command> {
        let argument = || line.text().map(|text| text[word.len()..].trim());
        let command = match syntax(word) {
            Some(Syntax::Info) => {
                Ok(Command::Info(Setting::parse(line).map_err(|e| format!("{e:#}"))))
            }
            Some(Syntax::Bare(command)) => argument().map(|_| command),
            Some(Syntax::Argument(parse)) => argument().and_then(parse),
            Some(Syntax::Block(parse)) => parse(self).and_then(|block| argument().map(|_| block)),
            None => {
                self.skipping_data = word.starts_with("YX");
                line.text()?;
                return Ok(Command::Unknown(quoted(split_word(&line.bytes).0)));
            }
        };
        command.with_context(|| word.to_owned())
    }

    /// Reads to the end of the block even after a fault, so that one fault gets one reply.
    fn block<T>(&mut self, parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Ok(Vec::new());
        while let Some(line) = next_line(&mut self.input) {
            let word = first_word(&line);
            if word == "DONE" {
                return items;
            }
            if Self::begins_command(&word) {
                self.put_back = Some(line);
                break;
            }
            items = items.and_then(|mut items| {
                let number = items.len() + 1;
                anyhow::ensure!(number <= MAX_BLOCK_LINES, "more than {MAX_BLOCK_LINES} lines");
                items.push(line.text().and_then(parse).with_context(|| format!("line {number}"))?);
                Ok(items)
            });
        }
        Err(anyhow!("DONE is missing"))
    }

    fn begins_command(word: &str) -> bool {
        word.starts_with("YX") || syntax::<R>(word).is_some()
    }
}

fn first_word(line: &Line) -> String {
    String::from_utf8_lossy(split_word(&line.bytes).0).to_ascii_uppercase()
}
