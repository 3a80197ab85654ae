//! A shape of stones, to be found anywhere on the board and in any symmetry.

use anyhow::{Result, bail, ensure};

use crate::game::{Board, Content, Point, Size, Stone, Symmetry};

/// A step from the shape's first stone, and what must be there. `None` is an empty point.
type Cell = ((i32, i32), Option<Stone>);

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// Its distinct images. Each has its stones first, and starts at the step 0, 0.
    images: Vec<Vec<Cell>>,
}

impl Pattern {
    /// Whether a text is meant as rows for [`Self::of_rows`], and not as moves.
    pub(crate) fn is_rows(text: &str) -> bool {
        text.chars().all(|sign| "XxOo.?/".contains(sign) || sign.is_whitespace())
    }

    /// Rows such as `.XX./?O`: `X` is Black, `O` is White, `.` is empty and `?` is anything.
    pub(crate) fn of_rows(text: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for (y, row) in text.trim().split(['/', '\n']).enumerate() {
            for (x, sign) in row.chars().filter(|sign| !sign.is_whitespace()).enumerate() {
                ensure!(x.max(y) < Size::MAX_SIDE, "the pattern is larger than any board");
                let content = match sign {
                    'X' | 'x' => Some(Stone::Black),
                    'O' | 'o' => Some(Stone::White),
                    '.' => None,
                    '?' => continue,
                    _ => bail!("a pattern has X, O, . and ?, and not {sign:?}"),
                };
                cells.push((Point::new(x, y), content));
            }
        }
        Self::new(cells)
    }

    /// The board's stones, with anything around them.
    pub(crate) fn of_stones(board: &Board) -> Result<Self> {
        let cell = |&point: &Point| match board.at(point) {
            Content::Stone(side) => (point, Some(side)),
            _ => (point, None),
        };
        Self::new(board.stones().iter().map(cell).collect())
    }

    fn new(cells: Vec<(Point, Option<Stone>)>) -> Result<Self> {
        ensure!(cells.iter().any(|cell| cell.1.is_some()), "a pattern needs at least one stone");
        let mut images = Vec::new();
        for turn in Symmetry::all(Size::square(Size::MAX_SIDE)?) {
            let mut cells = cells.clone();
            cells.sort_by_key(|&(point, content)| (content.is_none(), turn.apply(point)));
            let step = |&(point, content): &_| (turn.offset(cells[0].0, point), content);
            let image: Vec<_> = cells.iter().map(step).collect();
            if !images.contains(&image) {
                images.push(image);
            }
        }
        Ok(Self { images })
    }

    /// After how many moves a game first shows the shape.
    pub(super) fn first_in(&self, size: Size, moves: &[Option<Point>]) -> Option<usize> {
        let mut numbers = [0u16; Size::MAX_SIDE * Size::MAX_SIDE];
        for (number, point) in (1..).zip(moves).filter_map(|(n, point)| Some((n, (*point)?))) {
            numbers[size.index(point)] = number;
        }
        // The shape is there from its last stone on, unless a point was filled before that.
        let complete_at = |image: &[Cell], anchor| {
            image.iter().try_fold(0, |last: u16, &(step, content)| {
                let number = numbers[size.index(size.step(anchor, step, 1)?)];
                match content {
                    Some(side) => {
                        (number > 0 && number % 2 != side as u16).then(|| last.max(number))
                    }
                    None => (number == 0 || number > last).then_some(last),
                }
            })
        };
        let found = self.images.iter().flat_map(|image| {
            let own = moves.iter().skip(usize::from(image[0].1 == Some(Stone::White))).step_by(2);
            own.flatten().filter_map(move |&anchor| complete_at(image, anchor))
        });
        found.min().map(usize::from)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::game::Rule;

    /// Lays the rows on every point of every position of every image of the game.
    fn plain(rows: &str, size: Size, moves: &[Point]) -> Option<usize> {
        let shows = |board: &Board| {
            board.size().points().any(|corner| {
                (0..).zip(rows.split('/')).all(|(y, row)| {
                    (0..).zip(row.chars()).all(|(x, sign)| {
                        match (sign, board.size().step(corner, (x, y), 1).map(|p| board.at(p))) {
                            ('X', found) => found == Some(Content::Stone(Stone::Black)),
                            ('O', found) => found == Some(Content::Stone(Stone::White)),
                            (sign, found) => sign == '?' || found == Some(Content::Empty),
                        }
                    })
                })
            })
        };
        let first = Symmetry::all(size).filter_map(|turn| {
            let mut board = Board::new(turn.image_size(), Rule::Freestyle);
            moves.iter().position(|&point| board.play(turn.apply(point)).is_ok() && shows(&board))
        });
        first.min().map(|index| index + 1)
    }

    #[test]
    fn a_shape_is_found_when_a_plain_search_finds_it() {
        let (size, mut hits) = (Size::new(7, 6).unwrap(), 0);
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for rows in [".XXX.", "OX/.O", ".?O/XX", "X.X/.O."].repeat(25) {
            let mut points: Vec<_> = size.points().collect();
            points.shuffle(random);
            let moves: Vec<_> = points[..20].iter().copied().map(Some).collect();
            let found = Pattern::of_rows(rows).unwrap().first_in(size, &moves);
            assert_eq!(found, plain(rows, size, &points[..20]), "{rows} in {points:?}");
            hits += usize::from(found.is_some());
        }
        assert!((10..90).contains(&hits), "{hits}");
    }
}
