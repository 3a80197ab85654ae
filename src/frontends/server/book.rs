//! The position book behind the studies: what they are shown of it, and what they add.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::book::{Book, Importer, Move};
use crate::engine::StopFlag;
use crate::game::Board;
use crate::game::tree::GameTree;
use crate::record::Reader;
use crate::session::messages::{BookMove, BookPage, Reply};
use crate::session::{Aim, Analysis, Finding};

/// The first iterations of a search are not worth a write.
const LEAST_NODES: u64 = 10_000;

/// Writes have a connection of their own, so that the lobby never waits for one.
pub(crate) struct SharedBook {
    reader: Mutex<Book>,
    writer: Mutex<Book>,
}

impl SharedBook {
    pub(crate) fn new(book: Book) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            reader: Mutex::new(Book::open(book.path())?),
            writer: Mutex::new(book),
        }))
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
            label: found
                .tag()
                .filter(|_| found.label.is_empty())
                .map_or_else(|| found.label.clone(), String::from),
            comment: found.comment().to_owned(),
            games: found.games.to_vec(),
        };
        match lock(&self.reader).study(board) {
            Ok(study) => Reply::Book(BookPage {
                moves: study.moves.iter().map(describe).collect(),
                comment: study.entry.comment,
            }),
            Err(cause) => Reply::Notice { text: format!("The book cannot be read: {cause:#}") },
        }
    }

    /// The book's proof, in place of the solver's.
    pub(super) fn proof(&self, board: &Board, stop: &StopFlag) -> Option<Finding> {
        let book = Book::open(lock(&self.reader).path()).ok()?;
        book.solution(board, stop).ok()??.proof.map(|(proof, _)| Finding::of_proof(proof))
    }

    /// Keeps what a job has found out about its board.
    pub(super) fn keep(&self, board: &Board, finding: &Finding) -> Result<()> {
        match finding {
            Finding::Thinking {
                aim: Aim::Best,
                analysis: Analysis { depth, nodes, lines, .. },
                done,
            } if *done || *nodes >= LEAST_NODES => {
                let lines: Vec<_> =
                    lines.iter().map(|line| (line.score, &line.moves[..])).collect();
                lock(&self.writer).keep_lines(board, *depth, &lines, true)
            }
            Finding::Proof(Ok(checked)) => lock(&self.writer).keep_checked(checked.proof()),
            _ => Ok(()),
        }
    }

    /// Adds a study's moves and texts, and says what came of it.
    pub(super) fn add(&self, trees: &[GameTree]) -> String {
        let book = lock(&self.writer);
        let mut importer = Importer::new(&book, Reader::new(), &|_| {});
        match importer.add_trees(trees) {
            Ok(()) => format!(
                "The study is in the book, with {} new position(s).",
                importer.report.new_positions
            ),
            Err(cause) => format!("The book cannot take the study: {cause:#}"),
        }
    }
}

fn lock(book: &Mutex<Book>) -> MutexGuard<'_, Book> {
    book.lock().unwrap_or_else(PoisonError::into_inner)
}
