//! Saved games: a few lines of text and a checksum.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::game::Game;
use crate::ataxx::Side;
use crate::ataxx::input::quoted;
use crate::ataxx::moves::{self, Move};
use crate::util::save::{self, Otherwise, Ours};
use crate::util::text;

const MAGIC: &str = "fivefold-ataxx save";
const VERSION: &str = "1";
/// The longest possible game takes about 32 kB.
const LARGEST_FILE: u64 = 1 << 20;

impl Game {
    /// Writes the game. It replaces an older save whose checksum holds, but no other file.
    pub(super) fn save(&self, path: &Path) -> Result<()> {
        let older_save = Ours::Recognised(&|path| Self::load(path).is_ok());
        save::save(path, self.to_text().as_bytes(), older_save, Otherwise::Refuse).map(drop)
    }

    pub(crate) fn load(path: &Path) -> Result<Self> {
        read_lines(path)
            .and_then(|lines| Self::from_lines(&lines))
            .with_context(|| format!("cannot resume {}", path.display()))
    }

    fn to_text(&self) -> String {
        let engine = self.engine.map_or("none".to_owned(), |side| side.to_string().to_lowercase());
        let Self { start, level, .. } = self;
        let body = tidy_lines(&format!(
            "{MAGIC} {VERSION}\nstart {start}\nengine {engine}\nlevel {level}\nmoves {}",
            moves::spell(&self.moves)
        ));
        format!("{}\nchecksum {}\n", body.join("\n"), checksum(&body))
    }

    fn from_lines(lines: &[String]) -> Result<Self> {
        let version = version(lines)
            .context("it is not a saved game of fivefold-ataxx, or its first line is damaged")?;
        ensure!(
            version == VERSION,
            "it has version {}, and this release reads version {VERSION}",
            quoted(version)
        );
        Self::from_fields(lines).context("the save is damaged")
    }

    fn from_fields(lines: &[String]) -> Result<Self> {
        let field = |index: usize, name: &str| {
            let value = lines.get(index).and_then(|line| line.strip_prefix(name));
            value.map(str::trim).with_context(|| format!("its {name} line is missing"))
        };
        let start = field(1, "start")?.parse()?;
        let engine = match field(2, "engine")? {
            "black" => Some(Side::Black),
            "white" => Some(Side::White),
            "none" => None,
            other => bail!("the engine plays black, white or none, not {}", quoted(other)),
        };
        let mut game = Self::new(start, engine, field(3, "level")?.parse()?);
        let mut position = start;
        for (index, text) in field(4, "moves")?.split_whitespace().enumerate() {
            let next =
                Move::read(text, &position).with_context(|| format!("move {}", index + 1))?;
            position = position.after(next);
            game.moves.push(next);
        }
        ensure!(field(5, "checksum")? == checksum(&lines[..5]), "its checksum does not match");
        ensure!(lines.len() == 6, "text follows its checksum");
        Ok(game)
    }
}

fn version(lines: &[String]) -> Option<&str> {
    Some(lines.first()?.strip_prefix(MAGIC)?.trim())
}

fn checksum(lines: &[String]) -> String {
    format!("{:08x}", crc32fast::hash(lines.join("\n").as_bytes()))
}

fn read_lines(path: &Path) -> Result<Vec<String>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is larger than 1 MiB, which no saved game is");
    Ok(tidy_lines(&text::decode(&bytes)))
}

/// The lines without what an editor may change: line ends, blank lines, spacing and case.
fn tidy_lines(text: &str) -> Vec<String> {
    text.split(['\n', '\r'])
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
        .filter(|line| !line.is_empty())
        .collect()
}
