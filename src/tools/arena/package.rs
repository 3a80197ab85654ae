//! An engine as it is sent to Gomocup: a zip, whose program is chosen as GomocupJudge chooses it.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::{Rule, Size};

/// Gomocup takes zips of up to 256 MB.
const MAX_UNPACKED_BYTES: u128 = 4 << 30;

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Unpacks a zip, unless that was done before, and returns its program for this game.
/// The place depends only on the checksum, so that a match can resume.
pub(super) fn unpack(zip: &Path, checksum: &str, rule: Rule, size: Size) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no folder for caches to unpack it in")?;
    let cache = cache.join("fivefold").join("engines");
    let folder = cache.join(format!("{checksum}-{}", zip.metadata()?.len()));
    if !folder.is_dir() {
        let mut archive = zip::ZipArchive::new(File::open(zip)?)?;
        ensure!(
            archive.decompressed_size().is_none_or(|bytes| bytes <= MAX_UNPACKED_BYTES),
            "it unpacks to more than the limit of {} GiB",
            MAX_UNPACKED_BYTES >> 30
        );
        std::fs::create_dir_all(&cache)?;
        let draft = tempfile::tempdir_in(&cache)?;
        archive.extract(draft.path())?;
        // Another shard may have been quicker.
        let moved = std::fs::rename(draft.path(), &folder);
        if !folder.is_dir() {
            moved?;
        }
    }
    let files = folder.read_dir()?.filter_map(Result::ok).filter(|file| file.path().is_file());
    let mut names: Vec<_> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.sort();
    let name = choose(&names, rule, size).context("it has no pbrain-*.exe at its top level")?;
    let program = folder.join(name);
    #[cfg(unix)]
    std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(program)
}

/// The program whose name fits the rule and the size best, and among those one for 64 bits.
/// A name without an ending, as on Linux, counts only if there is no `.exe`.
fn choose(names: &[String], rule: Rule, size: Size) -> Option<&String> {
    let rule = if rule.is_caro() { "caro" } else { rule.name() };
    let side = size.width().to_string();
    let rank = |name: &String| {
        let name = name.to_lowercase();
        let stem = name.strip_suffix(".exe").unwrap_or(&name);
        if !stem.starts_with("pbrain") || stem == name && name.contains('.') {
            return None;
        }
        let base = stem.strip_suffix("64").map_or(stem, |base| base.trim_end_matches(['_', '-']));
        let suffix = base.rsplit_once('_').map_or("", |(_, suffix)| suffix);
        let is_rule = |word| ["freestyle", "standard", "renju", "caro"].contains(&word);
        let is_side = |word| ["15", "20"].contains(&word);
        let fit = match suffix.split_once('-') {
            Some((its_rule, its_side)) if is_rule(its_rule) && is_side(its_side) => {
                4 * u8::from(its_rule == rule && its_side == side)
            }
            None if is_rule(suffix) => 3 * u8::from(suffix == rule),
            None if is_side(suffix) => 2 * u8::from(suffix == side),
            _ => 1,
        };
        Some((stem != name, fit, name.contains("64")))
    };
    names.iter().rev().filter(|name| rank(name).is_some()).max_by_key(|name| rank(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_that_fits_the_game_best_is_chosen() {
        let names = "a.exe pbrain-a.dll pbrain-a.exe pbrain-a64.exe pbrain-a_15.exe \
            pbrain-a_renju.exe pbrain-a_renju_64.exe pbrain-a_standard-15.exe";
        let names: Vec<_> = names.split_whitespace().map(String::from).collect();
        for (rule, side, expected) in [
            (Rule::Freestyle, 20, "pbrain-a64.exe"),
            (Rule::Freestyle, 15, "pbrain-a_15.exe"),
            (Rule::Renju, 15, "pbrain-a_renju_64.exe"),
            (Rule::Standard, 15, "pbrain-a_standard-15.exe"),
            (Rule::Standard, 20, "pbrain-a64.exe"),
        ] {
            assert_eq!(choose(&names, rule, Size::square(side).unwrap()).unwrap(), expected);
        }
        assert_eq!(choose(&names[..2], Rule::Renju, Size::default()), None);
    }
}
