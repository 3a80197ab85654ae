//! Writing a session as a record. What was played is added to the tree that it was opened from.

use super::model::{Exit, Session};
use super::setup::Player;
use super::source::main_line_end;
use crate::game::Stone;
use crate::game::opening::Transcript;
use crate::game::tree::{GameResult, GameTree, NodeId, OPENING_STEPS, Ply};
use crate::record::Format;

pub(crate) struct Saved {
    pub(crate) bytes: Vec<u8>,
    /// Sentences on where the moves went, and what the format has no place for.
    pub(crate) notes: Vec<String>,
}

impl Session {
    /// The game so far, with its opening, names, times and result, and all else that its file had.
    pub(crate) fn save(&mut self, format: Format) -> anyhow::Result<Saved> {
        let rows = self.setup().rows;
        let write = |trees: &[GameTree], note: Option<&str>| {
            let notes = note.map(str::to_owned).into_iter().chain(format.left_out(trees)).collect();
            Ok(Saved { bytes: format.write(trees, rows)?, notes })
        };
        let keeps_branches = !matches!(format, Format::Psq | Format::Svg);
        if self.source.is_none() || (!keeps_branches && self.has_left_main_line()) {
            return write(&[self.line_alone().0], None);
        }
        // The moves stay in the source, so that a later save keeps them even after an undo.
        let (source, _) = self.source.as_mut().expect("there is a source");
        let (index, mut trees) = (source.index, std::mem::take(&mut source.trees));
        let node = self.graft(&mut trees[index]);
        let is_variation = !trees[index].main_line().any(|main| main == node);
        let saved = write(&trees, is_variation.then_some("The new moves are a variation"));
        self.source.as_mut().expect("there is a source").0.trees = trees;
        saved
    }

    /// Whether the source's main line has moves that this game has not.
    pub(crate) fn has_left_main_line(&self) -> bool {
        self.source.as_ref().is_some_and(|(source, line)| {
            let tree = source.tree();
            let before = tree.path(line.start_node).into_iter().filter_map(|node| tree.ply(node));
            let mut played = before.map(|ply| ply.point).chain(self.moves());
            tree.main_line()
                .filter_map(|node| tree.ply(node))
                .any(|ply| played.next() != Some(ply.point))
        })
    }

    /// A copy of the opened game, or a new one, with the played line and the node at its end.
    pub(super) fn whole_game(&self) -> (GameTree, NodeId) {
        let mut tree = self.source_tree();
        let node = self.graft(&mut tree);
        (tree, node)
    }

    /// As [`Self::whole_game`], but with no other line.
    pub(super) fn line_alone(&self) -> (GameTree, NodeId) {
        let mut tree = self.source_tree();
        let (end, _) = self.add_moves(&mut tree);
        if end != main_line_end(&tree) {
            tree.set_result(None);
        }
        let path = tree.path(end);
        for &node in &path {
            let others: Vec<_> =
                tree.children(node).filter(|child| !path.contains(child)).collect();
            others.into_iter().for_each(|other| tree.remove(other));
        }
        let node = self.graft(&mut tree);
        (tree, node)
    }

    fn source_tree(&self) -> GameTree {
        let new = || match self.start.stones() {
            [] if self.start.side_to_move() == Stone::Black => {
                GameTree::new(self.setup().size, self.setup().rule)
            }
            _ => GameTree::setting_up(&self.start),
        };
        self.source.as_ref().map_or_else(new, |(source, _)| source.tree().clone())
    }

    /// Adds the played line to a tree, and gives the node at its end.
    ///
    /// The line becomes the main one, unless it branches off a game that has a result: the names
    /// and the result belong to that game, so there it stays a variation.
    fn graft(&self, tree: &mut GameTree) -> NodeId {
        let (old_end, was_decided) = (main_line_end(tree), tree.result().is_some());
        let (node, is_new) = self.add_moves(tree);
        if !was_decided {
            tree.promote(node);
        }
        if node != main_line_end(tree) {
            return node;
        }
        let old = tree.info("RE").filter(|_| is_new || self.exit().is_some()).map(str::to_owned);
        old.as_ref().inspect(|_| tree.set_result(None));
        self.describe(tree);
        // The same result at the same place is this game's own, from an earlier save.
        if let Some(result) = old.filter(|old| is_new || tree.info("RE") != Some(old)) {
            let remark = format!("{}\nThe game ended here: {result}", tree.comment(old_end));
            tree.set_comment(old_end, remark.trim_start());
        }
        node
    }

    /// Gives the node of the last move, and whether the tree did not have it.
    fn add_moves(&self, tree: &mut GameTree) -> (NodeId, bool) {
        let line = self.source.as_ref().map(|(_, line)| line);
        let known = line.map_or(&[][..], |line| &line.moves[..self.moves_in_common(line)]);
        let start = line.map_or(NodeId::ROOT, |line| line.start_node);
        let mut node = known.last().map_or(start, |played| played.node);
        // Play goes on below the nodes that only add a remark.
        let is_remark = |&child: &NodeId| {
            tree.ply(child).is_none() && !tree.sets_up(child) && tree.stated_turn(child).is_none()
        };
        while let Some(child) = tree.first_child(node).filter(is_remark) {
            node = child;
        }
        let first = self.start.side_to_move();
        let moves = self.past().iter().filter_map(|step| Some((step.as_move()?, step.time)));
        let mut is_new = false;
        for ((point, time), side) in
            moves.zip([first, first.opponent()].into_iter().cycle()).skip(known.len())
        {
            let ply = Ply { side, point };
            is_new = tree.children(node).all(|child| tree.ply(child) != Some(ply));
            node = tree.play(node, ply);
            if is_new {
                tree.set_time(node, time);
            }
        }
        (node, is_new)
    }

    /// Sets the rule, the players, the opening and the result.
    fn describe(&self, tree: &mut GameTree) {
        // A library is more than this game, so it gets neither its rule nor its engine's name.
        let is_library = tree.is_branched();
        if !is_library {
            tree.set_rule(self.setup().rule);
        }
        for side in Stone::BOTH {
            let seat = self.seat(side);
            // A recorded person keeps their name, even if the engine has taken over their seat.
            let recorded = self.names[seat as usize].clone().filter(|name| {
                is_library
                    || self.player(seat) == Player::Human
                    || !name.starts_with(Self::ENGINE_NAME)
            });
            let name = recorded.or_else(|| self.name(seat).filter(|_| !is_library));
            // The session has only the start of a long name.
            if !tree.name(side).zip(name.as_ref()).is_some_and(|(old, new)| old.starts_with(new)) {
                tree.set_name(side, &name.unwrap_or_default());
            }
        }
        if let Some(clock) = self.setup().clock.filter(|_| !is_library) {
            tree.set_info("TM", &clock.main.as_secs_f64().to_string());
            tree.set_info("OT", &format!("{} fischer", clock.increment.as_secs_f64()));
        }
        if let Some(transcript) = self.transcript() {
            tree.set_info(OPENING_STEPS, &transcript.to_string());
            tree.set_opening_length(transcript.actions.iter().filter_map(|a| a.stone()).count());
        }
        match (self.exit(), self.ending()) {
            (Some((_, Exit::Draw)), _) => tree.set_result(Some(GameResult::Draw)),
            (Some((seat, exit)), _) => {
                let manner = if exit == Exit::Time { "T" } else { "R" };
                tree.set_win_by(self.side(seat).opponent(), manner);
            }
            (None, Some(ending)) if tree.info("RE").is_none() => {
                tree.set_result(Some(ending.winner.map_or(GameResult::Draw, GameResult::Win)));
            }
            _ => {}
        }
    }

    pub(super) fn transcript(&self) -> Option<Transcript> {
        let rule = self.setup().opening?;
        let steps = self.past().iter().take_while(|step| step.is_opening);
        Some(Transcript { rule, actions: steps.filter_map(|step| step.action).collect() })
    }
}
