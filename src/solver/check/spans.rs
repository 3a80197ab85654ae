//! The referee's board, with a count of stones that tells where to ask the referee.
//!
//! A span is five points in a row. Under every rule a five needs a span that holds four of the
//! mover's stones, and a foul needs spans that hold several of Black's and none of White's.

use std::ops::Range;

use crate::game::{Board, Content, Point, Rule, Stone, Verdict, looks_like_double_three};

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

struct Span {
    points: [Point; 5],
    direction: usize,
}

pub(in crate::solver) struct SpanBoard {
    board: Board,
    spans: Vec<Span>,
    /// Black's and White's stones in each span.
    counts: Vec<[u8; 2]>,
    /// The spans through each point.
    crossing: Vec<Vec<usize>>,
    /// For each side, the spans that reached four of its stones with the fifth point empty.
    fours: [Vec<usize>; 2],
    stones_at_start: usize,
}

impl SpanBoard {
    pub(in crate::solver) fn new(board: &Board) -> Self {
        let size = board.size();
        let span = |start, direction: usize| {
            let nth = |n| size.step(start, DIRECTIONS[direction], n);
            let points = [nth(0)?, nth(1)?, nth(2)?, nth(3)?, nth(4)?];
            let is_live = points.iter().all(|&point| board.at(point) != Content::Dead);
            is_live.then_some(Span { points, direction })
        };
        let spans: Vec<_> =
            size.points().flat_map(|start| (0..4).filter_map(move |d| span(start, d))).collect();
        let mut crossing = vec![Vec::new(); size.area()];
        for (index, span) in spans.iter().enumerate() {
            span.points.iter().for_each(|&point| crossing[size.index(point)].push(index));
        }
        let mut spans = Self {
            board: board.clone(),
            counts: vec![[0; 2]; spans.len()],
            spans,
            crossing,
            fours: Default::default(),
            stones_at_start: board.stones().len(),
        };
        for &point in board.stones() {
            if let Content::Stone(stone) = board.at(point) {
                spans.count(point, stone);
            }
        }
        spans
    }

    pub(in crate::solver) fn board(&self) -> &Board {
        &self.board
    }

    /// The moves played since the start.
    pub(in crate::solver) fn moves(&self) -> &[Point] {
        &self.board.stones()[self.stones_at_start..]
    }

    /// The same in an order that forgets how they came, each with whether it is Black's.
    pub(in crate::solver) fn added_stones(&self) -> Vec<(Point, bool)> {
        let is_black = |point| self.board.at(point) == Content::Stone(Stone::Black);
        let mut stones: Vec<_> = self.moves().iter().map(|&p| (p, is_black(p))).collect();
        stones.sort_unstable();
        stones
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.spans.len()
    }

    pub(super) fn through(&self, point: Point) -> impl Iterator<Item = usize> {
        self.crossing[self.board.size().index(point)].iter().copied()
    }

    /// A span's points and its stones of this colour, unless it holds one of the other.
    pub(super) fn held_by(&self, span: usize, stone: Stone) -> Option<([Point; 5], u8)> {
        let counts = self.counts[span];
        let is_open = counts[stone.opponent() as usize] == 0;
        is_open.then(|| (self.spans[span].points, counts[stone as usize]))
    }

    pub(in crate::solver) fn pass(&mut self) {
        self.board.set_side_to_move(self.board.side_to_move().opponent());
    }

    pub(in crate::solver) fn play(&mut self, point: Point) {
        let stone = self.board.side_to_move();
        self.board.play(point).expect("the point is empty");
        self.count(point, stone);
    }

    fn count(&mut self, point: Point, stone: Stone) {
        for &span in &self.crossing[self.board.size().index(point)] {
            let counts = &mut self.counts[span];
            counts[stone as usize] += 1;
            if holds_only(*counts, stone, 4) {
                self.fours[stone as usize].push(span);
            }
        }
    }

    pub(in crate::solver) fn undo(&mut self) {
        let point = *self.moves().last().expect("a move was played");
        let stone = self.board.take_back(point).expect("its stone is there");
        for &span in &self.crossing[self.board.size().index(point)] {
            let counts = &mut self.counts[span];
            if holds_only(*counts, stone, 4) {
                self.fours[stone as usize].pop();
            }
            counts[stone as usize] -= 1;
        }
    }

    /// The least of the points where `stone` would win at once, whatever the order of the moves.
    pub(in crate::solver) fn five_point(&self, stone: Stone) -> Option<Point> {
        self.four_gaps(stone).filter(|&point| self.referee_sees_five(point, stone)).min()
    }

    pub(in crate::solver) fn wins_at(&self, point: Point, stone: Stone) -> bool {
        self.four_gaps(stone).any(|gap| gap == point) && self.referee_sees_five(point, stone)
    }

    fn four_gaps(&self, stone: Stone) -> impl Iterator<Item = Point> {
        let is_empty = |&point: &Point| self.board.at(point) == Content::Empty;
        self.fours[stone as usize]
            .iter()
            .filter(move |&&span| holds_only(self.counts[span], stone, 4))
            .filter_map(move |&span| self.spans[span].points.into_iter().find(is_empty))
    }

    fn referee_sees_five(&self, point: Point, stone: Stone) -> bool {
        matches!(self.board.verdict(point, stone), Verdict::Wins(_))
    }

    /// The only replies that could stop `stone` from winning on `five`:
    /// that point, and in caro the two ends of the row.
    pub(in crate::solver) fn stoppers(
        &self,
        five: Point,
        stone: Stone,
    ) -> impl Iterator<Item = Point> + use<> {
        let ends = self.board.rule().is_caro().then(|| self.ends(five, stone));
        std::iter::once(five).chain(ends.into_iter().flatten())
    }

    /// The empty points just beyond the row that `stone` would complete on `five`.
    pub(super) fn ends(&self, five: Point, stone: Stone) -> impl Iterator<Item = Point> + use<> {
        let mut ends = [None; 2];
        if let Verdict::Wins(row) = self.board.verdict(five, stone) {
            let beyond = |inner: Point, last: Point| {
                let [dx, dy] = [Point::x, Point::y].map(|of| of(last) as i32 - of(inner) as i32);
                self.board.size().step(last, (dx, dy), 1)
            };
            ends = [beyond(row[1], row[0]), beyond(row[row.len() - 2], row[row.len() - 1])]
                .map(|end| end.filter(|&point| self.board.at(point) == Content::Empty));
        }
        ends.into_iter().flatten()
    }

    /// The points on which `stone` would fill a span but for one point.
    pub(in crate::solver) fn four_points(&self, stone: Stone) -> impl Iterator<Item = Point> {
        let threes = self.all().filter(move |&span| holds_only(self.counts[span], stone, 3));
        let points = threes.flat_map(|span| self.spans[span].points);
        points.filter(|&point| self.board.at(point) == Content::Empty)
    }

    /// Whether the side to move would foul on this empty point.
    pub(in crate::solver) fn is_foul(&self, point: Point) -> bool {
        self.could_foul(point)
            && matches!(self.board.verdict(point, Stone::Black), Verdict::Fouls(_))
    }

    /// Whether a legal move could become a foul. White's stones make no four or overline of
    /// Black's, but one can turn a false three into a real one.
    pub(super) fn is_saved_by_false_three(&self, point: Point) -> bool {
        self.could_foul(point) && looks_like_double_three(&self.board, point)
    }

    /// A foul takes threes or more in two directions, or fours or more in two spans.
    fn could_foul(&self, point: Point) -> bool {
        if self.board.rule() != Rule::Renju || self.board.side_to_move() != Stone::Black {
            return false;
        }
        let (mut directions, mut fours) = (0u8, 0);
        for &span in &self.crossing[self.board.size().index(point)] {
            if let [black @ 2..=4, 0] = self.counts[span] {
                directions |= 1 << self.spans[span].direction;
                fours += u8::from(black >= 3);
            }
        }
        directions.count_ones() >= 2 || fours >= 2
    }
}

fn holds_only(counts: [u8; 2], stone: Stone, number: u8) -> bool {
    counts[stone as usize] == number && counts[stone.opponent() as usize] == 0
}
