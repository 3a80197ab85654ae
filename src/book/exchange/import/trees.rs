//! Games, libraries and saved proofs.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;

use super::batch::Importer;
use crate::book::entry::{BETWEEN_LABELS, Entry, Outcome, append};
use crate::book::exchange::value_label;
use crate::book::games::NewGame;
use crate::book::key::digest;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::check_limits;
use crate::game::Stone;
use crate::game::tree::{GAME_INFO, GameResult, GameTree, NAMES, NodeId, Ply};
use crate::record::Reader;
use crate::solver::{Proof, SolveLimits, SolveResult, confirm};
use crate::util::clock::StopFlag;

/// A position on the path from the root. Its entry is pushed once all its children are linked.
type Open = (Position, Entry);

impl Book {
    /// Adds a study, and returns how many positions are new. If a study of this `name` was added
    /// before, the book follows its corrections.
    pub(crate) fn add_study(&self, name: &str, trees: &[GameTree]) -> Result<u64> {
        let mut importer = Importer::new(self, Reader::new(), &|_| {});
        importer.run(|importer| {
            importer.set_source(Some(self.source(format!("study {name}").as_bytes())?));
            trees.iter().try_for_each(|tree| importer.add_tree(Path::new("the study"), tree))
        })?;
        Ok(importer.report.new_positions)
    }
}

impl Importer<'_> {
    pub(super) fn add_tree(&mut self, path: &Path, tree: &GameTree) -> Result<()> {
        let game = self.game_of(tree);
        if game.is_none() || has_notes(tree) || self.may_correct() {
            self.add_positions(path, tree)?;
        }
        game.map_or(Ok(()), |game| self.push_game(game))
    }

    fn add_positions(&mut self, path: &Path, tree: &GameTree) -> Result<()> {
        let (mut open, mut skipped) = (Vec::<Open>::new(), 0);
        for (node, depth) in tree.walk(NodeId::ROOT) {
            while open.len() > depth {
                let (position, entry) = open.pop().expect("it is not empty");
                self.push(&position, entry)?;
            }
            let reached = match depth.checked_sub(1).map(|above| open.get_mut(above)) {
                None => set_up(tree, node),
                Some(Some(parent)) => self.follow(tree, node, parent)?,
                Some(None) => None,
            };
            match reached {
                Some((position, entry)) => open.push((position, annotated(entry, tree, node))),
                None => skipped += 1,
            }
        }
        open.into_iter().rev().try_for_each(|(position, entry)| self.push(&position, entry))?;
        if skipped > 0 {
            self.warn(
                path,
                format_args!(
                    "{skipped} node(s) are left out: they are on a taken point, or follow one"
                ),
            );
        }
        Ok(())
    }

    /// The position of a node, unless it cannot be played. Its parent gets the move.
    fn follow(
        &mut self,
        tree: &GameTree,
        node: NodeId,
        (position, entry): &mut Open,
    ) -> Result<Option<Open>> {
        let (Some(Ply { side, point }), false) = (tree.ply(node), tree.sets_up(node)) else {
            return Ok(set_up(tree, node));
        };
        let claim =
            point.and_then(|point| value_label::claim(&entry.labels, point)).unwrap_or_default();
        if side == position.side_to_move() {
            let Some(next) = position.after(point) else { return Ok(None) };
            entry.link(point);
            return Ok(Some((next, claim)));
        }
        // One side moves twice, so the other has passed.
        let passed = position.after(None).expect("a pass takes no point");
        let Some(next) = passed.after(point) else { return Ok(None) };
        entry.link(None);
        self.push(&passed, Entry { moves: vec![point], ..Entry::default() })?;
        Ok(Some((next, claim)))
    }

    /// The main line as a game, if it has a result or a player. A five at the end of a library's
    /// line is none.
    fn game_of(&mut self, tree: &GameTree) -> Option<NewGame> {
        let has_player = Stone::BOTH.into_iter().any(|side| tree.name(side).is_some());
        if tree.is_problem() || (tree.is_branched() && tree.info("RE").is_none() && !has_player) {
            return None;
        }
        let result = match tree.result() {
            Some(GameResult::Win(winner)) => Outcome::of(Stone::Black, Some(winner)).name(),
            Some(GameResult::Draw) => Outcome::Draw.name(),
            None if has_player => "open",
            None => return None,
        };
        // Books hold digests of this text, so its form must stay.
        let mut identity = format!("{} {} {result}", tree.rule().number(), tree.size());
        for name in NAMES.iter().chain(&GAME_INFO) {
            identity.extend(["\0", tree.info(name).unwrap_or_default()]);
        }
        for turn in tree.main_turns() {
            let (x, y) = turn.ply.point.map_or((0, 0), |point| (point.x() + 1, point.y() + 1));
            _ = write!(
                identity,
                " {x},{y},{}",
                tree.time(turn.node).unwrap_or_default().as_millis()
            );
        }
        let repeats = self.repeats.entry(digest(identity.as_bytes())).or_default();
        *repeats += 1;
        Some(NewGame::new(digest(format!("{identity} {repeats}").as_bytes()), tree))
    }

    /// A proof counts only once the checker has accepted it.
    pub(super) fn add_proof(&mut self, path: &Path, proof: Proof) -> Result<()> {
        let position = Position::of(proof.board());
        let limits = check_limits(SolveLimits::DEFAULT_MEGABYTES << 20);
        let solution = confirm(proof, &limits, &StopFlag::new());
        if let SolveResult::Unknown(doubt) = &solution.result {
            return self.fail(format_args!("{}: {doubt}", path.display()));
        }
        self.report.new_positions += u64::from(self.book.entry(&position)?.is_none());
        self.book.keep_proof(&solution)
    }
}

fn set_up(tree: &GameTree, node: NodeId) -> Option<Open> {
    Some((Position::of(&tree.position(node).ok()?), Entry::default()))
}

/// Whether a game says anything of its positions. The comment at its root is of the whole game.
fn has_notes(tree: &GameTree) -> bool {
    let has_note = |node| {
        (node != NodeId::ROOT && !is_match_log(tree.comment(node)))
            || tree.labels(node).next().is_some()
            || tree.sets_up(node)
    };
    tree.is_branched() || tree.main_line().any(has_note)
}

fn annotated(mut entry: Entry, tree: &GameTree, node: NodeId) -> Entry {
    let comment = tree.comment(node);
    if !is_match_log(comment) {
        comment.clone_into(&mut entry.comment);
    }
    for (point, label) in tree.labels(node).filter(|(_, label)| !label.is_empty()) {
        append(entry.labels.entry(point).or_default(), label.to_owned(), BETWEEN_LABELS);
    }
    entry
}

/// What match runners write on each move, which says nothing of the position.
fn is_match_log(comment: &str) -> bool {
    if comment.is_empty() {
        return true;
    }
    let is_number = |word: &str| word.trim_start_matches(['+', '-', 'M']).parse::<u32>().is_ok();
    let words: Vec<_> = comment.split(' ').take(5).collect();
    let is_figure =
        |pair: &[&str]| matches!(pair, ["depth" | "score", number] if is_number(number));
    comment == "opening move" || words.chunks(2).all(is_figure)
}
