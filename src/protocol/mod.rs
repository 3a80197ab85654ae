//! The protocol module.
