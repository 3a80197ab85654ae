use std::collections::HashSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::Stone;
use crate::game::tree::GameTree;
use crate::record::Reader;

const DAY: u64 = 86_400;
const START: u64 = 1000 * DAY;

fn tree(text: &str) -> GameTree {
    Reader::new().games_in_text(text).unwrap().trees.remove(0)
}

/// Black has an answer to the direct and to the indirect opening.
fn study() -> [GameTree; 1] {
    [tree("(;SZ[15];B[hh](;W[hg];B[hj];W[gg];B[ii])(;W[ig];B[ii]))")]
}

fn repertoire() -> Repertoire {
    Repertoire::new(&study(), Stone::Black)
}

/// Plays a round, with a wrong try first at the move of this number. Returns its stones.
fn play(schedule: &mut Schedule, now: u64, missed: usize) -> Vec<String> {
    let (repertoire, random) = (repertoire(), &mut ChaCha8Rng::seed_from_u64(now));
    let mut round = Round::start(&repertoire, schedule, now, random).unwrap();
    while !round.is_over(&repertoire) {
        let known = repertoire.moves(round.board());
        if round.board().stones().len() + 1 == missed {
            round.miss(schedule, now);
        }
        round.play(known[0], &repertoire, schedule, now, random);
    }
    round.board().stones().iter().map(ToString::to_string).collect()
}

#[test]
fn the_other_side_plays_in_every_symmetry() {
    let seconds: HashSet<_> =
        (0..60).map(|n| play(&mut Schedule::default(), START + n, 0).remove(1)).collect();
    assert_eq!(seconds.len(), 8);
}

#[test]
fn a_missed_move_comes_back_first_and_a_known_one_ever_later() {
    let (mut schedule, repertoire) = (Schedule::default(), repertoire());
    let lengths = [play(&mut schedule, START, 5).len(), play(&mut schedule, START + 1, 5).len()];
    assert_eq!(lengths[0] + lengths[1], 8);
    assert_eq!(repertoire.counts(&schedule, START + 100), [1, 0, 4]);
    assert_eq!(play(&mut schedule, START + 100, 0).len(), 5);
    assert_eq!(repertoire.counts(&schedule, START + 200), [0, 0, 4]);
    let busy_days = (1..200).filter(|day| {
        let is_due = repertoire.counts(&schedule, START + day * DAY)[0] > 0;
        (0..2).for_each(|_| _ = play(&mut schedule, START + day * DAY, 0));
        is_due
    });
    assert!((3..25).contains(&busy_days.count()));
    assert_eq!(Schedule::from_text(&schedule.to_text().unwrap()).unwrap(), schedule);
    assert!(Schedule::from_text("[2, {}]").is_err());
}

#[test]
fn a_game_leaves_the_repertoire_by_either_sides_move() {
    let games = ["h8h7h10a1", "h8i8d8b1", "h8i9i7a1b1", "h8g7h10h7i9", "h8h9h4"]
        .map(|moves| tree(moves).position(tree(moves).end()).unwrap());
    let found = repertoire().departures(&study(), games.iter());
    let found: Vec<_> = found
        .iter()
        .map(|it| (it.number, it.played.to_string(), it.is_own, &it.games[..]))
        .collect();
    assert_eq!(found, [(3, "h12".into(), true, &[1, 4][..]), (4, "a1".into(), false, &[0])]);
}
