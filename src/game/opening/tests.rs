use std::collections::HashSet;

use super::*;
use crate::game::{Game, MoveError, Point, Rule, Size, Stone};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

/// Plays a transcript without its version. Gives who acted, as `A` and `B`, and where it led.
fn play(text: &str) -> Result<(String, Opening, Game), OpeningError> {
    let transcript: Transcript = format!("1:{text}").parse().unwrap();
    assert_eq!(transcript.to_string(), format!("1:{text}"));
    let mut opening = Opening::new(Some(transcript.rule));
    let (mut game, mut actors) = (Game::new(Size::default(), Rule::Renju), String::new());
    for action in transcript.actions {
        actors.push(['A', 'B'][opening.turn(game.board()).0 as usize]);
        let before = (opening.clone(), game.clone());
        if let Err(refusal) = opening.apply(action, &mut game) {
            assert_eq!((opening, game), before);
            return Err(refusal);
        }
    }
    Ok((actors, opening, game))
}

const TEN: &str = "?a1,?a2,?a3,?a4,?a5,?a6,?a7,?a8,?a9,?a10";

#[test]
fn every_branch_of_every_rule_gives_each_step_to_the_right_player() {
    use Seat::{Opener, Responder};
    let taraguchi = "taraguchi-10:h8,black,h9,black,j10,white,e5";
    for (text, actors, black, stones) in [
        ("pro:h8,h9,k8", "ABA", Opener, 3),
        ("long-pro:h8,a1,h12", "ABA", Opener, 3),
        ("swap:a1,a2,a3,black", "AAAB", Responder, 3),
        ("swap2:a1,a2,a3,white", "AAAB", Opener, 3),
        ("swap2:a1,a2,a3,add,b1,b2,white", "AAABBBA", Responder, 5),
        ("rif:h8,h9,j10,black,g7,?g8,?i7,!i7", "AAABABBA", Responder, 5),
        ("yamaguchi:h8,h9,j10,1,white,g7,?g8,!g8", "AAAABBAB", Opener, 5),
        ("soosorv-8:h8,h9,j10,black,g7,2,white,?g8,?i7,!g8", "AAABAABAAB", Opener, 5),
        (&format!("{taraguchi},white,l12,black"), "ABABBAABAB", Responder, 5),
        (&format!("{taraguchi},ten,{TEN},!a3"), "ABABBAABBBBBBBBBBBA", Responder, 5),
    ] {
        let (acted, opening, game) = play(text).unwrap();
        assert_eq!((&*acted, opening.seat(Stone::Black)), (actors, black), "{text}");
        assert_eq!(opening.turn(game.board()), (black.other(), Task::Move), "{text}");
        assert_eq!(game.moves().len(), stones, "{text}");
    }
}

#[test]
fn a_refused_step_says_why_and_changes_nothing() {
    for (text, reason) in [
        ("pro:h9", "move 1 must be in the centre"),
        ("pro:h8,h9,j10", "move 3 must be outside the central 5x5"),
        ("long-pro:h8,h9,k8", "move 3 must be outside the central 7x7"),
        ("rif:h8,h10", "move 2 must be within the central 3x3"),
        ("rif:h8,h9,h11", "move 3 must be within the central 5x5"),
        ("rif:h8,h8", "occupied"),
        ("rif:h8,pass", "not open"),
        ("swap:a1,a2,a3,add", "not open"),
        ("swap2:a1,a2,a3,add,b1,b2,add", "not open"),
        ("taraguchi-10:h8,white,h9,black,h10,white,l8", "move 4 must be within the central 7x7"),
        ("taraguchi-10:h8,white,h9,black,h10,white,k8,black,m8", "within the central 9x9"),
        ("soosorv-8:h8,h9,j10,white,g7,9", "from 1 to 8"),
        ("yamaguchi:h8,h9,j10,0", "from 1 to 55"),
        ("rif:h8,h9,h10,white,h7,?g8,?i8", "symmetric to the offer g8"),
        ("rif:h8,h9,h10,white,h7,?g8,?g8", "offered already"),
        ("rif:h8,h9,h10,white,h7,?h9", "occupied"),
        ("rif:h8,h9,h10,white,h7,?g8,?g9,!i8", "not one of the offered"),
    ] {
        let refusal = play(text).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn symmetry_is_judged_by_shape_and_colour() {
    for (stones, point, images) in [
        // An axis between two columns.
        ("h8,h9,i8,i9", "g7", "g7 j7"),
        // A half turn about a point between the stones.
        ("h8,h9,j7,j6", "g7", "g7 k8"),
        // Two diagonals, and so a half turn as well.
        ("h8,h9,i9,i8", "f7", "f7 g6 j11 k10"),
        // The mirroring would exchange the colours.
        ("h8,i8,h10,i10", "g8", "g10 g8"),
        // The image is off the board.
        ("a1,a2,b1,b2", "d5", "d5"),
    ] {
        let mut game = Game::new(Size::default(), Rule::Renju);
        stones.split(',').for_each(|stone| game.play(at(stone)).unwrap());
        let found: HashSet<_> = equivalent_points(game.board(), at(point)).into_iter().collect();
        assert_eq!(found, images.split(' ').map(at).collect(), "{stones}");
    }
}

#[test]
fn the_squares_allow_exactly_the_26_named_openings() {
    let pairs =
        || Size::default().points().flat_map(|a| Size::default().points().map(move |b| (a, b)));
    let is_near = |point| Area::Within(7).contains(point, Size::default());
    let names: HashSet<_> = (pairs().filter(|&(a, b)| is_near(a) && is_near(b)))
        .filter_map(|(second, third)| play(&format!("rif:h8,{second},{third}")).ok())
        .map(|(_, _, game)| OpeningName::of(game.board()).unwrap())
        .collect();
    assert_eq!(names.len(), 26);
    let name = |stones| OpeningName::of(play(&format!("swap:{stones}")).unwrap().2.board());
    for (stones, known) in [
        ("h8,h9,i9", "D4 Kagetsu"),
        ("h8,g8,j8", "D11 Zuisei"),
        ("h8,i9,i7", "I7 Hogetsu"),
        ("h8,g9,j6", "I13 Suisei"),
    ] {
        assert_eq!(name(stones).unwrap().to_string(), known);
    }
    assert_eq!([name("g8,g9,h9"), name("h8,h10,i9"), name("h8,h9")], [None; 3]);
}

#[test]
fn a_whole_turn_of_swap2_is_taken_or_refused_as_one() {
    let (_, mut opening, mut game) = play("swap2:a1,a2,a3").unwrap();
    let refusal = Swap2Action::AddTwo([at("b1"), at("a1")]).apply(&mut opening, &mut game);
    assert_eq!((refusal, game.moves().len()), (Err(MoveError::Occupied.into()), 3));
    Swap2Action::AddTwo([at("b1"), at("b2")]).apply(&mut opening, &mut game).unwrap();
    Swap2Action::TakeWhite(at("b3")).apply(&mut opening, &mut game).unwrap();
    assert_eq!(opening.turn(game.board()), (Seat::Responder, Task::Move));
}

#[test]
fn names_and_titles_read_back() {
    for rule in OpeningRule::ALL {
        assert_eq!([rule.name().parse(), rule.to_string().parse()], [Ok(rule), Ok(rule)]);
    }
    assert!("2:rif:h8".parse::<Transcript>().is_err() && "1:rif:é".parse::<Transcript>().is_err());
}
