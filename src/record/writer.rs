//! The formats that we write, and what each leaves out.

use std::collections::BTreeSet;
use std::path::Path;

use super::error::WriteError;
use super::{json, lists, psq, renlib, sgf, svg};
use crate::game::tree::{
    ANALYSIS, GAME_INFO, GameTree, MARKS, NAMES, NodeId, OPENING_LENGTH, OPENING_STEPS, SETUP,
};
use crate::game::{Rows, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// The main line as a move string.
    Moves,
    /// Every line as a move string.
    AllLines,
    Psq,
    Sgf,
    Lib,
    Json,
    Svg,
}

/// Something that a tree has and that a format may have no place for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    SeveralGames,
    Variations,
    Passes,
    Removals,
    Setup,
    Comments,
    Labels,
    Marks,
    NodeFlags,
    Times,
    Names,
    Result,
    Rule,
    Size,
    Opening,
    GameInfo,
    Analysis,
    Unknown,
}

pub(crate) fn to_sgf(tree: &GameTree) -> String {
    let mut out = String::new();
    sgf::write(tree, &mut out);
    out
}

/// The game alone, without its variations.
pub(crate) fn main_line_sgf(tree: &GameTree) -> String {
    to_sgf(&tree.line_to(tree.end()))
}

impl Format {
    /// The format that a file's name asks for, or else SGF.
    pub(crate) fn of_path(path: &Path) -> Self {
        let is_named = |format: &Self| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension()))
        };
        [Self::Psq, Self::Lib, Self::Json, Self::Svg]
            .into_iter()
            .find(is_named)
            .unwrap_or(Self::Sgf)
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Moves | Self::AllLines => "txt",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Lib => "lib",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    /// A file with these games, of which there is at least one. `rows` is for names of points.
    pub(crate) fn write(self, trees: &[GameTree], rows: Rows) -> Result<Vec<u8>, WriteError> {
        let each = |write: &dyn Fn(&GameTree, &mut String)| {
            let mut out = String::new();
            trees.iter().for_each(|tree| write(tree, &mut out));
            out
        };
        let text = match self {
            Self::Moves => each(&|tree, out| {
                out.extend([&lists::move_string(&tree.main_turns(), tree.size(), rows), "\n"])
            }),
            Self::AllLines => each(&|tree, out| lists::write_all_lines(tree, rows, out)),
            Self::Psq => each(&psq::write),
            Self::Sgf => each(&sgf::write),
            Self::Lib => return renlib::write(trees),
            Self::Json => json::write(trees, rows),
            Self::Svg => svg::write(&trees[0], rows)?,
        };
        Ok(text.into_bytes())
    }

    /// A sentence on what [`Self::write`] cannot keep of these games, if anything.
    pub(crate) fn left_out(self, trees: &[GameTree]) -> Option<String> {
        self.left_out_of(trees, trees.len())
    }

    /// The same, when the games go into files of this many.
    pub(crate) fn left_out_of(self, trees: &[GameTree], games_per_file: usize) -> Option<String> {
        if matches!(self, Self::Sgf | Self::Json) {
            return None;
        }
        let mut details = BTreeSet::from_iter((games_per_file > 1).then_some(Detail::SeveralGames));
        trees.iter().for_each(|tree| self.find_details(tree, &mut details));
        let lost: Vec<_> = details.into_iter().filter_map(|detail| self.loss(detail)).collect();
        (!lost.is_empty()).then(|| {
            format!("Left out, since the format has no place for it: {}.", lost.join(", "))
        })
    }

    fn find_details(self, tree: &GameTree, found: &mut BTreeSet<Detail>) {
        let implied_rule = if self == Self::Lib { Rule::Renju } else { Rule::default() };
        let of_game = [
            (Detail::Variations, tree.is_branched()),
            (Detail::Passes, tree.main_turns().iter().any(|turn| turn.ply.point.is_none())),
            (Detail::Rule, tree.states_rule() && tree.rule() != implied_rule),
            (Detail::Size, tree.states_size() && tree.size() != Size::default()),
        ];
        found.extend(of_game.into_iter().filter_map(|(detail, has)| has.then_some(detail)));
        let drawn = (self == Self::Svg).then(|| tree.end());
        for (node, _) in tree.walk(NodeId::ROOT) {
            for (name, _) in tree.properties(node).filter(|(_, value)| !value.trim().is_empty()) {
                let is_in = |names: &[&str]| names.contains(&name);
                let detail = match name {
                    "GM" | "AP" | "ST" | "RU" | "PL" | renlib::CODE_PAGE => None,
                    // A diagram shows those of its own position.
                    _ if (name == "LB" || is_in(&MARKS)) && drawn == Some(node) => None,
                    "C" => {
                        found.extend(
                            tree.time(node).filter(|time| !time.is_zero()).map(|_| Detail::Times),
                        );
                        (!tree.comment(node).is_empty()).then_some(Detail::Comments)
                    }
                    "LB" => Some(Detail::Labels),
                    ANALYSIS => Some(Detail::Analysis),
                    "RE" => Some(Detail::Result),
                    "AE" => tree.removes_stones(node).then_some(Detail::Removals),
                    OPENING_LENGTH | OPENING_STEPS => Some(Detail::Opening),
                    _ if is_in(&SETUP) => Some(Detail::Setup),
                    _ if is_in(&MARKS) => Some(Detail::Marks),
                    _ if is_in(&renlib::NODE_FLAGS.map(|(_, name)| name)) => {
                        Some(Detail::NodeFlags)
                    }
                    _ if is_in(&NAMES) => Some(Detail::Names),
                    _ if is_in(&GAME_INFO) => Some(Detail::GameInfo),
                    _ => Some(Detail::Unknown),
                };
                found.extend(detail);
            }
        }
    }

    /// What this format loses of a detail.
    fn loss(self, detail: Detail) -> Option<&'static str> {
        use {Detail as D, Format::*};
        Some(match (detail, self) {
            (D::SeveralGames, Lib) => "where each game ends (they become one tree)",
            (D::SeveralGames, Svg) => "all games but the first",
            (D::Passes, Psq) => "a pass and all moves after it",
            (D::SeveralGames | D::Passes, _)
            | (D::Variations, AllLines)
            | (D::Variations | D::Comments | D::Labels | D::NodeFlags, Lib)
            | (D::Times | D::Names | D::Result | D::Rule | D::Size | D::Opening, Psq)
            | (D::Removals | D::Setup | D::Names | D::Size, Svg) => return None,
            (D::Variations, _) => "variations",
            (D::Removals, _) => "all that follows a removal of stones",
            (D::Setup, _) => "the set-up (its stones become moves)",
            (D::Comments, _) => "comments",
            (D::Labels, _) => "labels",
            (D::Marks, _) => "marks",
            (D::NodeFlags, _) => "marked moves",
            (D::Times, _) => "times",
            (D::Names, _) => "names",
            (D::Result, _) => "the result",
            (D::Rule, _) => "the rule",
            (D::Size, _) => "the board size",
            (D::Opening, _) => "the opening rule",
            (D::GameInfo, _) => "game information",
            (D::Analysis, _) => "the engine's analysis",
            (D::Unknown, _) => "other SGF properties",
        })
    }
}
