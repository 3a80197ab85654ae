//! Games in progress, kept on disk after every move so that no way of leaving loses one.
//!
//! Each is an SGF file whose game comment holds what a record has no place for:
//! `fivefold-play 1 first=human second=engine:4 time-ms=1000 swap2=add,white`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::Context;

use super::{Action, Choice, Session, Setup};
use crate::record::Reader;
use crate::util::files::write_atomically;

const HEADING: &str = "fivefold-play 1 ";
const PREFIX: &str = "unfinished-";
const MOST_KEPT: usize = 50;

/// The file of one game. Every game has its own, so a new one never replaces an older one.
pub(crate) struct Unfinished {
    path: PathBuf,
}

impl Unfinished {
    /// A file that does not exist yet.
    pub(crate) fn new() -> Self {
        Self { path: folder().join(format!("{PREFIX}{:08x}.sgf", rand::random::<u32>())) }
    }

    /// The game that was played last, apart from `current`.
    pub(crate) fn latest(current: Option<&Self>) -> Option<Self> {
        let is_other = |path: &PathBuf| current.is_none_or(|current| current.path != *path);
        newest_first().into_iter().find(is_other).map(|path| Self { path })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the game, or removes the file if nothing is left to resume.
    pub(crate) fn update(&self, session: &Session) -> io::Result<()> {
        let is_new = !self.path.exists();
        if session.ending().is_some() || session.board().stones().is_empty() {
            return if is_new { Ok(()) } else { fs::remove_file(&self.path) };
        }
        if is_new {
            fs::create_dir_all(folder())?;
            newest_first().into_iter().skip(MOST_KEPT - 1).try_for_each(fs::remove_file)?;
        }
        let mut record = session.record();
        record.set_info("GC", &write_settings(session));
        write_atomically(&self.path, record.to_sgf().as_bytes())
    }

    pub(crate) fn read(&self) -> anyhow::Result<Session> {
        let records = Reader::new().read_file(&self.path)?;
        let (setup, choices) = (records[0].info().iter().find_map(|(_, text)| read_settings(text)))
            .with_context(|| format!("{}: its settings cannot be read", self.path.display()))?;
        Ok(Session::replay(setup, &records[0], &choices))
    }
}

fn folder() -> PathBuf {
    std::env::var_os("FIVEFOLD_GAMES").map(PathBuf::from).unwrap_or_else(|| {
        let base = dirs::state_dir().or_else(dirs::data_local_dir);
        base.unwrap_or_default().join("fivefold")
    })
}

fn newest_first() -> Vec<PathBuf> {
    let mut files: Vec<_> = (folder().read_dir().into_iter().flatten().flatten())
        .filter(|file| {
            file.file_name().to_str().is_some_and(|n| n.starts_with(PREFIX) && n.ends_with(".sgf"))
        })
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
        .collect();
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

pub(super) fn write_settings(session: &Session) -> String {
    let Setup { players: [first, second], move_time, swap2, .. } = session.setup;
    let time = move_time.as_millis();
    let text = format!("{HEADING}first={first} second={second} time-ms={time}");
    let choices = session.past.iter().filter_map(|step| match step.action {
        Action::Choose(choice) => Some(choice.word()),
        _ => None,
    });
    if swap2 { format!("{text} swap2={}", choices.collect::<Vec<_>>().join(",")) } else { text }
}

pub(super) fn read_settings(text: &str) -> Option<(Setup, Vec<Choice>)> {
    let (mut setup, mut choices) = (Setup::default(), Vec::new());
    for field in text.strip_prefix(HEADING)?.split_whitespace() {
        match field.split_once('=')? {
            ("first", player) => setup.players[0] = player.parse().ok()?,
            ("second", player) => setup.players[1] = player.parse().ok()?,
            ("time-ms", time) => setup.move_time = Duration::from_millis(time.parse().ok()?),
            ("swap2", words) => {
                setup.swap2 = true;
                choices =
                    words.split_terminator(',').map(Choice::from_word).collect::<Option<_>>()?;
            }
            _ => {}
        }
    }
    Some((setup, choices))
}
