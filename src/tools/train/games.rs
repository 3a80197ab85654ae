//! The file of self-play games.
//!
//! After a header with the format's version, each game is its length (u16), its body, and the
//! body's CRC-32. A body is the game's number (u32), rule, width and height, then six bytes a move:
//! the point played, the point that the search chose, and its score (i16). All is little-endian.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Board, Point, Rule, Size};

const MAGIC: &[u8; 14] = b"fivefold-games";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u16>();
pub(super) const EXTENSION: &str = "games";
/// In place of the search's point, for an opening move.
const UNSEARCHED: u8 = 255;

/// What a search said of the position before a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) best: Point,
    pub(super) points: i16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub(super) number: u32,
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) moves: Vec<(Point, Option<Label>)>,
}

impl PlayedGame {
    pub(super) fn labelled_positions(&self) -> usize {
        self.moves.iter().filter(|(_, label)| label.is_some()).count()
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let coordinates = |point: Point| [point.x() as u8, point.y() as u8];
        let mut body = self.number.to_le_bytes().to_vec();
        body.extend([self.rule.number(), self.size.width() as u8, self.size.height() as u8]);
        for &(played, label) in &self.moves {
            body.extend(coordinates(played));
            body.extend(label.map_or([UNSEARCHED; 2], |label| coordinates(label.best)));
            body.extend(label.map_or(0, |label| label.points).to_le_bytes());
        }
        body
    }

    fn from_body(body: &[u8]) -> Option<Self> {
        let (&[a, b, c, d, rule, width, height], moves) = body.split_first_chunk()?;
        let (rule, size) = (Rule::from_number(rule)?, Size::new(width.into(), height.into()).ok()?);
        let (moves, []) = moves.as_chunks() else { return None };
        let mut board = Board::new(size, rule);
        let read_move = |&[x, y, best_x, best_y, low, high]: &[u8; 6]| {
            let played = size.point(x, y).filter(|&point| board.play(point).is_ok())?;
            let label = |best| Label { best, points: i16::from_le_bytes([low, high]) };
            Some((
                played,
                if best_x == UNSEARCHED { None } else { Some(label(size.point(best_x, best_y)?)) },
            ))
        };
        let moves = moves.iter().map(read_move).collect::<Option<_>>()?;
        Some(Self { number: u32::from_le_bytes([a, b, c, d]), rule, size, moves })
    }
}

/// A file that games are added to, each with one write, so that a kill loses no finished game.
pub(super) struct GameWriter(File);

impl GameWriter {
    /// Creates the file, or goes on after its last whole game. Returns the numbers of those it holds.
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<u32>)> {
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().context("another run is writing to it")?;
            if file.metadata()?.len() == 0 {
                file.write_all(&[MAGIC.as_slice(), &VERSION.to_le_bytes()].concat())?;
                file.rewind()?;
            }
            let mut numbers = Vec::new();
            let end = read_games(&file, |game| numbers.push(game.number))?;
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
            anyhow::Ok((Self(file), numbers))
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> std::io::Result<()> {
        let body = game.body();
        let (length, checksum) = (body.len() as u16, crc32fast::hash(&body));
        self.0.write_all(&[&length.to_le_bytes()[..], &body, &checksum.to_le_bytes()].concat())
    }
}

/// Every game in these files, and in the game files anywhere under these folders.
pub(crate) fn load(paths: &[PathBuf]) -> Result<Vec<PlayedGame>> {
    let mut games = Vec::new();
    for path in paths {
        let context = || format!("cannot read {}", path.display());
        if path.is_dir() {
            let entries = path.read_dir().with_context(context)?.map(|entry| Ok(entry?.path()));
            let mut inside = entries.collect::<Result<Vec<_>>>().with_context(context)?;
            inside.retain(|p| {
                p.is_dir() || p.extension().is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION))
            });
            inside.sort();
            games.append(&mut load(&inside)?);
        } else {
            let file = File::open(path).with_context(context)?;
            read_games(&file, |game| games.push(game)).with_context(context)?;
        }
    }
    Ok(games)
}

/// Calls `take` with each game, and returns where the last one ends.
/// A game that is cut off by the end of the file was still being written, and is passed over.
fn read_games(file: &File, mut take: impl FnMut(PlayedGame)) -> Result<u64> {
    let mut reader = BufReader::new(file);
    let mut fill = |buffer: &mut [u8]| match reader.read_exact(buffer) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    };
    let mut header = [0; HEADER_BYTES];
    ensure!(fill(&mut header)? && header.starts_with(MAGIC), "it is not a file of self-play games");
    let version = u16::from_le_bytes([header[MAGIC.len()], header[MAGIC.len() + 1]]);
    ensure!(
        version == VERSION,
        "it has format version {version}, and this program reads version {VERSION}"
    );
    let (mut end, mut length, mut checksum) = (HEADER_BYTES as u64, [0; 2], [0; 4]);
    while fill(&mut length)? {
        let mut body = vec![0; u16::from_le_bytes(length).into()];
        let possible = body.len() <= 7 + 6 * Size::MAX_SIDE.pow(2);
        if possible && !(fill(&mut body)? && fill(&mut checksum)?) {
            break;
        }
        match PlayedGame::from_body(&body) {
            Some(game) if crc32fast::hash(&body).to_le_bytes() == checksum => take(game),
            _ => bail!("the game at byte {end} is damaged"),
        }
        end += (length.len() + body.len() + checksum.len()) as u64;
    }
    Ok(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(number: u32) -> PlayedGame {
        let label = Label { best: Point::new(0, 19), points: -321 };
        let moves = vec![(Point::new(3, 4), None), (Point::new(5, 6), Some(label))];
        PlayedGame { number, rule: Rule::Renju, size: Size::new(9, 20).unwrap(), moves }
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_games_and_takes_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.games");
        let (mut writer, _) = GameWriter::open(&path).unwrap();
        (0..2).for_each(|number| writer.add(&game(number)).unwrap());
        assert!(GameWriter::open(&path).is_err(), "two writers would mix their games");
        drop(writer);
        let bytes = std::fs::read(&path).unwrap();
        for cut in 1..25 {
            let path = folder.path().join(format!("{cut}.games"));
            std::fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();
            let (mut writer, numbers) = GameWriter::open(&path).unwrap();
            writer.add(&game(7)).unwrap();
            drop(writer);
            assert_eq!((numbers, load(&[path]).unwrap()), (vec![0], vec![game(0), game(7)]));
        }
    }

    #[test]
    fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.games");
        GameWriter::open(&path).unwrap().0.add(&game(0)).unwrap();
        let good = std::fs::read(&path).unwrap();
        for (byte, cause) in [(0, "not a file"), (14, "version"), (17, "byte 16"), (20, "byte 16")]
        {
            let mut bytes = good.clone();
            bytes[byte] ^= 0x40;
            let path = folder.path().join(format!("{byte}.games"));
            std::fs::write(&path, &bytes).unwrap();
            let error = GameWriter::open(&path).err().expect("a refusal");
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            assert_eq!(std::fs::read(&path).unwrap(), bytes);
        }
    }
}
