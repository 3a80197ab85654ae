//! Which book is open, and what a search takes from it and gives to it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::book::{Book, Choice, Reason};
use crate::engine::Report;
use crate::frontends::gomocup::reply::Reply;
use crate::game::Board;

/// The book of a board whose database option is on, in the working folder, until it names another.
const USUAL_NAME: &str = "fivefold.book";
/// How long a write waits for another program's. Reads never wait.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(in crate::frontends::gomocup) struct Database {
    pub(super) book: Option<Book>,
    /// `INFO book` opened it, so games are played from it. A board's user wants to see a search.
    is_for_play: bool,
    /// The board's database option.
    is_on: bool,
    pub(in crate::frontends::gomocup) is_read_only: bool,
    /// That of the latest command.
    pub(super) position: Option<Board>,
}

impl Database {
    /// `INFO book`. It makes no file.
    pub(in crate::frontends::gomocup) fn play_from(&mut self, path: &Path) -> Result<()> {
        if path == Path::new("none") {
            self.book = None;
        } else {
            self.adopt(Book::open(path)?)?;
        }
        self.is_for_play = self.book.is_some();
        Ok(())
    }

    /// `INFO usedatabase`. It makes no file either, since the board sends it unasked.
    pub(in crate::frontends::gomocup) fn switch(&mut self, is_on: bool) -> Result<()> {
        self.is_on = is_on;
        if is_on && self.book.is_none() && Path::new(USUAL_NAME).exists() {
            self.adopt(Book::open(USUAL_NAME)?)?;
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, book: Book) -> Result<&Book> {
        book.set_patience(PATIENCE)?;
        Ok(self.book.insert(book))
    }

    /// The book for something that the user wants kept.
    pub(super) fn writable(&mut self) -> Result<&Book> {
        ensure!(!self.is_read_only, "the database is read-only");
        match self.book.take() {
            Some(book) => Ok(self.book.insert(book)),
            None => {
                ensure!(self.is_on, "no database is open");
                self.adopt(Book::open_or_create(USUAL_NAME)?)
            }
        }
    }

    /// The book for what the board visits and the search finds.
    pub(super) fn learning(&self) -> Option<&Book> {
        self.book.as_ref().filter(|_| self.is_on && !self.is_read_only)
    }

    /// A book that cannot be read must not cost the game, so its fault is only mentioned.
    pub(in crate::frontends::gomocup) fn choose(
        &self,
        board: &Board,
        say: &mut dyn FnMut(Reply),
    ) -> Choice {
        let choice = match &self.book {
            Some(book) if self.is_for_play => book.choose(board, Reason::Games),
            Some(book) if self.is_on => book.choose(board, Reason::Tag),
            _ => Ok(Choice::Avoid(Vec::new())),
        };
        choice.map_err(|cause| say(fault(&cause))).unwrap_or(Choice::Avoid(Vec::new()))
    }

    /// `was_free` tells that the search could choose any move.
    pub(in crate::frontends::gomocup) fn learn(
        &self,
        board: &Board,
        report: &Report,
        was_free: bool,
        say: &mut dyn FnMut(Reply),
    ) {
        if let Some(Err(cause)) =
            self.learning().map(|book| book.keep_search(board, report, was_free))
        {
            say(fault(&cause));
        }
    }
}

fn fault(cause: &anyhow::Error) -> Reply {
    Reply::Message(format!("error: {cause:#}"))
}
