//! The rows that a swap table starts with, the most promising first.

use std::collections::HashSet;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::request::SwapsRequest;
use crate::engine::Engine;
use crate::game::{Board, Point};

/// So many Swap2 openings are drawn, and the most level by the network are searched.
const OPENINGS_DRAWN: usize = 4_000;
const OPENINGS_SEARCHED: usize = 240;
/// How far a stone of such an opening may lie from another, along each axis.
const REACH: usize = 4;

/// The stones that each row adds.
pub(super) fn candidates(request: &SwapsRequest, engine: &mut Engine) -> Result<Vec<Vec<Point>>> {
    let board = &request.board;
    match (request.has_offers(), board.stones().len()) {
        (true, 4) | (false, 3) => Ok(vec![Vec::new()]),
        (true, _) => {
            engine.set_board(board.clone());
            let likely = engine.move_chances()?.into_iter().map(|(point, _)| point);
            let is_allowed =
                |&point: &Point| request.opening.area_of(4).contains(point, board.size());
            let all: Vec<_> = likely.chain(board.empty_points()).filter(is_allowed).collect();
            Ok(board.same_moves(&all).iter().map(|same| vec![same[0]]).collect())
        }
        (false, _) => level_openings(board, engine),
    }
}

fn level_openings(start: &Board, engine: &mut Engine) -> Result<Vec<Vec<Point>>> {
    // The same draw each time lets a later run resume.
    let (random, size) = (&mut ChaCha8Rng::seed_from_u64(0), start.size());
    let (mut seen, mut rated) = (HashSet::new(), Vec::new());
    for _ in 0..OPENINGS_DRAWN {
        let mut board = start.clone();
        while board.stones().len() < 3 {
            let is_near = |p: &Point| {
                let reaches = |s: &Point| s.x().abs_diff(p.x()).max(s.y().abs_diff(p.y())) <= REACH;
                board.stones().is_empty() || board.stones().iter().any(reaches)
            };
            let point = board.empty_points().filter(is_near).choose(random);
            board.play(point.expect("a board has room for three stones"))?;
        }
        let image = |turn: crate::game::Symmetry| {
            let [first, white, third] = [0, 1, 2].map(|index| turn.apply(board.stones()[index]));
            (white, first.min(third), first.max(third))
        };
        if seen.insert(size.symmetries().map(image).min()) {
            let added = board.stones()[start.stones().len()..].to_vec();
            engine.set_board(board);
            rated.push((engine.static_score()?.points().abs(), added));
        }
    }
    rated.sort_by_key(|&(miss, _)| miss);
    Ok(rated.into_iter().take(OPENINGS_SEARCHED).map(|(_, stones)| stones).collect())
}
