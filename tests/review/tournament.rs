//! `analyze --all-games`, the opening's decisions, and sheets to print.

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

/// White leaves a three alone, and Black does not notice.
const MISSED: &str = "(;SZ[15]RU[renju]PB[<b>Ada]PW[Bo];B[hh];W[hi];B[ih];W[ii];B[jh];W[ao];B[aa])";
const SHORT: &str = "(;SZ[15]RU[renju]PB[Bo]PW[Cy];B[hh];W[ii])";

fn with_games() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("round")).unwrap();
    sandbox.write("round/a.sgf", [MISSED, "(;SZ[15]AB[aa])"].concat());
    sandbox.write("b.sgf", SHORT);
    sandbox
}

#[test]
fn players_are_summed_up_and_a_second_run_resumes() {
    let sandbox = with_games();
    let review = |line: &str| sandbox.json(&format!("analyze {line} --all-games --nodes 2000"));
    assert_eq!(review("b.sgf")["resumed"], 0);
    let all = review("round b.sgf --threads 2");
    assert_eq!(
        json!([all["resumed"], all["skipped"][0]["game"], all["complete"]]),
        json!([1, 2, true])
    );
    let player = |name: &str| {
        all["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
    };
    let single = sandbox.json("analyze round/a.sgf --game 1 --nodes 2000");
    assert_eq!(player("<b>Ada")["faults"], single["faults"]["black"]);
    assert_eq!(
        json!([player("Bo")["games"], player("<b>Ada")["faults"]["missed_win"]]),
        json!([2, 1])
    );
    assert!(player("<b>Ada")["accuracy"].as_f64() < Some(80.0));
    assert_eq!(review("round b.sgf --threads 1 --book fresh.book")["players"], all["players"]);
    assert_eq!(review("b.sgf --network none")["resumed"], 0);
}

#[test]
fn the_report_has_diagrams_and_the_puzzles_have_their_wins() {
    let sandbox = with_games();
    sandbox.run("analyze round --all-games --nodes 2000 --report r.html --puzzles p.sgf");
    let page = sandbox.read("r.html");
    assert!(
        page.contains("<svg") && page.contains("Missed win") && !page.contains("<b>Ada"),
        "{page}"
    );
    let solved = sandbox.json("solve p.sgf");
    assert_eq!(json!([solved["side"], solved["result"]]), json!(["black", "win"]));
    sandbox.refuses("analyze round --all-games --puzzles round/a.sgf", "is the input file");
}

#[test]
fn a_bad_declaration_is_a_fault_of_the_player_who_made_it() {
    let sandbox = Sandbox::new();
    // In Kagetsu one offer wins for Black. The declarer is left with White.
    let moves = ";B[hh];W[hg];B[ig];W[gi];B[if];W[aa])";
    sandbox.write(
        "ours.sgf",
        format!("(;SZ[15]RU[renju]XO[1:soosorv-8:h8,h7,i7,white,g9,1,black,?i6,!i6]{moves}"),
    );
    sandbox.write("rif.sgf", format!("(;SZ[15]RU[Soosyrv-8]RIFSWAP[--]{moves}"));
    let decisions =
        |file| sandbox.json(&format!("analyze {file} --nodes 5000"))["decisions"].clone();
    let ours = decisions("ours.sgf --sgf once.sgf");
    let declared = &ours[1];
    assert_eq!(json!([declared["played"], declared["side"]]), json!(["declare 1", "white"]));
    assert!(
        declared["fault"].is_string()
            && declared["better"].as_str().unwrap().starts_with("declare"),
        "{ours}"
    );
    assert_eq!(json!([ours[2]["played"], ours[2]["fault"]]), json!(["take Black", null]));
    assert_eq!(decisions("rif.sgf"), ours);
    decisions("once.sgf --sgf twice.sgf");
    assert!(sandbox.read("once.sgf").contains("chose to declare 1"));
    assert_eq!(sandbox.read("twice.sgf"), sandbox.read("once.sgf"));
    assert_eq!(decisions("ours.sgf --opening-moves 5"), json!([]));
}

#[test]
fn a_sheet_has_its_solutions_at_the_back() {
    let sandbox = Sandbox::new();
    let stated = "(;SZ[15]GN[<i>]AB[hh][ih][jh]AW[aa][ac]PL[W];W[kh]C[the only move])";
    sandbox.write("p.sgf", stated.repeat(6) + "(;SZ[15];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])");
    let page = sandbox.run("convert p.sgf --to sheet");
    let (front, back) = page.split_once("<h2>Solutions").unwrap();
    assert_eq!([front, back].map(|part| part.matches("<svg").count()), [7, 7]);
    assert_eq!(front.matches("<section").count(), 3);
    assert!(front.contains("1. White to move") && front.contains("7. Black to move"));
    assert!(!page.contains("<i>") && !front.contains("the only move"));
    assert!(back.contains("1. k8") && back.contains("Black wins (proved)"), "{back}");
}

#[test]
fn the_batch_mode_has_these_tasks() {
    let sandbox = Sandbox::new();
    let requests = [
        json!({ "task": "tournament", "moves": ([MISSED, SHORT].concat()), "nodes": 2000, "puzzles": true }),
        json!({ "task": "swaps", "moves": "Zuisei g7", "nodes": 500 }),
        json!({ "task": "sheet", "moves": MISSED, "after": 6 }),
        json!({ "moves": "h8", "only": ["a1", [2, 3]], "nodes": 500 }),
    ];
    sandbox.write("in", requests.map(|request| format!("{request}\n")).concat());
    let printed = sandbox.run("analyze --batch in");
    let answers: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(answers[0]["puzzles"].as_str().unwrap().contains("Black to move and win"));
    assert_eq!(answers[1]["moves"], sandbox.json("swaps h8h7h10g7 --nodes 500")["moves"]);
    assert!(answers[2]["html"].as_str().unwrap().contains("1. a1"));
    assert_eq!(answers[3]["lines"].as_array().unwrap().len(), 2);
}
