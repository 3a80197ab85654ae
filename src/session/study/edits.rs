//! What a player can change in a study.

use super::model::Study;
use crate::game::tree::{GameTree, MARKS, NAMES, NodeId, Patch, Ply, SETUP, letter, point_value};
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
        match edit {
            Edit::Undo => self.undo()?,
            Edit::Redo => self.redo()?,
            Edit::Line { moves, node } => {
                let moves = moves.iter().map(|at| at.on(size).map(Some));
                let moves = moves.collect::<Result<Vec<_>, _>>()?;
                let from = node.map_or(Ok(self.node()), |index| self.find(index))?;
                self.add_line(from, &moves, true, rows)?;
            }
            Edit::Promote => self.change(|tree, patches| {
                let path = tree.path(node).into_iter();
                patches.extend(path.map(|above| Patch::children(tree, above)));
                tree.promote(node);
                node
            }),
            Edit::Delete => {
                let parent = self.tree().parent(node).ok_or(Refusal::NothingToDelete)?;
                self.change(|tree, patches| {
                    patches.push(Patch::children(tree, parent));
                    tree.remove(node);
                    parent
                });
            }
            Edit::Comment { text, node: at } => {
                self.set_comment(at.map_or(Ok(node), |index| self.find(index))?, &text);
            }
            Edit::Label { x, y, text } => self.set_label(Xy { x, y }.on(size)?, &text),
            Edit::Mark { x, y, shape } => self.set_mark(Xy { x, y }.on(size)?, shape),
            Edit::Name { colour, name } => {
                self.set_info(NAMES[Stone::from(colour) as usize], &one_line(&name));
            }
            Edit::Stone { x, y, colour } => {
                let (point, mut board) = (Xy { x, y }.on(size)?, self.board().clone());
                let to_move = board.side_to_move();
                board.take_back(point).ok();
                colour.and_then(|colour| board.place(point, colour.into()).ok());
                board.set_side_to_move(to_move);
                self.set_up(&board)?;
            }
            Edit::Turn { colour } => {
                let mut board = self.board().clone();
                board.set_side_to_move(colour.into());
                self.set_up(&board)?;
            }
            Edit::Clear => self.set_up(&Board::new(size, self.tree().rule()))?,
            Edit::Rule { rule } => {
                let rule =
                    rule.parse::<Rule>().map_err(|cause| Refusal::Other(cause.to_string()))?;
                self.apply(Patch::rule(rule));
            }
            Edit::Transform { symmetry } => {
                let number = Symmetry::NAMES.iter().position(|&name| name == symmetry);
                let unknown = || format!("A symmetry is one of {}", Symmetry::NAMES.join(", "));
                self.apply(Patch::transform(number.ok_or_else(|| Refusal::Other(unknown()))?));
            }
            Edit::Shift { dx, dy } if self.tree().can_shift(dx.into(), dy.into()) => {
                self.apply(Patch::shift(dx.into(), dy.into()));
            }
            Edit::Shift { .. } => return Err(Refusal::ShiftsOffBoard),
        }
        Ok(())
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
            plies.extend(played.ok().map(|()| Ply { side, point }));
        }
        let child =
            |parent, ply| self.tree().children(parent).find(|&c| self.tree().ply(c) == Some(ply));
        if plies.iter().try_fold(from, |parent, &ply| child(parent, ply)).is_some() {
            self.visit(plies.first().and_then(|&ply| child(from, ply)).unwrap_or(from));
            return Ok(());
        }
        let mut first = None;
        self.change(|tree, patches| {
            plies.iter().fold(from, |parent, &ply| {
                patches.push(Patch::children(tree, parent));
                let child = tree.play(parent, ply);
                first.get_or_insert(child);
                child
            })
        });
        self.visit(first.unwrap_or(from));
        Ok(())
    }

    /// The side to move gives up, which is the result if the main line ends here.
    pub(crate) fn resign(&mut self) -> Result<(), Refusal> {
        let winner = self.open_board()?.side_to_move().opponent();
        if self.node() == self.tree().end() {
            self.set_info("RE", &format!("{}+R", letter(winner)));
        }
        Ok(())
    }

    fn apply(&mut self, mut patch: Patch) {
        let node = self.node();
        self.change(|tree, patches| {
            patch.apply(tree);
            patches.push(patch);
            node
        });
    }

    fn annotate(&mut self, node: NodeId, write: impl FnOnce(&mut GameTree)) {
        let shown = self.node();
        self.change(|tree, patches| {
            patches.push(Patch::properties(tree, node));
            write(tree);
            shown
        });
    }

    fn set_comment(&mut self, node: NodeId, text: &str) {
        if self.tree().comment(node) == text {
            return;
        }
        let goes_on = self.done.last().is_some_and(|last| last.is_comment_on(self.game, node));
        self.annotate(node, |tree| tree.set_comment(node, text));
        if goes_on {
            self.done.pop();
        } else if let Some(change) = self.done.last_mut() {
            change.commented = Some(node);
        }
    }

    fn set_label(&mut self, point: Point, text: &str) {
        let (node, text) = (self.node(), one_line(text));
        let text: String = text.chars().take(MAX_LABEL_CHARS).collect();
        self.annotate(node, |tree| {
            let others = tree.labels(node).filter(|label| label.0 != point);
            let mut labels: Vec<_> = others.map(|(at, text)| (at, text.to_owned())).collect();
            labels.extend((!text.is_empty()).then_some((point, text)));
            tree.unset(node, "LB");
            labels.iter().for_each(|(at, text)| tree.add_label(node, *at, text));
        });
    }

    fn set_mark(&mut self, point: Point, shape: Option<Shape>) {
        let node = self.node();
        self.annotate(node, |tree| {
            for (name, kind) in MARKS.into_iter().zip(Shape::ALL) {
                let others = tree.points(node, name).filter(|&other| other != point);
                let points = others.chain((shape == Some(kind)).then_some(point)).collect();
                set_points(tree, node, name, points);
            }
        });
    }

    fn set_info(&mut self, name: &str, text: &str) {
        let shown = self.node();
        self.change(|tree, patches| {
            patches.extend(tree.main_line().map(|node| Patch::properties(tree, node)));
            tree.set_info(name, text);
            shown
        });
    }

    /// Makes this the position. A set-up that nothing follows is changed in place. Anywhere else
    /// a new one branches off, so that no move loses the position that it was played in.
    fn set_up(&mut self, wanted: &Board) -> Result<(), Refusal> {
        let (shown, at) = (self.node(), self.course.at);
        let in_place = self.shown().ply.is_none() && self.tree().first_child(shown).is_none();
        if at >= MOST_STEPS {
            return Err(Refusal::LineTooLong(MOST_STEPS));
        }
        let before = match at.checked_sub(in_place.into()) {
            Some(index) => self.course.positions[index].board.clone(),
            None => Board::new(wanted.size(), wanted.rule()),
        };
        self.change(|tree, patches| {
            patches.extend([Patch::children(tree, shown), Patch::properties(tree, shown)]);
            let node = if in_place { shown } else { tree.add_child(shown, None) };
            let changed = || wanted.size().points().filter(|&p| before.at(p) != wanted.at(p));
            for side in Stone::BOTH {
                let added = changed().filter(|&point| wanted.at(point) == Content::Stone(side));
                set_points(tree, node, SETUP[side as usize], added.collect());
            }
            let removed = changed().filter(|&point| before.at(point) != Content::Empty);
            set_points(tree, node, "AE", removed.collect());
            tree.set(node, "PL", letter(wanted.side_to_move()));
            node
        });
        Ok(())
    }
}

fn set_points(tree: &mut GameTree, node: NodeId, name: &str, points: Vec<Point>) {
    tree.unset(node, name);
    points.into_iter().for_each(|point| tree.add(node, name, &point_value(point)));
}
