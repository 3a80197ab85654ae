//! `fivefold._native`, on which the package in `bindings/python` stands.
//!
//! Requests and answers cross as the JSON of [`super::query`], so that Python has no rules of its own.

mod analyst;
mod errors;
mod game;
mod record;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::analyst::{Analyst, Stop};
    #[pymodule_export]
    use super::errors::{Error, MoveError, RecordError};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::record::Tree;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_RECORD_BYTES: u64 = crate::record::MAX_BYTES;
}
