//! `fivefold match`, `merge` and `openings`, as an engine author runs them.

mod failures;
mod folders;
mod matches;
mod openings;
