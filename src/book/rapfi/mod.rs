//! The position database of Yixin and Rapfi, `.db`.

mod fields;
mod layout;
mod read;
mod write;

pub(super) use read::{is_database, read};
pub(super) use write::Writer;
