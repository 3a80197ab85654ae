//! The one way in which `solve`, `analyze`, `play` and `convert` name a game, and a place in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::options::{GameOptions, RowOptions};
use crate::frontends::query::position::node_after;
use crate::game::Rows;
use crate::game::tree::{GameTree, NodeId};
use crate::record::{self, Collection, Reader};

#[derive(clap::Args)]
pub(super) struct Input {
    /// A record file of any format (- reads stdin), or moves such as h8i9j10
    #[arg(value_name = "FILE|MOVES")]
    pub(super) input: Option<PathBuf>,
    /// Which game of a file that has several, from 1
    #[arg(long, value_name = "N", requires = "input")]
    pub(super) game: Option<usize>,
    /// Take the position after this many moves
    #[arg(long, value_name = "N", requires = "input")]
    pub(super) after: Option<usize>,
    #[command(flatten)]
    rows: RowOptions,
    /// Where row 1 is in the moves that are read [default: as --rows]
    #[arg(long, value_name = "EDGE")]
    read_rows: Option<Rows>,
    #[command(flatten)]
    pub(super) setting: GameOptions,
}

/// Games, one of which is chosen, and the position that is named in it.
pub(super) struct Opened {
    pub(super) trees: Vec<GameTree>,
    pub(super) index: usize,
    pub(super) node: NodeId,
    pub(super) warnings: Vec<String>,
}

impl Opened {
    pub(super) fn tree(&self) -> &GameTree {
        &self.trees[self.index]
    }
}

impl Input {
    pub(super) fn is_given(&self) -> bool {
        self.input.is_some()
    }

    /// The file that is read, if the input names one. It is `-` for stdin.
    pub(super) fn file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| path.exists() || *path == Path::new("-"))
    }

    /// Where row 1 is in what the command prints.
    pub(super) fn rows(&self) -> Rows {
        self.rows.rows
    }

    /// The game of `--game`, or else all of them, as they are recorded.
    pub(super) fn games(&self) -> Result<Collection> {
        Ok(self.read(|index| self.game.is_none_or(|number| number == index + 1))?.0)
    }

    /// The only game, or that of `--game`. No other is kept in memory.
    pub(super) fn open_one(&self) -> Result<Opened> {
        let (games, count) = self.read(|index| self.game.unwrap_or(1) == index + 1)?;
        ensure!(count == 1 || self.game.is_some(), choose_game(count));
        self.open(games, 0)
    }

    /// Every game, with that of `--game` or else the first one chosen.
    pub(super) fn open_all(&self) -> Result<Opened> {
        let (mut games, count) = self.read(|_| true)?;
        if count > 1 && self.game.is_none() {
            games.warnings.push(format!("This is the first of {count} games in the record."));
        }
        self.open(games, self.game.map_or(0, |number| number - 1))
    }

    pub(super) fn node(&self, tree: &GameTree) -> Result<NodeId> {
        node_after(tree, self.after).context("--after is too large")
    }

    /// The games whose index `keep` accepts, and how many there are in all.
    fn read(&self, keep: impl Fn(usize) -> bool) -> Result<(Collection, usize)> {
        let input = self.input.as_deref().context("name a record file, or moves such as h8i9")?;
        let GameOptions { rule, size } = self.setting;
        let reader = Reader::new()
            .fallback_rule(rule)
            .fallback_size(size)
            .rows(self.read_rows.unwrap_or(self.rows()));
        let mut count = 0;
        let mut parse = |bytes: &[u8]| {
            reader.chosen_games(bytes, |index| {
                count = index + 1;
                keep(index)
            })
        };
        let games = match self.file() {
            Some(file) => record::with_file(file, parse)?,
            None => parse(input.as_os_str().as_encoded_bytes()).with_context(|| {
                format!("there is no file {input:?}, and it does not read as moves")
            })?,
        };
        if self.game.is_some_and(|number| !(1..=count).contains(&number)) {
            bail!(choose_game(count));
        }
        Ok((games, count))
    }

    /// `--rule` replaces the game's own rule. `--size` cannot replace its size.
    fn open(&self, Collection { mut trees, warnings }: Collection, index: usize) -> Result<Opened> {
        let tree = &mut trees[index];
        let size = self.setting.size.unwrap_or(tree.size());
        ensure!(size == tree.size(), "--size is {size}, but the record says {}", tree.size());
        self.setting.rule.inspect(|&rule| tree.set_rule(rule));
        let node = self.node(tree)?;
        Ok(Opened { trees, index, node, warnings })
    }
}

fn choose_game(count: usize) -> String {
    format!("the input has {count} game(s): choose one with --game 1 to {count}")
}
