//! The positions that games start from.

mod book;

pub(crate) use book::Book;
