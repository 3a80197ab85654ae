//! Swap tables: the playable fourth moves of a renju opening, or level openings for Swap2.
//!
//! White keeps the offer that is worst for Black, so with `n` offers a fourth move is worth what
//! Black's `n`th best fifth move is worth. All candidates get a short search. Those that may be
//! playable go on to the next round, which has four times the nodes.

mod candidates;
mod json;
mod request;
mod rounds;
mod table;

#[cfg(test)]
pub(super) use json::SwapTableJson;
pub(crate) use request::SwapsRequest;
pub(crate) use table::{SwapRow, SwapTable};
