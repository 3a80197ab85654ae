//! The rules, through the library.

mod referee;
