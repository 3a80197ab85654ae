//! What the reader of every format works with: the fall-backs, a game under way, and the place
//! where finished games and warnings go.

use std::fmt::Display;

use super::encoding::CodePages;
use super::error::ReadError;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Point, Rows, Rule, Size, Stone};

const MAX_GAMES: usize = 1_000_000;
/// Nodes in one tree.
pub(super) const MAX_NODES: usize = 40_000_000;
/// Nodes from the root to a leaf. A board has at most 676 points.
const MAX_DEPTH: usize = 2_000;
const MAX_WARNINGS: usize = 5;

/// What stands in for the things that a record does not state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fallbacks {
    /// The rule that the user names for this input.
    pub(super) rule: Option<Rule>,
    /// The rule that the user plays, which gives way to the rule of a format.
    pub(super) usual_rule: Option<Rule>,
    pub(super) code_pages: CodePages,
    pub(super) size: Option<Size>,
    pub(super) rows: Rows,
}

/// Takes a tree and the line on which it starts.
pub(super) type OnGame<'a> = &'a mut dyn FnMut(GameTree, usize) -> Result<(), ReadError>;

/// Passes each game on as soon as it is read, so that a collection need not be held whole.
pub(super) struct Intake<'a> {
    pub(super) fallbacks: Fallbacks,
    on_game: OnGame<'a>,
    /// Whether a broken game is skipped. If not, it refuses the whole file.
    pub(super) skips_broken_games: bool,
    pub(super) games: usize,
    pub(super) skipped: usize,
    first_skipped: Option<ReadError>,
    warnings: Vec<ReadError>,
    unshown_warnings: usize,
}

impl<'a> Intake<'a> {
    pub(super) fn new(fallbacks: Fallbacks, on_game: OnGame<'a>) -> Self {
        Self {
            fallbacks,
            on_game,
            skips_broken_games: false,
            games: 0,
            skipped: 0,
            first_skipped: None,
            warnings: Vec::new(),
            unshown_warnings: 0,
        }
    }

    /// The empty board, of the size that the file states or else of the fall-back.
    pub(super) fn empty_tree(&self, stated_size: Option<Size>) -> GameTree {
        self.empty_tree_of_format(stated_size, None)
    }

    /// The same, for a format that goes with one rule. This decides the rule of every record that
    /// states none.
    pub(super) fn empty_tree_of_format(
        &self,
        stated_size: Option<Size>,
        rule_of_format: Option<Rule>,
    ) -> GameTree {
        let Fallbacks { rule, usual_rule, size, .. } = self.fallbacks;
        let rule = rule.or(rule_of_format).or(usual_rule);
        let mut tree = GameTree::assuming(size.unwrap_or_default(), rule);
        if let Some(size) = stated_size {
            tree.set_size(size);
        }
        tree
    }

    pub(super) fn draft(&self, stated_size: Option<Size>) -> Draft {
        Draft { tree: self.empty_tree(stated_size), last: NodeId::ROOT, moves: Vec::new() }
    }

    pub(super) fn accept(&mut self, tree: GameTree, line: usize) -> Result<(), ReadError> {
        self.games += 1;
        self.check_count()?;
        (self.on_game)(tree, line)
    }

    /// Accepts a game of a collection, or skips it if it is broken.
    pub(super) fn take(
        &mut self,
        game: Result<GameTree, ReadError>,
        line: usize,
    ) -> Result<(), ReadError> {
        match game {
            Ok(tree) => self.accept(tree, line),
            Err(fault) => self.skip(fault),
        }
    }

    pub(super) fn skip(&mut self, fault: ReadError) -> Result<(), ReadError> {
        if !self.skips_broken_games {
            return Err(fault);
        }
        self.skipped += 1;
        self.warn(ReadError::new(format!("a game is skipped: {fault}")));
        self.first_skipped.get_or_insert(fault);
        self.check_count()
    }

    fn check_count(&self) -> Result<(), ReadError> {
        if self.games + self.skipped > MAX_GAMES {
            return Err(ReadError::new(format!("more than the limit of {MAX_GAMES} games")));
        }
        Ok(())
    }

    pub(super) fn first_skipped(&self) -> Option<ReadError> {
        self.first_skipped.clone()
    }

    /// Notes a fault that leaves no move in doubt.
    pub(super) fn warn(&mut self, warning: ReadError) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.unshown_warnings += 1;
        }
    }

    /// The warnings, if there was a game.
    pub(super) fn finish(mut self) -> Result<Vec<ReadError>, ReadError> {
        if self.games == 0 {
            let is_empty = ReadError::new("there is no game in it").of_no_record();
            return Err(self.first_skipped.unwrap_or(is_empty));
        }
        if self.unshown_warnings > 0 {
            let mut rest = format!("{} more warning(s)", self.unshown_warnings);
            if self.skipped > 0 {
                rest += &format!("; {} game(s) are skipped in all", self.skipped);
            }
            self.warnings.push(ReadError::new(rest));
        }
        Ok(self.warnings)
    }
}

/// Refuses a node that takes its tree past a limit.
pub(super) fn check_limits(node: NodeId, depth: usize) -> Result<(), String> {
    if depth >= MAX_DEPTH {
        Err(format!("nested deeper than the limit of {MAX_DEPTH} nodes"))
    } else if node.index() >= MAX_NODES {
        Err(format!("more than the limit of {MAX_NODES} nodes in one tree"))
    } else {
        Ok(())
    }
}

/// A game without variations, as its alternating moves come in.
pub(super) struct Draft {
    pub(super) tree: GameTree,
    last: NodeId,
    moves: Vec<Option<Point>>,
}

impl Draft {
    /// How many moves there are, passes included.
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn has_stones(&self) -> bool {
        self.moves.iter().any(Option::is_some)
    }

    pub(super) fn side_to_move(&self) -> Stone {
        Stone::BOTH[self.len() % 2]
    }

    /// Adds the move at `x`,`y` from 0 at the top left, or says what is wrong with `name`.
    pub(super) fn play(&mut self, x: i64, y: i64, name: impl Display) -> Result<NodeId, String> {
        let size = self.tree.size();
        let Some(point) = size.point(x, y) else {
            let hint = if self.tree.states_size() { "" } else { " (the record states no size)" };
            return Err(format!("{name} is off the {size} board{hint}"));
        };
        match self.moves.iter().position(|&taken| taken == Some(point)) {
            Some(earlier) => Err(format!("{name} is occupied by move {}", earlier + 1)),
            None => self.push(Some(point)),
        }
    }

    pub(super) fn pass(&mut self) -> Result<NodeId, String> {
        self.push(None)
    }

    fn push(&mut self, point: Option<Point>) -> Result<NodeId, String> {
        self.last = self.tree.add_child(self.last, Some(Ply { side: self.side_to_move(), point }));
        self.moves.push(point);
        check_limits(self.last, self.len()).map(|()| self.last)
    }
}
