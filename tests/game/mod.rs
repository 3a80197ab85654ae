//! The rules, through the library and through each front end.

mod odd_records;
mod referee;
