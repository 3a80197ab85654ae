//! Leagues, zips, tuning and suites.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::sandbox::{MOCK, Sandbox, WINNER, score};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");

fn plan(sandbox: &Sandbox, folder: &str) -> Value {
    let results = sandbox.read(&format!("{folder}/results.jsonl"));
    serde_json::from_str::<Value>(results.lines().next().unwrap()).unwrap()["plan"].take()
}

#[test]
fn each_league_has_its_settings_and_its_table_and_they_add_up() {
    let sandbox = Sandbox::new();
    let line = "match {log=log} {} --league all,renju-final --time-scale 0.5 --games 2 --out out";
    let sum = sandbox.json(&format!("{line} --report out/report.html"));
    for (index, (league, rule, size, clocks, draw)) in [
        ("freestyle20", "freestyle", "20x20", [15_000, 90_000], None),
        ("freestyle15", "freestyle", "15x15", [15_000, 90_000], None),
        ("fastgame", "freestyle", "20x20", [2_500, 60_000], None),
        ("standard", "standard", "15x15", [15_000, 90_000], None),
        ("renju", "renju", "15x15", [15_000, 90_000], Some(200)),
        ("caro", "caro", "15x15", [15_000, 90_000], None),
        ("renju-final", "renju", "15x15", [150_000, 500_000], Some(200)),
    ]
    .into_iter()
    .enumerate()
    {
        let plan = plan(&sandbox, &format!("out/{league}"));
        let limits = &plan["engines"][1]["limits"];
        assert_eq!(
            json!([
                plan["rule"],
                plan["size"],
                [limits["turn_ms"], limits["match_ms"]],
                plan["draw_after"]
            ]),
            json!([rule, size, clocks, draw])
        );
        assert_eq!(sum["leagues"][index]["league"], league);
        assert!(sandbox.path(&format!("out/report-{league}.html")).exists());
    }
    assert_eq!((score(&sum).iter().sum::<u64>(), &sum["finished"]), (14, &json!(true)));
    let log = sandbox.read("log");
    assert!(log.contains("INFO max_memory 367001600") && !log.contains("RESTART"));
    let text = sandbox.run(line);
    assert!(text.contains("League caro\n") && text.contains("All 7 leagues\n"), "{text}");
}

#[test]
fn any_option_overrides_a_league_and_a_bad_one_plays_no_game() {
    let sandbox = Sandbox::new();
    sandbox.run("match {} {} --league caro --size 9 --turn-ms 7000 --games 1 --out out");
    let plan = plan(&sandbox, "out");
    let limits = &plan["engines"][0]["limits"];
    assert_eq!(
        json!([plan["size"], limits["turn_ms"], limits["match_ms"]]),
        json!(["9x9", 7000, 180_000])
    );

    sandbox.write("openings", "(;SZ[20];B[aa])");
    sandbox.refuses(
        "match {} {} --league all --openings openings --out all",
        "in the league freestyle15",
    );
    assert!(!sandbox.path("all").exists());
    sandbox.refuses("match {} {} --league fastgame-final", "has no final");
    sandbox.refuses("match {} {} --league chess", "use freestyle20, ");
    sandbox.refuses("match {} {} --league caro --time-scale 0", "above 0");
}

#[cfg(target_os = "linux")]
#[test]
fn a_zip_runs_its_program_for_the_league_through_the_wrapper() {
    let sandbox = Sandbox::new();
    let mut archive =
        zip::ZipWriter::new(std::fs::File::create(sandbox.path("Mock26.zip")).unwrap());
    for name in ["pbrain-mock64.exe", "pbrain-mock_renju.exe", "weights"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        let log = sandbox.path("started");
        let script = format!("test -f weights && echo {name} >> {log:?} && exec {:?}", *MOCK);
        archive.write_all(script.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    let run =
        |line: &str| sandbox.command(line).env("XDG_CACHE_HOME", sandbox.path("cache")).output();
    let output =
        run("match --engine Mock26.zip {} --wrapper sh --league caro renju --games 1").unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("Mock26 against mock_brain"),
        "{output:?}"
    );
    assert!(sandbox.read("started").ends_with("pbrain-mock64.exe\npbrain-mock_renju.exe\n"));

    sandbox.write("broken.zip", "no zip");
    let output = run("match --engine broken.zip {}").unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("cannot start the engine \"broken.zip\"")
    );
}

#[test]
fn tuning_finds_the_best_values_and_resumes() {
    let sandbox = Sandbox::new();
    let line = "tune {best=a:70:100/b:-0.5:2} --param a=20,0,100 --param b=0.5,-1,1.0 --turn-ms 60000 --out out";
    sandbox.run(&format!("{line} --games 100"));
    let tuned = sandbox.json(&format!("{line} --games 700 --report report.html"));
    let [a, b] =
        [tuned["params"]["a"].as_i64().unwrap() as f64, tuned["params"]["b"].as_f64().unwrap()];
    assert!((a - 70.0).abs() < 15.0 && (b + 0.5).abs() < 0.3, "{a} {b}");
    assert_eq!(sandbox.json("merge out")["params"], tuned["params"]);
    assert_eq!(sandbox.read("report.html").matches("<polyline").count(), 2);

    let offered = shlex::split(tuned["sprt_command"].as_str().unwrap()).unwrap();
    assert!(offered.contains(&format!("info.a={a}")) && offered.contains(&"info.a=20".into()));
    let test = sandbox.command("").args(&offered[1..]).output().unwrap();
    assert!(String::from_utf8_lossy(&test.stdout).contains("H1 accepted"), "{test:?}");
    sandbox.refuses(&line.replace("a=20", "a=30"), "it holds a different match");
}

#[test]
fn the_shards_of_a_tuning_merge_and_a_bad_parameter_is_refused() {
    let sandbox = Sandbox::new();
    for shard in [1, 2] {
        let options =
            format!("--games 8 --draw-after 9 --turn-ms 60000 --shard {shard}/2 --out {shard}");
        sandbox.run(&format!("tune {{log=log}} --param a=50,0,100 {options}"));
    }
    let text = sandbox.run("merge 1 2");
    assert!(text.contains("Tuned over 8 games") && text.contains("info.a=50"), "{text}");
    assert!(["INFO a 25\n", "INFO a 75\n"].iter().all(|line| sandbox.read("log").contains(line)));
    sandbox.refuses("tune {} --param a=5,0,1", "START must lie");
    sandbox.refuses("tune {} --param a=1,0,2 --param a=1,0,3", "given twice");
    sandbox.refuses("tune {} {} --param a=1,0,2", "one --engine");
}

#[test]
fn the_brain_solves_most_of_the_shipped_suite() {
    let suite = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/suite.sgf");
    let limits = ["--nodes=5000", "--judge-nodes=5000", "--json"];
    let mut command = Sandbox::new().command("suite");
    let output =
        command.current_dir(".").args([suite, "--engine", BRAIN]).args(limits).output().unwrap();
    let scores: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [solved, total] =
        ["solved", "total"].map(|count| scores["engines"][0][count].as_u64().unwrap());
    assert!(total == 300 && solved >= 180, "{solved} of {total}");
}

#[test]
fn a_suite_counts_listed_answers_and_proved_ones() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "problems",
        "(;GN[either end]AB[bb][cb][db]AW[oo][om][ok];B[eb])\n\
         (;SZ[20]GN[block]AB[tt][tr][tp][tn]AW[aa][ba][ca][da](;B[ea])(;B[aa]BM[1]))\n\
         (;RU[renju]GN[unlisted]AB[ab][bb][cb][db]AW[oo][om][ok][oi];B[hh])",
    );
    let line = format!(
        "suite problems --engine {BRAIN} nodes=2000 name=ours {{script=4,1}} name=mock --turn-ms 60000"
    );
    let scores = sandbox.json(&line);
    let counts = |engine: &Value| json!([engine["name"], engine["solved"], engine["total"]]);
    assert_eq!(counts(&scores["engines"][0]), json!(["ours", 3, 3]));
    assert_eq!(counts(&scores["engines"][1]), json!(["mock", 2, 3]));
    assert_eq!(scores["comparisons"][0]["only"], json!([[2], []]));
    assert!(sandbox.run(&line).contains("  2 block: e2 loses (answer: e1)"));
    assert_eq!(
        sandbox.command(&format!("{line} --at-least 3")).output().unwrap().status.code(),
        Some(1)
    );

    let crashed =
        sandbox.json(&format!("suite problems {{fault=crash}} {{{WINNER}}} --turn-ms 60000"));
    assert!(crashed["engines"][0]["problems"][2]["failure"].as_str().unwrap().contains("crashed"));
    sandbox.refuses("suite h8i9 {} --judge-nodes 100", "problem 1: it lists no answer");
}
