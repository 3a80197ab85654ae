//! Adding files to the book. To import one again changes nothing, so an import that was cut off
//! is finished by running it again.

mod batch;
mod books;
mod databases;
mod files;
mod trees;

pub(crate) use batch::Importer;
