//! Sets `cfg(public_data)` if the optional test data is there, so that the tests which need it
//! are reported as ignored when it is not. The programs do not depend on it.

use std::path::{PathBuf, absolute};

fn main() -> std::io::Result<()> {
    let named = std::env::var_os("FIVEFOLD_DATA").filter(|name| !name.is_empty());
    let folder = absolute(named.map_or("../shared/data".into(), PathBuf::from))?;
    println!("cargo::rerun-if-env-changed=FIVEFOLD_DATA");
    println!("cargo::rustc-check-cfg=cfg(public_data)");
    println!("cargo::rustc-env=PUBLIC_DATA={}", folder.display());
    if folder.is_dir() {
        // Cargo would rebuild everything each time if it watched a missing folder.
        println!("cargo::rerun-if-changed={}", folder.display());
        println!("cargo::rustc-cfg=public_data");
    }
    Ok(())
}
