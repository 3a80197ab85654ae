//! The engine's play under the opening rules, and the balance search.
//!
//! Before a swap the best stones are the most even ones, as the opponent takes the better colour.
//! Every choice here is made by many short searches of the ordinary kind.

mod balance;
mod budget;
mod fifth_moves;
mod planner;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use planner::Planner;
