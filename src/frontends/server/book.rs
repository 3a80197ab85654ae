//! The position book behind the studies: what they are shown of it, and what they add.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::explorer;
use super::secret::Secret;
use crate::book::{Book, Move};
use crate::engine::StopFlag;
use crate::game::Board;
use crate::game::tree::GameTree;
use crate::session::language::phrase;
use crate::session::messages::{BookMove, BookPage, Error, GameSearch, Reply};
use crate::session::{Analysis, AnalysisKind, Output};

/// The first iterations of a search are not worth a write.
const LEAST_NODES: u64 = 10_000;

/// Writes have a connection of their own, so that the lobby never waits for one.
pub(crate) struct SharedBook {
    reader: Mutex<Book>,
    writer: Mutex<Book>,
    /// A search for a shape takes seconds, so these wait only for each other.
    explorer: Mutex<Book>,
}

impl SharedBook {
    pub(crate) fn new(book: Book) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            reader: Mutex::new(Book::open(book.path())?),
            explorer: Mutex::new(Book::open(book.path())?),
            writer: Mutex::new(book),
        }))
    }

    /// A connection for one job.
    pub(super) fn connect(&self) -> Result<Book> {
        Ok(Book::open(lock(&self.reader).path())?)
    }

    pub(super) fn games(&self, board: Board, search: GameSearch) -> Reply {
        let mut book = lock(&self.explorer);
        match book.refresh().and_then(|()| explorer::find(&book, board, search)) {
            Ok(games) => Reply::Games(games),
            Err(cause) => Reply::Error(Error::refused(format!("{cause:#}"))),
        }
    }

    pub(super) fn page(&self, board: &Board) -> Reply {
        let describe = |found: &Move| BookMove {
            x: found.point.x(),
            y: found.point.y(),
            mirrored: found.same_as != found.point,
            result: found.result.map(|result| result.name()),
            proved: found.is_proved,
            chance: found.score().map(|score| (score.winning_chance() * 1e4).round() / 1e4),
            depth: found.depth(),
            label: match found.tag() {
                Some(tag) if found.label.is_empty() => tag.into(),
                _ => found.label.clone(),
            },
            comment: found.comment().to_owned(),
            games: found.games.to_vec(),
        };
        let mut book = lock(&self.reader);
        match book.refresh().and_then(|()| book.study(board)) {
            Ok(study) => Reply::Book(BookPage {
                moves: study.moves.iter().map(describe).collect(),
                comment: study.entry.comment,
            }),
            Err(cause) => Reply::notice(phrase!("book-unreadable", cause = format!("{cause:#}"))),
        }
    }

    /// The book's proof, in place of the solver's.
    pub(super) fn proof(&self, board: &Board, stop: &StopFlag) -> Option<Output> {
        let book = self.connect().ok()?;
        book.solution(board, stop).ok()??.proof.map(|(proof, _)| Output::of_proof(proof))
    }

    /// Keeps what a job has found out about its board.
    pub(super) fn keep(&self, board: &Board, output: &Output, outside: Option<&str>) -> Result<()> {
        match output {
            Output::Thinking {
                aim: AnalysisKind::Best,
                analysis: Analysis { depth, nodes, lines, .. },
                done,
            } if *done || *nodes >= LEAST_NODES => {
                let lines: Vec<_> =
                    lines.iter().map(|line| (line.score, &line.moves[..])).collect();
                let book = lock(&self.writer);
                book.with_scores_of(outside, || book.keep_lines(board, *depth, &lines, true))
            }
            Output::Proof(Ok(checked)) => lock(&self.writer).keep_checked(checked.proof()),
            _ => Ok(()),
        }
    }

    /// Adds a study's moves and texts, and says what came of it.
    pub(super) fn add(&self, study: Secret, trees: &[GameTree]) -> Reply {
        let mut book = lock(&self.writer);
        match book.refresh().and_then(|()| book.add_study(&study.to_string(), trees)) {
            Ok(count) => Reply::notice(phrase!("book-added", count = count as usize)),
            Err(cause) => {
                Reply::Error(Error::refused(format!("The book cannot take the study: {cause:#}")))
            }
        }
    }
}

fn lock(book: &Mutex<Book>) -> MutexGuard<'_, Book> {
    book.lock().unwrap_or_else(PoisonError::into_inner)
}
