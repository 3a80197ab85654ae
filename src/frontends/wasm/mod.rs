//! The page without a server: the same rooms, compiled to WebAssembly.
//!
//! One instance of the module holds a [`room`]. Others run its [`search`]es, so that the room
//! stays responsive and a search can be ended with its worker. `bindings/wasm` has the JavaScript
//! that carries messages between them. Each is JSON, a zero byte, and a payload.

mod abi;
mod host;
mod room;
mod search;
