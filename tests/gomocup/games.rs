//! Whole games between two brains, under the plain referee.

use fivefold::game::{Game, Rule, Size, Verdict};

use super::process::Brain;

fn play(size: Size, rule: Rule, setting: &str) {
    let start = format!(
        "RECTSTART {},{}\nINFO rule {}\nINFO {setting}",
        size.width(),
        size.height(),
        rule.number()
    );
    let mut brains = [Brain::start(), Brain::start()];
    brains.iter_mut().for_each(|brain| assert_eq!(brain.ask(&start), "OK"));
    let (mut game, mut request) = (Game::new(size, rule), "BEGIN".to_owned());
    while game.outcome().is_none() {
        let reply = brains[game.moves().len() % 2].ask(&request);
        let [x, y] = [0, 1].map(|n| reply.split(',').nth(n).unwrap().parse::<u8>().expect(&reply));
        let (point, board) = (size.point(x, y).unwrap(), game.board());
        let fouls = |point| matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_));
        assert!(!fouls(point) || board.empty_points().all(fouls), "{point} is a foul in\n{board}");
        game.play(point).unwrap();
        request = format!("TURN {reply}");
    }
    brains.into_iter().for_each(|brain| assert!(brain.finish().is_empty()));
}

#[test]
fn games_finish_in_every_rule_with_a_search_and_with_no_time() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::CaroOverline, Rule::Caro] {
        play(Size::default(), rule, "max_node 300");
        play(Size::default(), rule, "time_left 0");
    }
}

#[test]
fn games_finish_on_the_smallest_and_largest_boards() {
    for size in ["5", "26", "26x5", "6x26"] {
        play(size.parse().unwrap(), Rule::Renju, "max_node 300");
    }
}
