//! What the reader of every format works with: the fall-backs, a game under way, and the place
//! where finished games and warnings go.

use std::fmt::Display;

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
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<Size>,
    pub(super) rows: Rows,
}

/// Takes a tree and the line on which it starts.
pub(super) type OnGame<'a> = &'a mut dyn FnMut(GameTree, usize) -> Result<(), ReadError>;

/// Passes each game on as soon as it is read, so that a collection need not be held whole.
pub(super) struct Intake<'a> {
    pub(super) fallbacks: Fallbacks,
    on_game: OnGame<'a>,
    games: usize,
    warnings: Vec<ReadError>,
    unshown_warnings: usize,
}

impl<'a> Intake<'a> {
    pub(super) fn new(fallbacks: Fallbacks, on_game: OnGame<'a>) -> Self {
        Self { fallbacks, on_game, games: 0, warnings: Vec::new(), unshown_warnings: 0 }
    }

    /// The empty board, of the size that the file states or else of the fall-back.
    pub(super) fn empty_tree(&self, stated_size: Option<Size>) -> GameTree {
        let Fallbacks { rule, size, .. } = self.fallbacks;
        let mut tree = GameTree::assuming(size.unwrap_or_default(), rule);
        stated_size.inspect(|&size| tree.set_size(size));
        tree
    }

    pub(super) fn draft(&self, stated_size: Option<Size>) -> Draft {
        Draft { tree: self.empty_tree(stated_size), last: NodeId::ROOT, moves: Vec::new() }
    }

    pub(super) fn accept(&mut self, tree: GameTree, line: usize) -> Result<(), ReadError> {
        self.games += 1;
        if self.games > MAX_GAMES {
            return Err(ReadError::new(format!("more than the limit of {MAX_GAMES} games")));
        }
        (self.on_game)(tree, line)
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
            let why = self.warnings.first().map(|warning| format!(" ({warning})"));
            return Err(ReadError::new(format!(
                "there is no game in it{}",
                why.unwrap_or_default()
            )));
        }
        if self.unshown_warnings > 0 {
            self.warnings
                .push(ReadError::new(format!("{} more warning(s)", self.unshown_warnings)));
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
