//! `prove` and `check`.

use fivefold::book::Book;
use fivefold::game::{Board, Content, Game, Point, Rule, Size, Stone};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use serde_json::json;

use super::{book, shown, sql};
use crate::support::command::{AMPLE_TIME, THREES};
use crate::support::sandbox::Sandbox;

/// White is to move, and Black's five stones are too many.
const LOST: &str = "e5a1f5a9e6i1f6i9d4";
const PROVE: &str =
    "prove e5a1f5a9e6i1f6i9d4 --size 9 --winner black --nodes 2000 --threads 2 --memory-mb 64";

/// A shard of the replies makes it split the position, however quick the solver is.
fn proved_in_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    for part in 1..=2 {
        let end = sandbox.json(&format!("book {PROVE} --shard {part}/2 --book shards/{part}.book"));
        assert_eq!((&end["status"], &end["proved"]), (&json!("shard"), &json!(false)));
    }
    book(&sandbox, "import shards");
    let end = book(&sandbox, PROVE);
    assert_eq!(
        (&end["result"], &end["proved"], &end["jobs"]),
        (&json!("loss"), &json!(true), &json!(1))
    );
    sandbox
}

/// A point of the 9x9 board under one of its eight symmetries.
fn turned(point: Point, turn: u8) -> Point {
    let mirrored = |bit: u8, at: usize| if turn & bit == 0 { at } else { 8 - at };
    let (x, y) = (mirrored(1, point.x()), mirrored(2, point.y()));
    let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
    Size::square(9).unwrap().point(x, y).unwrap()
}

#[test]
fn a_proof_in_parts_wins_every_game_and_no_alteration_passes() {
    let sandbox = proved_in_shards();
    let checked = book(&sandbox, "check");
    assert_eq!((&checked["proved"], &checked["earliest"]["winner"]), (&json!(39), &json!("black")));

    let (proved, random) = (
        Book::open(sandbox.path("b.book")).unwrap(),
        &mut rand_chacha::ChaCha8Rng::seed_from_u64(1),
    );
    for _ in 0..30 {
        let mut game = Game::new(Size::square(9).unwrap(), Rule::Freestyle);
        LOST.as_bytes()
            .chunks(2)
            .for_each(|name| game.play(str::from_utf8(name).unwrap().parse().unwrap()).unwrap());
        while game.outcome().is_none() {
            game.play(game.board().empty_points().choose(random).unwrap()).unwrap();
            // The book is shown the stones by row, and in any symmetry.
            let turn = (0..8).choose(random).unwrap();
            let mut board = Board::new(game.board().size(), Rule::Freestyle);
            let points = || game.board().size().points();
            let original = |image| points().find(|&point| turned(point, turn) == image).unwrap();
            for image in points() {
                if let Content::Stone(stone) = game.board().at(original(image)) {
                    board.place(image, stone).unwrap();
                }
            }
            game.play(original(proved.best_move(&board).unwrap().unwrap())).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Stone::Black));
    }
    drop(proved);
    let whole = sandbox.json(&format!("solve {LOST} --size 9 --book b.book --save whole.sgf"));
    assert_eq!((&whole["result"], &whole["nodes"]), (&json!("loss"), &json!(0)));
    assert_eq!(sandbox.json("solve --check whole.sgf")["result"], "loss");

    let leaf = "key = (SELECT max(key) FROM positions WHERE length(proof) > 0)";
    for (change, cause) in [
        (format!("UPDATE positions SET best = 'a5' WHERE {leaf}"), "not that of its strategy"),
        (format!("UPDATE positions SET result = 'loss' WHERE {leaf}"), "is not accepted"),
        (format!("UPDATE positions SET proof = NULL WHERE {leaf}"), "no move to go on with"),
        (format!("UPDATE positions SET proof = x'' WHERE {leaf}"), "no move to go on with"),
        (format!("DELETE FROM positions WHERE {leaf}"), "no move to go on with"),
        ("UPDATE positions SET result = 'win', best = 'a5' WHERE proof = x''".into(), "no move to go on with"),
        ("UPDATE strategies SET strategy = substr(strategy, 2) WHERE rowid = 1".into(), "has been altered"),
        ("UPDATE positions SET key = unhex('00090901' || substr(hex(key), 9)) WHERE length(proof) > 0".into(), "is not accepted"),
    ] {
        std::fs::copy(sandbox.path("b.book"), sandbox.path("c.book")).unwrap();
        assert!(sql(&sandbox, "c.book").execute(&change, []).unwrap() > 0, "{change}");
        sandbox.refuses("book check --book c.book", cause);
    }
    assert!(
        !sandbox.command("book import c.book --book d.book").output().unwrap().status.success()
    );
    assert_eq!(sandbox.json("book check --book d.book")["positions"], 0);
}

#[test]
fn a_saved_proof_is_checked_on_import_and_beats_a_claim() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json(&format!("solve {THREES} {AMPLE_TIME} --save proof.sgf"));
    sandbox.write(
        "claim.sgf",
        "(;SZ[15]RU[freestyle];B[hh];W[hi];B[ih];W[gh];B[jj];W[ij];B[ji]LB[le:W];W[le])",
    );
    book(&sandbox, "import claim.sgf");
    assert_eq!(book(&sandbox, &format!("show {THREES}"))["result"], "loss");
    book(&sandbox, "import proof.sgf claim.sgf");
    let best = shown(&sandbox, THREES, solved["line"][0].as_str().unwrap());
    assert_eq!((&best["result"], &best["proved"]), (&json!("win"), &json!(true)));
    assert_eq!(book(&sandbox, "check")["proved"], 1);

    // The strategy is whole and fits its row, so only playing it out shows that the board is empty.
    let change = "UPDATE positions SET key = x'00141400' WHERE proof IS NOT NULL";
    assert_eq!(sql(&sandbox, "b.book").execute(change, []).unwrap(), 1);
    sandbox.refuses("book check --book b.book", "is not accepted");
}

#[test]
fn a_stopped_proof_says_so_and_a_refuted_one_is_proved_for_the_other_side() {
    let sandbox = Sandbox::new();
    let end = book(
        &sandbox,
        "prove h8i9 --rule renju --time-ms 200 --job-ms 10 --nodes 500 --memory-mb 64",
    );
    assert_eq!((&end["status"], &end["result"]), (&json!("stopped"), &json!(null)));
    let end = book(&sandbox, "prove h8a1i8a3j8a5 --winner white --job-ms 60000 --memory-mb 64");
    assert_eq!((&end["status"], &end["result"]), (&json!("proved"), &json!("win")));
}
