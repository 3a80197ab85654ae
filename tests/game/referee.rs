//! The plain referee, against worked examples and the Gomocup referee's fouls.

use fivefold::game::{Board, Foul, Game, MoveError, Outcome, Point, Rule, Size, Stone, Verdict};

use crate::support::public_data;

fn points(text: &str) -> Vec<Point> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Size::default().point(x.parse::<u8>().ok()?, y.parse::<u8>().ok()?)
    };
    text.split_whitespace().map(|pair| point(pair).expect(pair)).collect()
}

fn board(rule: Rule, black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::default(), rule);
    for (stones, side) in [(black, Stone::Black), (white, Stone::White)] {
        points(stones).into_iter().for_each(|point| board.place(point, side).unwrap());
    }
    board
}

/// Judges `*` in a row that starts at the left edge, for the owner of the `X` stones.
fn judge_row(rule: Rule, mover: Stone, row: &str) -> Verdict {
    let mut board = Board::new(Size::default(), rule);
    let at = |x: usize| Size::default().point(x, 7).unwrap();
    for (x, symbol) in row.chars().enumerate() {
        match symbol {
            'X' => board.place(at(x), mover).unwrap(),
            'O' => board.place(at(x), mover.opponent()).unwrap(),
            '#' => board.place_dead(at(x)).unwrap(),
            _ => {}
        }
    }
    board.verdict(at(row.find('*').unwrap()), mover)
}

#[test]
fn each_rule_has_its_own_winning_rows() {
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::CaroOverline, Rule::Caro];
    for (row, expected) in [
        (".XX*XX.", [true, true, true, true, true]),
        (".XX*X.X", [false, false, false, false, false]),
        (".XX*XXX.", [true, false, false, true, false]),
        ("OXX*XXO", [true, true, true, false, false]),
        ("OXX*XXXO", [true, false, false, true, false]),
        ("O.XX*XXO", [true, true, true, true, true]),
        ("XXX*XO", [true, true, true, true, true]),
        ("#XXX*XO", [true, true, true, true, true]),
    ] {
        let wins = rules.map(|rule| matches!(judge_row(rule, Stone::Black, row), Verdict::Wins(_)));
        assert_eq!(wins, expected, "{row}");
    }
    assert!(matches!(judge_row(Rule::Renju, Stone::White, ".XX*XXX."), Verdict::Wins(_)));
}

#[test]
fn one_line_can_hold_a_foul() {
    for (row, expected) in [
        (".XX*XXX.", Verdict::Fouls(Foul::Overline)),
        (".X.X*X.X.", Verdict::Fouls(Foul::DoubleFour)),
        (".XX.*X.XX.", Verdict::Fouls(Foul::DoubleFour)),
        (".XXX.*.XXX.", Verdict::Fouls(Foul::DoubleFour)),
        ("..XX*X..", Verdict::Continues),
    ] {
        assert_eq!(judge_row(Rule::Renju, Stone::Black, row), expected, "{row}");
    }
}

#[test]
fn a_three_whose_extension_makes_five_is_no_three() {
    let white = "7,4 0,0 2,0 4,0 10,0 12,0 14,0 14,2";
    let board = board(Rule::Renju, "6,10 6,11 8,9 9,9 7,5 7,6 7,7 7,8", white);
    assert_eq!(board.verdict(points("6,9")[0], Stone::Black), Verdict::Continues);
}

#[test]
fn a_five_ends_the_game_until_it_is_taken_back() {
    let mut game = Game::new(Size::default(), Rule::Freestyle);
    for point in points("10,10 1,2 11,10 1,3 13,10 1,4 14,10 1,5 12,10") {
        game.play(point).unwrap();
    }
    let row = points("10,10 11,10 12,10 13,10 14,10");
    assert_eq!(game.outcome(), Some(&Outcome::Five(Stone::Black, row)));
    assert_eq!(game.play(points("1,6")[0]), Err(MoveError::GameOver));
    game.undo();
    assert_eq!((game.outcome(), game.board().side_to_move()), (None, Stone::Black));
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn fouls_agree_with_the_gomocup_referee() {
    let path = public_data::path("forbidden.tsv");
    let table = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let mut expected = points(row[3]);
        expected.sort();
        assert_eq!(board(Rule::Renju, row[1], row[2]).forbidden_points(), expected, "{}", row[0]);
    }
}
