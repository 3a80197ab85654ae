//! Any WebSocket messages get replies, and leave a room that can be stored and opened again.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fivefold_fuzz::messages::check(bytes));
