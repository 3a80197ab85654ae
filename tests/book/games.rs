//! The game database.

use serde_json::{Value, json};

use super::{book, shown, sql};
use crate::support::sandbox::Sandbox;

/// The first two reach one position, by another order and in a mirror image.
const GAMES: &str = "\
    (;SZ[15]RU[Soosyrv-8]PB[Ada Ek]PW[Bo]EV[Open]DT[2019-05-01]RE[B+R]RIFSWAP[R-]C[a classic];B[hh];W[ii];B[jh];W[cd];B[ab])\
    (;SZ[15]RU[renju]PB[Bo]PW[Ada Ek]DT[2021-02-03]RE[0];B[fh];W[md];B[hh];W[gi];B[ob])\
    (;SZ[15]RU[renju]PB[Ada Ek]PW[Bob]DT[2020]RE[W+R];B[hh];W[hi];B[ee]C[far])\
    (;SZ[9:7]RU[caro]PB[Cy]PW[Bob];B[bb];W[cc];B[db])";

fn with_games() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", GAMES);
    assert_eq!(book(&sandbox, "import a.sgf")["new_games"], 4);
    sandbox
}

fn ids(sandbox: &Sandbox, line: &str) -> Vec<u64> {
    let found = book(sandbox, &format!("games {line}"));
    found["games"].as_array().unwrap().iter().map(|game| game["id"].as_u64().unwrap()).collect()
}

#[test]
fn games_are_found_in_any_symmetry_and_order_and_are_whole() {
    let sandbox = with_games();
    let found = book(&sandbox, "games h8i9j8c4");
    let whole = json!({
        "id": 1, "black": "Ada Ek", "white": "Bo", "result": "black", "after": 4,
        "moves": ["h8", "i9", "j8", "c4", "a2"], "rule": "renju", "size": "15x15",
        "event": "Open", "date": "2019-05-01", "opening_rule": "Soosyrv-8", "swaps": "R-",
    });
    assert_eq!(
        json!([found["total"], found["games"][0]["result"], found["games"][1]]),
        json!([2, "draw", whole])
    );
    let next =
        json!({ "move": "a2", "symmetric": [], "games": 2, "wins": 1, "draws": 1, "losses": 0 });
    assert_eq!(found["moves"], json!([next]));
    assert_eq!(ids(&sandbox, "b2c3 --size 7x9"), [4]);
    assert_eq!(ids(&sandbox, "h8i9 --rule standard"), [0; 0]);
    sandbox.run("book games h8i9j8 --sgf out.sgf --book b.book");
    assert!(sandbox.read("out.sgf").contains("C[a classic]"));
    assert!(sandbox.run("book export h8i9 --rule renju --book b.book").contains("B[ab]"));
    assert_eq!(shown(&sandbox, "h8h9 --rule renju", "e5")["comment"], "far");
}

#[test]
fn filters_choose_the_games_of_the_list_and_of_show() {
    let sandbox = with_games();
    for (filter, expected) in [
        ("", &[2, 3, 1, 4][..]),
        ("--limit 1", &[2]),
        ("--player ek", &[2, 3, 1]),
        ("--player bo", &[2, 1]),
        ("--player Ada --colour black --from 2020", &[3]),
        ("--to 2020", &[3, 1]),
        ("--event open", &[1]),
        ("--player %", &[]),
    ] {
        assert_eq!(ids(&sandbox, filter), expected, "{filter}");
    }
    let study = book(&sandbox, "show h8 --rule renju --player Bob");
    assert_eq!(json!([study["moves"][0]["wins"], study["moves"][1]]), json!([1, null]));
    sandbox.refuses("book games --from 20 --book b.book", "a date is such as");
    sandbox.refuses("book games --from 2021 --to 2020 --book b.book", "lies after");
}

#[test]
fn a_pattern_is_found_anywhere() {
    let sandbox = with_games();
    for shape in ["--pattern X.X/?O", "--pattern a1b2a3", "k3l4m3 --pattern"] {
        assert_eq!(ids(&sandbox, shape), [2, 1, 4], "{shape}");
    }
    assert_eq!(ids(&sandbox, "--pattern XO"), [3]);
    sandbox.refuses("book games --pattern ... --book b.book", "at least one stone");
}

#[test]
fn the_batch_mode_searches_the_book_of_the_command_line() {
    let sandbox = with_games();
    sandbox.write("in", r#"{"task": "games", "player": "Ada", "from": 2020}"#);
    let mut answer: Value =
        serde_json::from_str(&sandbox.run("analyze --batch in --book b.book")).unwrap();
    answer.as_object_mut().unwrap().remove("id");
    assert_eq!(answer, book(&sandbox, "games --player Ada --from 2020"));
    assert!(sandbox.run("analyze --batch in").contains("none is named"));
}

/// More games than one segment of the index has, or than are sorted in memory.
#[test]
fn many_games_are_all_found_and_copied() {
    let sandbox = Sandbox::new();
    let game = |n: usize| {
        let (year, reply) = (1000 + n * 7 % 9000, ["ii", "gg", "hi"][n % 3]);
        format!("(;SZ[15]RU[renju]PB[P{}]DT[{year}]RE[B+R];B[hh];W[{reply}])", n % 10)
    };
    sandbox.write("a.sgf", (0..9000).map(game).collect::<String>());
    sandbox.run("book import a.sgf --book other.book");
    assert_eq!(book(&sandbox, "import other.book a.sgf")["known_games"], 9000);
    assert_eq!(shown(&sandbox, "h8 --rule renju", "i9")["losses"], 6000);
    assert_eq!(ids(&sandbox, "h8h7 --player P3").len(), 300);
    let newest = book(&sandbox, "games h8 --limit 2");
    assert_eq!(
        json!([newest["total"], newest["games"][0]["date"], newest["games"][1]["date"]]),
        json!([9000, "9999", "9998"])
    );
}

#[test]
fn a_book_of_af48a56_keeps_its_games_and_counts_them_once() {
    let sandbox = Sandbox::new();
    sandbox.write("b.book", include_bytes!("../release/af48a56/my.book"));
    let select = "SELECT count(*), min(moves) FROM games";
    let (count, moves): (u32, String) =
        sql(&sandbox, "b.book").query_row(select, [], |row| row.try_into()).unwrap();
    let studies = || {
        ["show --rule renju", "show h8 --rule renju", "show h8h9", "check"]
            .map(|line| book(&sandbox, line))
    };
    let before = studies();
    let found = book(&sandbox, "games");
    assert!(count > 0 && found["total"] == count);
    let names: Vec<_> = moves.split(' ').collect();
    assert!(found["games"].as_array().unwrap().iter().any(|game| game["moves"] == json!(names)));
    assert_eq!(studies(), before);
    sandbox.write("old.book", include_bytes!("../release/af48a56/my.book"));
    assert_eq!(book(&sandbox, "import old.book")["known_games"], count);
    assert_eq!(studies(), before);
}

#[test]
fn an_old_game_gets_its_players_when_its_file_is_imported_again() {
    let sandbox = Sandbox::new();
    sandbox.write("b.book", include_bytes!("../release/af48a56/my.book"));
    // As version 0.1 kept this game.
    let identity = format!("4 15x15 win\0Ada{} 8,8,0 1,1,0 1", "\0".repeat(18));
    let digest = twox_hash::XxHash3_128::oneshot(identity.as_bytes()).to_be_bytes();
    let insert = "INSERT INTO games VALUES (?, x'040f0f00', 'h8 a1', 'win')";
    sql(&sandbox, "b.book").execute(insert, [digest]).unwrap();
    sandbox.write("a.sgf", "(;SZ[15]RU[renju]PB[Ada]RE[B+R];B[hh];W[aa])");
    assert_eq!(book(&sandbox, "import a.sgf")["known_games"], 1);
    let found = book(&sandbox, "games h8a1 --rule renju");
    assert_eq!(json!([found["total"], found["games"][0]["black"]]), json!([1, "Ada"]));
}
