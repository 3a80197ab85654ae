//! Training: playing an attack against the best defence, or finding better moves than one's own.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::list::title;
use super::model::Study;
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Game, Point, Rows};
use crate::review::Fault;
use crate::session::analysis::{Analysis, Branch, Cache, Position, Variation, one_move_earlier};
use crate::session::coach;
use crate::session::job::Job;
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{Colour, DrillPhase, DrillState, Remark, Xy};
use crate::session::refusal::{Refusal, check_point};
use crate::solver::{Proof, ProofWalk};
use crate::task::{Budget, ProofRequest};

const PROOF_TIME: Duration = Duration::from_secs(20);
const MOST_PROBLEMS: usize = 100_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DrillKind {
    Problems,
    Position,
    Mistakes(Colour),
}

/// What is stored of a drill. The problems are found again in its study.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DrillRecord {
    kind: DrillKind,
    index: usize,
    /// The problems that were solved at the first try, and those that were not.
    right: Vec<usize>,
    wrong: Vec<usize>,
    #[serde(default)]
    is_finished: bool,
}

impl DrillRecord {
    pub(crate) fn kind(&self) -> DrillKind {
        self.kind
    }

    /// The same problem, for another player.
    pub(crate) fn unscored(&self) -> Self {
        Self { index: if self.is_finished { 0 } else { self.index }, ..self.kind.into() }
    }
}

impl From<DrillKind> for DrillRecord {
    fn from(kind: DrillKind) -> Self {
        Self { kind, index: 0, right: Vec::new(), wrong: Vec::new(), is_finished: false }
    }
}

struct Problem {
    game: usize,
    node: NodeId,
    /// What was played here, and what was better.
    mistake: Option<(Option<Point>, Variation)>,
}

pub(crate) struct ProblemDrill {
    pub(crate) record: DrillRecord,
    problems: Vec<Problem>,
    start: Board,
    game: Game,
    /// The proof at the start of the problem, and at the present position.
    proofs: Option<(ProofWalk, ProofWalk)>,
    phase: DrillPhase,
    /// The move that is being checked, or was found wrong.
    tried: Option<Point>,
    answer: Option<Point>,
    sentences: Vec<Phrase>,
    /// What the coach speaks of.
    marked: Vec<Xy>,
}

/// Each set-up of a tree. One that has none poses the end of each of its lines.
fn problem_nodes(tree: &GameTree) -> Vec<NodeId> {
    let nodes = || tree.walk(NodeId::ROOT).map(|(node, _)| node);
    let is_problem = |&node: &NodeId| {
        tree.sets_up(node) && !tree.first_child(node).is_some_and(|next| tree.sets_up(next))
    };
    let set_ups: Vec<_> = nodes().filter(is_problem).take(MOST_PROBLEMS).collect();
    let is_end = |&node: &NodeId| node != NodeId::ROOT && tree.first_child(node).is_none();
    if set_ups.is_empty() { nodes().filter(is_end).take(MOST_PROBLEMS).collect() } else { set_ups }
}

fn problems(kind: DrillKind, study: &Study, cache: &Cache) -> Vec<Problem> {
    let attack = |game, node| Problem { game, node, mistake: None };
    match kind {
        DrillKind::Position => vec![attack(study.game, study.node())],
        DrillKind::Problems => (study.trees().iter().enumerate())
            .flat_map(|(game, tree)| {
                problem_nodes(tree).into_iter().map(move |at| attack(game, at))
            })
            .take(MOST_PROBLEMS)
            .collect(),
        DrillKind::Mistakes(colour) => {
            let problem = |(before, after): (&Position, &Position)| {
                if after.ply?.side != colour.into() {
                    return None;
                }
                let mistake = Some((after.point(), cache.advice(before, after)?.better));
                Some(Problem { mistake, ..attack(study.game, before.node) })
            };
            study.branch.steps().filter_map(problem).collect()
        }
    }
}

impl ProblemDrill {
    /// `proof` is of the position that the study shows.
    pub(crate) fn new(
        record: DrillRecord,
        study: &Study,
        cache: &Cache,
        proof: Option<ProofWalk>,
    ) -> Result<Self, Refusal> {
        let problems = problems(record.kind, study, cache);
        problems.get(record.index).ok_or(Refusal::NothingToDrill)?;
        let mut drill = Self {
            record,
            problems,
            start: study.board().clone(),
            game: Game::from(study.board().clone()),
            proofs: proof.map(|proof| (proof.clone(), proof)),
            phase: DrillPhase::Preparing,
            tried: None,
            answer: None,
            sentences: Vec::new(),
            marked: Vec::new(),
        };
        drill.turn(drill.record.is_finished.into(), study);
        Ok(drill)
    }

    /// Goes so many problems on or back. 0 poses this one again, and past the last the drill ends.
    pub(crate) fn turn(&mut self, by: isize, study: &Study) {
        let (wanted, last) = (self.record.index.saturating_add_signed(by), self.problems.len() - 1);
        (self.record.index, self.record.is_finished) = (wanted.min(last), wanted > last);
        let Problem { game, node, mistake } = &self.problems[self.record.index];
        let branch = Branch::of_tree(&study.trees()[*game], *node, *node);
        self.start = branch.shown().board.clone();
        (self.game, self.tried, self.answer) = (Game::from(self.start.clone()), None, None);
        let known = self.proofs.take().filter(|(first, _)| *first.board() == self.start);
        let side = self.start.side_to_move();
        match (mistake, known) {
            _ if self.record.is_finished => {
                self.say(DrillPhase::Finished, phrase!("drill-finished"))
            }
            _ if branch.shown().outcome.is_some() => {
                self.say(DrillPhase::Unsolvable, phrase!("drill-game-over"));
            }
            (Some(_), _) => self.say(DrillPhase::Asking, phrase!("drill-find-better", side = side)),
            (None, Some((proof, _))) => self.begin(proof),
            (None, None) => self.say(DrillPhase::Preparing, phrase!("drill-preparing")),
        }
    }

    fn say(&mut self, phase: DrillPhase, sentence: Phrase) {
        (self.phase, self.sentences, self.marked) = (phase, vec![sentence], Vec::new());
    }

    /// The search that the drill waits for.
    pub(crate) fn job(&self) -> Option<Job> {
        let mut board = self.game.board().clone();
        match self.phase {
            DrillPhase::Preparing => {
                Some(Job::Prove(ProofRequest::new(board, Budget::time(PROOF_TIME))))
            }
            DrillPhase::Checking => {
                board.play(self.tried?).ok()?;
                Some(Job::Judge { board, should_win: self.mistake().is_none() })
            }
            _ => None,
        }
    }

    fn mistake(&self) -> Option<&(Option<Point>, Variation)> {
        self.problems[self.record.index].mistake.as_ref()
    }

    pub(crate) fn receive_proof(&mut self, proof: Result<Proof, String>) {
        match proof {
            Ok(proof) => self.begin(proof.into()),
            Err(_) => self.say(DrillPhase::Unsolvable, phrase!("no-proof")),
        }
    }

    fn begin(&mut self, proof: ProofWalk) {
        let winner = proof.winner();
        self.proofs = Some((proof.clone(), proof.clone()));
        self.say(DrillPhase::Asking, phrase!("drill-win", side = winner));
        if winner != self.start.side_to_move() {
            self.defend(&proof);
        }
    }

    /// Plays the most stubborn defence, which may have to be a foul.
    fn defend(&mut self, proof: &ProofWalk) {
        let defence = proof.line().first().copied();
        if let Some(point) = defence {
            self.game.play(point).ok();
        }
        match (defence.and_then(|point| proof.after(point)), &mut self.proofs) {
            (Some(next), Some((_, present))) => *present = next,
            _ => self.solve(),
        }
    }

    pub(crate) fn play(&mut self, point: Point, rows: Rows) -> Result<(), Refusal> {
        if self.phase != DrillPhase::Asking {
            return Err(Refusal::NotYourTurn);
        }
        check_point(self.game.board(), point, rows)?;
        (self.tried, self.answer) = (Some(point), None);
        let mut after = self.game.clone();
        after.play(point).map_err(|_| Refusal::GameOver)?;
        let mover = Some(self.game.board().side_to_move());
        let proved = self.proofs.as_ref().and_then(|(_, present)| present.after(point));
        match (after.outcome().map(|end| end.winner()), self.mistake(), proved) {
            (Some(winner), ..) if winner == mover => self.accept(None),
            (Some(_), ..) => self.reject(phrase!("drill-no-win"), None),
            (_, Some((played, _)), _) if *played == Some(point) => {
                self.say(DrillPhase::Checking, phrase!("drill-checking"));
            }
            (_, Some((_, better)), _) if better.moves[0] == point => self.accept(None),
            (_, None, Some(proof)) => self.accept(Some(proof)),
            _ => self.say(DrillPhase::Checking, phrase!("drill-checking")),
        }
        Ok(())
    }

    /// Takes the search and the proof of the position after the tried move.
    pub(crate) fn receive_verdict(&mut self, reply: &Analysis, proof: Option<Proof>) {
        let score = one_move_earlier(reply.score());
        let remark = coach::on_mistake(self.game.board(), self.tried, reply.lines.first(), None);
        match (self.mistake(), proof) {
            (Some((played, _)), _) if *played == self.tried => {
                self.reject(phrase!("drill-as-played"), remark)
            }
            (Some((_, better)), _) if Fault::of(score, better.score).is_none() => self.accept(None),
            (Some(_), _) => self.reject(phrase!("drill-not-enough"), remark),
            (None, Some(proof)) => self.accept(Some(proof.into())),
            (None, None) if score.is_loss() => self.reject(phrase!("drill-loses"), remark),
            (None, None) => self.reject(phrase!("drill-unproved"), remark),
        }
    }

    /// The search that was to judge the move has failed, which is not the player's fault.
    pub(crate) fn give_up(&mut self, why: Phrase) {
        self.tried = None;
        self.say(DrillPhase::Unsolvable, why);
    }

    fn accept(&mut self, proof: Option<ProofWalk>) {
        if let Some(point) = self.tried.take() {
            self.game.play(point).ok();
        }
        let Some(proof) = proof else { return self.solve() };
        self.say(DrillPhase::Asking, phrase!("drill-right"));
        self.defend(&proof);
    }

    fn reject(&mut self, verdict: Phrase, why: Option<Remark>) {
        self.score(false);
        self.say(DrillPhase::Asking, verdict);
        if let Some(Remark { phrase, points }) = why {
            self.sentences.push(phrase);
            self.marked = points;
        }
        self.sentences.push(phrase!("drill-try-again"));
    }

    fn solve(&mut self) {
        self.score(true);
        self.say(DrillPhase::Solved, phrase!("drill-solved"));
    }

    /// Only the first outcome of each problem counts.
    fn score(&mut self, is_right: bool) {
        let DrillRecord { index, right, wrong, .. } = &mut self.record;
        if !right.contains(index) && !wrong.contains(index) {
            if is_right { right } else { wrong }.push(*index);
        }
    }

    pub(crate) fn reveal(&mut self) -> Result<(), Refusal> {
        if self.phase != DrillPhase::Asking {
            return Err(Refusal::NotYourTurn);
        }
        let better = self.mistake().map(|(_, better)| better.moves[0]);
        self.answer = better.or_else(|| self.proofs.as_ref()?.1.line().first().copied());
        self.tried = None;
        self.score(false);
        self.say(DrillPhase::Asking, phrase!("drill-play-marked"));
        Ok(())
    }

    /// The moves of the present try.
    pub(crate) fn branch(&self) -> Branch {
        let moves = &self.game.moves()[self.start.stones().len()..];
        Branch::of_moves(&self.start, moves.iter().copied().map(Some), moves.len())
    }

    pub(crate) fn state(&self, study: &Study, rows: Rows) -> DrillState {
        let Problem { game, mistake, .. } = &self.problems[self.record.index];
        DrillState {
            points: self.marked.clone(),
            title: title(&study.trees()[*game]),
            index: self.record.index,
            count: self.problems.len(),
            right: self.record.right.len(),
            wrong: self.record.wrong.len(),
            played: mistake.as_ref().and_then(|(played, _)| *played).map(Into::into),
            tried: self.tried.map(Into::into),
            answer: self.answer.map(Into::into),
            ..DrillState::saying(self.phase, self.sentences.clone(), self.start.size(), rows)
        }
    }
}
