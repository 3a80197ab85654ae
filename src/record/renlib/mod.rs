//! RenLib's libraries: a tree of moves on 15x15, in pre-order and in pairs of bytes.

mod layout;
mod merge;
mod read;
mod write;

pub(crate) use layout::CODE_PAGE;
pub(super) use layout::NODE_FLAGS;
pub(super) use read::{has_header, may_lack_header, read};
pub(super) use write::write;
