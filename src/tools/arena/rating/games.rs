//! Collecting who played whom with what result, and writing that as PGN.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::Stone;
use crate::record::{GameResult, Reader};
use crate::tools::arena::folder::RESULTS;
use crate::tools::arena::results::ResultsReader;
use crate::util::text::one_line;

/// How the PGN of every game starts.
pub(crate) const PGN_START: &str = "[Event \"fivefold rate\"]";
/// Inside a folder, only these files are taken for records.
const RECORD_EXTENSIONS: [&str; 4] = ["psq", "sgf", "rec", "rif"];

#[derive(Clone, Copy)]
pub(super) struct Game {
    /// Black and White, as places in [`Games::names`].
    pub(super) players: [usize; 2],
    pub(super) winner: Option<Stone>,
}

/// Results between players who are known by their names.
#[derive(Default)]
pub(crate) struct Games {
    pub(super) names: Vec<String>,
    pub(super) games: Vec<Game>,
    /// Records that lack a result or two different names.
    pub(super) skipped: u64,
    places: HashMap<String, usize>,
    visited: HashSet<PathBuf>,
    /// Hashes of the match games so far, as a merged folder repeats those of its shards.
    counted: HashSet<u64>,
    hasher: RandomState,
}

impl Games {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut games = Self::default();
        paths.iter().try_for_each(|path| games.add_path(path))?;
        ensure!(
            !games.games.is_empty(),
            "there is no game to rate: {} records lack a result or the players' names",
            games.skipped
        );
        Ok(games)
    }

    fn add_path(&mut self, path: &Path) -> Result<()> {
        let cannot_read = || format!("cannot read {}", path.display());
        if !self.visited.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            Ok(())
        } else if path.join(RESULTS).is_file() {
            self.add_path(&path.join(RESULTS))
        } else if path.is_dir() {
            let files =
                path.read_dir().and_then(|files| files.map(|file| Ok(file?.path())).collect());
            let mut files: Vec<PathBuf> = files.with_context(cannot_read)?;
            files.sort();
            let is_record = |file: &Path| {
                file.extension()
                    .is_some_and(|e| RECORD_EXTENSIONS.iter().any(|r| e.eq_ignore_ascii_case(r)))
            };
            files
                .iter()
                .filter(|f| f.is_dir() || is_record(f))
                .try_for_each(|file| self.add_path(file))
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            self.add_match(path).with_context(cannot_read)
        } else {
            self.add_records(path)
        }
    }

    fn add_match(&mut self, results: &Path) -> Result<()> {
        let (mut reader, plan) = ResultsReader::open(std::fs::File::open(results)?)?;
        let identity = self.hasher.hash_one(plan.identity());
        while let Some(game) = reader.next_game(&plan)? {
            if self.counted.insert(self.hasher.hash_one((identity, &game))) {
                let names = Stone::BOTH.map(|side| plan.engines[game.engine(side)].name.as_str());
                self.add(names, game.winning_side());
            }
        }
        Ok(())
    }

    fn add_records(&mut self, path: &Path) -> Result<()> {
        for record in Reader::new().read_file(path)? {
            match (Stone::BOTH.map(|side| record.name(side)), record.result()) {
                ([Some(black), Some(white)], Some(result)) if black != white => {
                    let winner = if let GameResult::Win(side) = result { Some(side) } else { None };
                    self.add([black, white], winner);
                }
                _ => self.skipped += 1,
            }
        }
        Ok(())
    }

    fn add(&mut self, names: [&str; 2], winner: Option<Stone>) {
        let players = names.map(|name| {
            *self.places.entry(one_line(name)).or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() - 1
            })
        });
        self.games.push(Game { players, winner });
    }

    /// The results without their moves. Black is PGN's White, the side that moves first, so that
    /// a rating program's allowance for White is the first move's advantage.
    pub(crate) fn to_pgn(&self) -> String {
        let escape = |name: &String| name.replace('\\', r"\\").replace('"', "\\\"");
        let names: Vec<_> = self.names.iter().map(escape).collect();
        self.games.iter().fold(String::new(), |mut pgn, game| {
            let [first, second] = game.players.map(|player| &names[player]);
            let result = match game.winner {
                Some(Stone::Black) => "1-0",
                Some(Stone::White) => "0-1",
                None => "1/2-1/2",
            };
            let _ = write!(
                pgn,
                "{PGN_START}\n[White \"{first}\"]\n[Black \"{second}\"]\n[Result \"{result}\"]\n\n{result}\n\n"
            );
            pgn
        })
    }
}
