//! Sets `cfg(public_data)` if `FIVEFOLD_DATA` names the optional test data, so that the tests which
//! need it are reported as ignored when it does not. The programs do not depend on it.

fn main() {
    println!("cargo::rerun-if-env-changed=FIVEFOLD_DATA");
    println!("cargo::rustc-check-cfg=cfg(public_data)");
    if std::env::var_os("FIVEFOLD_DATA").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=public_data");
    }
}
