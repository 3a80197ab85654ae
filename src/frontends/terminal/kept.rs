//! The games that are kept on disk, after every move, until their player deletes them.
//!
//! A file has the games of one room. `3f09c2d1` names its present game, and `3f09c2d1.2` its
//! second earlier one. Any start of the name will do, if no other file has it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::wording::say;
use crate::frontends::folder::games_folder;
use crate::game::Rows;
use crate::session::language::phrase;
use crate::session::{MOST_ROOMS, Series, title_of};
use crate::util::save::{Fingerprint, Otherwise, Ours, save};

/// New files get the first. fivefold 0.1 used the second.
const PREFIXES: [&str; 2] = ["game-", "unfinished-"];
const NAME_DIGITS: usize = 8;

pub(crate) struct KeptFile {
    path: PathBuf,
    /// Of what was last read or written.
    fingerprint: Option<Fingerprint>,
}

/// One game of a kept file.
pub(crate) struct KeptGame {
    file: KeptFile,
    series: Series,
    /// Its place among the earlier games, unless it is the present one.
    earlier: Option<usize>,
}

impl KeptFile {
    /// A file that does not exist yet. At the quota there is none.
    pub(super) fn new() -> Result<Self> {
        ensure!(
            newest_first().len() < MOST_ROOMS,
            "{} is at its quota of {MOST_ROOMS} games: see fivefold play --list, and --delete some",
            games_folder().display()
        );
        Ok(Self::unused())
    }

    fn unused() -> Self {
        let name = format!("{}{:08x}.sgf", PREFIXES[0], rand::random::<u32>());
        Self { path: games_folder().join(name), fingerprint: None }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn write(&mut self, sgf: &[u8]) -> Result<()> {
        // If another terminal has gone on with the game, both versions are kept.
        if !Ours::from(self.fingerprint).covers(&self.path) {
            *self = Self::unused();
        }
        fs::create_dir_all(games_folder())?;
        let saved = save(&self.path, sgf, self.fingerprint.into(), Otherwise::Refuse)?;
        self.fingerprint = Some(saved.fingerprint);
        Ok(())
    }
}

impl KeptGame {
    fn read(path: PathBuf, rows: Rows) -> Result<Self> {
        let read = || {
            let sgf = fs::read(&path)?;
            anyhow::Ok((Series::from_stored(&sgf, rows)?, Some(Fingerprint::of(&sgf))))
        };
        let (series, fingerprint) = read().with_context(|| path.display().to_string())?;
        Ok(Self { file: KeptFile { path, fingerprint }, series, earlier: None })
    }

    /// The file, and its games with this one as the present one.
    pub(crate) fn into_present(mut self) -> Result<(KeptFile, Series)> {
        if let Some(index) = self.earlier {
            self.series.select(index)?;
        }
        Ok((self.file, self.series))
    }

    pub(crate) fn named(name: &str, rows: Rows) -> Result<Self> {
        let (file, number) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(b)));
        let mut kept = Self::read(find(file)?, rows)?;
        if let Some(number) = number {
            let known = 1..=kept.series.earlier().len();
            let number = number.parse().ok().filter(|number| known.contains(number));
            kept.earlier = Some(number.with_context(|| format!("there is no game {name}"))? - 1);
        }
        Ok(kept)
    }

    /// The unfinished game that was played last, in any file but `present`.
    pub(crate) fn last_unfinished(present: Option<&Path>, rows: Rows) -> Option<Self> {
        let others = newest_first().into_iter().filter(|path| Some(&**path) != present);
        others.filter_map(|path| Self::read(path, rows).ok()).find_map(|mut kept| {
            if !kept.series.present.is_unfinished() {
                kept.earlier = Some(kept.series.earlier().rposition(|game| game.is_unfinished())?);
            }
            Some(kept)
        })
    }
}

/// A line for each kept game, the latest first.
pub(crate) fn list() -> Vec<String> {
    let mut lines = Vec::new();
    for path in newest_first() {
        let name = name_of(&path).unwrap_or_default().to_owned();
        match KeptGame::read(path, Rows::default()) {
            Ok(KeptGame { series, .. }) => {
                lines.push(format!("{name:<12} {}", say(title_of(&series.present))));
                for (index, game) in series.earlier().enumerate().rev() {
                    lines.push(format!(
                        "{:<12} {}",
                        format!("{name}.{}", index + 1),
                        say(title_of(game))
                    ));
                }
            }
            Err(cause) => lines.push(format!("{name:<12} Unreadable: {cause:#}")),
        }
    }
    if lines.is_empty() {
        lines.push(say(phrase!("term-none-kept")));
    }
    lines
}

/// Deletes a file with all its games, unless it is `present`, and says so.
pub(crate) fn delete(name: &str, present: Option<&Path>) -> Result<String> {
    if let Some((file, _)) = name.split_once('.') {
        bail!("{name} is kept together with {file}, and deleting {file} deletes both");
    }
    let path = find(name)?;
    ensure!(Some(&*path) != present, "{name} is the game on the board");
    fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
    Ok(say(phrase!("term-deleted", name = path.display().to_string())))
}

fn find(start: &str) -> Result<PathBuf> {
    let mut found = newest_first();
    found.retain(|path| name_of(path).is_some_and(|name| name.starts_with(start)));
    ensure!(!start.is_empty() && !found.is_empty(), "no kept game is named {start:?}");
    ensure!(found.len() == 1, "the names of {} games start with {start}", found.len());
    Ok(found.remove(0))
}

/// The name of the games in this file, if it is one of ours.
fn name_of(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".sgf")?;
    let name = PREFIXES.iter().find_map(|prefix| stem.strip_prefix(prefix))?;
    (name.len() == NAME_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(name)
}

fn newest_first() -> Vec<PathBuf> {
    let mut files: Vec<_> = (games_folder().read_dir().into_iter().flatten().flatten())
        .filter(|file| name_of(&file.path()).is_some())
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
        .collect();
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}
