//! From a command as typed to a program and its arguments.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// The program's full path and its arguments. A path with spaces needs no quotes of its own.
pub(super) fn split(command: &str) -> Result<(PathBuf, Vec<String>)> {
    let command = command.trim();
    let word_ends = std::iter::once(command.len()).chain(command.rmatch_indices(' ').map(|m| m.0));
    for end in word_ends {
        if let Some(program) = find_program(&command[..end]) {
            return Ok((program, words(&command[end..])?));
        }
    }
    let mut words = words(command)?.into_iter();
    let first = words.next().context("the command is empty")?;
    match find_program(&first) {
        Some(program) => Ok((program, words.collect())),
        None if Path::new(command).is_dir() => bail!("it is a folder, not a program"),
        None => bail!("there is no such file, and no such program on the PATH"),
    }
}

fn words(text: &str) -> Result<Vec<String>> {
    // On Windows a backslash belongs to a path and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
    shlex::split(&text).context("a quotation mark is never closed")
}

/// Looks in the working directory, and for a bare name also along the PATH.
fn find_program(name: &str) -> Option<PathBuf> {
    let is_bare = !name.contains(std::path::is_separator);
    let search_path = std::env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    let names = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    std::iter::once(PathBuf::new())
        .chain(std::env::split_paths(&search_path))
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .find(|path| path.is_file())
        .and_then(|path| std::path::absolute(path).ok())
}

/// A checksum of the program's file, by which a rebuilt engine is noticed.
pub(super) fn checksum(program: &Path) -> std::io::Result<String> {
    let mut file = std::fs::File::open(program)?;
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
        let path = program.display();
        assert_eq!(split(&path.to_string()).unwrap(), (program.clone(), vec![]));
        for command in [format!("{path} -x \"a b\""), format!("\"{path}\" -x \"a b\"")] {
            let arguments = vec!["-x".to_owned(), "a b".to_owned()];
            assert_eq!(split(&command).unwrap(), (program.clone(), arguments));
        }
        assert!(split(&format!("{path}s")).is_err() && split(" ").is_err());
    }
}
