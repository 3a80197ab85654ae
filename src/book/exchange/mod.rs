//! Import and export: records, Rapfi's databases, CSV and other books.

mod csv;
pub(super) mod export;
pub(super) mod import;
pub(super) mod rapfi;
mod value_label;
