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
    let psq = "Piskvorky 20x20, 11:11, 0\n11,11,0\n1,20,0\nhomo-1\nhomo-2\n-1\nfivefold-psq 1 rule=renju\n";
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
    sandbox.refuses("convert missing --to sgf", "there is no file \"missing\"");
    assert_eq!(sandbox.read("kept"), "h8");
}

/// The stdout and the stderr of a command that must succeed.
fn outputs(sandbox: &Sandbox, line: &str) -> [String; 2] {
    let output = sandbox.command(line).output().unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{line}: {}", texts[1]);
    texts
}

const TREE: &str = "(;GM[4]AP[x]RU[Soosyrv-8]XY[a\\]b][c]PB[<A>];B[hh]C[title\nbody]LB[ig:a][aa:b]\
    (;W[ig]TR[ab:bb];B[];W[aa])(;W[hg]))";

#[test]
fn no_file_is_lost_to_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("tree", TREE);
    let mut command = sandbox.command("convert - --to moves --out tree");
    let output =
        command.stdin(std::fs::File::open(sandbox.path("tree")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("--out is the input file"));
    sandbox.refuses("solve h8 --save tree", "tree exists already");
    assert_eq!(sandbox.read("tree"), TREE);
    for moves in ["h8", "h8", "a1"] {
        sandbox.run(&format!("convert {moves} --to moves --out tree"));
    }
    assert_eq!(
        ["tree", "tree.1.bak", "tree.2.bak", "tree.3.bak"].map(|name| sandbox.read(name)),
        ["a1\n", TREE, "h8\n", ""]
    );
}

#[test]
fn each_format_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.write("tree", TREE);
    let [sgf, silence] = outputs(&sandbox, "convert tree --to sgf");
    assert!(sgf.contains("AP[x]SZ[15]RU[Soosyrv-8]XY[a\\]b][c]") && silence.is_empty(), "{sgf}");
    for (flags, output, left_out) in [
        ("moves", "h8i7--a1\n", "variations, comments, labels, marks, names, the rule, other"),
        ("moves --all-lines --rows bottom", "h8i9--a15\nh8h9\n", ": comments, labels"),
        ("psq", "9,7,0\n<A>\nhomo-2\n", "a pass and all moves after it"),
        ("lib --out tree.lib", "", ": marks, names, other SGF properties."),
        ("svg", "Black: &lt;A&gt;", "variations, comments"),
    ] {
        let [stdout, stderr] = outputs(&sandbox, &format!("convert tree --to {flags}"));
        assert!(stdout.contains(output) && stderr.contains(left_out), "{flags}: {stdout}{stderr}");
        assert_eq!(stderr.lines().count(), 1);
    }
    let library = std::fs::read(sandbox.path("tree.lib")).unwrap();
    let nodes =
        b"\0\0\x78\x08title\x08body\0\0\x69\x81\0\x01a\0\0\0\x01\x40\x68\xc0\x01\x43\0\x01b\0";
    assert_eq!(&library[20..], nodes);
    sandbox.refuses("convert h8 --size 20 --to lib", "RenLib's board is 15x15");
}

#[test]
fn games_merge_into_one_library_in_the_code_page_that_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("games", "(;B[hh]C[黑方必胜];W[ig])(;B[hh]C[请看变化];W[hg])");
    sandbox.run("convert games --to lib --code-page gbk --out both.lib");
    assert!(
        sandbox
            .run("convert both.lib --to sgf")
            .ends_with(";B[hh]C[黑方必胜\n请看变化]\n(;W[ig])\n(;W[hg]))\n")
    );
    assert!(
        std::fs::read(sandbox.path("both.lib")).unwrap().windows(2).any(|pair| pair == b"\xba\xda")
    );
    assert_eq!(sandbox.run("convert games --to moves --game 2"), "h8h7\n");
    assert_eq!(sandbox.run("convert games --to moves --after 1"), "h8\nh8\n");
    sandbox.refuses("convert games --to moves --game 3", "--game 1 to 2");
}

#[test]
fn an_old_comment_ends_at_its_top_bit() {
    let sandbox = Sandbox::new();
    sandbox.write("old.lib", b"\x78\x20b{st\x08dra\xe7\0\x69\x40");
    assert!(sandbox.run("convert old.lib --to sgf").contains(";B[hh]C[bäst\ndrag];W[ig]"));
}

#[test]
fn transforms_move_stones_labels_and_marks() {
    let sandbox = Sandbox::new();
    for (name, image) in [
        ("identity", "b1"),
        ("rotate-90", "o2"),
        ("rotate-180", "n15"),
        ("rotate-270", "a14"),
        ("flip-left-right", "n1"),
        ("flip-top-bottom", "b15"),
        ("transpose", "a2"),
        ("anti-transpose", "o14"),
    ] {
        assert_eq!(sandbox.run(&format!("convert b1 --to moves --transform {name}")).trim(), image);
    }
    sandbox.write("problem", "(;SZ[9:5]AB[aa:ba]LB[ca:x]XO[1:rif:a1,white,?b1];W[ie])");
    let turned = sandbox.run("convert problem --to sgf --transform rotate-90");
    assert!(turned.contains("SZ[5:9]AB[ea:eb]LB[ec:x]XO[1:rif:e1,white,?e2]\n;W[ai]"), "{turned}");
}

#[test]
fn sgf_that_is_a_little_off_is_read_with_a_warning() {
    let sandbox = Sandbox::new();
    for (text, warning) in [
        ("(;SZ[15]B[hh]W[ii]B[jj])", "line 1: moves without a \";\""),
        ("(B[hh];W[ii];B[jj])", "line 1: a \";\" is missing"),
        ("(;C[see [1] and [2]];B[hh];W[ii];B[jj])", "line 1: a \"]\" without its"),
        ("(;B[hh];W[ii]\n-- page two --\n;B[jj])", "line 2: \"-- page two --\" is not SGF"),
        ("(;RU[Ninuki];B[hh];W[ii];B[jj])", "line 1: the rule \"Ninuki\" is not known"),
        ("(;B[hh](;W[ii];B[jj])(;W[zz]))", "line 1: [zz] is off the 15x15 board, in a variation"),
    ] {
        sandbox.write("game", text);
        let [moves, errors] = outputs(&sandbox, "convert game --to moves");
        assert_eq!(moves, "h8i9j10\n", "{text}");
        assert!(errors.starts_with(&format!("warning: {warning}")), "{errors}");
    }
}

#[test]
fn every_command_takes_the_same_position_from_stdin_and_counts_rows_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("problem", "(;AB[aa][ba][ca][da]AW[oo]PL[B];B[ea])");
    let json = |line: &str| {
        let mut command = sandbox.command(line);
        command
            .env("FIVEFOLD_ROWS", "bottom")
            .stdin(std::fs::File::open(sandbox.path("problem")).unwrap());
        serde_json::from_slice::<serde_json::Value>(&command.output().unwrap().stdout).unwrap()
    };
    for input in ["problem", "-", "a15o1b15--c15--d15--"] {
        assert_eq!(json(&format!("solve {input} --json"))["line"][0], "e15", "{input}");
        let analysis = json(&format!("analyze {input} --lines 1 --depth 1 --json"));
        assert_eq!(analysis["lines"][0]["move"], "e15", "{input}");
        assert_eq!(json(&format!("convert {input} --to json"))["games"][0]["moves"][0], "a15");
    }
    let shown = sandbox.run("solve problem --rows bottom");
    assert!(shown.contains("\n15  X  X  X  X  1 ") && shown.contains("Main line: e15"), "{shown}");
}

#[test]
fn a_psq_that_is_cut_among_its_moves_gives_no_false_move_and_says_so() {
    let sandbox = Sandbox::new();
    let psq = "Piskvorky 15x15, 11:11, 0\n10,12,30\n11,14,500";
    for end in (27..=psq.len()).filter(|&end| !psq[..end].ends_with('\n')) {
        sandbox.write("cut", &psq[..end]);
        let output = sandbox.command("convert cut --to moves").output().unwrap();
        let [moves, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(["", "j12\n", "j12k14\n"].contains(&moves.as_str()), "{end}: {moves}");
        assert!(errors.contains("line "), "{end}: {errors}");
    }
}
