//! A board with its key, and the map between their points.

use super::key::{Key, Layout};
use crate::game::{Board, Content, Point, Rows, Rule, Size, Stone, Symmetry};
use crate::record::PASS;

/// Of a board's images under the symmetries, the key is that with the lowest codes.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    rule: Rule,
    side_to_move: Stone,
    layout: &'static Layout,
    /// The sorted codes of each image in turn, so that a move needs no new sort.
    images: Vec<u16>,
    /// A bit for each symmetry that gives the key. A symmetric position has several.
    lowest: u8,
    pub(super) key: Key,
}

impl Position {
    pub(crate) fn of(board: &Board) -> Self {
        let layout = Layout::of(board.size());
        let taken: Vec<_> =
            board.size().points().filter(|&p| board.at(p) != Content::Empty).collect();
        let mut images = Vec::with_capacity(taken.len() * layout.symmetries.len());
        for symmetry in 0..layout.symmetries.len() {
            images.extend(taken.iter().map(|&point| layout.code(symmetry, point, board.at(point))));
            images[symmetry * taken.len()..].sort_unstable();
        }
        Self::new(board.rule(), board.side_to_move(), layout, images)
    }

    fn new(rule: Rule, side_to_move: Stone, layout: &'static Layout, images: Vec<u16>) -> Self {
        let (count, stones) = (layout.symmetries.len(), images.len() / layout.symmetries.len());
        let image = |symmetry: usize| &images[symmetry * stones..][..stones];
        let codes = (0..count).map(image).min().expect("there is a symmetry");
        let lowest = (0..count).filter(|&s| image(s) == codes).fold(0, |bits, s| bits | 1 << s);
        let key = Key::new(rule, layout.size, side_to_move, codes);
        Self { rule, side_to_move, layout, images, lowest, key }
    }

    /// The position after a move or a pass, unless the point is taken.
    pub(super) fn after(&self, point: Option<Point>) -> Option<Self> {
        let (layout, next) = (self.layout, self.side_to_move.opponent());
        let Some(point) = point else {
            return Some(Self::new(self.rule, next, layout, self.images.clone()));
        };
        let (count, stones) = (layout.symmetries.len(), self.stones());
        let mut images = Vec::with_capacity(self.images.len() + count);
        for symmetry in 0..count {
            let code = layout.code(symmetry, point, Content::Stone(self.side_to_move));
            let image = &self.images[symmetry * stones..][..stones];
            let place = image.binary_search_by_key(&(code / 3), |other| other / 3).err()?;
            images.extend_from_slice(&image[..place]);
            images.push(code);
            images.extend_from_slice(&image[place..]);
        }
        Some(Self::new(self.rule, next, layout, images))
    }

    /// The position before the last mover put a stone on this point.
    pub(super) fn before(&self, point: Point) -> Self {
        let (mover, stones) = (self.side_to_move.opponent(), self.stones());
        let mut images = Vec::with_capacity(self.images.len());
        for (symmetry, image) in self.images.chunks(stones).enumerate() {
            let code = self.layout.code(symmetry, point, Content::Stone(mover));
            images.extend(image.iter().filter(|&&other| other != code));
        }
        Self::new(self.rule, mover, self.layout, images)
    }

    pub(super) fn stones(&self) -> usize {
        self.images.len() / self.layout.symmetries.len()
    }

    pub(super) fn side_to_move(&self) -> Stone {
        self.side_to_move
    }

    /// The size of the board in the key's orientation.
    pub(super) fn key_size(&self) -> Size {
        self.layout.size
    }

    pub(super) fn point_in_key(&self, point: Point) -> Point {
        self.layout.symmetries[self.lowest.trailing_zeros() as usize][0].apply(point)
    }

    pub(super) fn point_on_board(&self, point: Point) -> Point {
        self.layout.symmetries[self.lowest.trailing_zeros() as usize][1].apply(point)
    }

    /// Each map from the key's points to the board's. A symmetric position has several.
    pub(super) fn ways_to_board(&self) -> impl Iterator<Item = Symmetry> {
        self.symmetries_giving_key().map(|[_, back]| *back)
    }

    fn symmetries_giving_key(&self) -> impl Iterator<Item = &[Symmetry; 2]> {
        let all = self.layout.symmetries.iter().enumerate();
        all.filter(|(number, _)| self.lowest >> number & 1 == 1).map(|(_, pair)| pair)
    }

    /// The first of the points that the position's own symmetry makes the same move.
    pub(super) fn representative(&self, point: Point) -> Point {
        let images = self
            .symmetries_giving_key()
            .map(|[forward, _]| self.point_on_board(forward.apply(point)));
        images.min().expect("one symmetry gives the key")
    }
}

/// The stones of which any could have been the last move.
pub(super) fn last_moves(board: &Board) -> impl Iterator<Item = Point> {
    let mover = Content::Stone(board.side_to_move().opponent());
    board.stones().iter().copied().filter(move |&point| board.at(point) == mover)
}

/// Each board from which one move leads here.
pub(super) fn parents(board: &Board) -> impl Iterator<Item = Board> {
    last_moves(board).map(|point| {
        let mut parent = board.clone();
        parent.take_back(point).expect("the stone is there");
        parent
    })
}

/// Whether the stones were played in turn from the empty board, and not set up.
pub(super) fn is_game(board: &Board) -> bool {
    let mut replayed = Board::new(board.size(), board.rule());
    board.stones().iter().all(|&point| replayed.play(point).is_ok()) && replayed == *board
}

/// Moves that reach a position, with passes where one side has too few stones.
pub(crate) fn move_string(board: &Board, rows: Rows) -> String {
    let of = |side| board.stones().iter().filter(move |&&p| board.at(p) == Content::Stone(side));
    let (mut stones, mut text) = (Stone::BOTH.map(|side| of(side).peekable()), String::new());
    for side in Stone::BOTH.into_iter().cycle() {
        if side == board.side_to_move() && stones.iter_mut().all(|left| left.peek().is_none()) {
            break;
        }
        let name = stones[side as usize].next().map(|&point| rows.name(point, board.size()));
        text += name.as_deref().unwrap_or(PASS);
    }
    text
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn a_key_holds_the_whole_position_and_nothing_of_its_orientation() {
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for size in ["5", "15", "20", "26", "9x6", "7x26"] {
            let size: Size = size.parse().unwrap();
            let mut points: Vec<_> = size.points().collect();
            points.shuffle(random);
            let mut board = Board::new(size, Rule::Renju);
            board.place_dead(points.pop().unwrap()).unwrap();
            let (dead, mut position) = (board.clone(), Position::of(&board));
            for &point in &points[..20] {
                board.play(point).unwrap();
                let earlier = position.key.clone();
                position = position.after(Some(point)).unwrap();
                assert_eq!(position.before(point).key, earlier);
                assert!(position.after(Some(point)).is_none());
                assert_ne!(position.after(None).unwrap().key, position.key);
                let stored = position.key.board().unwrap();
                for point in size.points() {
                    assert_eq!(stored.at(position.point_in_key(point)), board.at(point));
                    assert_eq!(position.point_on_board(position.point_in_key(point)), point);
                }
                for symmetry in (0..8).map(|number| Symmetry::numbered(size, number)) {
                    let mut image = Board::new(symmetry.image_size(), Rule::Renju);
                    let spent = size.points().find(|&p| dead.at(p) == Content::Dead).unwrap();
                    image.place_dead(symmetry.apply(spent)).unwrap();
                    board.stones().iter().for_each(|&p| image.play(symmetry.apply(p)).unwrap());
                    assert_eq!(Position::of(&image).key, position.key);
                }
            }
        }
    }

    #[test]
    fn the_first_stone_has_36_places_and_the_centre_35_replies() {
        let distinct = |board: &Board| {
            let position = Position::of(board);
            board.empty_points().filter(|&point| position.representative(point) == point).count()
        };
        let mut board = Board::new(Size::default(), Rule::Freestyle);
        assert_eq!(distinct(&board), 36);
        board.play(Size::default().centre()).unwrap();
        assert_eq!(distinct(&board), 35);
    }
}
