//! Telling the formats apart by their content, and reading any of them.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::error::ReadError;
use super::intake::{Fallbacks, Intake, OnGame};
use super::model::Record;
use super::{contest, diagram, link, lists, opening, pgn, psq, renlib, rif, sgf, text, yixin};
use crate::game::tree::GameTree;
use crate::game::{Rows, Rule, Size};

pub(crate) const MAX_BYTES: u64 = 256 << 20;
const GZIP_SIGNATURE: [u8; 3] = [0x1f, 0x8b, 8];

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
    fallbacks: Fallbacks,
}

/// The games of a file, of which there is at least one.
#[derive(Default)]
pub(crate) struct Collection {
    pub(crate) trees: Vec<GameTree>,
    /// What was a little wrong with the file, for the user to see.
    pub(crate) warnings: Vec<String>,
    /// How many broken games are left out. The warnings say why.
    pub(crate) skipped: usize,
}

impl Reader {
    /// A reader that falls back on 15x15 and freestyle, or renju for a RenLib library.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rule for records that state none.
    #[must_use]
    pub fn fallback_rule(mut self, rule: impl Into<Option<Rule>>) -> Self {
        self.fallbacks.rule = rule.into();
        self
    }

    /// The rule of last resort. Unlike [`Self::fallback_rule`], it leaves a RenLib library renju.
    pub(crate) fn usual_rule(mut self, rule: impl Into<Option<Rule>>) -> Self {
        self.fallbacks.usual_rule = rule.into();
        self
    }

    /// The encoding of the texts, whatever the file declares.
    pub(crate) fn code_page(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.fallbacks.code_pages.named = encoding;
        self
    }

    /// The encoding of texts that declare none and are not UTF-8.
    pub(crate) fn expected_code_page(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.fallbacks.code_pages.expected = encoding;
        self
    }

    /// The size for records that state none.
    #[must_use]
    pub fn fallback_size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.fallbacks.size = size.into();
        self
    }

    /// Which way move strings count their rows.
    pub(crate) fn rows(mut self, rows: Rows) -> Self {
        self.fallbacks.rows = rows;
        self
    }

    /// Reads the games of a file, or of standard input for `-`. There is at least one.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Vec<Record>, ReadError> {
        with_file(path.as_ref(), |bytes| self.read_bytes(bytes))
    }

    /// Reads the games of a file's content. There is at least one, and a broken one is an error.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
        Ok(self.records(bytes, false)?.0)
    }

    /// Reads the games of a collection, and skips the broken ones. The warnings name them.
    pub fn read_collection(&self, bytes: &[u8]) -> Result<(Vec<Record>, Vec<String>), ReadError> {
        self.records(bytes, true)
    }

    fn records(&self, bytes: &[u8], skips: bool) -> Result<(Vec<Record>, Vec<String>), ReadError> {
        let mut records = Vec::new();
        let read = self.read(bytes, skips, &mut |tree, line| {
            Record::of_main_line(&tree, line).map(|record| records.push(record))
        })?;
        Ok((records, read.warnings))
    }

    /// The whole trees of text that was typed or pasted, whatever encoding it declares.
    pub(crate) fn games_in_text(&self, text: &str) -> Result<Collection, ReadError> {
        self.code_page(Some(UTF_8)).games(text.as_bytes())
    }

    /// The whole trees of a file's content.
    pub(crate) fn games(&self, bytes: &[u8]) -> Result<Collection, ReadError> {
        self.chosen_games(bytes, |_| true)
    }

    /// The whole trees of a file, or of standard input for `-`.
    pub(crate) fn games_in_file(&self, path: &Path) -> Result<Collection, ReadError> {
        with_file(path, |bytes| self.games(bytes))
    }

    /// Keeps only the games whose index `keep` accepts, so one of many takes little memory.
    pub(crate) fn chosen_games(
        &self,
        bytes: &[u8],
        mut keep: impl FnMut(usize) -> bool,
    ) -> Result<Collection, ReadError> {
        let (mut trees, mut index) = (Vec::new(), 0);
        let read = self.read(bytes, true, &mut |tree, _| {
            if keep(index) {
                trees.push(tree);
            }
            index += 1;
            Ok(())
        })?;
        Ok(Collection { trees, ..read })
    }

    /// Passes on each game as it is read. What it returns has no trees.
    pub(crate) fn each_game(
        &self,
        bytes: &[u8],
        mut on_game: impl FnMut(GameTree),
    ) -> Result<Collection, ReadError> {
        self.read(bytes, true, &mut |tree, _| {
            on_game(tree);
            Ok(())
        })
    }

    /// The only tree of an SGF file, with the line of each node by its index.
    pub(crate) fn sgf_with_lines(&self, bytes: &[u8]) -> Result<(GameTree, Vec<u32>), ReadError> {
        let mut trees = self.unchecked_sgf(bytes, 2)?;
        if trees.len() > 1 {
            return Err(ReadError::new("it should hold one tree, but has several"));
        }
        Ok(trees.remove(0))
    }

    /// The first trees of SGF whose main lines need not be playable. There is at least one.
    fn unchecked_sgf(
        &self,
        bytes: &[u8],
        most: usize,
    ) -> Result<Vec<(GameTree, Vec<u32>)>, ReadError> {
        let (text, mut ignore) = (text::decode(bytes, self.fallbacks.code_pages)?, |_, _| Ok(()));
        let intake = Intake::new(self.fallbacks, &mut ignore);
        let (mut scanner, mut trees) = (sgf::Scanner::new(&text), Vec::new());
        while trees.len() < most && scanner.find_tree()? {
            trees.push(sgf::read_tree(intake.empty_tree(None), &mut scanner, false)?);
        }
        if trees.is_empty() {
            return Err(ReadError::new("this is not SGF, which starts with \"(;\""));
        }
        Ok(trees)
    }

    /// Passes on each game. What it returns has no trees.
    pub(super) fn read(
        &self,
        bytes: &[u8],
        skips_broken_games: bool,
        on_game: OnGame,
    ) -> Result<Collection, ReadError> {
        check_length(bytes.len() as u64)?;
        let is_packed = bytes.starts_with(&GZIP_SIGNATURE) && !yixin::has_pos_shape(bytes);
        let unpacked =
            is_packed.then(|| read_limited(MultiGzDecoder::new(bytes), 0)).transpose()?;
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        // Two binary formats have no signature, so a text that happens to fit them comes first.
        let is_text = || {
            let mut ignore = |_, _| Ok(());
            let mut trial = Intake::new(self.fallbacks, &mut ignore);
            read_text(&mut trial, bytes).and_then(|()| trial.finish()).is_ok()
        };
        let mut intake = Intake::new(self.fallbacks, on_game);
        intake.skips_broken_games = skips_broken_games;
        if renlib::has_header(bytes) {
            renlib::read(&mut intake, bytes)?;
        } else if yixin::has_pos_shape(bytes) && !is_text() {
            yixin::read_pos(&mut intake, bytes).map_err(ReadError::of_no_record)?;
        } else if renlib::may_lack_header(bytes) && !is_text() {
            renlib::read(&mut intake, bytes)?;
        } else {
            read_text(&mut intake, bytes)?;
        }
        let skipped = intake.skipped;
        let warnings = intake.finish()?.iter().map(ReadError::to_string).collect();
        Ok(Collection { trees: Vec::new(), warnings, skipped })
    }
}

/// All the trees of SGF that we stored ourselves. It may be of any size, and hold any main line.
pub(crate) fn stored_sgf(bytes: &[u8]) -> Result<Vec<GameTree>, ReadError> {
    let trees = Reader::new().code_page(Some(UTF_8)).unchecked_sgf(bytes, usize::MAX)?;
    Ok(trees.into_iter().map(|(tree, _)| tree).collect())
}

fn read_text(intake: &mut Intake, bytes: &[u8]) -> Result<(), ReadError> {
    type Format = (fn(&str) -> bool, fn(&mut Intake, &str) -> Result<(), ReadError>);
    const FORMATS: [Format; 10] = [
        (opening::is_named, opening::read),
        (psq::is_psq, psq::read_psq),
        (rif::is_xml, rif::read),
        (link::is_link, link::read),
        (sgf::is_sgf, sgf::read),
        (pgn::is_pgn, pgn::read),
        (contest::is_contest, contest::read),
        (yixin::is_sav, yixin::read_sav),
        (diagram::is_diagram, diagram::read),
        (psq::is_rec, psq::read_rec),
    ];
    let text = text::decode(bytes, intake.fallbacks.code_pages)?;
    match FORMATS.iter().find(|(is_format, _)| is_format(&text)) {
        Some((_, read)) => read(intake, &text),
        None => lists::read(intake, &text),
    }
}

/// Parses the bytes of a file, or of standard input for `-`, and puts its name on any error.
pub(crate) fn with_file<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".to_owned(), read_limited(std::io::stdin(), 0))
    } else {
        let file = std::fs::File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        (
            path.display().to_string(),
            file.map_err(ReadError::new).and_then(|(length, file)| read_limited(file, length)),
        )
    };
    bytes.and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(name))
}

fn read_limited(source: impl Read, expected_length: u64) -> Result<Vec<u8>, ReadError> {
    check_length(expected_length)?;
    let mut bytes = Vec::with_capacity(expected_length as usize);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(ReadError::new)?;
    check_length(bytes.len() as u64).map(|()| bytes)
}

fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES {
        return Err(ReadError::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(())
}
