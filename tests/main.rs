//! One suite for each folder of the source that users meet, under the same name.
//!
//! They are one program, so that the library is linked once. `cargo test --test main solver::`
//! runs one suite. The page's suite, in `page/`, runs in a browser. `docs`, `release` and
//! `layout` check the project as a whole.

mod arena;
mod ataxx;
mod book;
mod docs;
mod engine;
mod game;
mod gomocup;
mod layout;
mod query;
mod record;
mod release;
mod review;
mod server;
mod solver;
mod support;
mod terminal;
mod train;
