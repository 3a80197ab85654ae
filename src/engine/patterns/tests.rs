//! The fast position against the plain referee, on seeded random boards.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Cell, Position, Replies, Threats};
use crate::game::{Board, Content, Point, Rule, Size, Stone, Verdict};

/// A board of any rule and shape, with a crowd of stones somewhere on it and no five.
pub(crate) fn random_board(seed: u64, longest_side: usize) -> Board {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let [width, height] = [(); 2].map(|()| rng.random_range(5..=longest_side));
    let size = Size::new(width, height).unwrap();
    let mut board = Board::new(size, Rule::ALL[seed as usize % Rule::ALL.len()]);
    let centre = Point::new(rng.random_range(0..width), rng.random_range(0..height));
    let black_share = rng.random_range(0.4..0.75);
    for _ in 0..rng.random_range(5..60) {
        let offset = (rng.random_range(-4..=4), rng.random_range(-4..=4));
        let stone = if rng.random_bool(black_share) { Stone::Black } else { Stone::White };
        let Some(point) = size.step(centre, offset, 1) else { continue };
        if board.at(point) == Content::Empty && board.verdict(point, stone) == Verdict::Continues {
            if rng.random_bool(0.03) { board.place_dead(point) } else { board.place(point, stone) }
                .unwrap();
        }
    }
    board.set_side_to_move(Stone::BOTH[usize::from(rng.random_bool(0.5))]);
    board
}

/// Whether the side to move makes five within `plies` against every defence, by the referee alone.
pub(crate) fn wins_within(board: &mut Board, plies: usize) -> bool {
    let us = board.side_to_move();
    let verdicts: Vec<_> = board.empty_points().map(|p| (p, board.verdict(p, us))).collect();
    verdicts.iter().any(|(_, verdict)| matches!(verdict, Verdict::Wins(_)))
        || plies >= 3
            && verdicts.into_iter().any(|(point, verdict)| {
                verdict == Verdict::Continues && after(board, point, |b| loses_within(b, plies - 1))
            })
}

fn loses_within(board: &mut Board, plies: usize) -> bool {
    let points: Vec<_> = board.empty_points().collect();
    !points.is_empty() && points.into_iter().all(|point| move_loses_within(board, point, plies))
}

fn move_loses_within(board: &mut Board, point: Point, plies: usize) -> bool {
    match board.verdict(point, board.side_to_move()) {
        Verdict::Wins(_) => false,
        Verdict::Fouls(_) => true,
        Verdict::Continues => after(board, point, |board| {
            (1..plies).step_by(2).any(|sooner| wins_within(board, sooner))
        }),
    }
}

fn after(board: &mut Board, point: Point, test: impl FnOnce(&mut Board) -> bool) -> bool {
    board.play(point).unwrap();
    let result = test(board);
    board.take_back(point).unwrap();
    result
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    let (mut fives, mut fouls) = (0, 0);
    for seed in 0..4000 {
        let board = random_board(seed, 26);
        let (position, us) = (Position::new(&board), board.side_to_move());
        for point in board.empty_points() {
            let verdict = board.verdict(point, us);
            let expected =
                (matches!(verdict, Verdict::Wins(_)), matches!(verdict, Verdict::Fouls(_)));
            let five = position.threats_at(point.into(), us).has(Threats::FIVE);
            assert_eq!((five, position.is_foul(point.into())), expected, "{seed} {point}\n{board}");
            fives += usize::from(expected.0);
            fouls += usize::from(expected.1);
        }
    }
    assert!(fives > 100 && fouls > 100, "the boards are too tame: {fives} fives, {fouls} fouls");
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn fouls_agree_with_the_gomocup_referee() {
    let path = crate::public_data::path("forbidden.tsv");
    let cells = |text: &str| -> Vec<Cell> {
        let point = |(x, y): (&str, &str)| Point::new(x.parse().unwrap(), y.parse().unwrap());
        text.split_whitespace().map(|pair| point(pair.split_once(',').unwrap()).into()).collect()
    };
    for row in std::fs::read_to_string(path).unwrap().lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let mut board = Board::new(Size::default(), Rule::Renju);
        for (stones, side) in fields[1..].iter().zip(Stone::BOTH) {
            cells(stones).iter().for_each(|cell| board.place(cell.point(), side).unwrap());
        }
        let position = Position::new(&board);
        let found: Vec<_> =
            position.empty_cells().iter().filter(|&c| position.is_foul(c)).collect();
        let mut expected = cells(fields[3]);
        expected.sort();
        assert_eq!(found, expected, "{}", fields[0]);
    }
}

#[test]
fn moves_and_undos_match_a_position_built_from_nothing() {
    use Threats as T;
    let kinds = [
        T::FIVE,
        T::WINNING_FOUR,
        T::FOUR_THREE,
        T::FOUR_PLUS,
        T::FOUR,
        T::DOUBLE_THREE,
        T::MAYBE_FOUL,
    ];
    let describe = |position: &Position| {
        let crossings: Vec<_> =
            position.empty_cells().iter().map(|c| (c, *position.crossing(c))).collect();
        let threats = Stone::BOTH.map(|stone| {
            kinds.map(|kind| {
                let mut cells: Vec<_> = position.cells_with(stone, kind).collect();
                cells.sort();
                (position.threats(stone).has(kind), cells)
            })
        });
        (position.hash(), position.lines.clone(), position.candidates(), crossings, threats)
    };
    for seed in 0..200 {
        let (mut board, mut rng) = (random_board(seed, 26), ChaCha8Rng::seed_from_u64(seed));
        let mut position = Position::new(&board);
        for _ in 0..60 {
            match position.candidates().iter().choose(&mut rng) {
                Some(cell) if position.ply() == 0 || rng.random_bool(0.7) => {
                    position.play(cell);
                    board.play(cell.point()).unwrap();
                }
                _ if position.ply() > 0 => {
                    position.undo();
                    board.take_back(*board.stones().last().unwrap()).unwrap();
                }
                _ => break,
            }
            assert!(describe(&position) == describe(&Position::new(&board)), "{seed}\n{board}");
        }
    }
}

#[test]
fn candidates_are_the_cells_near_a_stone() {
    for seed in 0..100 {
        let board = random_board(seed, 26);
        let near = |cell: &Cell| {
            let close =
                |&stone: &Point| matches!(cell.distances(stone.into()), (_, ..=2) | (0 | 3, 3));
            board.stones().iter().any(close)
        };
        let expected: Vec<_> = board.empty_points().map(Cell::from).filter(near).collect();
        assert_eq!(Position::new(&board).candidates().iter().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn quick_wins_are_real() {
    let mut seen = [0; 6];
    for seed in 0..2000 {
        let mut board = random_board(seed, 7);
        if let Some(plies) = Position::new(&board).quick_win() {
            assert!(wins_within(&mut board, plies), "{seed}\n{board}");
            seen[plies] += 1;
        }
    }
    assert!([1, 3, 5].iter().all(|&plies| seen[plies] > 10), "{seen:?}");
}

#[test]
fn every_move_left_out_of_a_forced_list_loses() {
    let mut seen = [0; 7];
    for seed in 0..2000 {
        let mut board = random_board(seed, 7);
        let position = Position::new(&board);
        let Replies::Forced { cells, loss_in } = position.replies() else { continue };
        if position.quick_win() == Some(1) {
            continue;
        }
        for cell in position.empty_cells().iter().filter(|&cell| !cells.contains(cell)) {
            assert!(
                move_loses_within(&mut board, cell.point(), loss_in),
                "{seed} {}\n{board}",
                cell.point()
            );
        }
        seen[loss_in] += 1;
    }
    assert!([2, 4, 6].iter().all(|&plies| seen[plies] > 5), "{seen:?}");
}
