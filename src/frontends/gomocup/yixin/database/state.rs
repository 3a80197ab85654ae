//! Which book is open, and what a search takes from it and gives to it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};

use crate::book::{Advice, Book, Choice, Reason};
use crate::engine::Report;
use crate::frontends::gomocup::reply::Reply;
use crate::game::Board;

/// The book of a board whose database option is on, in the working folder, until it names another.
const USUAL_NAME: &str = "fivefold.book";
/// How long a user's edit waits for another program's write.
const EDIT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the last findings wait for one when the book is closed.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(in crate::frontends::gomocup) struct Database {
    pub(super) book: Option<Book>,
    /// The database of Rapfi's that the book stands in for.
    pub(super) mirror: Option<Mirror>,
    /// `INFO book` opened it, so games are played from it. A board's user wants to see a search.
    is_for_play: bool,
    /// The board's database option.
    is_on: bool,
    pub(in crate::frontends::gomocup) is_read_only: bool,
    /// The position of the latest command.
    pub(super) position: Option<Board>,
    /// No reply waits for a write, so these are written between commands, when the book is free.
    unwritten: VecDeque<PendingWrite>,
}

#[derive(Debug)]
pub(super) struct Mirror {
    pub(super) path: PathBuf,
    /// Its length and time when it was last looked at.
    pub(super) stamp: Option<(u64, SystemTime)>,
}

/// What the book takes without being asked.
#[derive(Debug)]
pub(super) enum PendingWrite {
    Visit(Board),
    /// `was_free` tells that the search could choose any move.
    Search {
        board: Board,
        report: Report,
        was_free: bool,
    },
}

impl Database {
    /// `INFO book`. It makes no file.
    pub(in crate::frontends::gomocup) fn play_from(&mut self, path: &Path) -> Result<()> {
        let book = if path == Path::new("none") { None } else { Some(Book::open(path)?) };
        self.is_for_play = book.is_some();
        self.replace_book(book)
    }

    /// `INFO usedatabase`. It makes no file either, since the board sends it unasked.
    pub(in crate::frontends::gomocup) fn switch(&mut self, is_on: bool) -> Result<()> {
        self.is_on = is_on;
        if is_on && self.book.is_none() && Path::new(USUAL_NAME).exists() {
            self.replace_book(Some(Book::open(USUAL_NAME)?))?;
        }
        Ok(())
    }

    /// Closes the present book, even if its last writes fail.
    pub(super) fn replace_book(&mut self, next: Option<Book>) -> Result<()> {
        let mut closed = self.write_findings(CLOSING_TIMEOUT);
        if let (Some(book), Some(mirror)) = (&self.book, self.mirror.take())
            && book.has_written()
            && !self.is_read_only
        {
            closed = closed.and(book.write_mirror(&mirror.path).map(drop));
        }
        self.unwritten.clear();
        self.book = next;
        closed
    }

    /// The book for something that the user wants kept. The findings go in first, to keep the order.
    pub(super) fn writable(&mut self) -> Result<&Book> {
        ensure!(!self.is_read_only, "the database is read-only");
        self.write_findings(EDIT_TIMEOUT)?;
        let book = match self.book.take() {
            Some(book) => book,
            None => {
                ensure!(self.is_on, "no database is open");
                Book::open_or_create(USUAL_NAME)?
            }
        };
        let book = self.book.insert(book);
        book.set_busy_timeout(EDIT_TIMEOUT)?;
        Ok(book)
    }

    /// A book that cannot be read must not cost the game, so its fault is only mentioned.
    pub(in crate::frontends::gomocup) fn choose(
        &mut self,
        board: &Board,
        say: &mut dyn FnMut(Reply),
    ) -> Choice {
        let least = if self.is_for_play { Reason::Games } else { Reason::Tag };
        if let Some(book) = &mut self.book
            && (self.is_for_play || self.is_on)
        {
            match book.refresh().and_then(|()| book.choose(board, least)) {
                Ok(choice) => return choice,
                Err(cause) => say(fault(&cause)),
            }
        }
        Choice::Search(Advice::default())
    }

    /// `was_free` tells that the search could choose any move.
    pub(in crate::frontends::gomocup) fn keep_search(
        &mut self,
        board: &Board,
        report: &Report,
        was_free: bool,
    ) {
        self.keep(PendingWrite::Search { board: board.clone(), report: report.clone(), was_free });
    }

    pub(super) fn keep(&mut self, write: PendingWrite) {
        if self.book.is_some() && self.is_on && !self.is_read_only {
            self.unwritten.push_back(write);
        }
    }

    /// Writes the findings, unless another program is writing. Returns a message on any other fault.
    pub(in crate::frontends::gomocup) fn write_if_free(&mut self) -> Option<Reply> {
        match self.write_findings(Duration::ZERO) {
            Err(cause) if !Book::is_busy(&cause) => Some(fault(&cause)),
            _ => None,
        }
    }

    /// A write stays for the next time if the book is busy, and is given up at any other fault.
    fn write_findings(&mut self, timeout: Duration) -> Result<()> {
        let Some(book) = &self.book else { return Ok(()) };
        book.set_busy_timeout(timeout)?;
        while let Some(write) = self.unwritten.pop_front() {
            let written = match &write {
                PendingWrite::Visit(board) => book.keep_position(board),
                PendingWrite::Search { board, report, was_free } => {
                    book.keep_search(board, report, *was_free)
                }
            };
            if written.as_ref().is_err_and(Book::is_busy) {
                self.unwritten.push_front(write);
            }
            written?;
        }
        Ok(())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Err(cause) = self.replace_book(None) {
            log::error!("{cause:#}");
        }
    }
}

pub(super) fn fault(cause: &anyhow::Error) -> Reply {
    Reply::Message(format!("error: {cause:#}"))
}
