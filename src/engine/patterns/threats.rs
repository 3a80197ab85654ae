//! What the four lines through a cell add up to.

use std::ops::BitOr;

use super::class::LineClass;
use crate::game::{Rule, Stone};

/// What one side would make by playing a cell, or anywhere on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats(u8);

impl Threats {
    pub(crate) const FIVE: Self = Self(1);
    /// An open four, or two fours.
    pub(crate) const WINNING_FOUR: Self = Self(2);
    /// A four and an open three at once. The four is blocked, and then the three wins.
    ///
    /// ```text
    /// . . . . X .
    /// . . . . X .
    /// O X X X * .
    /// . . . . . .
    /// ```
    pub(crate) const FOUR_THREE: Self = Self(16);
    /// A four that also builds on another line.
    pub(crate) const FOUR_PLUS: Self = Self(8);
    /// It shares its bit with a line's flag, for [`LineFlags::matters_against`].
    pub(crate) const FOUR: Self = Self(4);
    pub(crate) const DOUBLE_THREE: Self = Self(32);
    /// Black in renju: the cell needs a foul test, and never counts as a sure threat.
    pub(crate) const MAYBE_FOUL: Self = Self(64);
    /// Set with every other flag, and kept when they go: the cell is on the position's list.
    const LISTED: Self = Self(128);

    /// Whether any of `kinds` is present.
    #[inline]
    pub(crate) fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}

impl BitOr for Threats {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The threats of both sides in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ThreatPair(u16);

impl ThreatPair {
    #[inline]
    pub(super) fn of(self, stone: Stone) -> Threats {
        Threats((self.0 >> (8 * stone as u32)) as u8)
    }

    #[inline]
    pub(super) fn is_listed(self) -> bool {
        self.0 != 0
    }

    /// No threats, but still on the list if it was.
    #[inline]
    pub(super) fn cleared(self) -> Self {
        Self(self.0 & (u16::from(Threats::LISTED.0) * 0x101))
    }
}

impl BitOr for ThreatPair {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One line's classes as bits, a byte for each side, so that four lines combine without a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineFlags(pub(super) u16);

const FOUR: u8 = 1;
const THREE: u8 = 2;
const BUILDS: u8 = Threats::FOUR.0;
const OPEN_FOUR: u8 = 8;
const FOUL: u8 = 16;
const FIVE: u8 = 32;
/// In a combination of lines, the first two flags stand again this much higher when they occur twice.
const TWICE: u32 = 6;

impl LineFlags {
    /// Whether a change between these flags can alter the threats of a cell. Most changes only
    /// make or spoil an open two, which counts for nothing unless the cell has a four.
    #[inline]
    pub(super) fn matters_against(self, other: Self, threats: ThreatPair) -> bool {
        const BOTH: u16 = 0x101;
        (self.0 ^ other.0) & (threats.0 | !(u16::from(BUILDS) * BOTH)) != 0
    }

    /// Whether either side would make an open three or more.
    #[inline]
    pub(super) fn forces(self) -> bool {
        self.0 & !(u16::from(BUILDS) * 0x101) != 0
    }

    /// [`LineFlags::forces`] for Black and for White.
    #[inline]
    pub(super) fn forcing_sides(self) -> [bool; 2] {
        [self.0 & 0xff, self.0 >> 8].map(|flags| Self(flags).forces())
    }

    pub(super) fn new(classes: [LineClass; 2]) -> Self {
        Self(u16::from_le_bytes(classes.map(|class| match class {
            LineClass::Five => FIVE,
            // An enemy stone can turn it into a legal four.
            LineClass::Foul => FOUL | FOUR,
            LineClass::OpenFour => OPEN_FOUR | FOUR,
            LineClass::SimpleFour => FOUR,
            _ if class.is_open_three() => THREE,
            _ if class == LineClass::BlockedThree || class.is_open_two() => BUILDS,
            _ => 0,
        })))
    }
}

/// The threats for each combination of line flags, for each side.
pub(super) struct ThreatTable([[ThreatPair; 256]; 2]);

impl ThreatTable {
    pub(super) fn new(rule: Rule) -> Self {
        Self(Stone::BOTH.map(|stone| {
            let can_foul = rule == Rule::Renju && stone == Stone::Black;
            std::array::from_fn(|flags| {
                ThreatPair(u16::from(threats(flags as u8, can_foul).0) << (8 * stone as u32))
            })
        }))
    }

    #[inline]
    pub(super) fn combine(&self, lines: [LineFlags; 4]) -> ThreatPair {
        let [a, b, c, d] = lines.map(|flags| flags.0);
        let twice = (a & b | c & d | (a | b) & (c | d)) & (u16::from(FOUR | THREE) * 0x101);
        let [black, white] = (a | b | c | d | twice << TWICE).to_le_bytes();
        self.0[0][usize::from(black)] | self.0[1][usize::from(white)]
    }
}

fn threats(flags: u8, can_foul: bool) -> Threats {
    let has = |kinds: u8| flags & kinds != 0;
    let maybe_foul = can_foul && !has(FIVE) && has(FOUL | (FOUR | THREE) << TWICE);
    [
        (Threats::FIVE, has(FIVE)),
        (Threats::WINNING_FOUR, !maybe_foul && has(OPEN_FOUR | FOUR << TWICE)),
        (Threats::FOUR_THREE, !maybe_foul && has(FOUR) && has(THREE)),
        (Threats::FOUR_PLUS, has(FOUR) && has(THREE | BUILDS | OPEN_FOUR | FOUR << TWICE)),
        (Threats::FOUR, has(FOUR)),
        (Threats::DOUBLE_THREE, !can_foul && has(THREE << TWICE)),
        (Threats::MAYBE_FOUL, maybe_foul),
    ]
    .into_iter()
    .filter(|&(_, present)| present)
    .fold(Threats::default(), |all, (kind, _)| all | kind | Threats::LISTED)
}
