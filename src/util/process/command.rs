//! From a command as typed to a program and its arguments.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// The program's full path and its arguments, for an engine that is to run in `dir`.
/// A path with spaces needs no quotes of its own.
pub(crate) fn split(command: &str, dir: &Path) -> Result<(PathBuf, Vec<String>)> {
    let command = command.trim();
    let word_ends = std::iter::once(command.len()).chain(command.rmatch_indices(' ').map(|m| m.0));
    for end in word_ends {
        if let Some(program) = find_program(&command[..end], dir) {
            return Ok((program, words(&command[end..])?));
        }
    }
    let mut words = words(command)?.into_iter();
    let first = words.next().context("the command is empty")?;
    match find_program(&first, dir) {
        Some(program) => Ok((program, words.collect())),
        None if Path::new(command).is_dir() => bail!("it is a folder, not a program"),
        None => bail!("there is no such file, and it was not found on the PATH"),
    }
}

fn words(text: &str) -> Result<Vec<String>> {
    // On Windows a backslash belongs to a path and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
    shlex::split(&text).context("a quotation mark is never closed")
}

/// Looks in the engine's folder, then in ours, and for a bare name also along the PATH.
fn find_program(name: &str, dir: &Path) -> Option<PathBuf> {
    let names = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    let mut places =
        [dir, Path::new("")].into_iter().flat_map(|it| names.iter().map(|n| it.join(n)));
    let found = places.find(|path| path.is_file()).or_else(|| which::which_global(name).ok())?;
    std::path::absolute(found).ok()
}

/// A checksum by which a rebuilt or edited engine is noticed.
pub(crate) fn checksum(path: &Path) -> std::io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, std::fs::File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        let length = piece.len();
        hasher.update(piece);
        file.consume(length);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_works_with_and_without_quotes() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("my brain");
        std::fs::write(&program, "").unwrap();
        let (path, split) = (program.display(), |command: &str| split(command, Path::new("")));
        assert_eq!(split(&path.to_string()).unwrap(), (program.clone(), vec![]));
        for command in [format!("{path} -x \"a b\""), format!("\"{path}\" -x \"a b\"")] {
            let arguments = vec!["-x".to_owned(), "a b".to_owned()];
            assert_eq!(split(&command).unwrap(), (program.clone(), arguments));
        }
        assert!(split(&format!("{path}s")).is_err() && split(" ").is_err());
    }
}
