//! `fivefold convert`.

use std::io::Write;

use crate::support::sandbox::Sandbox;

#[test]
fn content_decides_the_format_and_a_dash_reads_stdin() {
    let sandbox = Sandbox::new();
    sandbox.write("GAME.SGF", "Piskvorky 15x15, 11:11, 0\r\n1,1,0\r\n15,2,120\r\n8,9,40\r\n-1\r\n");
    assert_eq!(sandbox.run("convert GAME.SGF --to moves"), "a1o2h9\n");

    let mut child = sandbox.spawn("convert - --to psq --size 20 --rule renju");
    child.stdin.take().unwrap().write_all(b"0,0, -10,9").unwrap();
    let psq = "Piskvorky 20x20, 11:11, 0\n11,11,0\n1,20,0\n-1\nfivefold-psq 1 rule=renju\n";
    assert_eq!(child.wait_with_output().unwrap().stdout, psq.as_bytes());
}

#[test]
fn rows_can_count_from_the_bottom_on_either_side() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "h8a1");
    assert!(sandbox.run("convert game --to sgf --read-rows bottom").contains(";B[hh];W[ao]"));
    assert_eq!(sandbox.run("convert game --to moves --write-rows bottom --size 20"), "h13a20\n");
}

#[test]
fn many_games_go_into_one_file_or_into_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", "(;PB[a\\]b]RE[W+R];B[hh]C[5ms])(;B[aa])");
    sandbox.run("convert games.sgf --to psq --out both.psq");
    assert_eq!(sandbox.run("convert both.psq --to moves"), "h8\na1\n");
    assert!(sandbox.run("convert both.psq --to sgf").contains("PB[a\\]b]RE[W+R]\n;B[hh]C[5ms]"));

    sandbox.run("convert games.sgf --to psq --out .");
    assert_eq!(sandbox.run("convert games-2.psq --to moves"), "a1\n");
    sandbox.refuses("convert games.sgf --to psq --out .", "games-1.psq exists already");
}

#[test]
fn a_refusal_names_the_file_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.psq", "Piskvorky 15x15, 11:11, 0\n0,1,0\n");
    sandbox.write("kept", "h8");
    sandbox.refuses("convert bad.psq --to sgf --out kept", "bad.psq: line 2: the move 0,1");
    sandbox.refuses("convert kept --to sgf --out ./kept", "--out is the input file");
    sandbox.refuses("convert missing --to sgf", "missing: ");
    assert_eq!(sandbox.read("kept"), "h8");
}
