//! Telling the formats apart, and reading any of them.

use std::path::Path;

use super::{ReadError, Record, lists, psq, sgf, text};
use crate::game::{Rows, Rule, Size};

const MAX_GAMES: usize = 1_000_000;

/// Reads records of any format, in any common encoding.
///
/// It checks that each move is on an empty point of the board. [`Record::to_game`] referees.
///
/// ```
/// use fivefold::game::Size;
/// use fivefold::record::Reader;
///
/// let reader = Reader::new().fallback_size(Size::square(20)?);
/// let openings = reader.read_bytes(b"0,0, 1,-2\r\nD3 E5\r\n")?;
/// assert_eq!(openings[0].to_moves(), "k11l9");
/// assert!(!openings[1].states_size());
/// assert_eq!(reader.read_bytes(b"h8\nh8h8").unwrap_err().line(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<Size>,
    pub(super) rows: Rows,
}

impl Reader {
    /// A reader that falls back on freestyle and 15x15.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rule for records that state none.
    #[must_use]
    pub fn fallback_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// The size for records that state none.
    #[must_use]
    pub fn fallback_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Which way move strings count their rows.
    pub(crate) fn rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// Reads the games of a file, or of standard input for `-`. There is at least one.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Vec<Record>, ReadError> {
        text::parse_file(path.as_ref(), |text| self.read_text(text))
    }

    /// Reads the games of a file's content. There is at least one.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
        self.read_text(&text::decode(bytes)?)
    }

    fn read_text(&self, text: &str) -> Result<Vec<Record>, ReadError> {
        let games: Box<dyn Iterator<Item = _>> = if psq::is_psq(text) {
            Box::new(psq::read_psq(self, text))
        } else if sgf::is_sgf(text) {
            Box::new(sgf::trees(text).map(|root| sgf::to_record(self, &root?)))
        } else if psq::is_rec(text) {
            Box::new(std::iter::once(psq::read_rec(self, text)))
        } else {
            Box::new(lists::read(self, text))
        };
        let mut records = games.take(MAX_GAMES + 1).collect::<Result<Vec<_>, _>>()?;
        match records.len() {
            0 => return Err(ReadError::new("there is no game in it")),
            1..=MAX_GAMES => {}
            _ => return Err(ReadError::new(format!("more than the limit of {MAX_GAMES} games"))),
        }
        for record in &mut records {
            record.result = record.result.or_else(|| record.result_on_board());
        }
        Ok(records)
    }

    /// A record with no moves yet, on the size that the file states or else the fall-back.
    pub(super) fn start(&self, stated_size: Option<Size>, line: usize) -> Record {
        let size = stated_size.or(self.size).unwrap_or_default();
        let mut record = Record::empty(size, self.rule, line);
        record.states_size = stated_size.is_some();
        record
    }
}
