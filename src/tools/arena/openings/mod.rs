//! The positions that games start from.

mod book;
mod generate;

pub(crate) use book::{Book, Edition};
pub(crate) use generate::Generator;
