//! The solver module.
