//! What the reviews of many games add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Point, Rows, Stone};
use crate::record::to_sgf;
use crate::review::{Decision, Fault, MoveReview, Review, Reviewer};

/// So many of the worst moments are listed.
const WORST: usize = 30;
/// The name of all the players whose records give none.
const UNNAMED: &str = "(unnamed)";

/// A move or a decision that was judged. It is all that is kept of a review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// Of the move. For a decision, how many stones are on the board after it.
    pub(crate) number: usize,
    pub(crate) is_decision: bool,
    pub(crate) side: Stone,
    /// The winning chance that it gives away.
    pub(crate) loss: f64,
    pub(crate) fault: Option<Fault>,
    pub(crate) remark: String,
    /// What was better than a faulty move, and whether that is the main line of a proof.
    pub(crate) line: Vec<Point>,
    pub(crate) is_proved: bool,
}

impl Moment {
    pub(super) fn all_of(review: &Review) -> Vec<Self> {
        let of_decision = |decision: &Decision| Self {
            number: decision.number,
            is_decision: true,
            side: decision.side,
            loss: decision.best_score.winning_chance() - decision.score.winning_chance(),
            fault: decision.fault,
            remark: review.decision_remark(decision).unwrap_or_default(),
            line: Vec::new(),
            is_proved: false,
        };
        let of_move = |judged: &MoveReview| Self {
            number: judged.number,
            is_decision: false,
            side: judged.side(),
            loss: (judged.best_score.winning_chance() - judged.score.winning_chance()).max(0.0),
            fault: judged.fault(),
            remark: (review.remark(judged))
                .map(|remark| format!("{}. {}. {remark}", judged.number, review.move_name(judged)))
                .unwrap_or_default(),
            line: judged.better_line().to_vec(),
            is_proved: judged.advice.as_ref().is_some_and(|advice| advice.is_proved),
        };
        let moves = review.moves.iter().filter(|judged| !judged.is_opening);
        review.decisions.iter().map(of_decision).chain(moves.map(of_move)).collect()
    }

    /// From 0 to 100, by Lichess's curve: 10 points of winning chance that are lost leave 64.
    fn accuracy(&self) -> f64 {
        (103.1668 * (-4.354 * self.loss).exp() - 3.1668).clamp(0.0, 100.0)
    }

    /// The node of the position in which the move was made, or that after the decision.
    pub(crate) fn node(&self, tree: &GameTree) -> NodeId {
        let node = tree.main_turns().get(self.number - 1).map_or(NodeId::ROOT, |turn| turn.node);
        if self.is_decision { node } else { tree.parent(node).unwrap_or(node) }
    }

    fn board(&self, tree: &GameTree) -> Option<Board> {
        let mut board = tree.position(self.node(tree)).ok()?;
        board.set_side_to_move(self.side);
        Some(board)
    }
}

pub(crate) struct Tournament<'a> {
    pub(crate) trees: &'a [GameTree],
    pub(crate) rows: Rows,
    /// By the game's index. A game that a stop has left out is neither here nor skipped.
    pub(crate) reviews: BTreeMap<usize, Vec<Moment>>,
    /// Records that cannot be reviewed, each with the reason.
    pub(crate) skipped: Vec<(usize, String)>,
    /// How many of the reviews an earlier run had made.
    pub(crate) resumed: usize,
}

/// Of a player, or of one side of a game.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) moves: usize,
    accuracies: f64,
    /// In the order of [`Fault::ALL`].
    pub(crate) faults: [usize; 4],
}

impl Tally {
    pub(super) fn add(&mut self, moments: &[Moment], side: Stone) {
        self.games += 1;
        for moment in moments.iter().filter(|moment| moment.side == side) {
            self.moves += 1;
            self.accuracies += moment.accuracy();
            if let Some(fault) = moment.fault {
                self.faults[fault as usize] += 1;
            }
        }
    }

    /// The mean over the moves, to one place. With no move, nothing was given away.
    pub(crate) fn accuracy(&self) -> f64 {
        if self.moves == 0 {
            100.0
        } else {
            (self.accuracies / self.moves as f64 * 10.0).round() / 10.0
        }
    }
}

impl<'a> Tournament<'a> {
    /// With no game reviewed yet.
    pub(crate) fn new(trees: &'a [GameTree], rows: Rows) -> Self {
        let skipped = trees.iter().enumerate().filter_map(|(game, tree)| {
            Reviewer::check(tree).err().map(|cause| (game, format!("{cause:#}")))
        });
        Self { trees, rows, reviews: BTreeMap::new(), skipped: skipped.collect(), resumed: 0 }
    }

    /// The games that are still to be reviewed.
    pub(crate) fn open(&self) -> impl Iterator<Item = usize> {
        let is_skipped = |game: &usize| self.skipped.binary_search_by_key(game, |it| it.0).is_ok();
        (0..self.trees.len())
            .filter(move |game| !self.reviews.contains_key(game) && !is_skipped(game))
    }

    pub(crate) fn done(&self) -> usize {
        self.reviews.len() + self.skipped.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.done() == self.trees.len()
    }

    pub(crate) fn name(&self, game: usize, side: Stone) -> String {
        self.trees[game].name(side).unwrap_or(UNNAMED.to_owned())
    }

    /// Such as `Game 3, Ada against Bo`.
    pub(crate) fn title(&self, game: usize) -> String {
        let [black, white] = Stone::BOTH.map(|side| self.name(game, side));
        format!("Game {}, {black} against {white}", game + 1)
    }

    /// The most accurate first.
    pub(crate) fn players(&self) -> Vec<(String, Tally)> {
        let mut players = BTreeMap::<_, Tally>::new();
        for (&game, moments) in &self.reviews {
            let names = Stone::BOTH.map(|side| self.name(game, side));
            for side in Stone::BOTH {
                let tally = players.entry(names[side as usize].clone()).or_default();
                tally.add(moments, side);
                tally.games -= usize::from(side == Stone::White && names[0] == names[1]);
            }
        }
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by(|(_, a), (_, b)| b.accuracy().total_cmp(&a.accuracy()));
        players
    }

    fn faults(&self) -> impl Iterator<Item = (usize, &Moment)> {
        let all = self.reviews.iter().flat_map(|(&game, all)| all.iter().map(move |it| (game, it)));
        all.filter(|(_, moment)| moment.fault.is_some())
    }

    /// The faults that gave most away, each with the index of its game.
    pub(crate) fn worst(&self) -> Vec<(usize, &Moment)> {
        let mut faults: Vec<_> = self.faults().collect();
        faults.sort_by(|(_, a), (_, b)| b.loss.total_cmp(&a.loss));
        faults.truncate(WORST);
        faults
    }

    pub(crate) fn missed_wins(&self) -> impl Iterator<Item = (usize, &Moment)> {
        self.faults().filter(|(_, it)| it.is_proved && it.fault == Some(Fault::MissedWin))
    }

    /// Each proved win that was missed, as a problem in SGF with its solution.
    pub(crate) fn puzzles(&self) -> Vec<String> {
        let problem = |(game, moment): (usize, &Moment)| {
            let (source, side) = (&self.trees[game], moment.side);
            let mut tree = GameTree::setting_up(&moment.board(source)?);
            tree.set_info("GN", &format!("{}, move {}", self.title(game), moment.number));
            for name in ["EV", "DT"] {
                tree.set_info(name, source.info(name).unwrap_or_default());
            }
            tree.set_comment(NodeId::ROOT, &format!("{side} to move and win."));
            for (&point, side) in
                moment.line.iter().zip([side, side.opponent()].into_iter().cycle())
            {
                tree.play(tree.end(), Ply { side, point: Some(point) });
            }
            Some(to_sgf(&tree))
        };
        self.missed_wins().filter_map(problem).collect()
    }
}
