//! A position as bytes. A key holds every stone, so no two positions share one.
//!
//! The points are ranked from the centre outwards, ring by ring. Early stones then come first, so
//! the positions of one opening share a prefix, and lie on the same pages of the file.

use std::sync::OnceLock;

use crate::game::{Board, Content, Point, Rule, Size, Stone, Symmetry};

/// The rule's number, the longer side, the shorter one, and the side to move.
const HEADER_BYTES: usize = 4;
/// What a point can hold. A *code* is a point's rank times three, plus a place in this list.
const CONTENTS: [Content; 3] =
    [Content::Stone(Stone::Black), Content::Stone(Stone::White), Content::Dead];
/// A stone's byte is its code, counted from the point after the stone before it. This byte
/// stands for a third as many empty points.
const GAP: u8 = 255;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(pub(super) Vec<u8>);

impl Key {
    /// `size` is that of a [`Layout`], and the codes are in order.
    pub(super) fn new(rule: Rule, size: Size, side: Stone, codes: &[u16]) -> Self {
        let mut bytes = Vec::with_capacity(HEADER_BYTES + codes.len() + 2);
        bytes.extend([rule.number(), size.width() as u8, size.height() as u8, side as u8]);
        let mut next = 0;
        for &code in codes {
            let (gaps, rest) = ((code - next) / u16::from(GAP), (code - next) % u16::from(GAP));
            bytes.extend(std::iter::repeat_n(GAP, gaps.into()).chain([rest as u8]));
            next = (code / 3 + 1) * 3;
        }
        Self(bytes)
    }

    /// The position in the key's own orientation, unless the bytes are damaged.
    pub(super) fn board(&self) -> Option<Board> {
        let (&[rule, width, height, side], stones) = self.0.split_first_chunk()?;
        if width < height {
            return None;
        }
        let size = Size::new(width.into(), height.into()).ok()?;
        let mut board = Board::new(size, Rule::from_number(rule)?);
        board.set_side_to_move(*Stone::BOTH.get(usize::from(side))?);
        let (layout, mut rank) = (Layout::of(size), 0);
        for &byte in stones {
            rank += usize::from(byte / 3);
            if byte != GAP {
                let point = *layout.points.get(rank)?;
                match CONTENTS[usize::from(byte % 3)] {
                    Content::Stone(stone) => board.place(point, stone).ok()?,
                    _ => board.place_dead(point).ok()?,
                }
                rank += 1;
            }
        }
        Some(board)
    }

    pub(super) fn stones(&self) -> usize {
        self.0.iter().skip(HEADER_BYTES).filter(|&&byte| byte != GAP).count()
    }

    /// For sets and shards, where the whole key would be too large. It is the same on every machine.
    pub(super) fn digest(&self) -> u128 {
        digest(&self.0)
    }
}

pub(super) fn digest(bytes: &[u8]) -> u128 {
    twox_hash::XxHash3_128::oneshot(bytes)
}

/// The ranks of a board's points, in each orientation that a key may have.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) board_size: Size,
    /// The same, with the longer side as the width.
    pub(super) size: Size,
    /// Each symmetry from the board to the key, and its inverse.
    pub(super) symmetries: Vec<[Symmetry; 2]>,
    /// For each symmetry, the rank of each point's image.
    ranks: Vec<Vec<u16>>,
    /// The key's points, by rank.
    points: Vec<Point>,
}

impl Layout {
    pub(super) fn of(size: Size) -> &'static Self {
        const SIDES: usize = Size::MAX_SIDE + 1;
        static ALL: [OnceLock<Box<Layout>>; SIDES * SIDES] = [const { OnceLock::new() }; _];
        ALL[size.width() * SIDES + size.height()].get_or_init(|| Box::new(Self::new(size)))
    }

    fn new(board_size: Size) -> Self {
        let forward = |number| Symmetry::numbered(board_size, number);
        let size =
            forward(if board_size.width() < board_size.height() { 4 } else { 0 }).image_size();
        let back = |number: usize| Symmetry::numbered(size, Symmetry::inverse_number(number));
        let fitting = (0..8).filter(|&number| forward(number).image_size() == size);
        let symmetries: Vec<_> = fitting.map(|number| [forward(number), back(number)]).collect();
        let mut points: Vec<_> = size.points().collect();
        let offset = |coordinate: usize, side: usize| (2 * coordinate + 1).abs_diff(side);
        points.sort_by_key(|p| offset(p.x(), size.width()).max(offset(p.y(), size.height())));
        let ranks_under = |[_, back]: &[Symmetry; 2]| {
            let mut ranks = vec![0; size.area()];
            (0..).zip(&points).for_each(|(rank, &p)| ranks[board_size.index(back.apply(p))] = rank);
            ranks
        };
        let ranks = symmetries.iter().map(ranks_under).collect();
        Self { board_size, size, symmetries, ranks, points }
    }

    /// The code of something on a point of the board, under the symmetry at this place in the list.
    pub(super) fn code(&self, symmetry: usize, point: Point, content: Content) -> u16 {
        let kind = CONTENTS.iter().position(|&known| known == content).expect("it is not empty");
        self.ranks[symmetry][self.board_size.index(point)] * 3 + kind as u16
    }
}
