//! From a command as typed to a program and its arguments.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// The program's full path and its arguments, for an engine that is to run in `dir`.
/// A path with spaces needs no quotes of its own.
pub(super) fn split(command: &str, dir: &Path) -> Result<(PathBuf, Vec<String>)> {
    let command = command.trim();
    let word_ends = std::iter::once(command.len()).chain(command.rmatch_indices(' ').map(|m| m.0));
    for end in word_ends {
        if let Some(program) = find_program(&command[..end], dir) {
            let arguments = words(&command[end..])?;
            if arguments.first().is_some_and(|word| continues_path(&command[..end], word, dir)) {
                bail!(
                    "it was not found: there is no such file. If {:?} is the program, put it in quotes of its own",
                    &command[..end]
                );
            }
            return Ok((program, arguments));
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

/// Whether the word after a program is rather the rest of a mistyped path with a space in it, as
/// in `test engines/pbrian`. It is if it reads as a path, and no such path leads anywhere.
fn continues_path(program: &str, word: &str, dir: &Path) -> bool {
    let Some((folder, _)) = word.split_once(std::path::is_separator) else { return false };
    let exists = |path: &str| dir.join(path).exists() || Path::new(path).exists();
    let is_plain = !folder.is_empty() && !folder.starts_with('-') && !folder.contains(['=', ':']);
    is_plain && !exists(word) && (exists(&format!("{program} {folder}")) || !exists(folder))
}

fn words(text: &str) -> Result<Vec<String>> {
    // On Windows a backslash belongs to a path and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
    shlex::split(&text).context("a quotation mark is never closed")
}

/// Looks in the engine's folder, then in ours, and for a bare name also along the PATH.
fn find_program(name: &str, dir: &Path) -> Option<PathBuf> {
    let is_bare = !name.contains(std::path::is_separator);
    let search_path = std::env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    let names = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    [dir.to_owned(), PathBuf::new()]
        .into_iter()
        .chain(std::env::split_paths(&search_path))
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .find(|path| path.is_file())
        .and_then(|path| std::path::absolute(path).ok())
}

/// A checksum by which a rebuilt or edited engine is noticed.
pub(super) fn checksum(path: &Path) -> std::io::Result<String> {
    let mut file = std::fs::File::open(path)?;
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(format!("{:08x}", hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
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
