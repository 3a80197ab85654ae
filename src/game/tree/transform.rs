//! Rotating, mirroring and shifting a whole tree.

use super::info::OPENING_STEPS;
use super::nodes::{GameTree, NodeId};
use super::notes::{MARKS, SETUP};
use super::properties::{parse_point, point_value};
use crate::game::{Point, Symmetry};

/// Besides marks and set-up: selected, dimmed, visible and territory points.
const POINT_LISTS: [&str; 5] = ["SL", "DD", "VW", "TB", "TW"];

/// What parts the words of [`OPENING_STEPS`], or marks a point there as offered or kept.
const STEP_MARKS: [char; 4] = [':', ',', '?', '!'];

impl GameTree {
    /// Maps every move, set-up stone, label and mark. Points that a comment names stay as they are.
    pub(crate) fn transform(&mut self, symmetry: Symmetry) {
        self.map_points(|point| symmetry.apply(point));
        if symmetry.image_size() != self.size {
            self.set_size(symmetry.image_size());
        }
    }

    /// Whether every move, set-up stone, label and mark stays on the board through a shift.
    pub(crate) fn can_shift(&self, dx: i32, dy: i32) -> bool {
        self.walk(NodeId::ROOT).all(|(node, _)| {
            let listed = MARKS.iter().chain(&SETUP).flat_map(|name| self.points(node, name));
            (listed.chain(self.labels(node).map(|(point, _)| point)))
                .chain(self.ply(node).and_then(|ply| ply.point))
                .all(|point| self.size.step(point, (dx, dy), 1).is_some())
        })
    }

    /// Points of removed nodes may wrap around the edge, from where the opposite shift returns them.
    pub(super) fn shift(&mut self, dx: i32, dy: i32) {
        let (width, height) = (self.size.width(), self.size.height());
        let wrap =
            |at: usize, by: i32, side: usize| (at as i32 + by).rem_euclid(side as i32) as usize;
        self.map_points(|point| {
            Point::new(wrap(point.x(), dx, width), wrap(point.y(), dy, height))
        });
    }

    fn map_points(&mut self, map: impl Fn(Point) -> Point) {
        let size = self.size;
        let image = |value: &str| Some(map(parse_point(value, size)?));
        let pair = |from, to| format!("{}:{}", point_value(from), point_value(to));
        let step = |step: &str| {
            let word = step.trim_end_matches(STEP_MARKS);
            let point = word.parse().ok().filter(|&point| size.contains(point));
            point.map_or(step.to_owned(), |point| format!("{}{}", map(point), &step[word.len()..]))
        };
        let value = |name: &str, value: &str| {
            let is_list =
                [&MARKS[..], &SETUP, &POINT_LISTS].iter().any(|names| names.contains(&name));
            match (name, value.split_once(':')) {
                ("LB", Some((point, text))) => {
                    Some(format!("{}:{text}", point_value(image(point)?)))
                }
                ("AR" | "LN", Some((from, to))) => Some(pair(image(from)?, image(to)?)),
                (OPENING_STEPS, _) => Some(value.split_inclusive(STEP_MARKS).map(step).collect()),
                _ if !is_list => None,
                (_, None) => image(value).map(point_value),
                // A rectangle is named by its top left and bottom right corners.
                (_, Some((from, to))) => {
                    let (a, b) = (image(from)?, image(to)?);
                    let corner = |pick: fn(usize, usize) -> usize| {
                        Point::new(pick(a.x(), b.x()), pick(a.y(), b.y()))
                    };
                    Some(pair(corner(usize::min), corner(usize::max)))
                }
            }
        };
        self.map(&map, |name, old| value(name, old).unwrap_or_else(|| old.to_owned()));
    }
}
