//! The Smart Game Format: its syntax as a tree of [`Node`]s, and games read from and made into one.

mod game;
mod node;
mod parse;

pub(super) use game::to_record;
pub(crate) use node::Node;
pub(crate) use parse::read_file;
pub(super) use parse::{is_sgf, trees};
