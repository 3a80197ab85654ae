//! The Smart Game Format. A tree that is read and written again keeps all that it had.

mod read;
mod syntax;
mod write;

pub(super) use read::{is_sgf, read, read_tree};
pub(super) use syntax::Scanner;
pub(super) use write::write;
