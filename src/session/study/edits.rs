//! What a player can change in a study.

use super::document::Operation;
use super::model::Study;
use crate::game::tree::{MARKS, NodeId, Ply, SETUP, letter, point_value};
use crate::game::{Board, Content, Game, Point, Rows, Rule, Stone, Symmetry};
use crate::session::messages::{Edit, Shape, Xy};
use crate::session::refusal::{Refusal, check_point};
use crate::util::text::one_line;

/// A record with a longer line cannot be read back.
const MOST_STEPS: usize = 1900;
const MAX_LABEL_CHARS: usize = 12;

impl Study {
    pub(crate) fn edit(&mut self, edit: Edit, rows: Rows) -> Result<(), Refusal> {
        let (size, node) = (self.tree().size(), self.node());
        let node_or_shown = |index: Option<usize>| index.map_or(Ok(node), |index| self.find(index));
        let operation = match edit {
            Edit::Undo => Operation::Undo,
            Edit::Redo => Operation::Redo,
            Edit::Line { moves, node } => {
                let moves = moves.iter().map(|at| at.on(size).map(Some));
                let moves = moves.collect::<Result<Vec<_>, _>>()?;
                return self.add_line(node_or_shown(node)?, &moves, true, rows);
            }
            Edit::Promote => Operation::Promote,
            Edit::Delete if node == NodeId::ROOT => return Err(Refusal::NothingToDelete),
            Edit::Delete => Operation::Remove,
            Edit::Comment { text, node } => {
                let node = node_or_shown(node)?;
                if self.tree().comment(node) == text {
                    return Ok(());
                }
                return self.apply(node, Operation::Comment(text));
            }
            Edit::Label { x, y, text } => self.labelling(Xy { x, y }.on(size)?, &text),
            Edit::Mark { x, y, shape } => self.marking(Xy { x, y }.on(size)?, shape),
            Edit::Name { colour, name } => Operation::Name(colour.into(), name),
            Edit::Stone { x, y, colour } => {
                let (point, mut board) = (Xy { x, y }.on(size)?, self.board().clone());
                let to_move = board.side_to_move();
                board.take_back(point).ok();
                if let Some(colour) = colour {
                    board.place(point, colour.into()).ok();
                }
                board.set_side_to_move(to_move);
                self.setting_up(&board)?
            }
            Edit::Turn { colour } => {
                let mut board = self.board().clone();
                board.set_side_to_move(colour.into());
                self.setting_up(&board)?
            }
            Edit::Clear => self.setting_up(&Board::new(size, self.tree().rule()))?,
            Edit::Rule { rule } => Operation::Rule(
                rule.parse::<Rule>().map_err(|cause| Refusal::Other(cause.to_string()))?,
            ),
            Edit::Transform { symmetry } => {
                let number = Symmetry::NAMES.iter().position(|&name| name == symmetry);
                let unknown = || format!("A symmetry is one of {}", Symmetry::NAMES.join(", "));
                Operation::Transform(number.ok_or_else(|| Refusal::Other(unknown()))?)
            }
            Edit::Shift { dx, dy } if self.tree().can_shift(dx.into(), dy.into()) => {
                Operation::Shift(dx.into(), dy.into())
            }
            Edit::Shift { .. } => return Err(Refusal::ShiftsOffBoard),
        };
        self.apply(node, operation)
    }

    /// Plays a move or a pass. It adds a branch unless the tree has it.
    pub(crate) fn play(&mut self, point: Option<Point>, rows: Rows) -> Result<(), Refusal> {
        self.open_board()?;
        // The record's own next move is followed, be it a foul or out of turn.
        let is_it = |&child: &NodeId| self.tree().ply(child).is_some_and(|ply| ply.point == point);
        let known = self.tree().children(self.node()).find(is_it);
        match known {
            Some(child) => self.visit(child),
            None => self.add_line(self.node(), &[point], false, rows)?,
        }
        Ok(())
    }

    /// Adds moves below a node, as far as the game goes, and shows the first.
    fn add_line(
        &mut self,
        from: NodeId,
        moves: &[Option<Point>],
        may_foul: bool,
        rows: Rows,
    ) -> Result<(), Refusal> {
        if self.tree().path(from).len() + moves.len() > MOST_STEPS {
            return Err(Refusal::LineTooLong(MOST_STEPS));
        }
        let board = self.tree().position(from).map_err(|_| Refusal::NoSuchNode)?;
        let (mut game, mut plies) = (Game::from(board), Vec::new());
        for &point in moves {
            let side = game.board().side_to_move();
            let played = match point {
                Some(point) => {
                    // A proof may end with the foul that it forces.
                    match check_point(game.board(), point, rows) {
                        Err(Refusal::Forbidden(..)) if may_foul => {}
                        checked => checked?,
                    }
                    game.play(point)
                }
                None => game.pass(),
            };
            if played.is_ok() {
                plies.push((side, point));
            }
        }
        if self.follow(from, &plies).is_none() {
            self.apply(from, Operation::Play(plies.clone()))?;
        }
        self.visit(self.follow(from, &plies[..plies.len().min(1)]).unwrap_or(from));
        Ok(())
    }

    /// The node that these moves lead to, if the tree has them.
    fn follow(&self, from: NodeId, moves: &[(Stone, Option<Point>)]) -> Option<NodeId> {
        let tree = self.tree();
        moves.iter().try_fold(from, |parent, &(side, point)| {
            tree.children(parent).find(|&child| tree.ply(child) == Some(Ply { side, point }))
        })
    }

    fn labelling(&self, point: Point, text: &str) -> Operation {
        let text: String = one_line(text).chars().take(MAX_LABEL_CHARS).collect();
        let others = self.tree().labels(self.node()).filter(|label| label.0 != point);
        let labels = others.chain((!text.is_empty()).then_some((point, text.as_str())));
        let values = labels.map(|(at, text)| format!("{}:{text}", point_value(at)));
        Operation::Set(vec![("LB".to_owned(), values.collect())])
    }

    fn marking(&self, point: Point, shape: Option<Shape>) -> Operation {
        let marks = MARKS.into_iter().zip(Shape::ALL).map(|(name, kind)| {
            let others = self.tree().points(self.node(), name).filter(|&other| other != point);
            point_list(name, others.chain((shape == Some(kind)).then_some(point)))
        });
        Operation::Set(marks.collect())
    }

    /// Makes this the position. A set-up that nothing follows is changed in place. Anywhere else
    /// a new one branches off, so that no move loses the position that it was played in.
    fn setting_up(&self, wanted: &Board) -> Result<Operation, Refusal> {
        let in_place = self.shown().ply.is_none() && self.tree().first_child(self.node()).is_none();
        if self.branch.at >= MOST_STEPS {
            return Err(Refusal::LineTooLong(MOST_STEPS));
        }
        let before = match self.branch.at.checked_sub(in_place.into()) {
            Some(index) => self.branch.positions[index].board.clone(),
            None => Board::new(wanted.size(), wanted.rule()),
        };
        let changed = || wanted.size().points().filter(|&p| before.at(p) != wanted.at(p));
        let mut properties = Vec::from(Stone::BOTH.map(|side| {
            let added = changed().filter(|&point| wanted.at(point) == Content::Stone(side));
            point_list(SETUP[side as usize], added)
        }));
        properties.push(point_list("AE", changed().filter(|&p| before.at(p) != Content::Empty)));
        properties.push(("PL".to_owned(), vec![letter(wanted.side_to_move()).to_owned()]));
        Ok(if in_place {
            Operation::Set(properties)
        } else if self.tree().sets_up(self.node()) {
            Operation::Correct(properties)
        } else {
            Operation::Add(properties)
        })
    }
}

fn point_list(name: &str, points: impl Iterator<Item = Point>) -> (String, Vec<String>) {
    (name.to_owned(), points.map(point_value).collect())
}
