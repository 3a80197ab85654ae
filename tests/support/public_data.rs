//! The optional public test data, which is not ours to ship.
//!
//! `FIVEFOLD_DATA` names its folder. A test that reads it is marked
//! `#[cfg_attr(not(public_data), ignore = "needs the public data")]`.

use std::path::{Path, PathBuf};

/// The file or folder `name` of the public data.
pub fn path(name: &str) -> PathBuf {
    let path =
        Path::new(&std::env::var_os("FIVEFOLD_DATA").expect("FIVEFOLD_DATA is set")).join(name);
    assert!(path.exists(), "the public data has no {}", path.display());
    path
}
