//! What users stored with a release still opens. Each folder holds small files that one release's
//! programs wrote. `af48a56/api.json.gz` is its public Rust API, which `.ci/steps/api` checks.

mod book_and_training;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use fivefold::engine::{Engine, Limits};
use fivefold::game::Rule;
use fivefold::record::Reader;

use crate::support::sandbox::{MOCK, Sandbox, score};

/// A copy of the release's files, so that no test can change them.
fn stored() -> Sandbox {
    let (sandbox, release) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/0.1"));
    for folder in ["", "match", "match/games"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
        for file in release.join(folder).read_dir().unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                std::fs::copy(file.path(), sandbox.path(folder).join(file.file_name())).unwrap();
            }
        }
    }
    sandbox
}

fn typing(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn its_training_games_train_a_network() {
    let report = stored().run("train seed-1.games --out new.net --epochs 1 --threads 1");
    assert!(report.contains("held out"), "{report}");
}

#[test]
fn its_network_plays_the_rule_that_it_was_trained_for() {
    let sandbox = stored();
    let packed = std::fs::File::open(sandbox.path("renju.net.gz")).unwrap();
    let mut unpacked = std::fs::File::create(sandbox.path("renju.net")).unwrap();
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut unpacked).unwrap();
    let mut engine = Engine::new();
    engine.load_network(&sandbox.path("renju.net")).unwrap();
    engine.play("h8".parse().unwrap()).unwrap();
    assert!(engine.think(&Limits::new().nodes(100)).is_err());
    engine.set_rule(Rule::Renju);
    assert!(engine.think(&Limits::new().nodes(100)).unwrap().depth() > 0);
}

#[test]
fn its_match_folder_merges_with_its_records() {
    let sandbox = stored();
    assert_eq!(score(&sandbox.json("merge match --out copy")), [2, 0, 0]);
    assert!(sandbox.moves("copy", 1).starts_with("i4h6j2j5"));
}

#[test]
fn its_match_goes_on_with_its_own_openings() {
    let sandbox = stored();
    let checksum = format!("{:08x}", crc32fast::hash(&std::fs::read(&*MOCK).unwrap()));
    let results = sandbox.read("match/results.jsonl").replace("7c098488", &checksum);
    let program = serde_json::to_string(&*MOCK).unwrap();
    sandbox.write("match/results.jsonl", results.replace("\"/engines/pbrain-fivefold\"", &program));
    for out in ["match", "new"] {
        let engines = "{} name=deep nodes=3000 {} name=shallow nodes=30";
        sandbox.run(&format!("match {engines} --games 4 --out {out}"));
    }
    let has_old_opening = |folder| sandbox.moves(folder, 3).starts_with("e8f10b8e7");
    assert_eq!(["match", "new"].map(has_old_opening), [true, false]);
}

#[test]
fn its_proof_is_accepted() {
    let answer = stored().json("solve --check proof.sgf");
    assert_eq!([&answer["result"], &answer["side"], &answer["kind"]], ["win", "black", "vct"]);
}

#[test]
fn its_psq_keeps_the_rule() {
    let records = Reader::new().read_file(stored().path("game.psq")).unwrap();
    let game = records[0].to_game().unwrap();
    assert_eq!((game.board().rule(), records[0].to_moves().as_str()), (Rule::Renju, "h8i9h9"));
}

#[test]
fn its_unfinished_game_resumes_with_its_players() {
    let sandbox = stored();
    let mut play = sandbox.command("play --resume");
    let shown = typing(play.env("FIVEFOLD_GAMES", sandbox.path("")), "a1\nsave later.psq\n");
    assert!(shown.contains("renju on 15x15"), "{shown}");
    // The engine would have answered the fourth move.
    let later = Reader::new().read_file(sandbox.path("later.psq")).unwrap();
    assert_eq!(later[0].to_moves(), "h8i9h9a1");
}

#[test]
fn its_ataxx_save_resumes() {
    let sandbox = stored();
    let mut play = Command::new(env!("CARGO_BIN_EXE_fivefold-ataxx"));
    let shown = typing(play.args(["play", "--resume"]).arg(sandbox.path("ataxx.save")), "fen\n");
    assert!(shown.contains("x5o/1x5/7/7/7/1o5/o5x x 0 2"), "{shown}");
}
