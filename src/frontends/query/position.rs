//! The position that a request or a command line names.

use anyhow::{Context, Result, bail, ensure};

use super::request::{Points, Request, Word};
use super::stones::{Setup, point, points};
use crate::game::tree::{GameTree, LineError, NodeId, Replay};
use crate::game::{Board, Rows};
use crate::record::{Collection, Reader};
use crate::task::RootMoves;

impl Request {
    pub(super) fn tree(&self) -> Result<GameTree> {
        let size = self.size.unwrap_or_default();
        let rule = self.rule.or(self.defaults.usual_rule).unwrap_or_default();
        let has_stones = self.black.is_some() || self.white.is_some();
        let mut tree = match &self.moves {
            Some(moves) if !has_stones => match self.record(moves).context("\"moves\"")? {
                Some(tree) => tree,
                None => GameTree::new(size, rule),
            },
            None if has_stones => {
                let text = |list: &Option<Points>| match list {
                    Some(list) => list.text(Ok),
                    None => Ok(String::new()),
                };
                let (black, white) = (text(&self.black)?, text(&self.white)?);
                let setup = Setup { lists: [&black, &white], side: self.side, rows: self.rows() };
                GameTree::setting_up(&setup.board(size, rule, |name| format!("\"{name}\""))?)
            }
            _ => bail!("name the position by \"moves\", or else by \"black\" and \"white\""),
        };
        let stated = tree.size();
        ensure!(
            self.size.is_none() || size == stated,
            "\"size\" is {size}, but the record says {stated}"
        );
        if let Some(rule) = self.rule {
            tree.set_rule(rule);
        }
        Ok(tree)
    }

    /// The one game of `moves`, unless that is blank.
    fn record(&self, moves: &Points) -> Result<Option<GameTree>> {
        let mut trees = self.records(moves)?;
        ensure!(trees.len() <= 1, "it holds {} games, not one", trees.len());
        Ok(trees.pop())
    }

    pub(super) fn records(&self, moves: &Points) -> Result<Vec<GameTree>> {
        // In the text of a record, `x,y` would be an offset from the centre.
        let (rows, size) = (self.rows(), self.size.unwrap_or_default());
        let text = moves.text(|pair| Ok(rows.name(point(&pair, size, rows)?, size)))?;
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let Collection { trees, warnings, skipped } = self.reader().games_in_text(&text)?;
        ensure!(skipped == 0, warnings.join(" "));
        Ok(trees)
    }

    pub(super) fn reader(&self) -> Reader {
        Reader::new()
            .usual_rule(self.defaults.usual_rule)
            .fallback_size(self.size)
            .rows(self.rows())
    }

    /// All the games of `moves`, of which there is at least one.
    pub(super) fn trees(&self) -> Result<Vec<GameTree>> {
        let (Some(moves), None, None) = (&self.moves, &self.black, &self.white) else {
            return Ok(vec![self.tree()?]);
        };
        let mut trees = self.records(moves).context("\"moves\"")?;
        ensure!(!trees.is_empty(), "\"moves\" holds no game");
        if let Some(rule) = self.rule {
            trees.iter_mut().for_each(|tree| tree.set_rule(rule));
        }
        Ok(trees)
    }

    pub(crate) fn replay(&self) -> Result<Replay> {
        let tree = self.tree()?;
        let node = tree.node_after(self.after).context("\"after\" is too large")?;
        let mut replay = replay(&tree, node, self.rows())?;
        if let Some(side) = self.side {
            replay.give_turn_to(side);
        }
        Ok(replay)
    }

    /// The position, if the game goes on in it.
    pub(super) fn board(&self) -> Result<Board> {
        Ok(self.replay()?.open_board(self.rows())?.clone())
    }

    pub(super) fn root_moves(&self, board: &Board) -> Result<RootMoves> {
        let (size, rows) = (board.size(), self.rows());
        let read = |list: &Option<Points>| match list {
            Some(list) => points(&list.text(Ok)?, size, rows),
            None => Ok(Vec::new()),
        };
        let only = read(&self.only).context("\"only\"")?;
        ensure!(self.only.is_none() || !only.is_empty(), "\"only\" names no move");
        RootMoves::new(board, only, read(&self.avoid).context("\"avoid\"")?, rows)
    }
}

impl Points {
    /// As one text. `spell` gets each pair as `x,y`.
    fn text(&self, spell: impl Fn(String) -> Result<String>) -> Result<String> {
        let word = |word: &Word| match word {
            Word::Text(text) => Ok(text.clone()),
            Word::Pair([x, y]) => spell(format!("{x},{y}")),
        };
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::List(words) => Ok(words.iter().map(word).collect::<Result<Vec<_>>>()?.join(" ")),
        }
    }
}

/// The game at a node, or an error that names its move as the asker counts the rows.
pub(crate) fn replay(tree: &GameTree, node: NodeId, rows: Rows) -> Result<Replay> {
    let explained =
        |error: LineError| anyhow::Error::new(error.cause).context(error.place(rows, tree.size()));
    tree.replay(node).map_err(explained)
}
