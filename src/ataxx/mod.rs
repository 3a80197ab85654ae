//! The ataxx module.
