//! Questions and answers in JSON, as `fivefold analyze --batch` and the Python package ask them.
//! `docs/batch.md` lists the fields.
//!
//! ```
//! use fivefold::engine::StopFlag;
//! use fivefold::query::Analyst;
//!
//! let request = r#"{"id": 7, "task": "referee", "moves": "h8 a1 i8 a3 j8 a5 k8 a7 l8"}"#;
//! let answer = Analyst::new().answer(request, &StopFlag::new());
//! assert!(answer.contains(r#""id":7"#) && answer.contains(r#""result":"black""#));
//! ```

mod analyst;
#[cfg(feature = "book")]
pub(crate) mod games;
pub(crate) mod position;
mod request;
pub(crate) mod stones;

pub use analyst::Analyst;
pub(crate) use request::Defaults;
#[cfg(feature = "python")]
pub(crate) use request::Request;
