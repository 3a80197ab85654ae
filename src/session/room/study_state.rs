//! A study as one client sees it.

use super::context::Context;
use super::study::StudyRoom;
use super::view;
use crate::game::Stone;
use crate::game::tree::MARKS;
use crate::session::analysis::Cache;
use crate::session::messages::{
    Label, Mark, PlayerKind, PlayerState, Progress, ProofState, Role, Shape, State, StudyState,
    Summary, xy,
};

impl StudyRoom {
    /// A drill shows no analysis.
    pub(super) fn progress(&self, cx: &Context) -> Progress {
        let found = self.drill.is_none().then(|| view::progress(&self.study.branch, &cx.cache));
        Progress { work: self.work, review: self.review, ..found.unwrap_or_default() }
    }

    pub(super) fn state(&self, role: Role, cx: &Context) -> State {
        let (study, tree) = (&self.study, self.study.tree());
        let players = Stone::BOTH.map(|side| PlayerState {
            name: if self.drill.is_none() { tree.name(side) } else { None },
            kind: PlayerKind::Human,
            yours: role == Role::Host,
            connected: cx.is_attended(),
            time_ms: self.time_used(side),
            time_left_ms: None,
        });
        let whole = StudyState {
            title: study.title(),
            game: study.game,
            games: study.trees().len(),
            unsaved: study.is_unsaved,
            ..StudyState::default()
        };
        if let Some(drill) = &self.drill {
            let state =
                view::state(&drill.branch(), &Cache::default(), role, players, self.progress(cx));
            let study = Some(StudyState { drill: Some(drill.state(study)), ..whole });
            return State { study, can_pass: false, ..state };
        }
        let state = view::state(&study.branch, &cx.cache, role, players, self.progress(cx));
        let comment = view::short_comment(tree.comment(study.node()));
        State { comment, study: Some(self.at_node(whole)), ..state }
    }

    pub(super) fn summary(&self) -> Summary {
        let (study, tree) = (&self.study, self.study.tree());
        let name = Some(study.title()).filter(|title| !title.is_empty());
        let is_bare = tree.node_count() == 1 && tree.properties(study.node()).next().is_none();
        Summary {
            title: view::title(&name.unwrap_or("Study".to_owned()), study.board()),
            study: true,
            blank: is_bare && study.trees().len() == 1,
            earlier: Vec::new(),
        }
    }

    fn time_used(&self, side: Stone) -> u64 {
        let branch = &self.study.branch;
        let own = branch.positions[..=branch.at]
            .iter()
            .filter(|at| at.ply.is_some_and(|ply| ply.side == side));
        let times = own.filter_map(|position| self.study.tree().time(position.node));
        times.fold(0, |sum: u64, time| sum.saturating_add(time.as_millis() as u64))
    }

    fn at_node(&self, whole: StudyState) -> StudyState {
        let (study, tree, node) = (&self.study, self.study.tree(), self.study.node());
        let area = tree.size().area();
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
            proof: self.proof().map(|walk| ProofState {
                winner: walk.winner().into(),
                line: xy(walk.line()),
                defences: xy(walk.defences()),
            }),
            ..whole
        }
    }
}
