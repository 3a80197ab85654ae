//! A study with clients around it: its commands, its searches, its proof and its drill.

use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use crate::game::{Board, Rows};
use crate::record::to_sgf;
use crate::session::analysis::{Analysis, AnalysisKind, Cache};
use crate::session::game::Question;
use crate::session::job::{Checked, Job, Priority, ReviewedMove};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{
    self, Command, DrillCommand, Error, LongWork, Reply, ReviewProgress, Work, Xy, search_time, xy,
};
use crate::session::refusal::Refusal;
use crate::session::study::{Drill, DrillKind, ProblemDrill, Rehearsal, Study};
use crate::solver::{Proof, ProofWalk};
use crate::task::{Budget, ProofRequest, RootMoves, SwapsRequest};

const USUAL_TIME: Duration = Duration::from_secs(10);
/// For a search that has a limit of nodes.
const LONGEST_TIME: Duration = Duration::from_secs(60);
const USUAL_REVIEW_TIME: Duration = Duration::from_millis(500);
const MAX_LINES: usize = 10;
const PROOFS_KEPT: usize = 8;
/// The proofs before the latest are stored only as far as they fit into this.
const OLDER_PROOF_BYTES: usize = 1 << 20;

pub(super) struct StudyRoom {
    pub(super) study: Study,
    pub(super) drill: Option<Drill>,
    pub(super) work: Option<Work>,
    pub(super) review: Option<ReviewProgress>,
    pub(super) long_work: Option<LongWork>,
    /// Whether the review's job has been started since a player came.
    review_runs: bool,
    /// The checked proofs, the latest first.
    proofs: Vec<ProofWalk>,
}

impl StudyRoom {
    pub(super) fn new(study: Study, cache: &Cache) -> Self {
        let stored = cache.proofs.iter().filter_map(|sgf| Proof::from_sgf(sgf.as_bytes()).ok());
        let proofs = stored.map(ProofWalk::from).collect();
        let (drill, work, review, long_work) = Default::default();
        Self { study, drill, work, review, long_work, review_runs: false, proofs }
    }

    pub(super) fn handle(&mut self, command: Command, cx: &mut Context) -> Result<(), Error> {
        match command {
            Command::Drill(command) => self.steer_drill(command, cx)?,
            Command::Move { x, y } if let Some(drill) = &mut self.drill => {
                let point = Xy { x, y }.on(drill.branch().shown().board.size())?;
                drill.play(point, &mut self.study, cx.rows)?;
            }
            _ if self.drill.is_some() => return Err(phrase!("end-drill-first").into()),
            Command::Hint
            | Command::Analyze { .. }
            | Command::Prove { .. }
            | Command::Review { .. }
            | Command::Swaps { .. }
            | Command::Tournament { .. }
            | Command::Sheet
            | Command::Stop { .. } => return self.search(command, cx),
            command => {
                let before = self.study.board().clone();
                self.step_or_edit(command, cx.rows)?;
                cx.unstored.head = true;
                // Writing a comment does not end the search.
                self.show_and_search(*self.study.board() != before, cx);
                return Ok(());
            }
        }
        cx.unstored.head = true;
        self.show_and_search(true, cx);
        Ok(())
    }

    fn step_or_edit(&mut self, command: Command, rows: Rows) -> Result<(), Error> {
        let study = &mut self.study;
        match command {
            Command::Move { x, y } => {
                study.play(Some(Xy { x, y }.on(study.board().size())?), rows)?
            }
            Command::Pass => study.play(None, rows)?,
            Command::Rename { name } => study.rename(&name),
            Command::Goto { moves } => study.go_to_stones(moves),
            Command::Visit { node } => study.visit(study.find(node)?),
            Command::Step { by } => study.step(by),
            Command::Switch { by } => study.switch(by),
            Command::Select { index } => study.select(index)?,
            Command::Edit(edit) => study.edit(edit, rows)?,
            _ => return Err(Error::refused("That is for a game, and this is a study")),
        }
        Ok(())
    }

    fn search(&mut self, command: Command, cx: &mut Context) -> Result<(), Error> {
        let board = self.study.open_board().cloned();
        match command {
            Command::Analyze { lines, time_ms, nodes, endless, aim, only, avoid } => {
                let (board, mut aim, mut moves) =
                    (board?, aim.unwrap_or_default(), RootMoves::default());
                if only.is_some() || avoid.is_some() {
                    let points = |list: Option<Vec<Xy>>| -> Result<Vec<_>, Refusal> {
                        list.into_iter().flatten().map(|at| at.on(board.size())).collect()
                    };
                    let chosen = RootMoves::new(&board, points(only)?, points(avoid)?, cx.rows);
                    (aim, moves) = (AnalysisKind::Chosen, chosen.map_err(Error::refused)?);
                }
                moves.joins_symmetric = aim != AnalysisKind::Defences;
                let lines = lines.unwrap_or(moves.usual_lines().min(MAX_LINES));
                if lines > MAX_LINES {
                    return Err(Error::limit(format!("At most {MAX_LINES} lines can be shown")));
                }
                let time = search_time(time_ms, nodes.map_or(USUAL_TIME, |_| LONGEST_TIME))?;
                // A balance search shares out its time, so it needs one.
                let has_end = endless != Some(true)
                    || matches!(aim, AnalysisKind::Balance | AnalysisKind::BalanceTwo);
                let time = if has_end { Budget::time(time) } else { Budget::ENDLESS };
                let budget = Budget { nodes, ..time };
                cx.run(Job::Analyze { board, aim, lines, budget, moves });
                self.work = (lines > 0 || aim != AnalysisKind::Best).then_some(Work::Analysis);
            }
            Command::Prove { time_ms, shortest, all } => {
                let any =
                    ProofRequest::new(board?, Budget::time(search_time(time_ms, USUAL_TIME)?));
                let (shortest, all) = (shortest == Some(true), all == Some(true));
                cx.run(Job::Prove(ProofRequest { shortest, all, ..any }));
                cx.cache_mut().findings.wins = None;
                self.work = Some(Work::Proof);
            }
            Command::Review { time_ms } => {
                self.start_review(search_time(time_ms, USUAL_REVIEW_TIME)?, cx);
            }
            Command::Swaps { opening, declare, time_ms } => {
                let opening = opening.map_or(Ok(SwapsRequest::USUAL_OPENING), |name| name.parse());
                self.make_swap_table(opening.map_err(Error::bad_message)?, declare, time_ms, cx)?;
            }
            Command::Tournament { time_ms } => {
                self.review_all(search_time(time_ms, USUAL_REVIEW_TIME)?, cx)?;
            }
            Command::Sheet => self.make_sheet(cx)?,
            Command::Stop { preparation: Some(true), .. } => self.stop_long_job(cx),
            Command::Stop { review: Some(true), .. } => {
                (self.review, cx.unstored.head) = (None, true);
                cx.fill_graph(&self.study.branch);
            }
            Command::Hint => {
                cx.run(Job::Hint(Question::hint(board?)));
                self.work = None;
            }
            _ => {
                cx.cancel(Priority::Foreground);
                self.work = None;
            }
        }
        Ok(())
    }

    /// A review goes from the last move to the first, so one that was cut short goes on before the
    /// moves that it has judged. A line that is judged throughout is reviewed anew.
    fn start_review(&mut self, time: Duration, cx: &mut Context) {
        let branch = &self.study.branch;
        let open = branch
            .steps()
            .filter(|(before, after)| after.ply.is_some() && !cx.cache.is_reviewed(before, after));
        let last = branch.positions[branch.positions.len() - 1].node;
        let line = self.study.line_alone(open.last().map_or(last, |(_, after)| after.node));
        let total = self.study.line_alone(last).main_turns().len();
        let done = total.saturating_sub(line.main_turns().len());
        cx.run(Job::Review(to_sgf(&line), time));
        self.review = Some(ReviewProgress { done, total, time_ms: time.as_millis() as u64 });
        (self.review_runs, cx.unstored.head) = (true, true);
    }

    fn steer_drill(&mut self, command: DrillCommand, cx: &Context) -> Result<(), Error> {
        let problems = |kind: DrillKind| {
            ProblemDrill::new(kind.into(), &self.study, &cx.cache, self.proof()).map(Drill::from)
        };
        match (command, self.drill.as_ref().and_then(Drill::problems)) {
            (DrillCommand::Problems, _) => self.drill = Some(problems(DrillKind::Problems)?),
            (DrillCommand::Position, _) => self.drill = Some(problems(DrillKind::Position)?),
            (DrillCommand::Mistakes { colour }, _) => {
                self.drill = Some(problems(DrillKind::Mistakes(colour))?)
            }
            (DrillCommand::Repertoire { colour, now }, _) => {
                let repertoire = self.repertoire(colour.into())?;
                let drill = Rehearsal::new(repertoire, &self.study.schedule, now.into());
                self.drill = Some(Drill::Repertoire(drill.ok_or(Refusal::NothingToDrill)?.into()));
            }
            (DrillCommand::Again, Some(drill)) => self.drill = Some(problems(drill.record.kind())?),
            (DrillCommand::End, _) => self.drill = None,
            (command, _) => {
                let drill = self.drill.as_mut().ok_or_else(|| Error::refused("No drill is on"))?;
                match command {
                    DrillCommand::Previous => drill.turn(-1, &self.study),
                    DrillCommand::Next | DrillCommand::Again => drill.turn(1, &self.study),
                    DrillCommand::Retry => drill.turn(0, &self.study),
                    _ => drill.reveal(&mut self.study)?,
                }
            }
        }
        Ok(())
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        if let Some(Drill::Repertoire(drill)) = &mut self.drill {
            drill.now += elapsed;
        }
    }

    /// If the position has changed, its search is ended.
    pub(super) fn show_and_search(&mut self, position_changed: bool, cx: &mut Context) {
        if position_changed {
            self.work = None;
            cx.cancel(Priority::Foreground);
        }
        match self.review {
            _ if !cx.is_attended() => {
                self.review_runs = false;
                cx.cancel(Priority::Background);
                self.stop_long_job(cx);
            }
            Some(review) if !self.review_runs => {
                self.start_review(Duration::from_millis(review.time_ms), cx)
            }
            _ => {}
        }
        cx.show();
        if cx.is_attended()
            && let Some(job) = self.drill.as_ref().and_then(|drill| drill.problems()?.job())
        {
            cx.run(job);
        }
        if self.review.is_none() {
            cx.fill_graph(&self.study.branch);
        }
    }

    /// The place in a proof that the line to the shown position leads to.
    pub(super) fn proof(&self) -> Option<ProofWalk> {
        let branch = &self.study.branch;
        branch.positions[..=branch.at].iter().fold(None, |walk: Option<ProofWalk>, position| {
            let is_here = |walk: &ProofWalk| is_same(walk.board(), &position.board);
            let followed = walk.and_then(|walk| walk.after(position.point()?)).filter(is_here);
            followed.or_else(|| self.proofs.iter().find(|walk| is_here(walk)).cloned())
        })
    }

    pub(super) fn receive_proof(&mut self, proof: Result<Proof, String>, cx: &mut Context) {
        if let Some(Drill::Problems(drill)) = &mut self.drill {
            drill.receive_proof(proof);
            return cx.show();
        }
        if let Ok(proof) = &proof {
            store_proof(proof, cx.cache_mut());
        }
        let reply = match proof.map(ProofWalk::from) {
            Ok(walk) => {
                let (winner, line) = (walk.winner(), walk.line());
                let wins = winner == walk.board().side_to_move();
                cx.learn(walk.board(), AnalysisKind::Best, &Analysis::proved(wins, line.clone()));
                self.proofs.insert(0, walk);
                self.proofs.truncate(PROOFS_KEPT);
                let text = format!("Proved and checked: {winner} has a forced win.");
                messages::Proof { result: if wins { "win" } else { "loss" }, text, line: xy(line) }
            }
            Err(reason) => {
                let text = format!("No proof: {reason}.");
                messages::Proof { result: "unknown", text, line: Vec::new() }
            }
        };
        self.work = None;
        cx.show();
        cx.broadcast(Reply::Proof(reply));
    }

    pub(super) fn receive_reviewed_move(
        &mut self,
        judged: Option<Box<ReviewedMove>>,
        cx: &mut Context,
    ) {
        if let Some(review) = &mut self.review {
            review.done += 1;
        }
        if let Some(judged) = judged {
            note_review(*judged, cx);
        }
        cx.show();
    }

    pub(super) fn receive_review(&mut self, moves: Vec<ReviewedMove>, cx: &mut Context) {
        moves.into_iter().for_each(|judged| note_review(judged, cx));
        (self.review, cx.unstored.head) = (None, true);
        cx.show();
        cx.fill_graph(&self.study.branch);
    }

    pub(super) fn fail(&mut self, priority: Priority, why: Phrase, cx: &mut Context) {
        match (priority, &mut self.drill) {
            (Priority::Background, _) => (self.review, cx.unstored.head) = (None, true),
            (Priority::Long, _) => self.stop_long_job(cx),
            (Priority::Foreground, Some(Drill::Problems(drill))) => drill.give_up(why),
            (Priority::Foreground, _) => self.work = None,
        }
        cx.show();
    }
}

fn note_review(
    ReviewedMove { before, after, analysis, advice, .. }: ReviewedMove,
    cx: &mut Context,
) {
    cx.learn(&before, AnalysisKind::Best, &analysis);
    cx.cache_mut().note_review(&before, &after, advice);
}

fn store_proof(proof: &Proof, cache: &mut Cache) {
    let mut bytes = 0;
    cache.proofs.truncate(PROOFS_KEPT - 1);
    cache.proofs.retain(|sgf| {
        bytes += sgf.len();
        bytes <= OLDER_PROOF_BYTES
    });
    cache.proofs.insert(0, Arc::from(String::from(Checked(proof.clone()))));
}

/// Whether two boards have the same position, whatever the order of their stones.
pub(super) fn is_same(a: &Board, b: &Board) -> bool {
    let game =
        |board: &Board| (board.size(), board.rule(), board.side_to_move(), board.stones().len());
    game(a) == game(b) && a.stones().iter().all(|&point| a.at(point) == b.at(point))
}
