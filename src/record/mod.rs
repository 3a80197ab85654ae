//! Game records: psq, rec, SGF, move strings and opening lists.
//!
//! A [`Reader`] tells the formats apart by content, and gives a [`Record`] for each game.
//!
//! ```
//! use fivefold::game::Rule;
//! use fivefold::record::{Reader, Record};
//!
//! let records = Reader::new().read_bytes(b"(;SZ[15]RU[renju];B[hh];W[ii])")?;
//! let mut game = records[0].to_game()?;
//! game.play("j12".parse()?)?;
//!
//! let saved = Record::from(&game).to_psq();
//! let again = &Reader::new().read_bytes(saved.as_bytes())?[0];
//! assert_eq!(again.rule(), Rule::Renju);
//! assert_eq!(again.to_moves(), "h8i9j12");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod lists;
mod model;
mod psq;
mod reader;
pub(crate) mod sgf;
mod text;

pub(crate) use crate::util::text::one_line;
pub use error::{ReadError, ReplayError};
pub use model::{GameResult, Move, Record};
pub use reader::Reader;
