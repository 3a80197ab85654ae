//! Finds the optional public test data, which is not ours to ship.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The file or folder `name` of the public data. Without it, says that the test is skipped.
pub fn path(name: &str) -> Option<PathBuf> {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path =
        std::env::var_os("FIVEFOLD_DATA").map_or_else(beside_checkout, PathBuf::from).join(name);
    if !path.exists() {
        // Unlike `eprintln!`, this is shown for a passing test too.
        let _ = writeln!(std::io::stderr(), "skipped: no public data {name} (set FIVEFOLD_DATA)");
        return None;
    }
    Some(path)
}
