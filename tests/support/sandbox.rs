//! Runs `fivefold` in a scratch folder, against the mock brain of `examples/`.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub static MOCK: LazyLock<PathBuf> = LazyLock::new(|| example("mock_brain"));
pub static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| example("faulty_brain"));

/// Built here because `cargo test --test main` builds no examples. Its folder has a space in it.
fn example(name: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/{name}.rs"));
    let version = crc32fast::hash(&std::fs::read(&source).unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{version:x}/my engines"));
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    if !folder.join(&name).exists() {
        std::fs::create_dir_all(&folder).unwrap();
        let draft = tempfile::tempdir_in(&folder).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(env!("CARGO_MANIFEST_DIR"));
        rustc.args(["--edition=2024", "--out-dir"]).arg(draft.path()).arg(source);
        assert!(rustc.status().unwrap().success());
        std::fs::hard_link(draft.path().join(&name), folder.join(&name)).ok();
    }
    folder.join(name)
}

/// Arguments with which the mock makes five in a row before a plain mock does anything.
pub const WINNER: &str = "script=0,0/1,0/2,0/3,0/4,0/0,14/1,14/2,14/3,14/4,14";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// The file's text, which is empty while there is no such file.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `fivefold` with these words, where `{ARGS}` stands for `--engine "MOCK ARGS"`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.current_dir(self.0.path()).env_remove("RUST_LOG").env_remove("FIVEFOLD_RULE");
        command.env("FIVEFOLD_CACHE", self.path(".cache"));
        for (index, part) in line.split(['{', '}']).enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg("--engine").arg(format!("{} {part}", MOCK.display())),
            };
        }
        command
    }

    pub fn spawn(&self, line: &str) -> Child {
        let mut command = self.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The stdout of a command that must succeed.
    pub fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command fails, prints nothing, and gives this cause.
    pub fn refuses(&self, line: &str, cause: &str) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(
            !status.success() && stdout.is_empty() && stderr.contains(cause),
            "{line}: {stderr}"
        );
    }

    /// The games of a folder's results file, by number.
    pub fn results(&self, folder: &str) -> Vec<Value> {
        let text = self.read(&format!("{folder}/results.jsonl"));
        let games = text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap());
        let mut games: Vec<Value> = games.collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    pub fn moves(&self, folder: &str, game: u32) -> String {
        let path = self.path(&format!("{folder}/games/{game:06}.sgf"));
        fivefold::record::Reader::new().read_file(path).unwrap()[0].to_moves()
    }
}

pub fn score(summary: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|field| summary[field].as_u64().unwrap())
}

pub fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(60), "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
