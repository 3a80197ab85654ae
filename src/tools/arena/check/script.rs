//! Runs scripts in the format of `protocol-tests/`, whose README describes the files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::expected::{Expected, is_message};
use super::result::{CaseResult, Status, Transcript};
use crate::tools::arena::entrant::Entrant;
use crate::tools::arena::process::{FLOOD_BYTES, Output, Process};
use crate::util::text::decode;

const PAUSE: &str = "INFO pause ";
/// Only a brain that hangs takes this long over one reply, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(40);
const MAX_FILE_BYTES: u64 = 16 << 20;

/// Runs one script, or every `.txt` file of a folder, and reports each as it ends.
pub(crate) fn run_scripts(
    entrant: &Entrant,
    path: &Path,
    mut report: impl FnMut(CaseResult) -> Result<()>,
) -> Result<()> {
    let mut scripts = vec![path.to_owned()];
    if path.is_dir() {
        let files = path.read_dir().and_then(|files| files.map(|file| Ok(file?.path())).collect());
        scripts = files.with_context(|| format!("cannot read {}", path.display()))?;
        scripts
            .retain(|file: &PathBuf| file.extension().is_some_and(|extension| extension == "txt"));
        scripts.sort();
        ensure!(!scripts.is_empty(), "{} holds no script, which is a .txt file", path.display());
    }
    scripts.iter().try_for_each(|script| report(run_script(entrant, script)?))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let found = path.metadata()?;
        ensure!(
            found.is_file() && found.len() <= MAX_FILE_BYTES,
            "it is not a file of at most 16 MiB"
        );
        Ok(std::fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn run_script(entrant: &Entrant, path: &Path) -> Result<CaseResult> {
    let script = read(path)?;
    let expected = Expected::new(&decode(&read(&path.with_extension("expected"))?));
    let text = decode(&script);
    let (is_live, transcript) = (text.contains(PAUSE), Transcript::default());
    // A file ends at once, where a busy machine could delay the closing of a pipe.
    let input = if is_live { None } else { Some(input_file(&script, &text)?) };
    let process = Process::spawn(entrant.command(), input, transcript.listener())
        .with_context(|| format!("cannot start the engine {}", entrant.name))?;
    let mut run = Run { process, output: Vec::new() };
    let typed = if is_live { run.type_in(&text, expected.replies()) } else { Ok(()) };
    let outcome = typed.and_then(|()| run.finish()).and_then(|()| expected.compare(&run.output));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(match outcome {
        Ok(()) => CaseResult::new(&name, Status::Pass, String::new(), &transcript),
        Err(fault) => CaseResult::new(&name, Status::Fault, fault, &transcript),
    })
}

/// The script's own bytes, which may be bad on purpose, unless an editor has marked them as Unicode.
fn input_file(script: &[u8], text: &str) -> std::io::Result<File> {
    use std::io::{Seek, Write};
    let is_marked = encoding_rs::Encoding::for_bom(script).is_some();
    let mut file = tempfile::tempfile()?;
    file.write_all(if is_marked { text.as_bytes() } else { script })?;
    file.rewind()?;
    Ok(file)
}

struct Run {
    process: Process,
    output: Vec<String>,
}

impl Run {
    /// Types the script with its pauses, and waits for so many replies.
    fn type_in(&mut self, script: &str, replies: usize) -> Result<(), String> {
        // A pause must not be used up by the start of the process.
        self.process.send("ABOUT\n".to_owned());
        self.next_reply()?;
        self.output.clear();
        let mut typed = String::new();
        for line in script.split_inclusive('\n') {
            typed += line;
            if let Some(pause) = line.strip_prefix(PAUSE).and_then(|ms| ms.trim().parse().ok()) {
                self.process.send(std::mem::take(&mut typed));
                std::thread::sleep(Duration::from_millis(pause));
            }
        }
        self.process.send(typed);
        (0..replies).try_for_each(|_| self.next_reply().map(drop))
    }

    /// Reads up to a line that is no message. Says whether there was one before the output ended.
    fn next_reply(&mut self) -> Result<bool, String> {
        let deadline = Instant::now() + PATIENCE;
        while self.process.received() <= FLOOD_BYTES {
            match self.process.receive(Duration::from_millis(100)) {
                Output::Closed => return Ok(false),
                _ if Instant::now() > deadline => {
                    return Err(format!("neither answered nor exited in {} s", PATIENCE.as_secs()));
                }
                Output::Line(line) if !is_message(self.output.push_mut(line.clone())) => {
                    return Ok(true);
                }
                _ => {}
            }
        }
        Err("flooded its output".to_owned())
    }

    /// Closes the input, and expects a clean exit.
    fn finish(&mut self) -> Result<(), String> {
        self.process.close_input();
        while self.next_reply()? {}
        let status =
            self.process.await_exit(PATIENCE).ok_or("did not exit at the end of its input")?;
        match self.process.last_words() {
            _ if !status.success() => Err(format!("ended with {status}")),
            words if !words.is_empty() => Err(format!("wrote {words:?} to stderr")),
            _ => Ok(()),
        }
    }
}
