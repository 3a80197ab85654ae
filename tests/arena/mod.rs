//! `fivefold match`, `merge`, `replay`, `rate`, `check` and `openings`, as an engine author runs them.

mod check;
mod engines;
mod failures;
mod folders;
mod matches;
mod openings;
mod rate;
mod rehearsal;
mod watching;
