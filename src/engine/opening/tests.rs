use std::collections::HashSet;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Planner;
use crate::engine::{Engine, Limits, StopFlag};
use crate::game::opening::{Action, Choice, Opening, OpeningRule, Seat, Swap2Action, Transcript};
use crate::game::{Game, Point, Rule, Size, Stone};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

/// Lets the planner decide about the game, and checks that the engine is left as it was.
fn plan<T>(game: &Game, limits: &Limits, seed: u64, ask: impl FnOnce(&mut Planner) -> T) -> T {
    let (mut engine, random) = (Engine::new(), &mut ChaCha8Rng::seed_from_u64(seed));
    engine.set_board(game.board().clone());
    let answer = ask(&mut Planner::new(&mut engine, limits, &StopFlag::new(), random));
    assert_eq!(engine.board(), game.board());
    answer
}

fn turn_after(text: &str) -> Vec<Action> {
    let Transcript { rule, actions } = format!("1:{text}").parse().unwrap();
    let mut opening = Opening::new(Some(rule));
    let mut game = Game::new(Size::default(), rule.usual_game().unwrap_or_default());
    actions.into_iter().for_each(|action| opening.apply(action, &mut game).unwrap());
    let turn = plan(&game, &Limits::new().nodes(20_000), 0, |p| p.turn(&opening).unwrap());
    turn.iter().for_each(|&action| opening.apply(action, &mut game).unwrap());
    turn
}

fn game_after(moves: &str) -> Game {
    let mut game = Game::new(Size::default(), Rule::Freestyle);
    moves.split_whitespace().for_each(|name| game.play(at(name)).unwrap());
    game
}

/// Plays both seats through the opening, and fails on an illegal step.
fn open(
    rule: OpeningRule,
    game: &mut Game,
    limits: &Limits,
    stop: &StopFlag,
    seed: u64,
) -> Opening {
    let (mut opening, random) = (Opening::new(Some(rule)), &mut ChaCha8Rng::seed_from_u64(seed));
    while !opening.is_over() {
        let mut engine = Engine::new();
        engine.set_board(game.board().clone());
        let turn = Planner::new(&mut engine, limits, stop, random).turn(&opening).unwrap();
        assert!(!turn.is_empty());
        for action in turn {
            assert_eq!(opening.apply(action, game), Ok(()), "{rule}: {action:?}\n{}", game.board());
        }
    }
    opening
}

#[test]
fn every_step_of_every_rule_is_legal_even_with_no_time() {
    let raised = StopFlag::new();
    raised.raise();
    let hurries = [
        (Limits::new(), raised),
        (Limits::new().turn_time(Duration::ZERO), StopFlag::new()),
        (Limits::new().nodes(1), StopFlag::new()),
        (Limits::new().depth(1).nodes(2_000), StopFlag::new()),
    ];
    for (seed, (limits, stop)) in (0..).zip(hurries) {
        for rule in OpeningRule::ALL {
            let sizes = (5..).map(|side| Size::new(side + 3 * seed as usize, side).unwrap());
            let size = sizes.into_iter().find(|&size| rule.check_size(size).is_ok()).unwrap();
            open(rule, &mut Game::new(size, Rule::Renju), &limits, &stop, seed);
        }
    }
}

#[test]
fn the_better_colour_is_taken() {
    let (black, white) = (Action::Choose(Choice::Black), Action::Choose(Choice::White));
    assert_eq!(turn_after("swap:h8,a1,i8"), [black]);
    assert_eq!(turn_after("swap2:h8,a1,i8,add,o1,h9"), [black]);
    assert_eq!(turn_after("swap2:a1,h8,o1,add,i8,a15")[0], white);
    // Kagetsu is a known win for Black, unless nearly every point has to be offered.
    assert_eq!(turn_after("yamaguchi:h8,h9,i9,1"), [black]);
    assert_eq!(turn_after("yamaguchi:h8,i9,f6,55"), [white]);
    assert_eq!(turn_after("soosorv-8:h8,h9,i9,white,a1,8"), [black]);
    let far = "taraguchi-10:h8,white,h9,black,i9,white,e11";
    assert_eq!(turn_after(far), [Action::Choose(Choice::Ten)]);
}

#[test]
fn the_offers_that_are_left_are_made_and_the_worst_is_kept() {
    assert_eq!(turn_after("yamaguchi:h8,h9,i9,55,white,i8,?g7,?a1").len(), 53);
    assert_eq!(turn_after("rif:h8,h9,i9,white,g7,?j10,?a15"), [Action::Keep(at("a15"))]);
}

#[test]
fn the_balance_search_comes_nearer_to_even_than_the_best_move_does() {
    let limits = Limits::new().nodes(50_000);
    let score = |moves: &[Point]| {
        let mut engine = Engine::new();
        moves.iter().for_each(|&point| engine.play(point).unwrap());
        engine.think(&Limits::new().nodes(5_000)).unwrap().score().points().abs()
    };
    let game = game_after("h8 k11");
    for stones in [1, 2] {
        let (line, _) = plan(&game, &limits, 0, |planner| planner.balance(stones, 0).unwrap());
        assert_eq!(line.len(), stones);
        assert!(score(&[game.moves(), &line].concat()) < score(game.moves()) / 2, "{line:?}");
    }
    let must_block = game_after("h8 g8 i8 i9 j8 i10 k8");
    let (line, _) = plan(&must_block, &limits, 0, |planner| planner.balance(1, 0).unwrap());
    assert_eq!(line, [at("l8")]);
}

#[test]
fn the_brains_swap2_openings_vary() {
    let stones = |seed| {
        let (limits, random) = (Limits::new().nodes(1_000), &mut ChaCha8Rng::seed_from_u64(seed));
        match Engine::new().swap2_action(&limits, &StopFlag::new(), random).unwrap() {
            Swap2Action::Open(stones) => stones,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!((0..4).map(stones).collect::<HashSet<_>>().len(), 4);
}

/// The measurement in docs/openings.md.
#[test]
#[ignore = "plays 300 games; run it in a release build"]
fn in_self_play_the_opener_scores_about_half() {
    const GAMES: u64 = 100;
    let (per_step, per_move) = (Limits::new().nodes(50_000), Limits::new().nodes(5_000));
    let score = |rule: OpeningRule| {
        let (mut tally, mut starts) = ([0; 3], HashSet::new());
        for seed in 0..GAMES {
            let mut game = Game::new(Size::default(), rule.usual_game().unwrap_or(Rule::Standard));
            let opening = open(rule, &mut game, &per_step, &StopFlag::new(), seed);
            starts.insert(game.moves().to_vec());
            let mut engines = Stone::BOTH.map(|_| Engine::new());
            while game.outcome().is_none() {
                let engine = &mut engines[game.board().side_to_move() as usize];
                engine.set_board(game.board().clone());
                game.play(engine.think(&per_move).unwrap().best_move()).unwrap();
            }
            let winner = game.outcome().unwrap().winner().map(|side| opening.seat(side));
            tally[winner.map_or(2, |seat| usize::from(seat != Seat::Opener))] += 1;
        }
        let [won, lost, drawn] = tally;
        println!("{rule}: {won} won, {lost} lost, {drawn} drawn, {} openings", starts.len());
        (f64::from(won) + f64::from(drawn) / 2.0) / GAMES as f64
    };
    let scores = [OpeningRule::Swap2, OpeningRule::Soosorv8, OpeningRule::Taraguchi10].map(score);
    assert!(scores.iter().all(|score| (0.35..=0.65).contains(score)), "{scores:?}");
}
