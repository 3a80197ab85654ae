//! The book, the training games and the network of af48a56.

use serde_json::json;

use crate::support::command::THREES;
use crate::support::sandbox::Sandbox;

#[test]
fn its_book_holds_all_that_it_held_and_takes_more() {
    let sandbox = Sandbox::new();
    sandbox.write("my.book", include_bytes!("af48a56/my.book"));
    let book = |line: &str| sandbox.json(&format!("book {line} --book my.book"));
    let checked = book("check");
    assert_eq!([&checked["positions"], &checked["proved"], &checked["claimed"]], [54, 10, 1]);
    let study = book("show h8 --rule renju");
    let i9 = &study["moves"][0];
    assert_eq!(json!([i9["label"], i9["comment"], i9["losses"]]), json!(["a", "indirect 斜止", 1]));
    assert_eq!(book("show h8h9")["moves"][0]["score"], 412);
    let solved = sandbox.json(&format!("solve {THREES} --book my.book"));
    assert_eq!(json!([solved["result"], solved["nodes"]]), json!(["win", 0]));

    sandbox.write("a.sgf", "(;SZ[15]RU[renju];B[hh];W[ii]C[more])");
    book("import a.sgf");
    assert_eq!(book("show h8i9 --rule renju")["comment"], "indirect 斜止\n\nmore");
}

#[test]
fn its_games_of_version_2_train_a_network() {
    let sandbox = Sandbox::new();
    sandbox.write("seed-1.games", include_bytes!("af48a56/seed-1.games"));
    let report = sandbox.run("train seed-1.games --out new.net --epochs 1 --threads 1");
    assert!(report.contains("held out"), "{report}");
}

#[test]
fn its_network_gives_the_policy_and_the_scores_that_it_gave() {
    let (sandbox, mut network) = (Sandbox::new(), Vec::new());
    let packed = include_bytes!("af48a56/small.net.gz");
    std::io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut network).unwrap();
    sandbox.write("small.net", network);
    let answer = sandbox.json("analyze h8i9j9h9 --static --depth 1 --network small.net");
    assert_eq!(answer["candidates"][0], json!({ "move": "i8", "policy": 0.2228, "score": 3 }));
    assert_eq!(answer["candidates"][3], json!({ "move": "g8", "policy": 0.0779, "score": 4 }));
}
