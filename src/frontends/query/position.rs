//! The position that a request or a command line names.

use anyhow::{Context, Result, bail, ensure};

use super::request::{Request, Word};
use super::stones::{Setup, point};
use crate::game::tree::{GameTree, LineError, NodeId, Replay};
use crate::game::{Board, Rows};
use crate::record::Reader;

impl Request {
    pub(super) fn tree(&self) -> Result<GameTree> {
        let (size, rule) = (self.size.unwrap_or_default(), self.rule.unwrap_or_default());
        let text = |word: &Word| match word {
            Word::Text(text) => Ok(text.clone()),
            Word::Pair(pair) => point(pair, size, self.rows).map(|at| self.rows.name(at, size)),
        };
        let texts =
            self.moves.as_ref().map(|words| words.iter().map(text).collect::<Result<Vec<_>>>());
        let moves = texts.transpose().context("\"moves\"")?.map(|texts| texts.join(" "));
        let mut tree = match (moves.as_deref().map(str::trim), &self.stones) {
            (Some(""), None) => GameTree::new(size, rule),
            (Some(text), None) => {
                let reader = Reader::new().fallback_size(size).rows(self.rows);
                let mut trees = reader.games(text.as_bytes()).context("\"moves\"")?.trees;
                ensure!(trees.len() == 1, "\"moves\" holds {} games, not one", trees.len());
                trees.remove(0)
            }
            (None, Some(stones)) => {
                let lists = stones.each_ref().map(String::as_str);
                let setup = Setup { lists, side: self.side, rows: self.rows };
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

    pub(crate) fn replay(&self) -> Result<Replay> {
        let tree = self.tree()?;
        let node = tree.node_after(self.after).context("\"after\" is too large")?;
        let mut replay = replay(&tree, node, self.rows)?;
        if let Some(side) = self.side {
            replay.give_turn_to(side);
        }
        Ok(replay)
    }

    /// The position, if the game goes on in it.
    pub(super) fn board(&self) -> Result<Board> {
        Ok(self.replay()?.open_board(self.rows)?.clone())
    }
}

/// The game at a node, or an error that names its move as the asker counts the rows.
pub(crate) fn replay(tree: &GameTree, node: NodeId, rows: Rows) -> Result<Replay> {
    let explained =
        |error: LineError| anyhow::Error::new(error.cause).context(error.place(rows, tree.size()));
    tree.replay(node).map_err(explained)
}

pub(crate) fn node_after(tree: &GameTree, count: Option<usize>) -> Result<NodeId> {
    Ok(tree.node_after(count)?)
}
