//! Reading and writing every format through the public API.

use std::path::PathBuf;
use std::time::Duration;

use fivefold::game::{Game, Rule, Size, Stone};
use fivefold::record::{GameResult, Reader, Record};
use proptest::prelude::*;

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n1,1,0\n15,2,120\n8,9,40\nhomo-1\nhomo-2\n-1\n";
const NAMED_PSQ: &str = "Piskvorky 15x15, 11:11, 0\n1,1,0\n15,2,120\nJosé Müller\nBob\n-1\n";

pub fn read(bytes: impl AsRef<[u8]>) -> Record {
    Reader::new().read_bytes(bytes.as_ref()).unwrap().remove(0)
}

pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Reader::new().read_bytes(bytes.as_ref()).unwrap_err().to_string()
}

fn files(folder: &str) -> Vec<PathBuf> {
    let folder = crate::support::public_data::path(folder);
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn psq_counts_from_one_and_sgf_from_a() {
    let record = read(PSQ);
    let points: Vec<_> = record.points().map(|point| (point.x(), point.y())).collect();
    assert_eq!(points, [(0, 0), (14, 1), (7, 8)]);
    let sgf = record.to_sgf();
    assert!(
        sgf.contains("SZ[15]") && sgf.contains(";B[aa]C[0ms];W[ob]C[120ms];B[hi]C[40ms]"),
        "{sgf}"
    );
    assert_eq!(read(sgf).to_psq(), PSQ);
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    let psq = |from, to| PSQ.replace(from, to);
    let cases = [
        (psq("1,1,0", "0,1,0"), "line 2: the move 0,1 (counted from 1) is off the 15x15 board"),
        (psq("1,1,0", "16,1,0"), "line 2: the move 16,1 (counted from 1) is off"),
        (psq("8,9,40", "1,1,40"), "line 4: the move 1,1 (counted from 1) is occupied by move 1"),
        (psq("15,2,120", "oops"), "line 3: \"oops\" is not a move"),
        (psq("8,9,40", "8,x,40"), "line 4: \"8,x,40\" is not a move"),
        (psq("8,9,40", "8,"), "line 4: \"8,\" is not a move"),
        (psq("15x15", "99x99"), "line 1: board size 99x99"),
        ("A\nB\n1,1,5\n2,x\n".into(), "line 4: \"2,x\" is not a move"),
        ("(;SZ[15]\n;B[hh]\n;W[pp])".into(), "line 3: [pp] is off the 15x15 board"),
        ("(;B[hh]\n;B[ii])".into(), "line 2: B[ii] is out of turn"),
        ("(;B[hh]\n;W ii;B[jj])".into(), "line 2: expected a property"),
        ("(;B[hh]\n;W[hh])".into(), "line 2: W[hh] is occupied by move 1"),
        (PSQ[..PSQ.find(",120").unwrap()].into(), "line 3: \"15,2\" is only part of a move"),
        (PSQ[..PSQ.find(",2,120").unwrap()].into(), "line 3: \"15\" is only part of a move"),
        ("1. h8 i9\n3. j10".into(), "line 2: number 3 follows number 1"),
        ("15\n15\n2\n7 7\n".into(), "line 3: 2 moves are announced, but 1 follow"),
        ("[GameType \"20\"]\n1. e4".into(), "line 1: GameType \"20\" is not gomoku"),
        ("{[C5][a][b];B(H,8);B(I,9)}".into(), "line 1: \"B(I,9)\" is out of turn"),
        ("<database>\n<games>".into(), "line 2: the database is cut short"),
        ("(;B[hh]\n;W[ii]C[cut".into(), "line 2: this \"[\" is never closed"),
        ("\n(;B[hh]\n;W[ii]".into(), "line 2: this \"(\" is never closed"),
        ("(;B[hh])\n;W[ii])".into(), "line 2: these moves are outside"),
        ("(;B[aa];AE[aa])".into(), "line 1: stones are removed"),
        (NAMED_PSQ.replace("15,2,120", "15"), "line 3: \"15\" is not a move"),
        ("A\nB\n1,x,5\n2,2,5\n".into(), "line 3: \"1,x,5\" is not a move"),
        ("0,0, 1,1\n0,0, 2,2\n0,0, 3".into(), "line 3: offsets from the centre come in pairs"),
        ("0,0, 1,1\n#REF!,0, 2,2".into(), "line 2: \"#REF!\" is not a move"),
        ("h8\n\nh8i9x".into(), "line 3: \"x\" is not a move"),
        ("h8q3".into(), "line 1: q3 is off the 15x15 board (the record states no size)"),
        ("0,0, 1".into(), "line 1: offsets from the centre come in pairs"),
        (" \n".into(), "there is no game"),
        ("PK\x03\x04\0\0x".into(), "this is binary data"),
        ("(;".repeat(100_000), "line 1: nested deeper than the limit"),
        (format!("({})", ";".repeat(100_000)), "line 1: nested deeper than the limit"),
        (" ".repeat((256 << 20) + 1), "larger than the limit of 256 MiB"),
    ];
    for (text, expected) in cases {
        let found = refusal(text);
        assert!(found.starts_with(expected), "{found:?} should start with {expected:?}");
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let sgf = "(;SZ[15]PB[José Müller]\n;B[hh]\n;W[ii])\n";
    for clean in [NAMED_PSQ, sgf, "José Müller\nBob\n3,4,10\n5,6,20\n", "0,0, 1,-2\n", "h8i9\n"] {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{clean}");
        let variants: [Vec<u8>; 8] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \n\n").into(),
            clean.trim_end().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(clean).0.into(),
            marked.into(),
        ];
        for variant in variants {
            assert_eq!(read(&variant), read(clean), "{:?}", String::from_utf8_lossy(&variant));
        }
        assert_eq!(read(clean.to_uppercase()).to_moves(), read(clean).to_moves());
    }
    for text in ["H8 I9 J12", "h8, i9, j12,", "1. h8 i9 2.j12", "# mine\nh8-i9-j12", "0,0 1,1 2,4"]
    {
        assert_eq!(read(text).to_moves(), "h8i9j12", "{text}");
    }
}

#[test]
fn names_read_in_the_code_pages_of_their_players() {
    use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1251};
    let names =
        [(GBK, "黑方选手曹冬"), (WINDOWS_1250, "Petr Laštovička"), (WINDOWS_1251, "Сушков")];
    for (code_page, name) in names {
        let text = format!("(;PB[{name}];B[hh])");
        assert_eq!(read(code_page.encode(&text).0).name(Stone::Black), Some(name));
    }
}

#[test]
fn a_backslash_inside_a_double_byte_character_escapes_nothing() {
    let (bytes, ..) = encoding_rs::SHIFT_JIS.encode("(;CA[Shift_JIS]PB[山田能];B[hh])");
    assert!(bytes.contains(&b'\\'));
    assert_eq!(read(bytes).name(Stone::Black), Some("山田能"));
}

#[test]
fn sgf_follows_the_first_variation_and_keeps_games_apart() {
    let text = "Saved games:\n(;GM[1]XY[a\\]b][c];B[hh](;W[ii];B[jj])(;W[aa]))\n(;SZ[20:9]AB[aa][ba]AW[ti];W[cc];B[])";
    let records = Reader::new().read_bytes(text.as_bytes()).unwrap();
    assert_eq!(records.iter().map(Record::to_moves).collect::<Vec<_>>(), ["h8i9j10", "a1t9b1c3"]);
    assert_eq!((records[0].states_size(), records[1].size()), (false, Size::new(20, 9).unwrap()));
}

#[test]
fn a_pass_keeps_the_colours() {
    for text in ["h8a1i8--j8", "h8 a1 i8 pass j8", "(;B[hh];W[aa];B[ih];W[];B[jh])"] {
        let record = read(text);
        assert_eq!((record.moves()[3].side(), record.has_passes()), (Stone::Black, true));
        assert_eq!(read(record.to_sgf()).to_moves(), "h8a1i8--j8");
        assert_eq!(record.to_game().unwrap().board().side_to_move(), Stone::White);
    }
    assert_eq!(read("(;AB[aa][bb][cc])").to_moves(), "a1--b2--c3");
}

#[test]
fn a_numbered_list_is_one_game_however_it_wraps() {
    for (text, games) in [
        ("1. h8 i9 2. j10 k11\n3. a1", &["h8i9j10k11a1"][..]),
        ("1.h8\n2.i9\n3.j10 1-0\n1. a1", &["h8i9j10", "a1"]),
        ("1. h8 i9 2.\nj10\nk11 3. a1", &["h8i9j10k11a1"]),
        ("1. h8i9j10\n2. h8h9h10", &["h8i9j10", "h8h9h10"]),
        ("1. h8 i9\nh8 h9", &["h8i9", "h8h9"]),
    ] {
        let records = Reader::new().read_bytes(text.as_bytes()).unwrap();
        assert_eq!(records.iter().map(Record::to_moves).collect::<Vec<_>>(), games, "{text}");
    }
}

#[test]
fn rules_are_known_by_their_opening_rules() {
    for (name, rule) in [
        ("Soosyrv-8", Rule::Renju),
        ("Taraguchi-10", Rule::Renju),
        ("RIF", Rule::Renju),
        ("Gomoku - Swap2", Rule::Standard),
    ] {
        assert_eq!(read(format!("(;RU[{name}];B[hh])")).rule(), rule, "{name}");
    }
}

#[test]
fn other_boards_and_sites_count_rows_in_their_own_way() {
    let rif = r#"<?xml version="1.0"?><database><rules><rule id="7" name="Yamaguchi"><info>x</info></rule></rules>
        <players><player id="3" name="Ann" surname="O&apos;Neil"/></players><games>
        <game id="1" rule="7" black="3" bresult="0"><move>h8 zz</move></game>
        <game id="2" rule="7" black="3" bresult="0"><move>h8 j12 b3</move><info>a &amp; b</info></game></games></database>"#;
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, rif.as_bytes()).unwrap();
    let playok = "[Black \"Ann O'Neil\"]\n[Result \"0-1\"]\n[GameType \"61,15\"]\n\n1. h8 j12 2.\nb3 white 3. -- 0-1\n";
    let contest = "{[C5][Ann O'Neil][乙队][后手胜][2021.08.01 北京][决赛];B(H,8);W(J,12);B(B,3)}";
    let named = [
        rif.into(),
        packed.finish().unwrap(),
        playok.into(),
        encoding_rs::GBK.encode(contest).0.into_owned(),
    ];
    for bytes in &named {
        let record = read(bytes);
        assert_eq!(
            (record.name(Stone::Black), record.result()),
            (Some("Ann O'Neil"), Some(GameResult::Win(Stone::White)))
        );
    }
    let bare = [
        &b"15\r\n15\r\n3\r\n7 7\r\n3 9\r\n12 1\r\n"[..],
        &[3, 112, 138, 27],
        &[0x78, 0, 0x3a, 0, 0xc2, 0x40],
    ];
    for bytes in named.iter().map(Vec::as_slice).chain(bare) {
        assert_eq!(read(bytes).to_moves(), "h8j4b13", "{bytes:?}");
    }
    assert_eq!(read(rif).rule(), Rule::Renju);
    assert_eq!(read("9\n20\n0\n").size(), Size::new(20, 9).unwrap());
    // Its first byte is also the number of those that follow.
    assert_eq!(read("\nh8i9j7k6l5").to_moves(), "h8i9j7k6l5");
}

#[test]
fn a_fall_back_gives_way_to_what_the_record_states() {
    let reader = Reader::new().fallback_rule(Rule::Caro).fallback_size(Size::square(9).unwrap());
    let silent = &reader.read_bytes(b"(;B[aa])").unwrap()[0];
    assert_eq!(
        (silent.rule(), silent.states_rule(), silent.size().width()),
        (Rule::Caro, false, 9)
    );
    let stated = &reader.read_bytes(b"(;RU[4]SZ[15];B[aa])").unwrap()[0];
    assert_eq!(
        (stated.rule(), stated.states_rule(), stated.size().width()),
        (Rule::Renju, true, 15)
    );
    assert!(!read(read("h8").to_sgf()).states_rule());
}

#[test]
fn equal_games_are_equal_records_on_whatever_line() {
    let records = Reader::new().read_bytes(b"h8i9\n\nh8i9\nh8i8").unwrap();
    assert_eq!(records[0], records[1]);
    assert_ne!(records[0], records[2]);
}

#[test]
fn the_header_says_whose_name_comes_first() {
    assert_eq!(read(NAMED_PSQ).name(Stone::White), Some("Bob"));
    assert_eq!(read(NAMED_PSQ.replace("11:11, 0", "11:11, 1")).name(Stone::Black), Some("Bob"));
}

#[test]
fn a_move_after_the_end_is_read_but_not_replayed() {
    let record = read("a1a2b1b2c1c2d1d2e1e2");
    assert!(record.to_game().unwrap_err().to_string().starts_with("move 10 (e2) cannot be played"));
}

#[test]
fn names_stay_text_in_psq() {
    for name in [
        "3,3,0",
        "-1",
        "x\n4,4,0",
        "Piskvorky 9x9, 1:1, 0",
        "fivefold-psq 1 rule=4",
        "?",
        "2,Renju",
    ] {
        let mut record = read(PSQ);
        record.set_name(Stone::Black, name);
        let again = Reader::new().read_bytes(record.to_psq().as_bytes()).unwrap();
        assert_eq!(
            (again.len(), again[0].to_moves(), again[0].states_rule()),
            (1, record.to_moves(), false)
        );
        let kept = again[0].name(Stone::Black).unwrap();
        assert!(kept.replace(',', " ").ends_with(&name.replace([',', '\n'], " ")), "{kept}");
    }
}

proptest! {
    #[test]
    fn a_game_survives_both_formats(
        (width, height) in (5..=26usize, 5..=26usize),
        rule in prop::sample::select(&[0, 1, 4, 8, 9][..]),
        moves in prop::collection::vec((0..26, 0..26, 0..99_999u64), 0..80),
        name in r"[a-zé][\]\[\\();:a-z ]{0,8}x",
        comment in r"[\]\[\\();:a-z\n ]{1,12}",
    ) {
        let size = Size::new(width, height).unwrap();
        let mut game = Game::new(size, Rule::from_number(rule).unwrap());
        for point in moves.iter().filter_map(|&(x, y, _)| size.point(x, y)) {
            game.play(point).ok();
        }
        let mut record = Record::from(&game);
        record.set_name(Stone::White, &name);
        record.set_result(record.result().or(Some(GameResult::Draw)));
        for (played, &(.., ms)) in record.moves_mut().iter_mut().zip(&moves) {
            played.set_time(Duration::from_millis(ms));
        }
        prop_assert_eq!(&read(record.to_psq()), &record);

        record.moves_mut().iter_mut().for_each(|played| played.set_comment(&comment));
        prop_assert_eq!(&read(record.to_sgf()), &record);
        prop_assert_eq!(read(record.to_sgf()).to_game().unwrap(), game);

        let theirs = sgf_parse::parse(&record.to_sgf()).unwrap();
        let sgf_parse::GameTree::Unknown(root) = &theirs[0] else { panic!("read as a game of Go") };
        prop_assert_eq!(root.main_variation().count(), record.moves().len() + 1);
    }

    #[test]
    fn damage_never_causes_a_panic(text in r"(Piskvorky |\(;)?([\]\[();\\,\n:éx -]|[0-9]{1,20}|B|AB|SZ|aa|h8){0,40}") {
        if let Ok(records) = Reader::new().read_bytes(text.as_bytes()) {
            prop_assert_eq!(read(records[0].to_sgf()).to_moves(), records[0].to_moves());
        }
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_psq_games_keep_everything_through_sgf() {
    for path in [files("games/psq"), files("games/psq-transcribed")].concat() {
        let record = Reader::new().read_file(&path).unwrap().remove(0);
        let original = std::fs::read_to_string(&path).unwrap();
        let again = read(record.to_sgf()).to_psq();
        let count = original.lines().skip(1).take_while(|l| l.matches(',').count() == 2).count();
        let moves_and_names = |text: &str| -> Vec<String> {
            text.lines().skip(1).take(count + 2).map(str::to_owned).collect()
        };
        assert_eq!(moves_and_names(&again), moves_and_names(&original), "{path:?}");
        assert_eq!(record.to_game().unwrap().moves().len(), count);
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_gomocup_games_have_the_rule_and_winner_of_their_file_names() {
    for path in files("games/psq-transcribed") {
        let record = Reader::new().read_file(&path).unwrap().remove(0);
        let name = path.file_stem().unwrap().to_str().unwrap().to_lowercase();
        let winner = if name.ends_with('1') { Stone::Black } else { Stone::White };
        assert_eq!(record.result(), Some(GameResult::Win(winner)), "{name}");
        assert!(record.states_rule() && name.contains(record.rule().name()), "{name}");
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_files_of_other_formats_read_correctly() {
    let expected = [
        ("2005-transcribed.rec", 1, 30, "k11j10k10"),
        ("c-gomoku-cli-pos.txt", 4, 4, "d3e5f6d7"),
        ("c-gomoku-cli-three-games.sgf", 3, 23, "e3a7b7"),
        ("from-renlib.sgf", 1, 3, "h8i8g9"),
        ("gowrite-variations.sgf", 1, 2, "h8i8"),
        ("plain-1.sgf", 1, 10, "h8i7i9"),
        ("plain-2.sgf", 1, 16, "h8i7i9"),
        ("zjrenju-short.sgf", 1, 10, "h8i7i9"),
    ];
    let folder = crate::support::public_data::path("games/other");
    for (name, games, moves, start) in expected {
        let size = name.ends_with(".txt").then(|| Size::square(20).unwrap());
        let records = Reader::new().fallback_size(size).read_file(folder.join(name)).unwrap();
        assert_eq!((records.len(), records[0].moves().len()), (games, moves), "{name}");
        assert!(records[0].to_moves().starts_with(start), "{name}");
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_openings_are_offsets_from_the_centre() {
    for path in files("openings") {
        let side = if path.file_name().unwrap().to_str().unwrap().contains("20") { 20 } else { 15 };
        let records =
            Reader::new().fallback_size(Size::square(side).unwrap()).read_file(&path).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(records.len(), text.lines().count());
        for (record, line) in records.iter().zip(text.lines()) {
            let offset = |coordinate| coordinate as i32 - side as i32 / 2;
            let offsets: Vec<_> =
                record.points().map(|p| format!("{},{}", offset(p.x()), offset(p.y()))).collect();
            assert_eq!(offsets.join(", "), line.trim());
        }
    }
}
