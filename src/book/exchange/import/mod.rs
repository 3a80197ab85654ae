//! Adding files to the book. To import one again changes nothing, so an import that was cut off
//! is finished by running it again.

mod batch;
mod books;
mod databases;
mod files;
mod mirror;
mod sources;
mod trees;

pub(crate) use batch::{Imported, Importer};
pub(crate) use files::Files;
