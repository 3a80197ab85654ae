//! A self-play game with its labels, and its bytes in the games file.
//!
//! All numbers are little-endian. A point is x and y, or 255,255 for none.
//!
//! | Part | Bytes |
//! |---|---|
//! | Game | Its number (u32), rule, width and height, then its moves |
//! | Move | The point played, the number of lines (u8), the lines, the number of nodes (u16), the nodes |
//! | Line | A point and its score (i16) |
//! | Node | Its ply (u8), point, bound, depth, best point and score (i16) |
//! | Move, in version 1 | The point played, then one line, whose point is none in the opening |

use crate::engine::search::{Bound, NodeResult, Score, TreeNode};
use crate::game::{Board, Content, Point, Rule, Size};

const NO_POINT: [u8; 2] = [255; 2];
const BOUNDS: [Bound; 4] = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub(super) number: u32,
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) moves: Vec<PlayedMove>,
}

/// A move, and what a search said of the position before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PlayedMove {
    pub(super) point: Point,
    /// The best moves with their scores, the best first. An opening move has none.
    pub(super) lines: Vec<(Point, Score)>,
    pub(super) tree: Vec<TreeNode>,
}

impl PlayedMove {
    pub(super) fn unsearched(point: Point) -> Self {
        Self { point, lines: Vec::new(), tree: Vec::new() }
    }
}

impl PlayedGame {
    pub(super) fn labelled_positions(&self) -> usize {
        let labels = |played: &PlayedMove| {
            let inner = played.tree.iter().filter(|node| node.result.is_some()).count();
            inner + usize::from(!played.lines.is_empty())
        };
        self.moves.iter().map(labels).sum()
    }

    /// A hash of the moves.
    pub(super) fn fingerprint(&self) -> u32 {
        let points = self.moves.iter().flat_map(|played| point(played.point));
        crc32fast::hash(&Vec::from_iter(points))
    }

    /// In the latest version.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let score = |score: Score| (score.points() as i16).to_le_bytes();
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([self.rule.number(), self.size.width() as u8, self.size.height() as u8]);
        for played in &self.moves {
            bytes.extend(point(played.point));
            bytes.push(played.lines.len() as u8);
            bytes.extend(
                played.lines.iter().flat_map(|line| [point(line.0), score(line.1)]).flatten(),
            );
            // The start of a tree in pre-order is a tree too.
            let tree = &played.tree[..played.tree.len().min(u16::MAX.into())];
            bytes.extend((tree.len() as u16).to_le_bytes());
            for node in tree {
                bytes.push(node.ply);
                bytes.extend(point(node.point));
                bytes.extend(node.result.map_or([0; 2], |r| [r.bound as u8, r.depth]));
                bytes.extend(node.result.and_then(|r| r.best).map_or(NO_POINT, point));
                bytes.extend(node.result.map_or([0; 2], |r| score(r.score)));
            }
        }
        bytes
    }

    /// `None` if the bytes are no game, or a move is not on an empty point.
    pub(super) fn from_bytes(bytes: &[u8], version: u16) -> Option<Self> {
        let (&[a, b, c, d, rule, width, height], rest) = bytes.split_first_chunk()?;
        let (rule, size) = (Rule::from_number(rule)?, Size::new(width.into(), height.into()).ok()?);
        let mut decoder = Decoder { rest, board: Board::new(size, rule) };
        let mut moves = Vec::new();
        while !decoder.rest.is_empty() {
            let played = if version == 1 { decoder.version_1_move() } else { decoder.played() }?;
            decoder.board.play(played.point).ok()?;
            moves.push(played);
        }
        Some(Self { number: u32::from_le_bytes([a, b, c, d]), rule, size, moves })
    }
}

fn point(point: Point) -> [u8; 2] {
    [point.x() as u8, point.y() as u8]
}

struct Decoder<'a> {
    rest: &'a [u8],
    board: Board,
}

impl Decoder<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    fn point_or_none(&mut self) -> Option<Option<Point>> {
        let [x, y] = self.take()?;
        if [x, y] == NO_POINT { Some(None) } else { self.board.size().point(x, y).map(Some) }
    }

    fn point(&mut self) -> Option<Point> {
        self.point_or_none()?
    }

    fn score(&mut self) -> Option<Score> {
        Some(Score::from_points(i16::from_le_bytes(self.take()?)))
    }

    fn version_1_move(&mut self) -> Option<PlayedMove> {
        let (point, best, score) = (self.point()?, self.point_or_none()?, self.score()?);
        let lines = Vec::from_iter(best.map(|best| (best, score)));
        Some(PlayedMove { point, lines, tree: Vec::new() })
    }

    fn played(&mut self) -> Option<PlayedMove> {
        let (point, [count]) = (self.point()?, self.take()?);
        let mut lines: Vec<_> =
            (0..count).map(|_| Some((self.point()?, self.score()?))).collect::<Option<_>>()?;
        // A file may have the lines of an interrupted search in the order that they were found.
        lines.sort_by_key(|&(_, score)| -score);
        let (count, mut path) = (u16::from_le_bytes(self.take()?), Vec::new());
        let tree = (0..count).map(|_| self.node(&mut path)).collect::<Option<_>>()?;
        Some(PlayedMove { point, lines, tree })
    }

    /// `path` has the moves from the root to the node before this one.
    fn node(&mut self, path: &mut Vec<Point>) -> Option<TreeNode> {
        let ([ply], point, [bound, depth]) = (self.take()?, self.point()?, self.take()?);
        let (bound, best, score) =
            (*BOUNDS.get(usize::from(bound))?, self.point_or_none()?, self.score()?);
        path.truncate(ply.into());
        let fits = path.len() == usize::from(ply) && !path.contains(&point);
        path.push(point);
        let result = (bound != Bound::None).then_some(NodeResult { score, bound, depth, best });
        (fits && self.board.at(point) == Content::Empty).then_some(TreeNode { ply, point, result })
    }
}
