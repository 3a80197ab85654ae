//! The list of a file's games, and searching it.

use super::model::Study;
use crate::game::tree::GameTree;
use crate::session::messages::{GameEntry, GameList};
use crate::util::text::one_line;

const PAGE: usize = 100;
const MAX_TITLE_CHARS: usize = 200;

/// The players, the event and the result, or failing those the first comment.
pub(crate) fn title(tree: &GameTree) -> String {
    let info = |name| {
        let found = tree.main_line().take(2).find_map(|node| tree.get(node, name));
        found.map(one_line).filter(|text| !text.is_empty())
    };
    let players = match (info("PB"), info("PW")) {
        (None, None) => None,
        (black, white) => Some([black, white].map(|name| name.unwrap_or("?".into())).join(" – ")),
    };
    let others = ["GN", "EV", "RO", "DT", "ON", "RE"].map(info);
    let parts: Vec<_> = players.into_iter().chain(others.into_iter().flatten()).collect();
    let title =
        if parts.is_empty() { one_line(tree.comment(tree.start())) } else { parts.join(" · ") };
    title.chars().take(MAX_TITLE_CHARS).collect()
}

impl Study {
    pub(crate) fn title(&self) -> String {
        title(self.tree())
    }

    /// A page of the games whose title has every word of the query, or whose number it is.
    pub(crate) fn list(&self, query: &str, skip: usize) -> GameList {
        let lower = query.to_lowercase();
        let matches = |&(index, tree): &(usize, &GameTree)| {
            lower.trim().is_empty() || lower.trim().parse() == Ok(index + 1) || {
                let title = title(tree).to_lowercase();
                lower.split_whitespace().all(|word| title.contains(word))
            }
        };
        let found: Vec<_> = self.trees().iter().enumerate().filter(matches).collect();
        let entry = |&(index, tree): &(usize, &GameTree)| GameEntry {
            index,
            title: title(tree),
            moves: tree.main_line().filter(|&node| tree.ply(node).is_some()).count(),
        };
        let games = found.iter().skip(skip).take(PAGE).map(entry).collect();
        GameList { query: query.to_owned(), skip, total: found.len(), games }
    }
}
