//! One name for a position in all its rotations, mirrorings and move orders.

use crate::game::{Board, Content, Point, Size, Stone, Symmetry};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    /// It is stored in records, so its recipe must not change.
    pub(crate) hash: u64,
    size: Size,
    /// The number of the symmetry that gives the canonical orientation.
    symmetry: usize,
}

impl Key {
    /// The least Zobrist hash over the board's symmetries.
    pub(crate) fn of(board: &Board) -> Self {
        let (size, rule, side) = (board.size(), board.rule().number(), board.side_to_move());
        let game = mix([1, size.width(), size.height(), rule.into(), side as usize]);
        let hash = |symmetry: Symmetry| {
            board.stones().iter().fold(game, |hash, &point| {
                let is_black = board.at(point) == Content::Stone(Stone::Black);
                let image = symmetry.apply(point);
                hash ^ mix([2, image.x(), image.y(), is_black.into(), 0])
            })
        };
        let (hash, symmetry) = size.symmetries().map(hash).zip(0..).min().unwrap_or_default();
        Self { hash, size, symmetry }
    }

    pub(super) fn to_canonical(self, line: &[Point]) -> Vec<Point> {
        self.map(self.symmetry, line)
    }

    pub(super) fn to_board(self, line: &[Point]) -> Vec<Point> {
        self.map(Symmetry::inverse_number(self.symmetry), line)
    }

    /// A line from a file may leave the board.
    fn map(self, number: usize, line: &[Point]) -> Vec<Point> {
        let symmetry = Symmetry::numbered(self.size, number);
        let on_board = line.iter().take_while(|&&point| self.size.contains(point));
        on_board.map(|&point| symmetry.apply(point)).collect()
    }
}

/// SplitMix64's finaliser, over a few small numbers.
fn mix(bytes: [usize; 5]) -> u64 {
    let seed = bytes.into_iter().fold(0, |seed, byte| seed << 8 | byte as u64);
    let z = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
