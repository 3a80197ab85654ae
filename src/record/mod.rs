//! Game records: SGF, RenLib, psq, move strings, and the exports of other boards and sites.
//!
//! A [`Reader`] tells the formats apart by content, and gives a [`Record`] of each game's main line,
//! or its whole [`Tree`].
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

mod contest;
mod diagram;
mod encoding;
mod error;
mod files;
mod intake;
mod json;
mod link;
mod lists;
mod model;
mod opening;
mod pgn;
mod psq;
mod reader;
mod renlib;
mod rif;
mod rules;
mod sgf;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
mod tree;
mod writer;
mod yixin;

pub use crate::game::tree::GameResult;
pub(crate) use encoding::code_page;
pub use error::{ReadError, ReplayError};
pub(crate) use files::{Listed, files_in};
pub(crate) use lists::PASS;
pub use model::{Move, Record};
#[cfg(feature = "python")]
pub(crate) use reader::MAX_BYTES;
pub use reader::Reader;
#[allow(unused_imports)]
pub(crate) use reader::{Collection, stored_sgf, with_file};
pub(crate) use renlib::CODE_PAGE;
pub(crate) use rif::PLAYER_IDS;
pub(crate) use rules::{needs_rule, opening_length};
pub(crate) use svg::{diagram_with_tips, xml_text};
pub(crate) use transcript::{opening_rule_name, swaps_taken, transcript};
pub use tree::{Node, Tree};
pub(crate) use writer::{Format, main_line_sgf, to_sgf};
