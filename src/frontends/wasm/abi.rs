//! The module's two exports.
#![allow(unsafe_code)]

use std::cell::RefCell;

use serde_json::json;

use super::room::{Call, LocalRoom};
use super::{host, search};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static ROOM: RefCell<LocalRoom> = RefCell::default();
}

/// Where to write the next message.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

/// Acts on that message.
#[unsafe(no_mangle)]
extern "C" fn call() {
    // A panic ends in a trap, which has no words.
    std::panic::set_hook(Box::new(|panic| {
        host::tell(&json!({"event": "panic", "text": panic.to_string()}), &[])
    }));
    let input = INPUT.take();
    let end = input.iter().position(|&byte| byte == 0).expect("a message has a zero byte");
    let (call, payload) = (serde_json::from_slice(&input[..end]), &input[end + 1..]);
    match call.expect("the call is one of ours") {
        Call::Search => search::run(payload),
        Call::Query => search::answer(payload),
        call => ROOM.with_borrow_mut(|room| room.execute(call, payload)),
    }
}
