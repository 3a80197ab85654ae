//! Records as sites export them and as people paste them.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
use fivefold::game::{Rule, Stone};
use fivefold::record::{GameResult, Reader, Record};
use serde_json::Value;

use super::formats::{read, refusal};
use crate::support::sandbox::Sandbox;

const BLACK_WINS: Option<GameResult> = Some(GameResult::Win(Stone::Black));
const WHITE_WINS: Option<GameResult> = Some(GameResult::Win(Stone::White));

fn names(record: &Record) -> [&str; 2] {
    [Stone::Black, Stone::White].map(|side| record.name(side).unwrap_or_default())
}

fn export(kind: &str, moves: &str) -> String {
    format!(
        "[Site \"PlayOK\"]\n[Date \"2023.11.02\"]\n[Black \"first\"]\n[White \"second\"]\n\
         [Result \"1-0\"]\n[BlackElo \"1500\"]\n{kind}\n\n{moves} 1-0\n"
    )
}

fn read_tree(text: &str) -> fivefold::game::Board {
    let tree = Reader::new().read_trees(text.as_bytes()).unwrap().remove(0);
    tree.position(tree.root()).unwrap()
}

/// The games as JSON, and what was said on stderr.
fn games(sandbox: &Sandbox, words: &str) -> (Vec<Value>, String) {
    let output = sandbox.command(&format!("convert {words} --to json")).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).expect(&errors);
    (json["games"].as_array().unwrap().clone(), errors)
}

#[test]
fn playok_tags_name_seats_and_a_swap_exchanges_the_colours() {
    for (moves, is_swapped) in [
        ("1. h8 i9 2. j7 g6", false),
        ("1. h8 i9 2. j7 white 3. -- g6 4. a1", false),
        ("1. h8 i9 2. j7 black 3. g6 a1", true),
        ("1. h8 i9 2. j7 black", true),
        ("1. h8 i9 2. j7 g6 3. a1 -- 4. white b2 5. c3", false),
        ("1. h8 i9 2. j7 g6 3. a1 -- 4. white -- 5. b2 c3", true),
    ] {
        for kind in ["60", "61"] {
            let record = read(export(&format!("[GameType \"{kind},15\"]"), moves));
            let expected = match is_swapped {
                true => (["second", "first"], WHITE_WINS, "WR[1500]"),
                false => (["first", "second"], BLACK_WINS, "BR[1500]"),
            };
            assert_eq!((names(&record), record.result()), (expected.0, expected.1), "{moves}");
            let sgf = record.to_sgf();
            assert!(sgf.contains(expected.2) && sgf.contains("DT[2023-11-02]"), "{sgf}");
            assert_eq!(record.rule(), Rule::Standard);
        }
    }
}

#[test]
fn an_old_renju_export_keeps_one_of_two_offers() {
    for (moves, black) in [
        ("1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7", "first"),
        ("1. h8 -- 2. h9 -- 3. h6 black 4. i8 i7 5. -- j7 6. i7 -- 7. j7", "second"),
    ] {
        let record = read(export("", moves).replace("PlayOK", "kurnik"));
        assert_eq!((record.to_moves().as_str(), record.rule()), ("h8h7h10i8i9j9", Rule::Renju));
        assert_eq!(names(&record)[0], black);
    }
}

#[test]
fn in_a_list_of_results_the_tag_white_moves_first() {
    for tags in ["[White \"a\"]\n[Black \"b\"]", "[Black \"b\"]\n[White \"a\"]"] {
        for moves in ["", "1. e4 e5", "1. d4 Nf6 2. c4 e6 3. Nf3 d5"] {
            let record = read(format!("{tags}\n[Result \"1-0\"]\n\n{moves} 1-0\n"));
            assert_eq!((names(&record), record.result()), (["a", "b"], BLACK_WINS), "{moves}");
            assert!(record.moves().is_empty());
        }
    }
}

#[test]
fn results_are_read_in_the_words_of_each_program() {
    let draw = Some(GameResult::Draw);
    for (texts, result) in [
        (&["B+R", "Black wins", "黑胜", "黑中盘胜", "黒勝ち", "白负", "先手胜"][..], BLACK_WINS),
        (&["W+T", "白胜", "白勝", "后手胜", "黑负", "黑禁手白胜"], WHITE_WINS),
        (&["B+Draw", "W+draw", "和棋", "平局", "Draw"], draw),
        (&["?", "Void"], None),
    ] {
        for text in texts {
            let record = read(format!("(;RE[{text}];B[hh])"));
            assert_eq!(
                (record.result(), read(record.to_psq()).result()),
                (result, result),
                "{text}"
            );
        }
    }
    assert_eq!(read(GBK.encode("(;RE[黑胜];B[hh])").0).result(), BLACK_WINS);
}

#[test]
fn a_rule_counts_below_the_root_and_by_its_category() {
    assert_eq!(read("(;SZ[15];RU[Renju]B[hh];W[ii])").rule(), Rule::Renju);
    assert_eq!(read("(;RU[1];RU[Renju]B[hh])").rule(), Rule::Standard);
    for (name, category, rule) in
        [("Swap-4", 1, Rule::Renju), ("Old style", 1, Rule::Renju), ("Classic", 2, Rule::Standard)]
    {
        let rif = format!(
            r#"<database><rules><rule id="3" name="{name}" category="{category}"/></rules>
            <games><game id="1" rule="3"><move>h8</move></game></games></database>"#
        );
        let sandbox = Sandbox::new();
        sandbox.write("games", &rif);
        assert_eq!(read(&rif).rule(), rule, "{name}");
        assert_eq!(read(sandbox.run("convert games --to sgf")).rule(), rule, "{name}");
    }
}

#[test]
fn sgf_is_read_in_the_encoding_that_it_declares() {
    let samples: [(&'static Encoding, &str, &str); 8] = [
        (GBK, "GB2312", "李伟"),
        (GBK, "cp936", "毛"),
        (BIG5, "Big5", "許功"),
        (SHIFT_JIS, "Shift_JIS", "中村"),
        (EUC_KR, "EUC-KR", "김"),
        (WINDOWS_1251, "windows-1251", "Ян"),
        (WINDOWS_1250, "cp1250", "Řeha"),
        (encoding_rs::KOI8_R, "KOI8-R", "Ли"),
    ];
    let mut joined = Vec::new();
    for (encoding, label, name) in samples {
        let text = format!("(;FF[4]PB[{name}]CA[{label}]PW[x];B[hh])\n");
        assert_eq!(names(&read(encoding.encode(&text).0)), [name, "x"]);
        assert_eq!(names(&read(&text)), [name, "x"], "saved again as UTF-8");
        joined.extend_from_slice(&encoding.encode(&text).0);
    }
    let records = Reader::new().read_bytes(&joined).unwrap();
    assert!(records.iter().map(|record| names(record)[0]).eq(samples.map(|sample| sample.2)));
    let misdeclared = GBK.encode("(;CA[UTF-8]PB[黑方选手曹冬];B[hh])").0;
    assert_eq!(names(&read(misdeclared))[0], "黑方选手曹冬");
}

#[test]
fn a_named_code_page_serves_reading() {
    let sandbox = Sandbox::new();
    let library = |label: &[u8]| {
        [b"\xffRenLib\xff\x03\0", &[0xff; 10][..], b"\x78\x41\0\x01", label, b"\0\0"].concat()
    };
    sandbox.write("rare.lib", library(&GBK.encode("毛").0));
    sandbox.write("usual.lib", library(&GBK.encode("胜").0));
    sandbox.write("game", WINDOWS_1251.encode("(;CA[ISO-8859-1]PB[Ян];B[hh])").0);
    assert!(sandbox.run("convert rare.lib --code-page gbk --to sgf").contains("LB[hh:毛]"));
    assert!(sandbox.run("convert usual.lib --to sgf").contains("LB[hh:胜]"));
    assert!(sandbox.run("convert game --code-page cp1251 --to sgf").contains("PB[Ян]"));
    sandbox.refuses("convert game --code-page klingon --to sgf", "use a name such as gbk");
}

#[test]
fn a_library_is_renju_unless_the_user_names_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.run("convert h8i9 --to lib --out library");
    assert_eq!(games(&sandbox, "library").0[0]["rule"], "renju");
    assert_eq!(games(&sandbox, "library --rule caro").0[0]["rule"], "caro");
    assert_eq!(games(&sandbox, "h8i9").0[0]["rule"], Value::Null);
}

#[test]
fn moves_are_read_as_people_paste_them() {
    for text in [
        "h8_i9_j10",
        "h8、i9、j10",
        "ｈ８　Ｉ９，ｊ１０",
        "http://127.0.0.1:8555/#rule=freestyle&size=15x15&moves=h8i9j10",
        "https://renjuportal.com/board?mvs=778899\n",
        "https://v1.renjuportal.com/board/?mv=778899",
    ] {
        assert_eq!(read(text).to_moves(), "h8i9j10", "{text}");
    }
    let problem = read("http://localhost/#rule=caro&size=9x7&moves=%28%3BAB%5Bia%5DPL%5BW%5D%29");
    assert_eq!((problem.rule(), problem.size().height()), (Rule::Caro, 7));
    assert_eq!(problem.to_moves(), "i1");
    assert_eq!(read("https://renjuportal.com/board?mvs=77").rule(), Rule::Renju);
    assert!(refusal("н8 i9").contains("the Cyrillic letter н"));
    assert!(refusal("http://localhost/#game=abc").contains("this link holds no moves"));
    assert!(refusal("https://renjuportal.com/board?mvs=778").contains("two hex digits"));
}

#[test]
fn a_text_diagram_is_a_position() {
    let boxes = "┌┬┬┬┬┐\n├●○┼┼┤\n├┼●┼┼┤\n├┼┼┼┼┤\n└┴┴┴┴○\n";
    let ours = "   A B C D E F\n 5 . . . . . .\n 4 . X O . . .\n 3 . .>X . . .\n 2 . ! . . . .\n 1 . . . . . O\n";
    for text in [boxes, ours, &format!("Problem 12\n\n{boxes}Find the win.")] {
        let record = read(text);
        assert_eq!(
            (record.to_moves(), record.size().to_string()),
            ("b2c2c3f5".into(), "6x5".into())
        );
    }
    assert_eq!(read_tree(&format!("{ours}White to move")).side_to_move(), Stone::White);
    let game = read("h8i9a1o15").to_game().unwrap();
    assert_eq!(read(game.board().to_string()).to_moves(), "a1i9h8o15");
    assert!(refusal(boxes.replace("├┼●", "├●")).starts_with("line 3: this row has 5 points"));
    assert!(refusal(boxes.replace("├┼●", "├▲●")).starts_with("line 3: '▲' is neither"));
}

#[test]
fn one_broken_game_does_not_refuse_the_others() {
    let psq = |second| format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{second},0\n-1\n");
    let playok = |second| export("[GameType \"61,15\"]", &format!("1. h8 {second}"));
    let contest = |second| format!("{{[C5][a][b];B(H,8);W({second})}}\n");
    for text in [
        "(;B[hh];W[aa])(;B[hh];W[hh](;B[aa])(;B[bb]))(;B[hh];W[ba])".to_owned(),
        "(;B[hh];W[aa])(;FF[4];B[hh];W[c\n(;FF[4];B[hh];W[ba])".to_owned(),
        "(;B[hh];W[aa])(;GM[4];B[hh]);W[ii](;B[aa]))(;GM[4];B[hh];W[ba])".to_owned(),
        "h8a1\nh8h8\nh8b1".to_owned(),
        "1. h8 a1\n1. h8 i9\n2. z99 j3\n3. k4\n1. h8 b1".to_owned(),
        ["1,1", "0,0", "2,1"].map(psq).concat(),
        ["a15", "z9", "b15"].map(playok).concat(),
        ["A,15", "H,8", "B,15"].map(contest).concat(),
    ] {
        let (records, warnings) = Reader::new().read_collection(text.as_bytes()).unwrap();
        assert_eq!(
            records.iter().map(Record::to_moves).collect::<Vec<_>>(),
            ["h8a1", "h8b1"],
            "{text}"
        );
        assert!(
            warnings.len() == 1 && warnings[0].starts_with("a game is skipped: line "),
            "{warnings:?}"
        );
    }
    assert!(Reader::new().read_collection(b"Dear Ann,\nI would play\nh8\nhere.").is_err());
}

#[test]
fn a_folder_or_several_files_count_by_their_content() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("games/old")).unwrap();
    for (name, content) in [
        ("games/a.txt", "(;B[aa])"),
        ("games/a.txt.1.bak", "(;B[oo])"),
        ("games/broken.sgf", "(;B[zz])"),
        ("games/notes.sgf", "Nothing to see."),
        ("games/old/b", "b1"),
        ("single", "c1"),
    ] {
        sandbox.write(name, content);
    }
    let (found, errors) = games(&sandbox, "games single games/old");
    assert_eq!(found.iter().map(|game| &game["moves"][0]).collect::<Vec<_>>(), ["a1", "b1", "c1"]);
    assert!(errors.lines().count() == 1 && errors.contains("broken.sgf: line 1"), "{errors}");
    assert_eq!(sandbox.run("convert games single --game 3 --to moves"), "c1\n");
    sandbox.refuses("convert single games/notes.sgf --to sgf", "notes.sgf: line 1");
    sandbox.refuses("convert games --to sgf --out games/a.txt", "--out is the input file");
}
