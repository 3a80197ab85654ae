//! A study as one client sees it.

use super::context::Context;
use super::study::{StudyRoom, is_same};
use super::view;
use crate::game::Stone;
use crate::game::tree::MARKS;
use crate::session::analysis::{AnalysisKind, Cache};
use crate::session::coach::{self, JudgedMove};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{
    Label, Mark, PlayerKind, PlayerState, Progress, ProofState, Remark, Role, Shape, State,
    StudyState, Summary, TurningPoint, xy,
};

impl StudyRoom {
    /// A drill shows no analysis.
    pub(super) fn progress(&self, cx: &Context) -> Progress {
        if self.drill.is_some() {
            return Progress { work: self.work, review: self.review, ..Progress::default() };
        }
        let found = view::progress(&self.study.branch, &cx.cache);
        let (remark, turning_point) =
            (self.remark(&cx.cache), self.turning_point(&found.graph, &cx.cache));
        Progress { work: self.work, review: self.review, remark, turning_point, ..found }
    }

    fn remark(&self, cache: &Cache) -> Option<Remark> {
        let branch = &self.study.branch;
        let (before, after) = (&branch.positions[branch.at.checked_sub(1)?], branch.shown());
        let better = cache.advice(before, after)?.better;
        let (mut board, reply) = (before.board.clone(), cache.get(after.key, AnalysisKind::Best));
        board.set_side_to_move(after.ply?.side);
        let reply = reply.as_ref().and_then(|analysis| analysis.lines.first());
        coach::on_mistake(&board, after.point(), reply, Some(&better))
    }

    fn turning_point(&self, graph: &[Option<f64>], cache: &Cache) -> Option<TurningPoint> {
        let steps = (1..).zip(self.study.branch.steps());
        let moves = steps.filter_map(|(at, (before, after))| Some((at, before, after, after.ply?)));
        let (mut places, mut faults, mut is_reviewed) = (Vec::new(), Vec::new(), false);
        for (number, (at, before, after, ply)) in (1..).zip(moves) {
            is_reviewed = cache.is_reviewed(before, after);
            if !is_reviewed {
                break;
            }
            if let Some(advice) = cache.advice(before, after) {
                let chance_before = advice.better.score.winning_chance();
                places.push(at);
                faults.push(JudgedMove { number, side: ply.side, point: ply.point, chance_before });
            }
        }
        let (index, phrase) = coach::turning_point(&faults, *graph.iter().flatten().last()?);
        let at = index.map(|index| places[index]);
        (is_reviewed && self.review.is_none()).then_some(TurningPoint { at, phrase })
    }

    pub(super) fn state(&self, role: Role, cx: &Context) -> State {
        let (study, tree) = (&self.study, self.study.tree());
        let players = Stone::BOTH.map(|side| PlayerState {
            name: if self.drill.is_none() { tree.name(side) } else { None },
            kind: PlayerKind::Human,
            strength: None,
            yours: role == Role::Host,
            connected: cx.is_attended(),
            time_ms: self.time_used(side),
            time_left_ms: None,
        });
        let whole = StudyState {
            name: study.name.clone(),
            heading: self.heading(),
            title: study.title(),
            game: study.game,
            games: study.trees().len(),
            unsaved: study.is_unsaved,
            ..StudyState::default()
        };
        if let Some(drill) = &self.drill {
            let state =
                view::state(&drill.branch(), &Cache::default(), role, players, self.progress(cx));
            let study = Some(StudyState { drill: Some(drill.state(study, cx.rows)), ..whole });
            return State { study, can_pass: false, ..state };
        }
        let state = view::state(&study.branch, &cx.cache, role, players, self.progress(cx));
        let comment = view::short_comment(tree.comment(study.node()));
        State { comment, study: Some(self.at_node(whole, &cx.cache)), ..state }
    }

    fn heading(&self) -> Phrase {
        let study = &self.study;
        let name = match Stone::BOTH.map(|side| study.tree().name(side).map(Phrase::verbatim)) {
            _ if !study.name.is_empty() => Phrase::verbatim(&study.name),
            [None, None] if study.title().is_empty() => phrase!("untitled-study"),
            [None, None] => Phrase::verbatim(study.title()),
            [black, white] => phrase!(
                "pairing",
                black = black.unwrap_or(Phrase::of_side(Stone::Black)),
                white = white.unwrap_or(Phrase::of_side(Stone::White)),
            ),
        };
        if study.is_copy { phrase!("copy-of", name = name) } else { name }
    }

    pub(super) fn summary(&self) -> Summary {
        let (study, tree) = (&self.study, self.study.tree());
        let is_bare = tree.node_count() == 1 && tree.properties(study.node()).next().is_none();
        let is_blank = is_bare && study.trees().len() == 1 && study.name.is_empty();
        Summary::new(view::title(self.heading(), study.board()), Vec::new(), true, is_blank)
    }

    fn time_used(&self, side: Stone) -> u64 {
        let branch = &self.study.branch;
        let own = branch.positions[..=branch.at]
            .iter()
            .filter(|at| at.ply.is_some_and(|ply| ply.side == side));
        let times = own.filter_map(|position| self.study.tree().time(position.node));
        times.fold(0, |sum: u64, time| sum.saturating_add(time.as_millis() as u64))
    }

    fn at_node(&self, whole: StudyState, cache: &Cache) -> StudyState {
        let (study, tree, node) = (&self.study, self.study.tree(), self.study.node());
        let area = tree.size().area();
        let wins = cache.findings.wins.as_ref().filter(|wins| is_same(&wins.board, study.board()));
        let label =
            |(point, text): (_, &str)| Label { point: Into::into(point), text: text.to_owned() };
        let marks = MARKS.into_iter().zip(Shape::ALL).flat_map(|(name, shape)| {
            tree.points(node, name).take(area).map(move |point| Mark { point: point.into(), shape })
        });
        StudyState {
            tree: study.window(),
            is_main: tree.main_line().any(|main| main == node),
            next: xy(tree.children(node).filter_map(|child| tree.ply(child)?.point).take(area)),
            labels: tree.labels(node).take(area).map(label).collect(),
            marks: marks.collect(),
            comment: tree.comment(node).to_owned(),
            can_undo: study.document.can_undo(),
            can_redo: study.document.can_redo(),
            proof: self.proof().map(|walk| ProofState::new(&walk, wins)),
            ..whole
        }
    }
}
