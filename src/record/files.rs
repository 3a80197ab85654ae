//! The files that a list of paths stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::error::ReadError;
use super::reader::{Collection, Reader, with_file};
use crate::game::tree::GameTree;

impl Reader {
    /// Passes on each game of these files, and returns the warnings. A file that the user names
    /// must be a record. In a folder, a broken one is skipped with a warning.
    pub(crate) fn each_game_of(
        &self,
        files: &[Listed],
        mut on_game: impl FnMut(GameTree),
    ) -> Result<Collection, ReadError> {
        let mut all = Collection::default();
        let mut take = |tree, _| {
            on_game(tree);
            Ok(())
        };
        for Listed { path, is_named } in files {
            match with_file(path, |bytes| self.read(bytes, true, &mut take)) {
                Ok(read) if *is_named && files.len() == 1 => all = read,
                Ok(read) => {
                    let path = path.display();
                    all.warnings.extend(read.warnings.iter().map(|text| format!("{path}: {text}")));
                    all.skipped += read.skipped;
                }
                Err(fault) if *is_named => return Err(fault),
                Err(fault) if fault.is_no_record() => {}
                Err(fault) => {
                    all.warnings.push(format!("a file is skipped: {fault}"));
                    all.skipped += 1;
                }
            }
        }
        Ok(all)
    }
}

/// A file that may hold a record. Its content decides, so its ending is not looked at.
pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    /// Whether the user named it, and not only a folder above it.
    pub(crate) is_named: bool,
}

/// Each file once, and those of a folder in the order of their names.
pub(crate) fn files_in(paths: &[PathBuf]) -> Result<Vec<Listed>, ReadError> {
    let (mut files, mut visited) = (Vec::new(), HashSet::new());
    let mut waiting: Vec<_> =
        paths.iter().rev().map(|path| Listed { path: path.clone(), is_named: true }).collect();
    while let Some(listed) = waiting.pop() {
        let path = &listed.path;
        if !visited.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            continue;
        }
        if !path.is_dir() {
            files.push(listed);
            continue;
        }
        let inside = path.read_dir().and_then(|all| all.map(|file| Ok(file?.path())).collect());
        let mut inside: Vec<PathBuf> =
            inside.map_err(|cause| ReadError::new(cause).in_file(path.display()))?;
        inside.retain(|path| path.is_dir() || path.is_file() && !is_backup(path));
        inside.retain(|path| !is_hidden(path));
        inside.sort();
        waiting.extend(inside.into_iter().rev().map(|path| Listed { path, is_named: false }));
    }
    Ok(files)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// `NAME.N.bak` holds an earlier version of `NAME`, which must not count beside it.
fn is_backup(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let number = name.strip_suffix(".bak").and_then(|rest| rest.rsplit_once('.'));
    number.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}
