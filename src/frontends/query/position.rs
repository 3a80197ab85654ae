//! The position that a request or a command line names.

use anyhow::{Context, Result, bail, ensure};

use super::played::Played;
use super::request::{Request, Word};
use super::stones::{Setup, point};
use crate::game::tree::{GameTree, NodeId};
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
        self.rule.inspect(|&rule| tree.set_rule(rule));
        Ok(tree)
    }

    pub(crate) fn played(&self) -> Result<Played> {
        let tree = self.tree()?;
        let node = node_after(&tree, self.after).context("\"after\" is too large")?;
        let mut played = Played::up_to(&tree, node, self.rows)?;
        self.side.inspect(|&side| played.give_turn_to(side));
        Ok(played)
    }
}

/// The node after so many moves, or else the end of the main line. The moves of a problem are
/// its solution, so there it is the set-up.
pub(crate) fn node_after(tree: &GameTree, count: Option<usize>) -> Result<NodeId> {
    let moves = || tree.main_line().filter(|&node| tree.ply(node).is_some());
    match count {
        None if !tree.is_problem() => Ok(tree.end()),
        None | Some(0) => Ok(tree.start()),
        Some(count) => moves()
            .nth(count - 1)
            .with_context(|| format!("the record has {} move(s)", moves().count())),
    }
}
