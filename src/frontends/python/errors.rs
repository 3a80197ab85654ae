//! The package's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyTypeInfo, create_exception};

create_exception!(fivefold, Error, PyValueError, "fivefold cannot do what it was asked.");
create_exception!(fivefold, MoveError, Error, "A move cannot be played.");
create_exception!(fivefold, RecordError, Error, "Moves or a file cannot be read or written.");

/// An exception of this type, with the whole chain of causes.
pub(super) fn raised<T: PyTypeInfo>(cause: impl std::fmt::Display) -> PyErr {
    PyErr::new::<T, _>(format!("{cause:#}"))
}

/// The exception that fits a refused request.
pub(super) fn refusal(cause: anyhow::Error) -> PyErr {
    if cause.is::<crate::game::MoveError>() {
        raised::<MoveError>(cause)
    } else if cause.is::<crate::record::ReadError>() {
        raised::<RecordError>(cause)
    } else {
        raised::<Error>(cause)
    }
}
