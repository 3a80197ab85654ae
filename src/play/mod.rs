//! The play module.
