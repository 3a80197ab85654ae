//! The position database of Yixin and Rapfi, `.db`.

mod fields;
mod layout;
mod read;
mod write;

pub(crate) use read::is_database;
pub(in crate::book) use read::read;
pub(in crate::book) use write::Writer;
