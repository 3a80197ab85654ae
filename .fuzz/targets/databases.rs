//! Any bytes in a `.db` file are refused whole, or give a book that can be exported and read again.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fivefold_fuzz::databases::check(bytes));
