//! The brain's book: `INFO book`, and Yixin-Board's database commands.

mod dispatch;
mod files;
mod order;
mod positions;
mod state;

pub(super) use order::{Action, Order};
pub(super) use state::Database;
