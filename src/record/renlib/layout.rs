//! The bytes of a library, and the properties that keep what only RenLib has.

use crate::game::{Point, Size};

/// The signature, the version 3.4, and padding.
pub(super) const HEADER: &[u8; 20] =
    b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
pub(super) const SIGNATURE_BYTES: usize = 8;

/// A sibling follows this node's subtree.
pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
pub(super) const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const HAS_COMMENT: u8 = 0x08;
/// The node only puts its board text on its point.
pub(super) const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
pub(super) const HAS_EXTENSION: u8 = 0x01;
/// In the second of those.
pub(super) const HAS_BOARD_TEXT: u8 = 0x01;
/// The flags that become properties: a marked move is SGF's hotspot, and the position at which
/// the library opens has a property of our own.
pub(in crate::record) const NODE_FLAGS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "START")];

/// Parts a comment's title from its body.
pub(super) const END_OF_TITLE: &str = "\x08";
/// Our own property. A library states no encoding, and RenLib shows it in that of the machine, so
/// the one that it came in is kept for writing it again. A node's own overrides the root's.
pub(crate) const CODE_PAGE: &str = "CODEPAGE";

/// The row from 0 in the high half, and the column from 1 in the low one. 0 is the root or a pass.
pub(super) fn point_byte(point: Option<Point>) -> u8 {
    point.map_or(0, |point| (16 * point.y() + point.x() + 1) as u8)
}

pub(super) fn byte_point(byte: u8) -> Result<Option<Point>, String> {
    let point = || {
        Size::default()
            .point((byte & 15).wrapping_sub(1), byte >> 4)
            .ok_or_else(|| format!("{byte:#04x} is no point"))
    };
    (byte != 0).then(point).transpose()
}
