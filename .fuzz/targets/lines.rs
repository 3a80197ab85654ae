//! Any bytes parse to commands, at most one a line, however the pipe cuts them up.
#![no_main]

use std::io::BufReader;

use fivefold_fuzz::frontends::gomocup::commands;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
    let whole: Vec<_> = commands(bytes).take(lines + 1).collect();
    assert!(whole.len() <= lines);
    let in_pieces: Vec<_> =
        commands(BufReader::with_capacity(1 + bytes.len() % 7, bytes)).collect();
    assert_eq!(whole, in_pieces);
});
