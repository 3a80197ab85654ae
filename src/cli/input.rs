//! The one way in which `solve`, `analyze`, `play` and `convert` name a game, and a place in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::options::{GameOptions, RowOptions};
use crate::game::Rows;
use crate::game::tree::{GameTree, NodeId};
use crate::record::{self, Collection, Reader};

#[derive(clap::Args)]
pub(super) struct Input {
    /// A record file of any format (- reads stdin), a link, or moves such as h8i9j10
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
    pub(super) encoding: CodePage,
    #[command(flatten)]
    pub(super) setting: GameOptions,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct CodePage {
    /// The encoding of the records' texts, such as gbk [default: as they declare, or the likeliest]
    #[arg(long, value_name = "NAME", value_parser = record::code_page)]
    pub(super) code_page: Option<&'static Encoding>,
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

    /// The reader that the flags ask for.
    pub(super) fn reader(&self) -> Reader {
        Reader::new()
            .fallback_rule(self.setting.rule)
            .usual_rule(self.setting.default_rule)
            .fallback_size(self.setting.size)
            .rows(self.read_rows.unwrap_or(self.rows()))
            .code_page(self.encoding.code_page)
    }

    /// The game of `--game`, or else all games, of the input and of `more` files and folders.
    pub(super) fn games(&self, reader: Reader, more: &[PathBuf]) -> Result<Collection> {
        let keep = |index| self.game.is_none_or(|number| number == index + 1);
        Ok(self.read(reader, more, keep)?.0)
    }

    /// The only game, or that of `--game`. No other is kept in memory.
    pub(super) fn open_one(&self) -> Result<Opened> {
        let (games, count) =
            self.read(self.reader(), &[], |index| self.game.unwrap_or(1) == index + 1)?;
        ensure!(count == 1 || self.game.is_some(), choose_game(count));
        self.open(games, 0)
    }

    /// Every game, with that of `--game` or else the first one chosen.
    pub(super) fn open_all(&self) -> Result<Opened> {
        let (mut games, count) = self.read(self.reader(), &[], |_| true)?;
        if count > 1 && self.game.is_none() {
            games.warnings.push(format!("This is the first of {count} games in the record."));
        }
        self.open(games, self.game.map_or(0, |number| number - 1))
    }

    pub(super) fn node(&self, tree: &GameTree) -> Result<NodeId> {
        tree.node_after(self.after).context("--after is too large")
    }

    /// The games whose index `keep` accepts, and how many there are in all.
    fn read(
        &self,
        reader: Reader,
        more: &[PathBuf],
        keep: impl Fn(usize) -> bool,
    ) -> Result<(Collection, usize)> {
        let input = self.input.as_deref().context("name a record file, or moves such as h8i9")?;
        let mut count = 0;
        let mut keep_next = || {
            count += 1;
            keep(count - 1)
        };
        let games = if self.file().is_some() || !more.is_empty() {
            let mut trees = Vec::new();
            let files = record::files_in(&[&[input.to_owned()], more].concat())?;
            let read = reader.each_game_of(&files, |tree| {
                if keep_next() {
                    trees.push(tree);
                }
            })?;
            Collection { trees, ..read }
        } else {
            let text = input.as_os_str().as_encoded_bytes();
            reader.code_page(Some(UTF_8)).chosen_games(text, |_| keep_next()).with_context(
                || format!("there is no file {input:?}, and it does not read as moves"),
            )?
        };
        if count == 0 {
            let why = games.warnings.first().map(|first| format!(" ({first})")).unwrap_or_default();
            bail!("there is no record in {}{why}", input.display());
        }
        if self.game.is_some_and(|number| !(1..=count).contains(&number)) {
            bail!(choose_game(count));
        }
        Ok((games, count))
    }

    /// `--rule` replaces the game's own rule. `--size` cannot replace its size.
    fn open(&self, games: Collection, index: usize) -> Result<Opened> {
        let Collection { mut trees, warnings, .. } = games;
        let tree = &mut trees[index];
        let size = self.setting.size.unwrap_or(tree.size());
        ensure!(size == tree.size(), "--size is {size}, but the record says {}", tree.size());
        if let Some(rule) = self.setting.rule {
            tree.set_rule(rule);
        }
        let node = self.node(tree)?;
        Ok(Opened { trees, index, node, warnings })
    }
}

fn choose_game(count: usize) -> String {
    format!("the input has {count} game(s): choose one with --game 1 to {count}")
}
