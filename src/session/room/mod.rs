//! A game or a study with the clients around it. It decides who may do what, and what each is told.
//!
//! A room only changes its state and queues [`Effect`]s; its front end carries them out.

mod context;
mod game;
mod game_state;
mod preparation;
mod stored;
mod study;
mod study_state;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;
use std::time::Duration;

use context::Context;
pub(crate) use context::Effect;
use game::GameRoom;
pub(crate) use game_state::title_of;
use stored::Activity;
pub(crate) use stored::{Head, StoredParts, Update};
use study::StudyRoom;
pub(super) use view::placed_stones;

use super::analysis::Cache;
use super::game::{LiveGame, Series};
use super::job::{Output, Priority};
use super::language::{Phrase, phrase};
use super::messages::{Command, Error, Heat, RecordFormat, Reply, Role, Summary, Thinking, xy};
use super::study::{Document, Drill, Games, ProblemDrill, Study};
use crate::game::tree::{ANALYSIS, GameTree, NodeId};
use crate::game::{Board, Rows};
use crate::record::Format;

pub(crate) struct Room {
    activity: Activity,
    cx: Context,
}

impl Room {
    pub(crate) fn of_games(series: Series) -> Self {
        Self::new(Activity::Game(Box::new(GameRoom::new(series))), Arc::default())
    }

    /// A study of these games, at a node of the first, with the analysis that their record has.
    pub(super) fn of_record(mut trees: Vec<GameTree>, node: NodeId, name: &str) -> Self {
        let stored = trees[0].get(NodeId::ROOT, ANALYSIS);
        let cache = stored.and_then(|json| serde_json::from_str::<Cache>(json).ok());
        if cache.is_some() {
            trees[0].unset(NodeId::ROOT, ANALYSIS);
        }
        let mut study = Study::new(Document::opened(trees), 0, node);
        study.rename(name);
        // Nothing has checked the proofs that a record claims to have.
        Self::of_study(study, Arc::new(cache.unwrap_or_default().of_positions()))
    }

    fn of_study(study: Study, cache: Arc<Cache>) -> Self {
        Self::new(Activity::Study(Box::new(StudyRoom::new(study, &cache))), cache)
    }

    fn new(activity: Activity, cache: Arc<Cache>) -> Self {
        let mut room = Self { activity, cx: Context { cache, ..Context::default() } };
        room.store_whole();
        room
    }

    /// A study of this room's games, at a place of its line or else at the present one, or a study
    /// of one of its `earlier` games.
    pub(crate) fn copy(&self, at: Option<usize>, earlier: Option<usize>) -> Result<Self, Error> {
        let of_trees = |trees: Vec<GameTree>, game: &LiveGame| {
            Study::new(Document::new(Arc::new(trees)), 0, game.cursor())
        };
        let study = match (&self.activity, earlier) {
            (Activity::Game(room), Some(index)) => {
                let game = room.series.earlier().nth(index).ok_or_else(Error::no_game)?;
                of_trees(vec![game.tree().clone()], game)
            }
            (Activity::Game(room), None) if room.friends_are_playing() => {
                return Err(phrase!("study-later").into());
            }
            (Activity::Game(room), None) => {
                let games = [room.game()].into_iter().chain(room.series.earlier().rev());
                let mut study = of_trees(games.map(|it| it.tree().clone()).collect(), room.game());
                study.step(at.map_or(0, |at| -(room.branch.at.saturating_sub(at) as isize)));
                study
            }
            (Activity::Study(room), _) => {
                let document = Document::new(Arc::clone(room.study.trees()));
                let study = Study::new(document, room.study.game, room.study.node());
                Study { name: room.study.name.clone(), is_copy: true, ..study }
            }
        };
        let mut copy = Self::of_study(study, Arc::clone(&self.cx.cache));
        // The copy of a drill is the same drill, so that it does not show the answers.
        if let (Activity::Study(from), Activity::Study(to)) = (&self.activity, &mut copy.activity) {
            let again = |drill: &Drill| {
                let record = drill.problems()?.record.unscored();
                ProblemDrill::new(record, &to.study, &self.cx.cache, None).ok().map(Drill::from)
            };
            to.drill = from.drill.as_ref().and_then(again);
        }
        Ok(copy)
    }

    fn game(&self) -> Option<&GameRoom> {
        if let Activity::Game(game) = &self.activity { Some(game) } else { None }
    }

    /// The games, unless this is a study.
    pub(crate) fn series(&self) -> Option<&Series> {
        Some(&self.game()?.series)
    }

    /// Whether a request waits for consent.
    pub(crate) fn has_proposal(&self) -> bool {
        self.game().is_some_and(|game| game.proposal.is_some())
    }

    /// Keeps the moves so far in the record even if they are undone, since a file now has them.
    pub(crate) fn keep_moves(&mut self) {
        if let Activity::Game(game) = &mut self.activity {
            game.series.present.keep_moves();
        }
    }

    /// The trees and the position of a study, unless a drill is to give nothing away.
    pub(crate) fn studied(&self) -> Option<(&Arc<Vec<GameTree>>, &Board)> {
        let Activity::Study(room) = &self.activity else { return None };
        room.drill.is_none().then(|| (room.study.trees(), room.study.board()))
    }

    /// What the front end has to do now, in order.
    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// Lets time pass. Call it before each event, and often enough to notice a loss on time.
    pub(crate) fn tick(&mut self, elapsed: Duration) {
        match &mut self.activity {
            Activity::Game(game) => game.tick(elapsed, &mut self.cx),
            Activity::Study(study) => study.tick(elapsed),
        }
    }

    /// The nodes of a study's trees, as a measure of its memory.
    pub(crate) fn weight(&self) -> usize {
        let Activity::Study(room) = &self.activity else { return 0 };
        room.study.document.node_count()
    }

    // Who is here.

    pub(crate) fn has_open_seat(&self) -> bool {
        self.game().is_some_and(|game| game.open_seat().is_some())
    }

    pub(crate) fn is_attended(&self) -> bool {
        self.cx.is_attended()
    }

    /// A position that two friends have just had, from which every position that they may be
    /// thinking about follows. There is none so early that others may well have it too.
    pub(crate) fn contested_position(&self) -> Option<&Board> {
        const LEAST_STONES: usize = 5;
        const PLIES_BACK: usize = 2;
        let game = self.game().filter(|game| game.friends_are_playing() && game.guest_has_come)?;
        let recent =
            &game.branch.positions[game.branch.at.saturating_sub(PLIES_BACK)..=game.branch.at];
        recent.iter().map(|at| &at.board).find(|board| board.stones().len() >= LEAST_STONES)
    }

    /// The position of a game in which the engine plays.
    pub(crate) fn engines_board(&self) -> Option<&Board> {
        self.game()
            .map(GameRoom::game)
            .filter(|game| game.setup().has_engine())
            .map(LiveGame::board)
    }

    /// Says that the front end has an outside engine play the engine's moves.
    pub(crate) fn set_outside_engine(&mut self, name: Option<&str>) {
        if let (Activity::Game(game), Some(name)) = (&mut self.activity, name) {
            game.series.present.set_outside_engine(name);
        }
    }

    /// Names a player in a game between friends.
    pub(crate) fn set_name(&mut self, role: Role, name: &str) {
        if let Activity::Game(game) = &mut self.activity
            && let Some(seat) = game.own_seat(role)
            && !name.trim().is_empty()
        {
            game.series.present.set_name(seat, name);
            self.cx.unstored.games = true;
        }
    }

    /// A client enters, leaves or changes its role. `None` is outside the room.
    pub(crate) fn move_client(&mut self, from: Option<Role>, to: Option<Role>) {
        let cx = &mut self.cx;
        let was_attended = cx.is_attended();
        if let Some(role) = from {
            cx.present[role as usize] -= 1;
        }
        if let Some(role) = to {
            cx.present[role as usize] += 1;
        }
        match &mut self.activity {
            Activity::Game(game) if to == Some(Role::Guest) && !game.guest_has_come => {
                game.guest_has_come = true;
                game.changed(cx);
            }
            _ if cx.is_attended() == was_attended => cx.show(),
            Activity::Game(game) => {
                // The clock has stopped, so the time of the running turn is stored.
                cx.unstored.games |= was_attended;
                game.show_and_search(cx);
            }
            Activity::Study(study) => study.show_and_search(true, cx),
        }
    }

    // What they ask.

    /// Carries out a client's command. The replies are for that client alone.
    pub(crate) fn handle(
        &mut self,
        role: Role,
        command: Command,
        rows: Rows,
    ) -> Result<Vec<Reply>, Error> {
        match (command, &mut self.activity) {
            (Command::Save { format }, _) => {
                return self.save(role, format.unwrap_or_default(), rows);
            }
            (Command::List { query, skip }, Activity::Study(room)) => {
                let list = room.study.list(&query.unwrap_or_default(), skip.unwrap_or(0));
                return Ok(vec![Reply::List(list)]);
            }
            (Command::Preparation, Activity::Study(room)) => {
                return Ok(vec![room.preparation(&self.cx)]);
            }
            (Command::Export { file }, Activity::Study(room)) => {
                return Ok(vec![room.export(file, &self.cx)?]);
            }
            (Command::Compare { colour, games }, Activity::Study(room)) => {
                return Ok(vec![room.compare(colour.into(), &games)?]);
            }
            _ if role == Role::Watcher => return Err(phrase!("only-watching").into()),
            (command, Activity::Game(game)) => {
                self.cx.rows = rows;
                game.handle(role, command, &mut self.cx)?;
            }
            (command, Activity::Study(study)) => {
                self.cx.rows = rows;
                study.handle(command, &mut self.cx)?;
                if !self.cx.effects.iter().any(|effect| matches!(effect, Effect::ShowState)) {
                    self.show_progress();
                }
            }
        }
        Ok(Vec::new())
    }

    fn save(&mut self, role: Role, format: RecordFormat, rows: Rows) -> Result<Vec<Reply>, Error> {
        let (bytes, notes) = match &mut self.activity {
            Activity::Game(game) => {
                game.series.present.set_rows(rows);
                game.series.save(format.into()).map_err(Error::refused)?
            }
            Activity::Study(room)
                if let (Some(drill), RecordFormat::Svg) = (&room.drill, format) =>
            {
                let problem = GameTree::setting_up(&drill.branch().shown().board);
                (Format::Svg.write(&[problem], rows).map_err(Error::refused)?, Vec::new())
            }
            Activity::Study(room) => {
                let saved = room.study.save(format.into(), rows, self.cx.cache.to_property());
                let (bytes, lost) = saved.map_err(Error::refused)?;
                let is_whole =
                    matches!(format, RecordFormat::Sgf | RecordFormat::Lib) && lost.is_none();
                if is_whole && role == Role::Host && std::mem::take(&mut room.study.is_unsaved) {
                    self.cx.unstored.head = true;
                    self.cx.show();
                }
                (bytes, Vec::from_iter(lost))
            }
        };
        let mut replies = vec![Reply::record(format, bytes)];
        if !notes.is_empty() && format != RecordFormat::Svg {
            replies.push(Reply::notice(Phrase::verbatim(notes.join(" "))));
        }
        Ok(replies)
    }

    // What the engine finds.

    pub(crate) fn receive(&mut self, output: Output) {
        let cx = &mut self.cx;
        match (output, &mut self.activity) {
            (Output::Heat(chances), _) => cx.broadcast(Reply::Heat(Heat::new(&chances))),
            (Output::Graph(board, analysis), _) => {
                cx.learn(&board, Default::default(), &analysis);
                self.show_progress();
            }
            (Output::Thinking { aim, analysis, done }, Activity::Game(game)) => {
                game.note_search(&analysis, cx);
                cx.broadcast(Reply::Thinking(Thinking::new(aim, &analysis, done)));
            }
            (Output::Thinking { aim, analysis, done }, Activity::Study(room)) => {
                cx.learn(room.study.board(), aim, &analysis);
                if done {
                    room.work = None;
                }
                self.show_progress();
                self.cx.broadcast(Reply::Thinking(Thinking::new(aim, &analysis, done)));
            }
            (Output::Turn(answer), Activity::Game(game)) => game.play_engine_turn(&answer, cx),
            (Output::Hint(size, answer), _) => {
                let (phrase, points) = (answer.hint_phrase(), xy(answer.points()));
                let text = phrase.clone().on(size, cx.rows).to_string();
                cx.broadcast(Reply::Hint { text, phrase, points, remark: answer.remark });
            }
            (Output::Coach(remarks), _) => cx.broadcast(Reply::Coach { remarks }),
            (Output::Judged(analysis, _), Activity::Game(game)) => game.judge_draw(&analysis, cx),
            (Output::Proof(proof), Activity::Study(room)) => {
                room.receive_proof(proof.map(|it| it.0), cx)
            }
            (Output::Judged(reply, proof), Activity::Study(room)) => {
                if let Some(Drill::Problems(drill)) = &mut room.drill {
                    drill.receive_verdict(&reply, proof.map(|it| it.0));
                }
                cx.unstored.head = true;
                cx.show();
            }
            (Output::MoveReviewed(judged), Activity::Study(room)) => {
                room.receive_reviewed_move(judged, cx)
            }
            (Output::Review(moves), Activity::Study(room)) => room.receive_review(moves, cx),
            (Output::Wins(wins), _) => cx.cache_mut().findings.wins = Some(wins),
            (Output::Long(output), Activity::Study(room)) => room.receive_long(output, cx),
            (Output::Failed(priority, why), _) => self.fail(priority, why),
            // A game starts none of the jobs that the rest come from.
            _ => {}
        }
    }

    fn fail(&mut self, priority: Priority, why: Phrase) {
        match &mut self.activity {
            Activity::Game(game) => game.fail(priority, &mut self.cx),
            Activity::Study(room) => room.fail(priority, why.clone(), &mut self.cx),
        }
        self.cx.broadcast(Reply::Error(why.into()));
    }

    // What they see.

    fn show_progress(&mut self) {
        let progress = match &self.activity {
            Activity::Game(game) => game.progress(&self.cx),
            Activity::Study(room) => room.progress(&self.cx),
        };
        self.cx.broadcast(Reply::Progress(progress));
    }

    pub(crate) fn state(&self, role: Role) -> Reply {
        let mut state = match &self.activity {
            Activity::Game(game) => game.state(role, &self.cx),
            Activity::Study(study) => study.state(role, &self.cx),
        };
        state.watchers = self.cx.present[Role::Watcher as usize];
        state.summary = self.summary();
        state.storage_fault = self.cx.storage_fault.clone();
        Reply::State(Box::new(state))
    }

    fn summary(&self) -> Summary {
        match &self.activity {
            Activity::Game(game) => game.summary(),
            Activity::Study(study) => study.summary(),
        }
    }

    // What is stored.

    /// What has changed since the last update, if anything. Analysis changes all the time, so it
    /// is included only if `with_analysis`.
    pub(crate) fn take_update(&mut self, with_analysis: bool) -> Option<Update> {
        let unstored = &mut self.cx.unstored;
        let (games, edits) = match &mut self.activity {
            Activity::Game(game) if std::mem::take(&mut unstored.games) => {
                (Some(Games::Trees(Arc::new(game.series.to_stored()))), String::new())
            }
            Activity::Game(_) => (None, String::new()),
            Activity::Study(room) => room.study.document.take_unstored(),
        };
        // A room that was copied or migrated has its analysis nowhere else.
        let is_due = std::mem::take(&mut unstored.is_first) || with_analysis;
        let has_analysis = is_due && std::mem::take(&mut unstored.analysis);
        let has_edits = games.is_some() || !edits.is_empty();
        if !(std::mem::take(&mut unstored.head) || has_analysis || has_edits) {
            return None;
        }
        let head =
            Head { place: self.activity.place(), summary: Some(self.summary()), analysis: None };
        Some(Update {
            head,
            games,
            edits,
            analysis: has_analysis.then(|| Arc::clone(&self.cx.cache)),
        })
    }

    /// Makes all of the room due, as for one that is to be stored under another name.
    pub(crate) fn store_whole(&mut self) {
        (self.cx.unstored.is_first, self.cx.unstored.analysis) = (true, !self.cx.cache.is_empty());
        match &mut self.activity {
            Activity::Game(_) => self.cx.unstored.games = true,
            Activity::Study(room) => room.study.document.store_whole(),
        }
    }

    pub(crate) fn restore(parts: StoredParts) -> anyhow::Result<Self> {
        Activity::restore(parts).map(|(activity, cx)| Self { activity, cx })
    }

    /// The front end says why it cannot store the room, or with `None` that it can again.
    pub(crate) fn set_storage_fault(&mut self, cause: Option<&str>) {
        let warning = cause.map(|cause| phrase!("cannot-store", cause = cause));
        if warning.is_some() != self.cx.storage_fault.is_some() {
            self.cx.storage_fault = warning.as_ref().map(Phrase::to_string);
            self.cx.show();
            if let Some(warning) = warning {
                self.cx.broadcast(Reply::notice(warning));
            }
        }
    }
}
