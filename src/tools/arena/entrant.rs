//! An engine as it is entered for a match: its command, its name and its limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{command, package};
use crate::game::{Rule, Size};
use crate::util::text::one_line;

const DEFAULT_TURN_MS: u32 = 200;
/// The turn of an engine that nodes or depth limit: long, but a hang still ends.
const SEARCH_LIMITED_TURN_MS: u32 = 60_000;
/// Gomocup's allowance.
const DEFAULT_MEMORY_MB: u32 = 350;

/// What an engine may spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[command(next_help_heading = "Limits for every engine")]
pub(crate) struct Limits {
    /// Milliseconds a move [default: 200, unless there is a match clock, node or depth limit]
    #[arg(long, value_name = "N")]
    turn_ms: Option<u32>,
    /// Milliseconds on each engine's clock for a whole game [default: no limit]
    #[arg(long, value_name = "N")]
    match_ms: Option<u32>,
    /// Milliseconds added to that clock after each move
    #[arg(long, value_name = "N")]
    increment_ms: Option<u32>,
    /// Nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Megabytes of memory, or 0 for no limit [default: 350]
    #[arg(long, value_name = "N")]
    memory_mb: Option<u32>,
    /// Search threads [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<u16>,
}

impl Limits {
    /// These limits, with the given clocks where they set none.
    pub(super) fn or_clocks(self, turn_ms: u32, match_ms: u32) -> Self {
        let (turn_ms, match_ms) =
            (self.turn_ms.or(Some(turn_ms)), self.match_ms.or(Some(match_ms)));
        Self { turn_ms, match_ms, ..self }
    }

    /// Each limit that is set, by the name of its flag.
    pub(super) fn named(self) -> impl Iterator<Item = (&'static str, u64)> {
        [
            ("turn-ms", self.turn_ms.map(u64::from)),
            ("match-ms", self.match_ms.map(u64::from)),
            ("increment-ms", self.increment_ms.map(u64::from)),
            ("nodes", self.nodes),
            ("depth", self.depth.map(u64::from)),
            ("memory-mb", self.memory_mb.map(u64::from)),
            ("threads", self.threads.map(u64::from)),
        ]
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
    }

    pub(super) fn turn_ms(self) -> u32 {
        let default = if self.bounds_search() { SEARCH_LIMITED_TURN_MS } else { DEFAULT_TURN_MS };
        self.turn_ms.or(self.match_ms()).unwrap_or(default)
    }

    pub(super) fn match_ms(self) -> Option<u32> {
        self.match_ms.filter(|&ms| ms > 0)
    }

    pub(super) fn increment_ms(self) -> u32 {
        self.increment_ms.unwrap_or(0)
    }

    pub(super) fn memory_mb(self) -> u32 {
        self.memory_mb.unwrap_or(DEFAULT_MEMORY_MB)
    }

    pub(crate) fn threads(self) -> u16 {
        self.threads.unwrap_or(1).max(1)
    }

    /// Whether nodes or depth end the search.
    fn bounds_search(self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The limits as the keys and values of `INFO`.
    fn info(self) -> impl Iterator<Item = (&'static str, u64)> {
        [
            ("timeout_turn", Some(self.turn_ms().into())),
            ("timeout_match", Some(self.match_ms().unwrap_or(0).into())),
            ("time_increment", self.increment_ms.map(u64::from)),
            ("max_depth", self.depth.map(u64::from)),
            ("max_node", self.nodes),
            ("max_memory", Some(u64::from(self.memory_mb()) << 20)),
            ("thread_num", self.threads.map(u64::from)),
        ]
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
    }
}

/// What holds for every engine, unless its own settings say otherwise.
#[derive(Default)]
pub(crate) struct Common {
    pub(crate) limits: Limits,
    /// Runs a zip's program, or one that ends in `.exe`.
    pub(crate) wrapper: Option<String>,
    /// The rule and the size choose the program of a zip.
    pub(crate) rule: Rule,
    pub(crate) size: Size,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(super) program: PathBuf,
    pub(super) checksum: String,
    arguments: Vec<String>,
    /// The checksum of each file that an argument or an `INFO` value names.
    #[serde(default)]
    files: BTreeMap<String, String>,
    dir: Option<PathBuf>,
    /// The program and the arguments that stand before its own, such as `wine`.
    #[serde(default)]
    wrapper: Vec<String>,
    pub(super) info: Vec<(String, String)>,
    pub(crate) limits: Limits,
}

impl Entrant {
    /// Reads each engine's command and `key=value` settings, and makes the names distinct.
    pub(crate) fn list(engines: &[Vec<String>], common: &Common) -> Result<Vec<Self>> {
        let mut entrants: Vec<Self> = Vec::new();
        for (command, settings) in engines.iter().filter_map(|words| words.split_first()) {
            let mut entrant = Self::new(command, settings, common)?;
            let wanted = entrant.name.clone();
            let mut number = 1;
            while entrants.iter().any(|earlier| earlier.name == entrant.name) {
                number += 1;
                entrant.name = format!("{wanted}-{number}");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    pub(crate) fn new(command: &str, settings: &[String], common: &Common) -> Result<Self> {
        let mut entrant = Self { limits: common.limits, ..Self::default() };
        for setting in settings {
            entrant.set(setting).with_context(|| format!("in the engine setting {setting:?}"))?;
        }
        entrant
            .locate(command, common)
            .with_context(|| format!("cannot start the engine {command:?}"))?;
        ensure!(
            entrant.limits.increment_ms() == 0 || entrant.limits.match_ms().is_some(),
            "{} has an increment but no clock to add it to: give match-ms too",
            entrant.name
        );
        Ok(entrant)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.wrapper.first().map_or(&*self.program, Path::new));
        if let [_, arguments @ ..] = &self.wrapper[..] {
            command.args(arguments).arg(&self.program);
        }
        command.args(&self.arguments);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }

    /// The words of a command line that enter it under this name. Its limits are left out.
    pub(super) fn words(&self, name: &str) -> Vec<String> {
        let join = |words: &[String]| {
            shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
        };
        let command = format!("{} {}", self.program.display(), join(&self.arguments));
        let mut words = vec!["--engine".into(), command.trim_end().into(), format!("name={name}")];
        words.extend(self.dir.iter().map(|dir| format!("dir={}", dir.display())));
        if !self.wrapper.is_empty() {
            words.push(format!("wrapper={}", join(&self.wrapper)));
        }
        words.extend(self.info.iter().map(|(key, value)| format!("info.{key}={value}")));
        words
    }

    /// Tells one build from another: the checksums of the program and of its files, in one.
    pub(super) fn build(&self) -> String {
        if self.files.is_empty() {
            return self.checksum.clone();
        }
        let all: String =
            [&self.checksum].into_iter().chain(self.files.values()).cloned().collect();
        format!("{:08x}", crc32fast::hash(all.as_bytes()))
    }

    /// The `INFO` lines of its limits and its own settings.
    pub(super) fn settings(&self) -> String {
        let limits = self.limits.info().map(|(key, value)| format!("INFO {key} {value}\n"));
        limits.chain(self.info.iter().map(|(key, value)| format!("INFO {key} {value}\n"))).collect()
    }

    /// Finds the program and the files that it is given, and names the engine if it has no name.
    fn locate(&mut self, command: &str, common: &Common) -> Result<()> {
        let dir = self.dir.clone().unwrap_or_default();
        (self.program, self.arguments) = command::split(command, &dir)?;
        self.checksum = command::checksum(&self.program)?;
        let arguments = self.arguments.iter().map(|word| match word.split_once('=') {
            Some((flag, value)) if flag.starts_with('-') => value,
            _ => word,
        });
        for word in arguments.chain(self.info.iter().map(|(_, value)| value.as_str())) {
            // An engine's own log changes as it plays.
            if dir.join(word).is_file() && !word.ends_with(".log") {
                let checksum =
                    command::checksum(&dir.join(word)).with_context(|| word.to_owned())?;
                self.files.insert(word.to_owned(), checksum);
            }
        }
        if self.name.is_empty() {
            let file_name = self.program.file_name().unwrap_or_default().to_string_lossy();
            // The arguments tell engines apart when the program is `wine` or `python3`.
            let endings = self
                .arguments
                .iter()
                .filter_map(|word| word.rsplit(std::path::is_separator).next());
            let name: Vec<_> = [file_name.trim_end_matches(".exe").trim_end_matches(".zip")]
                .into_iter()
                .chain(endings)
                .collect();
            self.name = one_line(&name.join(" "));
        }
        let is_packed = package::is_zip(&self.program);
        if is_packed {
            self.program =
                package::unpack(&self.program, &self.checksum, common.rule, common.size)?;
            self.dir = self.dir.take().or(self.program.parent().map(Path::to_owned));
        }
        let is_exe = self.program.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe"));
        match &common.wrapper {
            Some(wrapper) if self.wrapper.is_empty() && (is_packed || is_exe) => self.wrap(wrapper),
            _ => Ok(()),
        }
    }

    fn wrap(&mut self, wrapper: &str) -> Result<()> {
        let (program, arguments) = command::split(wrapper, Path::new(""))
            .with_context(|| format!("cannot start the wrapper {wrapper:?}"))?;
        self.wrapper = [vec![program.display().to_string()], arguments].concat();
        Ok(())
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        let (key, value) = setting.split_once('=').context(
            "expected key=value; an engine's arguments go in quotes together with its path",
        )?;
        ensure!(!setting.contains(char::is_control), "a setting cannot hold control characters");
        ensure!(!value.trim().is_empty(), "the value is missing");
        let limits = &mut self.limits;
        match key {
            "name" => self.name = one_line(value),
            "dir" => self.dir = Some(std::path::absolute(value)?),
            "wrapper" => self.wrap(value)?,
            "turn-ms" => limits.turn_ms = Some(value.parse()?),
            "match-ms" => limits.match_ms = Some(value.parse()?),
            "increment-ms" => limits.increment_ms = Some(value.parse()?),
            "nodes" => limits.nodes = Some(value.parse()?),
            "depth" => limits.depth = Some(value.parse()?),
            "memory-mb" => limits.memory_mb = Some(value.parse()?),
            "threads" => limits.threads = Some(value.parse()?),
            _ => match key.strip_prefix("info.") {
                Some(key) if !key.is_empty() => self.info.push((key.to_owned(), value.to_owned())),
                _ => bail!(
                    "the keys are name, dir, wrapper, turn-ms, match-ms, increment-ms, nodes, depth, \
                     memory-mb, threads and info.KEY"
                ),
            },
        }
        Ok(())
    }
}
