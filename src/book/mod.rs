//! The position book: one SQLite file of scores, texts, games and proofs.
//!
//! A position is found whatever its symmetry and its move order. A result is either *claimed*, by
//! a search or an imported file, or *proved*, which means that the independent checker accepted it.
//!
//! ```
//! use fivefold::book::Book;
//! use fivefold::engine::{Engine, Limits};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("my.book");
//! let book = Book::open_or_create(path)?;
//! let mut engine = Engine::new();
//! engine.play("h8".parse()?)?;
//! engine.play("i9".parse()?)?;
//! let report = engine.think(&Limits::new().nodes(10_000))?;
//! book.add_search(engine.board(), &report)?;
//! book.set_comment(engine.board(), "The indirect opening")?;
//!
//! // The mirror image is the same position.
//! engine.take_back("i9".parse()?)?;
//! engine.play("g9".parse()?)?;
//! assert_eq!(book.comment(engine.board())?, "The indirect opening");
//! assert_eq!(book.moves(engine.board())?[0].score(), Some(report.score()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod api;
mod choice;
mod deleting;
mod editing;
mod engines;
mod entry;
mod exchange;
mod games;
mod growth;
mod key;
mod lookup;
mod position;
mod proofs;
mod store;
mod workers;

pub(crate) use choice::{Advice, Choice, Reason};
pub(crate) use deleting::Deletion;
pub(crate) use entry::{Bound, Entry, Outcome, Value};
pub(crate) use exchange::export::{ExportFormat, Exported};
pub(crate) use exchange::import::{Files, Imported, Importer};
pub(crate) use exchange::rapfi::is_database as is_rapfi_database;
pub(crate) use games::{Day, FoundGames, GameFilter, GameQuery, Pattern};
pub use lookup::Move;
pub(crate) use lookup::Study;
pub(crate) use position::move_string;
pub(crate) use proofs::{Goal, Progress};
pub use store::{Book, BookError};
pub(crate) use workers::Workers;
