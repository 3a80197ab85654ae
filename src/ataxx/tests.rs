//! The bitboard rules, the network's inputs and the search, against plain twins.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cells::{self, Cell, each};
use super::moves::Move;
use super::network::Network;
use super::position::Outcome;
use super::search::{Limits, Report, Searcher};
use super::{Layout, Position, Side};

/// Seeded positions of both sizes, in which gaps, passes and finished games are common.
pub(super) fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(move |_| {
        let width = rng.random_range(7..=8);
        let mix = ['x', 'o', '-', '1'].map(|symbol| (symbol, rng.random::<f32>().powi(3) + 1e-6));
        let mut symbol = || mix.choose_weighted(&mut rng, |choice| choice.1).unwrap().0;
        let rows: Vec<String> =
            (0..width).map(|_| (0..width).map(|_| symbol()).collect()).collect();
        let turn = ['x', 'o'].choose(&mut rng).unwrap();
        let clock = [0, 0, 0, 0, 50, 97, 98, 99, 100].choose(&mut rng).unwrap();
        format!("{} {turn} {clock} 7", rows.join("/")).parse().unwrap()
    })
}

fn distance(a: Cell, b: Cell) -> usize {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}

/// The clones and jumps of `side`, by measuring every pair of cells.
fn plain_moves(position: &Position, side: Side) -> Vec<Move> {
    let mut moves = Vec::new();
    for to in each(position.empty) {
        let stones = || each(position.stones(side));
        moves.extend(stones().any(|from| distance(from, to) == 1).then_some(Move::clone_to(to)));
        moves.extend(
            stones().filter(|&from| distance(from, to) == 2).map(|from| Move::jump(from, to)),
        );
    }
    moves
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|found| found.index());
    moves
}

fn search(position: &Position, limits: &Limits) -> Report {
    Searcher::new(1 << 16).search(Network::built_in(), position, limits, |_| {})
}

fn to_depth(depth: u64) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

#[test]
fn every_route_to_a_legal_move_agrees() {
    let mut passes = 0;
    for position in random_positions(3000) {
        let mut expected = plain_moves(&position, position.turn);
        if expected.is_empty() && !plain_moves(&position, position.turn.other()).is_empty() {
            expected.push(Move::PASS);
        }
        if position.own == 0 || position.enemy == 0 || position.quiet_plies >= 100 {
            expected.clear();
        }
        let expected = sorted(expected);
        passes += usize::from(expected == [Move::PASS]);
        assert_eq!(position.outcome().is_some(), expected.is_empty(), "{position}");
        assert_eq!(sorted(position.legal_moves()), expected, "{position}");
        if !expected.is_empty() {
            let all = (0..Move::COUNT).map(Move::from_index);
            assert_eq!(all.filter(|&any| position.allows(any)).collect::<Vec<_>>(), expected);
        }
        for legal in expected {
            assert_eq!(Move::read(&legal.to_string(), &position).unwrap(), legal);
        }
    }
    assert!(passes > 10);
}

#[test]
fn a_move_converts_the_adjacent_stones_and_no_others() {
    for position in random_positions(300).chain([Layout::Centre.position()]) {
        for played in plain_moves(&position, position.turn) {
            let after = position.after(played);
            let kept = each(position.enemy).filter(|&stone| distance(stone, played.to()) > 1);
            assert!(each(after.own).eq(kept), "{played} in {position}");
            assert_eq!(after.empty & played.from().bit() == 0, played.is_clone());
            assert_eq!(after.gaps(), position.gaps());
        }
    }
}

#[test]
fn a_position_survives_fen_and_symmetry() {
    for position in random_positions(300) {
        assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
        for symmetry in 0..8 {
            assert_eq!(
                position.reflected(symmetry).legal_moves().len(),
                position.legal_moves().len()
            );
        }
    }
    let images = (0..8).fold(0, |all, symmetry| all | cells::reflect(2, symmetry, 7));
    let names: Vec<_> = each(images).map(|cell| cell.to_string()).collect();
    assert_eq!(names, ["b1", "f1", "a2", "g2", "a6", "g6", "b7", "f7"]);
}

#[test]
fn the_network_gives_one_score_on_every_cpu() {
    let network = Network::built_in();
    for position in random_positions(1000) {
        let fast = super::cpu::run(
            #[inline(always)]
            || network.evaluate(&position),
        );
        assert_eq!(fast, network.evaluate(&position), "{position}");
    }
}

#[test]
fn a_search_gives_a_legal_line_inside_its_node_limit() {
    for position in random_positions(300) {
        let report = search(&position, &Limits { nodes: Some(2000), ..Limits::default() });
        assert!(report.nodes <= 2000);
        assert_eq!(report.line.is_empty(), position.outcome().is_some(), "{position}");
        report.line.iter().fold(position, |position, &next| {
            assert!(position.legal_moves().contains(&next), "{next} in {position}");
            position.after(next)
        });
    }
}

/// Whether `side` can force a win within `plies`.
fn wins(position: &Position, side: Side, plies: u32) -> bool {
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Win(side));
    }
    let mut moves = position.legal_moves().into_iter();
    let wins_after = |next| wins(&position.after(next), side, plies - 1);
    if position.turn == side { moves.any(wins_after) } else { moves.all(wins_after) }
}

#[test]
fn an_announced_result_is_forced_and_a_win_in_one_is_played() {
    let mut announced = 0;
    for position in
        random_positions(1000).filter(|position| (1..40).contains(&position.legal_moves().len()))
    {
        let Report { score, line, .. } = search(&position, &to_depth(3));
        if wins(&position, position.turn, 1) {
            assert_eq!(position.after(line[0]).outcome(), Some(Outcome::Win(position.turn)));
        }
        if score.is_decided() {
            let winner =
                if score.win_chance() > 0.5 { position.turn } else { position.turn.other() };
            assert!(wins(&position, winner, 3), "{position}");
            announced += 1;
        }
    }
    assert!(announced > 20);
}

#[test]
fn the_half_move_draw_is_taken_when_behind_and_shunned_when_ahead() {
    for (turn, wants_draw) in [('o', true), ('x', false)] {
        let position = format!("xxxxxxx/xxxxxxx/xxxxxxx/7/7/7/o6 {turn} 99 80").parse().unwrap();
        assert_eq!(search(&position, &to_depth(5)).line[0].is_clone(), !wants_draw);
    }
}

#[test]
fn the_engine_beats_a_greedy_player_on_every_board() {
    for &layout in <Layout as clap::ValueEnum>::value_variants() {
        for engine in [Side::Black, Side::White] {
            let mut position = layout.position();
            while position.outcome().is_none() {
                let greedy = position
                    .legal_moves()
                    .into_iter()
                    .min_by_key(|&next| position.after(next).lead());
                let is_engine = position.turn == engine;
                let next = if is_engine {
                    search(&position, &to_depth(5)).line[0]
                } else {
                    greedy.unwrap()
                };
                position = position.after(next);
            }
            assert_eq!(position.outcome(), Some(Outcome::Win(engine)), "{layout:?}");
        }
    }
}
