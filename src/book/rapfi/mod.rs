//! The position database of Yixin and Rapfi, `.db`.

mod fields;
mod layout;
mod read;
mod write;

pub(crate) use read::is_database;
pub(super) use read::read;
pub(super) use write::Writer;
