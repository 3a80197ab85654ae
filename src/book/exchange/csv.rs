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
        let (mut text, mut positions) = ("index,key,label,value,depth,bound,text\n".to_owned(), 0);
        self.scan(|key, entry| {
            let board = board_of(&key)?;
            if wanted.is_none_or(|wanted| wanted == (board.rule(), board.size())) {
                let (tag, points, depth, bound) = entry.to_rapfi();
                let tag = String::from_iter(u8::try_from(tag).ok().map(char::from));
                let name = format!(
                    "{} {} {}",
                    board.rule(),
                    board.size(),
                    move_string(&board, Rows::Bottom)
                );
                let bound = ["none", "upper", "lower", "exact"][usize::from(bound)];
                text += &format!(
                    "{positions},{name},{},{points},{depth},{bound},{}\n",
                    cell(&tag),
                    cell(&entry.comment)
                );
                positions += 1;
            }
            Ok(())
        })?;
        Ok(Exported { bytes: text.into_bytes(), positions, notes: Vec::new() })
    }
}

/// A person's text, which no spreadsheet is to take for a formula.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
