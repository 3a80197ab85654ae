//! `fivefold swaps`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

fn rows(table: &Value) -> &Vec<Value> {
    table["moves"].as_array().unwrap()
}

fn scores(lines: &Value) -> Vec<i64> {
    lines.as_array().unwrap().iter().map(|line| line["score"].as_i64().unwrap()).collect()
}

#[test]
fn each_fourth_move_has_its_distinct_fifths_its_number_and_its_colour() {
    let sandbox = Sandbox::new();
    let table = sandbox.json("swaps Zuisei --nodes 1500 --threads 2");
    assert_eq!(table, sandbox.json("swaps Zuisei --nodes 1500 --threads 1"));
    let mut seen = HashSet::new();
    for row in rows(&table) {
        let (fifths, declare) = (scores(&row["fifths"]), row["declare"].as_u64().unwrap() as usize);
        assert!(fifths.len() == 8 && fifths.is_sorted_by_key(|score| -score), "{row}");
        assert_eq!(fifths.iter().map(|score| score.abs()).min(), Some(fifths[declare - 1].abs()));
        assert_eq!(row["colour"], if fifths[declare - 1] > 0 { "black" } else { "white" });
        // Zuisei lies on the column h.
        let folded = |name: &Value| {
            let name = name.as_str().unwrap();
            (name.as_bytes()[0].abs_diff(b'h'), name[1..].to_owned())
        };
        assert!(seen.insert(folded(&row["move"])));
        if folded(&row["move"]).0 == 0 {
            let fifths = row["fifths"].as_array().unwrap().iter();
            assert_eq!(fifths.map(|fifth| folded(&fifth["move"])).collect::<HashSet<_>>().len(), 8);
        }
    }
    assert!(seen.len() >= 5 && table["rule"] == "renju");
}

#[test]
fn the_other_rules_have_their_own_numbers_and_areas() {
    let sandbox = Sandbox::new();
    let table = |line: &str| sandbox.json(&format!("swaps {line} --nodes 300"));
    for row in rows(&table("Suisei --opening taraguchi-10")) {
        assert_eq!((&row["declare"], scores(&row["fifths"]).len()), (&json!(10), 10));
        assert!(("e".."l").contains(&row["move"].as_str().unwrap()));
    }
    let yamaguchi = table("Sosei --opening yamaguchi");
    assert!(rows(&yamaguchi).iter().all(|row| row["declare"] == yamaguchi["moves"][0]["declare"]));
    let one = table("h8h7h10g7 --opening rif");
    assert_eq!(
        json!([one["moves"][0]["move"], one["moves"][0]["declare"], one["moves"][1]]),
        json!(["g7", 2, null])
    );
    let swap2 = table("--opening swap2 --rule standard");
    let level: Vec<_> = rows(&swap2).iter().filter(|row| row["playable"] == true).collect();
    assert!(level.len() > 1 && level.is_sorted_by_key(|row| row["good_replies"].as_u64()));
    assert!(level.iter().all(|row| row["score"].as_i64().unwrap().abs() <= 60));
    sandbox.refuses("swaps h8", "three or four stones");
    sandbox.refuses("swaps h8a1b2", "move 2 must be within");
    sandbox.refuses("swaps Zuisei --declare 9", "from 1 to 8");
    sandbox.refuses("swaps Zuisei --opening pro", "no swap");
}

#[test]
fn known_theory_comes_out() {
    let sandbox = Sandbox::new();
    let with_one_offer = |name| {
        scores(&sandbox.json(&format!("swaps {name} --opening rif --nodes 3000"))["by_offers"])[0]
    };
    assert!(with_one_offer("Kagetsu") > 100 && with_one_offer("Suisei") < 0);
}

#[test]
fn a_table_goes_on_from_the_book_in_any_symmetry_and_deepens() {
    let sandbox = Sandbox::new();
    let table =
        |line: &str| sandbox.json(&format!("swaps {line} --book b.book"))["moves"][0].clone();
    let first = table("h8h7i7g9 --nodes 16000");
    // With no time for any search, all comes from the book.
    assert_eq!(table("h8h7i7g9 --time-ms 0"), first);
    assert_eq!(scores(&table("h8h7g7i9 --time-ms 0")["fifths"]), scores(&first["fifths"]));
    table("h8h7i7g9 --nodes 64000");
    assert_eq!(table("h8h7i7g9 --time-ms 0")["nodes"], 64000);
    assert_eq!(table("h8h7i7g9 --time-ms 0 --network none"), Value::Null);
}
