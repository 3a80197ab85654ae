//! `fivefold bench`, whose signature shows any change in what the search does.

use std::process::Command;

/// The node count of `fivefold bench --depth 7`. A commit that changes the search changes this
/// too, and a refactoring must not.
const SIGNATURE: u64 = 46_163;

#[test]
fn every_kind_of_kernel_gives_the_pinned_signature() {
    for simd in ["portable", "avx2", ""] {
        let mut bench = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        let output = bench.args(["bench", "--depth", "7"]).env("FIVEFOLD_SIMD", simd).output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(simd != "portable" || report.contains("kernels: portable"));
        let signature = report.rsplit_once("signature: ").unwrap().1;
        assert_eq!(signature.trim().parse(), Ok(SIGNATURE), "with the kernels {simd:?}");
    }
}
