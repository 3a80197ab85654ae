//! The brain's book: `INFO book`, and Yixin-Board's database commands.

mod command;
mod execute;
mod files;
mod state;

pub(in crate::frontends::gomocup) use command::{Action, DatabaseCommand};
pub(in crate::frontends::gomocup) use state::Database;
