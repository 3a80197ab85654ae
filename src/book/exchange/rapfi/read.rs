//! From a database to boards and entries, one record at a time.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::FrameDecoder;

use super::layout::*;
use crate::book::entry::Entry;
use crate::book::store::open::has_rapfis_ending;
use crate::game::{Board, Size, Stone};
use crate::util::text::likeliest_encoding;

/// Enough text to tell a code page by.
const SAMPLE_BYTES: usize = 1 << 20;

/// The format has no signature, so an old file is known only by its name.
pub(crate) fn is_database(path: &Path) -> bool {
    let mut start = [0; 9];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    has_rapfis_ending(path)
        || (is_read && (start[..4] == LZ4_SIGNATURE || start[4..] == [3, 0, 0, 0, 0]))
}

/// A first pass over the file, which shows `survey` each position and finds any damage before an
/// entry is added. [`Database::each`] is the second pass.
pub(in crate::book) fn read<'a>(
    path: &'a Path,
    code_page: Option<&'static Encoding>,
    mut survey: impl FnMut(&Board),
) -> Result<Database<'a>> {
    let (mut is_utf8, mut sample) = (false, Vec::new());
    each_record(path, |key, value| {
        let text = value.get(NUMBER_BYTES..).unwrap_or_default();
        if key == METADATA_KEY {
            is_utf8 = text.starts_with(IS_UTF8);
            return Ok(());
        } else if sample.len() < SAMPLE_BYTES && !text.is_ascii() {
            sample.extend(text.iter().filter(|&&byte| byte != 0).chain(b"\n"));
        }
        board(key).map(|board| survey(&board))
    })
    .context("it is no Rapfi database, or a damaged one")?;
    Ok(Database {
        path,
        encoding: if is_utf8 {
            UTF_8
        } else {
            code_page.unwrap_or_else(|| likeliest_encoding(&sample))
        },
    })
}

pub(in crate::book) struct Database<'a> {
    path: &'a Path,
    encoding: &'static Encoding,
}

impl Database<'_> {
    pub(in crate::book) fn each(
        &self,
        mut visit: impl FnMut(Board, Entry) -> Result<()>,
    ) -> Result<()> {
        each_record(self.path, |key, value| {
            if key == METADATA_KEY {
                return Ok(());
            }
            let (board, (numbers, text)) =
                (board(key)?, value.split_at(value.len().min(NUMBER_BYTES)));
            let number = |at: usize| {
                numbers.get(at..at + 2).map_or(0, |two| i16::from_le_bytes([two[0], two[1]]))
            };
            let tag = numbers.first().map_or(0, |&tag| tag as i8);
            let mut entry = Entry::from_rapfi(tag, number(1), number(3) >> 2, number(3) as u8);
            add_text(&mut entry, &self.encoding.decode_without_bom_handling(text).0, board.size());
            visit(board, entry)
        })
    }
}

fn each_record(path: &Path, mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>) -> Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    let is_packed = std::io::BufRead::fill_buf(&mut file)?.starts_with(&LZ4_SIGNATURE);
    let mut input: Box<dyn Read> =
        if is_packed { Box::new(FrameDecoder::new(file)) } else { Box::new(file) };
    let mut count = [0; 4];
    fill(&mut input, &mut count)?;
    let (mut key, mut value) = (Vec::new(), Vec::new());
    for number in 1..=u32::from_le_bytes(count) {
        let mut record = || {
            field(&mut input, &mut key)?;
            if key.is_empty() {
                return Ok(());
            }
            field(&mut input, &mut value)?;
            visit(&key, &value)
        };
        record().with_context(|| format!("record {number}"))?;
    }
    ensure!(input.read(&mut count)? == 0, "it goes on after its last record");
    Ok(())
}

fn field(input: &mut dyn Read, bytes: &mut Vec<u8>) -> Result<()> {
    let mut length = [0; 2];
    fill(input, &mut length)?;
    bytes.resize(u16::from_le_bytes(length).into(), 0);
    fill(input, bytes)
}

fn fill(input: &mut dyn Read, bytes: &mut [u8]) -> Result<()> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!("the file is cut short"),
        _ => error.into(),
    })
}

fn board(key: &[u8]) -> Result<Board> {
    let [rule, width, height, stones @ ..] = key else { bail!("its key is too short") };
    let rule = RULES.get(usize::from(*rule)).with_context(|| format!("there is no rule {rule}"))?;
    let mut board = Board::new(Size::new((*width).into(), (*height).into())?, *rule);
    let (pairs, []) = stones.as_chunks::<2>() else { bail!("its key has half a stone") };
    for (index, &[x, y]) in pairs.iter().enumerate().filter(|&(_, &pair)| pair != PASS) {
        let point =
            board.size().point(x, y).with_context(|| format!("{x},{y} is off the board"))?;
        let stone = Stone::BOTH[usize::from(index >= pairs.len().div_ceil(2))];
        board.place(point, stone).with_context(|| format!("{x},{y}"))?;
    }
    board.set_side_to_move(Stone::BOTH[pairs.len() % 2]);
    Ok(board)
}

fn add_text(entry: &mut Entry, text: &str, size: Size) {
    let text = text.replace('\0', "");
    let (labels, comment) = match text.strip_prefix(LABELS) {
        Some(rest) => rest.split_once(END_OF_LABELS).unwrap_or((rest, "")),
        None => ("", &text[..]),
    };
    let label = |line: &str| {
        let mut letters = line.chars();
        let point =
            size.point(letters.next()?.to_digit(DIGITS)?, letters.next()?.to_digit(DIGITS)?)?;
        (!letters.as_str().is_empty()).then(|| (point, letters.collect()))
    };
    entry.labels = labels.lines().filter_map(label).collect();
    entry.comment = comment.replace("\r\n", "\n").replace(END_OF_LABELS, "\n");
}
