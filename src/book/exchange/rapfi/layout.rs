//! The bytes of a database: a 32-bit count, and then for each record a key and a value, each after
//! its 16-bit length. Numbers are little-endian, and the whole may be inside one LZ4 frame.
//!
//! A key is the rule, the width, the height, and then x and y of Black's stones and of White's.
//! A value is the tag, the score, the depth with its bound, and the text.

use crate::game::Rule;

pub(super) const LZ4_SIGNATURE: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// By their numbers.
pub(super) const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Stands for a stone where the side to move does not fit their number.
pub(super) const PASS: [u8; 2] = [0xff; 2];
/// The bytes of a value before its text.
pub(super) const NUMBER_BYTES: usize = 5;
/// The first record has this key, and as its text this statement.
pub(super) const METADATA_KEY: [u8; 3] = [0; 3];
pub(super) const IS_UTF8: &[u8] = b"charset=\"UTF-8\"";
/// A text may start with this, and a line for each label: x and y as one digit each, and its text.
pub(super) const LABELS: &str = "@BTXT@";
pub(super) const END_OF_LABELS: char = '\x08';
pub(super) const DIGITS: u32 = 36;
