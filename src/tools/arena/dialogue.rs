//! The log of a match: every line to and from every engine.
//!
//! After its heading, a line has six fields with tabs between them: the seconds since the runner
//! started, the game (0 outside one), the engine's name, the number of its process, the stream's
//! mark, and the text.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::process::{Listener, Stream};
use crate::util::lines::Lines;

const HEADING: &str = "fivefold-log 1";
const MAX_LINE_BYTES: usize = 1 << 16;

pub(crate) struct Log {
    /// The file, until it fails. Without one, the lines go only to `RUST_LOG=debug`.
    file: Option<Arc<Mutex<io::Result<File>>>>,
    start: Instant,
    processes: AtomicU64,
}

impl Log {
    /// A log that adds to the file, so that a resumed match keeps its earlier games.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let open = |path: &Path| {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            if file.metadata()?.len() == 0 {
                writeln!(file, "{HEADING}")?;
            } else {
                entries(&file).map(drop)?;
                // A kill may have cut the last line short.
                writeln!(file)?;
            }
            anyhow::Ok(Arc::new(Mutex::new(Ok(file))))
        };
        let file = path
            .map(|path| open(path).with_context(|| format!("cannot log to {}", path.display())));
        Ok(Self { file: file.transpose()?, start: Instant::now(), processes: AtomicU64::new(1) })
    }

    /// The listener for a new process, whose game is whatever `game` says at the time.
    pub(super) fn listener(&self, name: &str, game: Arc<AtomicU64>) -> Listener {
        let (file, start) = (self.file.clone(), self.start);
        let process = format!("{name}\t{}", self.processes.fetch_add(1, Ordering::Relaxed));
        Arc::new(move |stream, text| {
            log::debug!("{process} {} {text}", stream.mark());
            let Some(file) = &file else { return };
            let mut state = file.lock().unwrap_or_else(PoisonError::into_inner);
            let (time, game) = (start.elapsed().as_secs_f64(), game.load(Ordering::Relaxed));
            let line = format!("{time:.3}\t{game}\t{process}\t{}\t{text}\n", stream.mark());
            if let Ok(Err(cause)) = state.as_mut().map(|file| file.write_all(line.as_bytes())) {
                *state = Err(cause);
            }
        })
    }

    /// Fails if a line could not be written.
    pub(super) fn check(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        match &*file.lock().unwrap_or_else(PoisonError::into_inner) {
            Ok(_) => Ok(()),
            Err(cause) => anyhow::bail!("cannot write the log: {cause}"),
        }
    }
}

/// A line of one process.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) seconds: f64,
    pub(super) stream: Stream,
    pub(super) text: String,
}

/// What each engine of a game was sent and wrote, by its name. It begins with the process's
/// `START`, even where the game began with `RESTART`. If a game was played twice, the later one counts.
pub(super) fn dialogues_of_game(path: &Path, wanted: u64) -> Result<BTreeMap<String, Vec<Entry>>> {
    // For each process, its `START` and the lines since its latest `START` or `RESTART`.
    let mut processes = HashMap::<String, (String, Vec<Entry>)>::new();
    let mut found = BTreeMap::<String, (String, Vec<Entry>)>::new();
    for line in entries(File::open(path)?)? {
        let line = line?;
        // Blank lines and lines that a kill cut short are skipped.
        let Some((game, name, process, mut entry)) = parse(&line) else { continue };
        let (start, earlier) = processes.entry(process.to_owned()).or_default();
        let command =
            if entry.stream == Stream::Input { entry.text.split(' ').next() } else { None };
        let is_start = matches!(command, Some("START" | "RECTSTART" | "RESTART"));
        match command {
            Some("RESTART") => entry.text.clone_from(start),
            _ if is_start => start.clone_from(&entry.text),
            _ => {}
        }
        if is_start {
            earlier.clear();
        }
        if game == 0 {
            earlier.push(entry);
        } else if game == wanted {
            let (known, lines) = found.entry(name.to_owned()).or_default();
            if is_start || !earlier.is_empty() {
                (*known, *lines) = (process.to_owned(), std::mem::take(earlier));
            }
            if known == process {
                lines.push(entry);
            }
        }
    }
    Ok(found.into_iter().map(|(name, (_, lines))| (name, lines)).collect())
}

fn parse(line: &str) -> Option<(u64, &str, &str, Entry)> {
    let [seconds, game, name, process, mark, text] = line.splitn(6, '\t').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let stream =
        [Stream::Input, Stream::Output, Stream::Errors].into_iter().find(|s| s.mark() == mark)?;
    let entry = Entry { seconds: seconds.parse().ok()?, stream, text: text.to_owned() };
    Some((game.parse().ok()?, name, process, entry))
}

/// The lines after the heading.
fn entries(file: impl Read) -> Result<impl Iterator<Item = io::Result<String>>> {
    let lines = Lines::new(BufReader::new(file), MAX_LINE_BYTES);
    let mut lines = lines.map(|line| Ok(line?.lossy().into_owned()));
    let heading: Option<String> = lines.next().transpose()?;
    ensure!(heading.is_some_and(|line| line == HEADING), "its first line is not {HEADING:?}");
    Ok(lines)
}
