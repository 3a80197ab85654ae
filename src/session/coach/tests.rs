//! Each sentence is held against the referee.

use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::threats::{self, Kind, with_stone};
use super::*;
use crate::engine::{Engine, Limits};
use crate::game::{Board, Content, Game, Point, Rule, Size, Stone, Verdict};
use crate::session::analysis::{Analysis, Variation};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn after(rule: Rule, moves: &str) -> Board {
    let mut board = Board::new(Size::default(), rule);
    moves.split(' ').for_each(|name| board.play(at(name)).unwrap());
    board
}

fn best(board: &Board) -> Variation {
    let mut engine = Engine::new();
    engine.set_board(board.clone());
    Analysis::from(&engine.think(&Limits::new().nodes(5000)).unwrap()).lines.remove(0)
}

fn mistake(rule: Rule, moves: &str, played: &str) -> String {
    let (before, point) = (after(rule, moves), at(played));
    let reply = best(&with_stone(&before, point, before.side_to_move()));
    on_mistake(&before, Some(point), Some(&reply), None).unwrap().phrase.to_string()
}

/// Black's j10 makes a four on its row and an open three on its column.
const FOUR_THREE: &str = "g10 f10 h10 a1 i10 a3 j8 o1 j9";

#[test]
fn a_mistake_is_named_by_what_it_leaves_or_allows() {
    assert_eq!(
        mistake(Rule::Freestyle, "a1 g7 a3 h8 o1 i9", "o3"),
        "This leaves White's open three at G7-I9."
    );
    assert_eq!(
        mistake(Rule::Freestyle, "g10 f10 h10 a1 i10 a3 j10", "o3"),
        "This leaves Black's four at G10-J10."
    );
    assert_eq!(
        mistake(Rule::Renju, FOUR_THREE, "o15"),
        "After this, Black wins by four-three at J10."
    );
    // A black stone on f6 would make two threes, and White's four can be stopped only there.
    assert_eq!(
        mistake(Rule::Renju, "g6 b2 h6 c3 f7 d4 f8 o15 a1 o13", "a15"),
        "After this, White can force Black onto the forbidden F6, starting at E5."
    );
}

#[test]
fn a_hint_says_what_it_does() {
    let hint = |moves: &str| {
        let board = after(Rule::Renju, moves);
        on_hint(&board, &best(&board)).phrase.to_string()
    };
    assert_eq!(hint("h8 g8 i8 a1 j8 a3 k8"), "L8 stops Black's four at H8-K8.");
    assert_eq!(hint(&format!("{FOUR_THREE} o15")), "Play here: Black wins by four-three at J10.");
    assert!(hint("h8 a1 i8 a3 j8 a5 k8").starts_with("The game is lost"));
}

#[test]
fn a_three_that_cannot_become_an_open_four_is_none() {
    let threats = |rule, moves| on_threats(&after(rule, moves)).len();
    assert_eq!(threats(Rule::Freestyle, "h8 e8 i8 m8 j8"), 1);
    // In caro the white stones shut every five that it could become.
    assert_eq!(threats(Rule::Caro, "h8 f8 i8 l8 j8"), 0);
    // Either open four would be part of a six.
    assert_eq!(threats(Rule::Standard, "h8 a1 i8 a3 j8 a5 e8 a7 m8"), 0);
}

/// Whether `side` makes a five on its next move, whatever its opponent puts in the way.
fn cannot_be_stopped(board: &Board, side: Stone) -> bool {
    let fives: Vec<_> = board.empty_points().filter(|&point| board.wins_at(point, side)).collect();
    !fives.is_empty()
        && board.empty_points().all(|block| {
            let after = with_stone(board, block, side.opponent());
            fives.iter().any(|&five| five != block && after.wins_at(five, side))
        })
}

#[test]
fn in_random_games_every_threat_is_real_and_no_four_is_missed() {
    let mut counts = [0; 3];
    for (seed, rule) in (0..60).zip(Rule::ALL.into_iter().cycle()) {
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut game = Game::new(Size::new(8, 8).unwrap(), rule);
        while game.outcome().is_none() {
            let (board, side) = (game.board(), game.board().side_to_move().opponent());
            let found = threats::all(board, side);
            for threat in &found {
                counts[threat.kind as usize] += 1;
                assert!(threat.stones.iter().all(|&it| board.at(it) == Content::Stone(side)));
                for &gain in &threat.gains {
                    let is_real = match (threat.kind, board.verdict(gain, side)) {
                        (Kind::Three, Verdict::Continues) => {
                            cannot_be_stopped(&with_stone(board, gain, side), side)
                        }
                        (Kind::Four, Verdict::Wins(_)) => true,
                        (Kind::OpenFour, Verdict::Wins(_)) => cannot_be_stopped(board, side),
                        _ => false,
                    };
                    assert!(is_real, "{threat:?} in {rule} {:?}", board.stones());
                }
            }
            for five in board.empty_points().filter(|&point| board.wins_at(point, side)) {
                assert!(found.iter().any(|it| it.kind >= Kind::Four && it.gains.contains(&five)));
            }
            game.play(board.empty_points().choose(random).unwrap()).unwrap();
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_game_turns_where_its_loser_last_had_a_chance() {
    let fault = |number, side, chance_before| JudgedMove {
        number,
        side,
        point: Some(at("a1")),
        chance_before,
    };
    let (black, white) = (Stone::Black, Stone::White);
    let faults =
        [fault(4, white, 0.6), fault(6, white, 0.4), fault(7, black, 0.9), fault(8, white, 0.1)];
    let (index, phrase) = turning_point(&faults, 1.0);
    assert_eq!((index, &*phrase.to_string()), (Some(1), "The game turned at move 6, White's A1."));
    assert_eq!(turning_point(&faults[..2], 0.0).0, None);
}
