//! Any bytes are refused with a message, or give records that survive being written and read again.
#![no_main]

use fivefold_fuzz::record::{Reader, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fivefold_fuzz::trees::check(bytes);
    match Reader::new().read_bytes(bytes) {
        Ok(records) => {
            assert!(!records.is_empty());
            records.iter().take(4).for_each(check);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fn check(record: &Record) {
    // The referee may refuse the game, but must not panic.
    let _ = record.to_game();
    let reader = Reader::new().fallback_size(record.size()).fallback_rule(record.rule());
    let read_back = |text: String| {
        let again = reader.read_bytes(text.as_bytes());
        let again = again.unwrap_or_else(|error| panic!("{error} in {text:?}")).remove(0);
        assert!(again.points().eq(record.points()), "{text:?}");
        assert_eq!((again.size(), again.rule()), (record.size(), record.rule()), "{text:?}");
        again
    };
    let again = read_back(record.to_sgf());
    assert_eq!(again.result(), record.result());
    assert_eq!(read_back(again.to_sgf()).to_sgf(), again.to_sgf());
    if !record.has_passes() {
        read_back(record.to_psq());
    }
    if !record.moves().is_empty() {
        read_back(record.to_moves());
    }
}
