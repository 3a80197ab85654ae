//! Collecting who played whom with what result, and writing that as PGN.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::Stone;
use crate::game::tree::GameTree;
use crate::record::{GameResult, Listed, PLAYER_IDS, Reader, files_in};
use crate::tools::arena::folder::is_record_of_match;
use crate::tools::arena::results::{RESULTS_START, ResultsReader};
use crate::util::text::one_line;

/// How the PGN of every game starts.
pub(crate) const PGN_START: &str = "[Event \"fivefold rate\"]";
/// The shortest game that ends in a five. A shorter record gives little more than its result, so
/// an equal one is no sign of a repeated game.
const SHORTEST_GAME: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Game {
    /// Black and White, as places in [`Games::names`].
    pub(super) players: [usize; 2],
    pub(super) winner: Option<Stone>,
}

/// The results to rate.
#[derive(Default)]
pub(crate) struct Games {
    /// One for each player. Where several players share a name, it is followed by the id.
    pub(super) names: Vec<String>,
    pub(super) games: Vec<Game>,
    /// Records that are broken, or lack a result or two different players.
    pub(super) skipped: u64,
    /// Games that are left out, since they have the players, moves and result of an earlier one.
    pub(super) repeats: u64,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Player {
    name: String,
    /// The checksum of an engine, or a person's id at renju.net.
    id: Option<String>,
}

#[derive(Default)]
struct Collector {
    result: Games,
    players: HashMap<Player, usize>,
    /// Each game, with the hash of its moves if they are known.
    games: Vec<(Game, Option<u64>)>,
    /// The hashes of the match games so far, since a merged folder holds those of its shards.
    match_games: HashSet<u64>,
    hasher: RandomState,
}

impl Games {
    pub(crate) fn read(paths: &[PathBuf], reader: Reader) -> Result<Self> {
        let mut collector = Collector::default();
        let (mut records, mut exports) = (Vec::new(), Vec::new());
        for file in files_in(paths)? {
            if starts_with(&file.path, RESULTS_START) {
                let cannot_read = || format!("cannot read {}", file.path.display());
                collector.add_match(&file.path).with_context(cannot_read)?;
            } else if file.is_named {
                records.push(file);
            } else if starts_with(&file.path, PGN_START) {
                exports.push(file);
            } else if !is_record_of_match(&file.path) {
                records.push(file);
            }
        }
        collector.add_records(&records, reader)?;
        // What `--pgn` wrote beside its sources would count their games twice.
        if collector.games.is_empty() {
            collector.add_records(&exports, reader)?;
        } else {
            collector.result.warnings.extend(exports.iter().map(|file| {
                format!(
                    "{} was written from other games, and counts only if it is named",
                    file.path.display()
                )
            }));
        }
        let games = collector.finish();
        ensure!(games.skipped > 0 || !games.games.is_empty(), "there is no match and no record");
        ensure!(
            !games.games.is_empty(),
            "there is no game to rate: {} records are broken, or lack a result or the players' names",
            games.skipped
        );
        Ok(games)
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

fn starts_with(path: &Path, start: &str) -> bool {
    let mut found = vec![0; start.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut found)).is_ok()
        && found == start.as_bytes()
}

impl Collector {
    fn add_match(&mut self, results: &Path) -> Result<()> {
        let (mut reader, plan) = ResultsReader::open(std::fs::File::open(results)?)?;
        let identity = self.hasher.hash_one(plan.identity());
        while let Some(game) = reader.next_game(&plan)? {
            let place = (identity, game.game, game.slowest_ms, game.total_ms, &game.moves);
            if self.match_games.insert(self.hasher.hash_one(place)) {
                let players = Stone::BOTH.map(|side| {
                    let engine = &plan.engines[game.engine(side)];
                    Player { name: one_line(&engine.name), id: Some(engine.build()) }
                });
                self.add(players, game.winning_side(), game.moves.as_deref());
            }
        }
        Ok(())
    }

    fn add_records(&mut self, files: &[Listed], reader: Reader) -> Result<()> {
        let read = reader.each_game_of(files, |tree| self.add_record(&tree))?;
        self.result.skipped += read.skipped as u64;
        self.result.warnings.extend(read.warnings);
        Ok(())
    }

    fn add_record(&mut self, tree: &GameTree) {
        let players = Stone::BOTH.map(|side| {
            let id = tree.info(PLAYER_IDS[side as usize]).map(one_line);
            Some(Player { name: tree.name(side)?, id })
        });
        match (players, tree.result()) {
            ([Some(black), Some(white)], Some(result)) if black != white => {
                let winner = if let GameResult::Win(side) = result { Some(side) } else { None };
                let points = tree.main_turns().into_iter().filter_map(|turn| turn.ply.point);
                let moves: Vec<_> = points.map(|point| point.to_string()).collect();
                let moves = (moves.len() >= SHORTEST_GAME).then(|| moves.concat());
                self.add([black, white], winner, moves.as_deref());
            }
            _ => self.result.skipped += 1,
        }
    }

    fn add(&mut self, players: [Player; 2], winner: Option<Stone>, moves: Option<&str>) {
        let players = players.map(|player| {
            let next = self.players.len();
            *self.players.entry(player).or_insert(next)
        });
        self.games.push((Game { players, winner }, moves.map(|moves| self.hasher.hash_one(moves))));
    }

    /// Names the players, and leaves out the repeats.
    fn finish(self) -> Games {
        let Self { mut result, players, games, .. } = self;
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by_key(|&(_, place)| place);
        let mut ids = HashMap::<&str, usize>::new();
        for (player, _) in &players {
            *ids.entry(&player.name).or_default() += usize::from(player.id.is_some());
        }
        // A record without an id is of the one player of that name, if there is only one.
        let mut by_name = HashMap::new();
        let mut place_of = |(player, _): &(Player, usize)| {
            let name = match &player.id {
                Some(id) if ids[player.name.as_str()] > 1 => format!("{} ({id})", player.name),
                _ => player.name.clone(),
            };
            *by_name.entry(name).or_insert_with_key(|name| {
                result.names.push(name.clone());
                result.names.len() - 1
            })
        };
        let places: Vec<_> = players.iter().map(&mut place_of).collect();
        let mut seen = HashSet::new();
        for (Game { players, winner }, moves) in games {
            let players = players.map(|player| places[player]);
            if players[0] == players[1] {
                result.skipped += 1;
            } else if moves.is_some() && !seen.insert((players, winner, moves)) {
                result.repeats += 1;
            } else {
                result.games.push(Game { players, winner });
            }
        }
        result
    }
}
