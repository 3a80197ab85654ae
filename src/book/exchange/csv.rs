//! The book as CSV, with the columns that Yixin-Board's users know from Rapfi.

use anyhow::Result;

use super::export::Exported;
use crate::book::position::{Position, move_string};
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::{Board, Rows};

impl Book {
    /// Every position, or those with the rule and the size of a board.
    pub(crate) fn export_table(&self, like: Option<&Board>) -> Result<Exported> {
        let wanted = like.map(|board| (board.rule(), Position::of(board).key_size()));
        let (mut table, mut positions) = (csv::Writer::from_writer(Vec::new()), 0);
        table.write_record(["index", "key", "label", "value", "depth", "bound", "text"])?;
        self.read(|| {
            self.scan(|key, entry| {
                let board = board_of(&key)?;
                let (rule, size) = (board.rule(), board.size());
                if wanted.is_none_or(|wanted| wanted == (rule, size)) {
                    let (tag, points, depth, bound) = entry.to_rapfi();
                    let tag = String::from_iter(u8::try_from(tag).ok().map(char::from));
                    let name = format!("{rule} {size} {}", move_string(&board, Rows::Bottom));
                    let bound = ["none", "upper", "lower", "exact"][usize::from(bound)];
                    let (tag, comment) = (no_formula(&tag), no_formula(&entry.comment));
                    table.serialize((positions, name, tag, points, depth, bound, comment))?;
                    positions += 1;
                }
                Ok(())
            })
        })?;
        Ok(Exported { bytes: table.into_inner()?, positions, notes: Vec::new() })
    }
}

/// A person's text, marked so that no spreadsheet takes it for a formula.
fn no_formula(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{guard}{text}")
}
