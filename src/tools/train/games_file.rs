//! The file of self-play games.
//!
//! After a header with the format's version, each game is its length (u32), the CRC-32 of that,
//! its bytes, and their CRC-32. In version 1 the length is a u16 with no checksum.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::game::PlayedGame;
use crate::game::Size;
use crate::util::save::{Otherwise, Ours, save};

const MAGIC: &str = "fivefold-games";
const VERSION: u16 = 2;
pub(super) const EXTENSION: &str = "games";

fn header() -> Vec<u8> {
    [MAGIC.as_bytes(), &VERSION.to_le_bytes()].concat()
}

/// A game as it lies in the file. Its length has a checksum of its own, or a damaged one would
/// look like a game that a kill had cut off.
fn frame(game: &PlayedGame) -> Vec<u8> {
    let checked = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    let bytes = game.to_bytes();
    [checked(&(bytes.len() as u32).to_le_bytes()), checked(&bytes)].concat()
}

/// Whether this file holds self-play games, of any version.
pub(crate) fn is_games_file(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC.as_bytes()
}

/// A file that games are added to, each with one write, so that a kill loses no finished game.
pub(super) struct GameWriter(File);

impl GameWriter {
    /// Creates the file, or goes on after its last whole game. Returns the numbers of those it holds.
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<u32>)> {
        Self::resume(path).with_context(|| format!("cannot add games to {}", path.display()))
    }

    fn resume(path: &Path) -> Result<(Self, Vec<u32>)> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().context("another run is writing to it")?;
        let (mut reader, mut numbers, mut upgraded) =
            (GameReader::new(&file)?, Vec::new(), header());
        while let Some(game) = reader.next_game()? {
            numbers.push(game.number);
            if reader.version < VERSION {
                upgraded.extend(frame(&game));
            }
        }
        let GameReader { version, offset: end, .. } = reader;
        if version < VERSION {
            // Windows cannot replace an open file.
            drop(file);
            save(path, &upgraded, Ours::Marked(MAGIC), Otherwise::Refuse)?;
            return Self::resume(path);
        }
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        if end == 0 {
            file.write_all(&header())?;
        }
        Ok((Self(file), numbers))
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> std::io::Result<()> {
        self.0.write_all(&frame(game))
    }
}

/// Reads games one by one. A header or a game that is cut off by the end of the file was still
/// being written, and is passed over.
pub(super) struct GameReader<R> {
    reader: BufReader<R>,
    version: u16,
    /// Where the next game starts; 0 if not even the header is whole.
    offset: u64,
}

impl GameReader<File> {
    pub(super) fn open(path: &Path) -> Result<Self> {
        Self::new(File::open(path)?)
    }
}

impl<R: Read + Seek> GameReader<R> {
    fn new(file: R) -> Result<Self> {
        // Training reads one game here and one there, so a larger buffer would be filled in vain.
        let mut reader = BufReader::with_capacity(4096, file);
        let mut start = Vec::new();
        reader.by_ref().take(header().len() as u64).read_to_end(&mut start)?;
        let (magic, version) = start.split_at(start.len().min(MAGIC.len()));
        ensure!(MAGIC.as_bytes().starts_with(magic), "it is not a file of self-play games");
        let Ok(version) = version.try_into().map(u16::from_le_bytes) else {
            return Ok(Self { reader, version: VERSION, offset: 0 });
        };
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this program reads up to version {VERSION}"
        );
        Ok(Self { reader, version, offset: start.len() as u64 })
    }

    pub(super) fn offset(&self) -> u64 {
        self.offset
    }

    pub(super) fn seek(&mut self, offset: u64) -> std::io::Result<()> {
        self.reader.seek_relative(offset as i64 - self.offset as i64)?;
        self.offset = offset;
        Ok(())
    }

    pub(super) fn next_game(&mut self) -> Result<Option<PlayedGame>> {
        match read_game(&mut self.reader, self.version) {
            Ok(Some(game)) => {
                self.offset = self.reader.stream_position()?;
                Ok(Some(game))
            }
            Ok(None) => bail!("the game at byte {} is damaged", self.offset),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

/// `None` for a damaged game.
fn read_game(reader: &mut impl Read, version: u16) -> std::io::Result<Option<PlayedGame>> {
    let length = if version == 1 {
        let mut length = [0; 2];
        reader.read_exact(&mut length)?;
        Some(u16::from_le_bytes(length).into()).filter(|&n| n <= 7 + 6 * Size::MAX_SIDE.pow(2))
    } else {
        let bytes = read_checked(reader, size_of::<u32>())?;
        bytes.and_then(|bytes| Some(u32::from_le_bytes(bytes.try_into().ok()?) as usize))
    };
    let Some(length) = length else { return Ok(None) };
    Ok(read_checked(reader, length)?.and_then(|bytes| PlayedGame::from_bytes(&bytes, version)))
}

/// This many bytes, if the CRC-32 after them matches.
fn read_checked(reader: &mut impl Read, length: usize) -> std::io::Result<Option<Vec<u8>>> {
    let (mut bytes, mut checksum) = (Vec::new(), [0; 4]);
    reader.take(length as u64).read_to_end(&mut bytes)?;
    reader.read_exact(&mut checksum)?;
    Ok((crc32fast::hash(&bytes).to_le_bytes() == checksum).then_some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::{Bound, NodeResult, Score, TreeNode};
    use crate::game::{Point, Rule};
    use crate::tools::train::game::PlayedMove;

    fn game(number: u32) -> PlayedGame {
        let (score, best) = (Score::estimate(-321), Point::new(0, 19));
        let result = NodeResult { score, bound: Bound::Lower, depth: 5, best: Some(best) };
        let searched = PlayedMove {
            point: Point::new(5, 6),
            lines: vec![(best, score), (Point::new(1, 1), Score::loss_at(8))],
            tree: vec![
                TreeNode { ply: 0, point: Point::new(2, 2), result: None },
                TreeNode { ply: 1, point: Point::new(2, 3), result: Some(result) },
            ],
        };
        let moves = vec![PlayedMove::unsearched(Point::new(3, 4)), searched];
        PlayedGame { number, rule: Rule::Renju, size: Size::new(9, 20).unwrap(), moves }
    }

    fn load(path: &Path) -> Vec<PlayedGame> {
        let mut reader = GameReader::open(path).unwrap();
        std::iter::from_fn(|| reader.next_game().unwrap()).collect()
    }

    #[test]
    fn a_version_1_file_is_upgraded_with_all_its_games() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.games");
        let body = [3, 0, 0, 0, 4, 9, 20, 3, 4, 255, 255, 0, 0, 5, 6, 0, 19, 0xbf, 0xfe];
        let checksum = crc32fast::hash(&body).to_le_bytes();
        std::fs::write(&path, [MAGIC.as_bytes(), &[1, 0, 19, 0], &body, &checksum].concat())
            .unwrap();
        let mut old = game(3);
        old.moves[1].lines.truncate(1);
        old.moves[1].tree.clear();
        GameWriter::open(&path).unwrap().0.add(&game(4)).unwrap();
        assert_eq!(load(&path), [old, game(4)]);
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
        for length in 0..bytes.len() {
            let path = folder.path().join(format!("{length}.games"));
            std::fs::write(&path, &bytes[..length]).unwrap();
            let whole =
                Vec::from_iter((length >= bytes.len() - frame(&game(1)).len()).then(|| game(0)));
            assert_eq!(load(&path), whole);
            let (mut writer, numbers) = GameWriter::open(&path).unwrap();
            writer.add(&game(7)).unwrap();
            drop(writer);
            assert_eq!(numbers.len(), whole.len());
            assert_eq!(load(&path), [whole, vec![game(7)]].concat());
        }
    }

    #[test]
    fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.games");
        GameWriter::open(&path).unwrap().0.add(&game(0)).unwrap();
        let good = std::fs::read(&path).unwrap();
        for (byte, cause) in [(0, "not a file"), (14, "version"), (17, "byte 16"), (30, "byte 16")]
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
