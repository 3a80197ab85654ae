//! The search for games that a request or a command line names.

use anyhow::{Context, Result, anyhow};

use super::request::Request;
use crate::book::{GameFilter, GameQuery, Pattern};
use crate::record::Reader;

/// Rows of signs, or else the stones of some moves.
pub(crate) fn pattern(shape: &str, reader: Reader) -> Result<Pattern> {
    if Pattern::is_rows(shape) {
        return Pattern::of_rows(shape);
    }
    let unread = "a pattern is moves such as h8i9, or rows of X, O, . and ? such as .XX./?O";
    let tree = reader.games_in_text(shape).context(unread)?.trees.swap_remove(0);
    Pattern::of_stones(&tree.position(tree.default_node())?)
}

impl Request {
    pub(super) fn game_query(&self) -> Result<GameQuery> {
        let day = |name, text: &Option<String>| {
            text.as_ref()
                .map(|text| text.parse().map_err(|why| anyhow!("\"{name}\": {why}")))
                .transpose()
        };
        let reader = self.reader();
        let shape = self.pattern.as_deref().map(|shape| pattern(shape, reader)).transpose();
        let (player, event) = (self.player.clone(), self.event.clone());
        let (from, to) = (day("from", &self.from)?, day("to", &self.to)?);
        let trees = self.moves.as_ref().map(|moves| self.records(moves)).transpose()?;
        let of_record = trees.iter().flatten().find_map(|tree| tree.known_rule());
        Ok(GameQuery {
            board: self.replay()?.board().clone(),
            any_rule: self.rule.or(self.defaults.usual_rule).or(of_record).is_none(),
            any_size: self.size.is_none(),
            pattern: shape.context("\"pattern\"")?,
            filter: GameFilter { player, colour: self.colour, event, from, to },
            limit: self.limit,
        })
    }
}
