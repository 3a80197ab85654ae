//! The threes and fours of a position, as the referee sees them.

use crate::game::{Board, Content, DIRECTIONS, Point, Stone, Verdict};

type Direction = (i32, i32);

/// The more urgent kind is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// One legal move makes it an open four.
    Three,
    /// One move makes it a five.
    Four,
    /// A four that no single stone stops.
    OpenFour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Threat {
    pub(super) kind: Kind,
    /// From end to end.
    pub(super) stones: Vec<Point>,
    /// The points at which its owner would carry it out.
    pub(super) gains: Vec<Point>,
}

/// The board with one more stone, on a point that is empty.
pub(super) fn with_stone(board: &Board, point: Point, side: Stone) -> Board {
    let mut after = board.clone();
    after.place(point, side).ok();
    after.set_side_to_move(side.opponent());
    after
}

/// All the threats of a side, the most urgent first.
pub(super) fn all(board: &Board, side: Stone) -> Vec<Threat> {
    let mut found = Vec::<Threat>::new();
    for &point in board.stones().iter().filter(|&&it| board.at(it) == Content::Stone(side)) {
        for threat in through(board, point, side) {
            if found.iter().all(|known| known.stones != threat.stones) {
                found.push(threat);
            }
        }
    }
    found.sort_by_key(|threat| std::cmp::Reverse(threat.kind));
    found
}

/// The threats that a stone is part of, the most urgent first.
pub(super) fn through(board: &Board, point: Point, side: Stone) -> Vec<Threat> {
    let mut found = Vec::new();
    for direction in DIRECTIONS {
        let own = line(board, point, direction).filter(|&it| board.at(it) == Content::Stone(side));
        if own.count() < 3 {
            continue;
        }
        match fours(board, point, side, direction) {
            fours if fours.is_empty() => found.extend(three(board, point, side, direction)),
            fours => found.extend(fours),
        }
    }
    found.sort_by_key(|threat| std::cmp::Reverse(threat.kind));
    found
}

/// The points at which the side to move gets in the way of its opponent's most urgent threats.
pub(crate) fn defences(board: &Board) -> Vec<Point> {
    let threats = all(board, board.side_to_move().opponent());
    threats.into_iter().flat_map(|threat| threat.gains).collect()
}

/// Whether one of these points still makes a five after any one stone of the opponent.
pub(super) fn is_unstoppable(board: &Board, side: Stone, gains: &[Point]) -> bool {
    // Only in caro can a stone stop a five from outside its row.
    let blocks =
        if board.rule().is_caro() { board.empty_points().collect() } else { gains.to_vec() };
    let fails = |&block: &Point| {
        let after = with_stone(board, block, side.opponent());
        gains.iter().any(|&gain| gain != block && after.wins_at(gain, side))
    };
    !gains.is_empty() && blocks.iter().all(fails)
}

/// The points that can share a five with this one, in order, itself included.
fn line(board: &Board, point: Point, direction: Direction) -> impl Iterator<Item = Point> {
    (-4..=4).filter_map(move |steps| board.size().step(point, direction, steps))
}

fn fours(board: &Board, point: Point, side: Stone, direction: Direction) -> Vec<Threat> {
    let four = |gain: Point| {
        if board.at(gain) != Content::Empty || !board.wins_at(gain, side) {
            return None;
        }
        let Verdict::Wins(mut stones) = board.verdict(gain, side) else { return None };
        stones.retain(|&stone| stone != gain);
        stones.contains(&point).then(|| Threat { kind: Kind::Four, stones, gains: vec![gain] })
    };
    let found: Vec<_> = line(board, point, direction).filter_map(four).collect();
    if let [first, second] = &found[..] {
        let gains = vec![first.gains[0], second.gains[0]];
        let stones: Vec<_> =
            first.stones.iter().copied().filter(|it| second.stones.contains(it)).collect();
        if stones.len() == 4 {
            let kind =
                if is_unstoppable(board, side, &gains) { Kind::OpenFour } else { Kind::Four };
            return vec![Threat { kind, stones, gains }];
        }
    }
    found
}

fn three(board: &Board, point: Point, side: Stone, direction: Direction) -> Option<Threat> {
    let mut three: Option<Threat> = None;
    for gain in line(board, point, direction).filter(|&it| board.at(it) == Content::Empty) {
        let made = fours(&with_stone(board, gain, side), point, side, direction);
        let Some(mut four) = made.into_iter().find(|it| it.kind == Kind::OpenFour) else {
            continue;
        };
        if board.verdict(gain, side) == Verdict::Continues {
            four.stones.retain(|&stone| stone != gain);
            let new = Threat { kind: Kind::Three, stones: four.stones, gains: Vec::new() };
            three.get_or_insert(new).gains.push(gain);
        }
    }
    three
}
