//! Any request of the batch mode gets one line of JSON with its `id`.
#![no_main]

use fivefold_fuzz::engine::StopFlag;
use fivefold_fuzz::frontends::query::Analyst;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|request: &str| {
    // A request may ask for any amount of work, so every search is stopped at once.
    let stop = StopFlag::new();
    stop.raise();
    let answer = Analyst::new().answer(request, &stop);
    assert!(!answer.contains('\n'), "{answer}");
    let answer: Value = serde_json::from_str(&answer).expect("the answer is JSON");
    let asked: Value = serde_json::from_str(request).unwrap_or_default();
    if asked["id"].is_string() || asked["id"].is_i64() {
        assert_eq!(answer["id"], asked["id"]);
    }
    assert!(answer.as_object().is_some_and(|fields| fields.len() > 1), "{answer}");
});
