//! A game or a study with the clients around it. It decides who may do what, and what each is told.
//!
//! A room only changes its state and queues [`Effect`]s; its front end carries them out.

mod context;
mod game;
mod game_state;
mod snapshot;
mod study;
mod study_state;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod view;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use context::Effect;
use context::{Changed, Context};
use game::GameRoom;
use snapshot::Place;
pub(crate) use snapshot::{Head, Snapshot};
use study::StudyRoom;
pub(super) use view::placed_stones;

use super::analysis::Cache;
use super::job::{Finding, Lane};
use super::messages::{Command, Error, Heat, RecordFormat, Reply, Role, Thinking};
use super::model::Session;
use super::study::Study;
use crate::game::opening::Seat;
use crate::game::tree::{ANALYSIS, GameTree, NodeId};
use crate::game::{Board, Rows};

pub(crate) struct Room {
    activity: Activity,
    cx: Context,
}

enum Activity {
    Game(Box<GameRoom>),
    Study(Box<StudyRoom>),
}

impl Room {
    /// `friend` is the seat for whoever joins first.
    pub(super) fn of_game(session: Session, friend: Option<Seat>) -> Self {
        let game = GameRoom { revision: 1, ..GameRoom::new(session, friend) };
        Self::new(Activity::Game(Box::new(game)), Arc::default())
    }

    /// A study of these games, at a node of the first, with the analysis that their record has.
    pub(super) fn of_record(mut trees: Vec<GameTree>, node: NodeId) -> Self {
        let stored = trees[0].get(NodeId::ROOT, ANALYSIS);
        let cache = stored.and_then(|json| serde_json::from_str::<Cache>(json).ok());
        cache.as_ref().inspect(|_| trees[0].unset(NodeId::ROOT, ANALYSIS));
        Self::of_study(Study::new(Arc::new(trees), 0, node), Arc::new(cache.unwrap_or_default()))
    }

    fn of_study(mut study: Study, cache: Arc<Cache>) -> Self {
        study.revision = 1;
        Self::new(Activity::Study(Box::new(StudyRoom::new(study))), cache)
    }

    fn new(activity: Activity, cache: Arc<Cache>) -> Self {
        Self { activity, cx: Context { cache, changed: Changed::Content, ..Context::default() } }
    }

    /// A study of this room's games, at a place of its line or else at the present one.
    pub(crate) fn copy(&self, role: Role, at: Option<usize>) -> Result<Self, Error> {
        let study = match &self.activity {
            Activity::Game(game) if game.friends_are_playing() && role != Role::Watcher => {
                return Err(Error::refused("You can study this game once it is over"));
            }
            Activity::Game(game) => {
                let (tree, node) = game.session.whole_game();
                let mut study =
                    Study::new(Arc::new([&[tree], &game.earlier[..]].concat()), 0, node);
                study.step(at.map_or(0, |at| -(game.course.at.saturating_sub(at) as isize)));
                study
            }
            Activity::Study(room) => {
                Study::new(Arc::clone(&room.study.trees), room.study.game, room.study.node())
            }
        };
        Ok(Self::of_study(study, Arc::clone(&self.cx.cache)))
    }

    fn game(&self) -> Option<&GameRoom> {
        if let Activity::Game(game) = &self.activity { Some(game) } else { None }
    }

    /// The trees and the position of a study, unless a drill is to give nothing away.
    pub(crate) fn studied(&self) -> Option<(&Arc<Vec<GameTree>>, &Board)> {
        let Activity::Study(room) = &self.activity else { return None };
        room.drill.is_none().then(|| (&room.study.trees, room.study.board()))
    }

    /// What the front end has to do now, in order.
    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// Lets time pass. Call it before each event, and often enough to notice a loss on time.
    pub(crate) fn tick(&mut self, elapsed: Duration) {
        if let Activity::Game(game) = &mut self.activity {
            game.tick(elapsed, &mut self.cx);
        }
    }

    /// The nodes of a study's trees, as a measure of its memory.
    pub(crate) fn weight(&self) -> usize {
        let Activity::Study(room) = &self.activity else { return 0 };
        room.study.trees.iter().map(GameTree::node_count).sum()
    }

    // Who is here.

    pub(crate) fn has_open_seat(&self) -> bool {
        self.game().is_some_and(|game| game.open_seat().is_some())
    }

    pub(crate) fn is_attended(&self) -> bool {
        self.cx.is_attended()
    }

    /// The hash of the position that two friends are thinking about, unless it is so early that
    /// others may well have it too.
    pub(crate) fn contested_position(&self) -> Option<u64> {
        const LEAST_STONES: usize = 5;
        let game =
            self.game().filter(|game| game.friends_are_playing() && game.clock_runs(&self.cx))?;
        let shown = game.course.shown();
        (shown.board.stones().len() >= LEAST_STONES).then_some(shown.key.hash)
    }

    /// Names a player in a game between friends.
    pub(crate) fn set_name(&mut self, role: Role, name: &str) {
        if let Activity::Game(game) = &mut self.activity
            && let Some(seat) = game.only_seat(role).filter(|_| !name.is_empty())
        {
            game.session.set_name(seat, name);
            (game.revision, self.cx.changed) = (game.revision + 1, Changed::Content);
        }
    }

    /// A client enters, leaves or changes its role. `None` is outside the room.
    pub(crate) fn move_client(&mut self, from: Option<Role>, to: Option<Role>) {
        let cx = &mut self.cx;
        let was_attended = cx.is_attended();
        from.inspect(|&role| cx.present[role as usize] -= 1);
        to.inspect(|&role| cx.present[role as usize] += 1);
        match &mut self.activity {
            Activity::Game(game) if to == Some(Role::Guest) && !game.guest_has_come => {
                game.guest_has_come = true;
                game.changed(cx);
            }
            _ if cx.is_attended() == was_attended => cx.show(),
            Activity::Game(game) => game.show_and_search(cx),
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
            _ if role == Role::Watcher => return Err(Error::refused("You are only watching")),
            (command, Activity::Game(game)) => {
                self.cx.rows = rows;
                game.handle(role, command, &mut self.cx)?;
            }
            (command, Activity::Study(study)) => {
                self.cx.rows = rows;
                study.handle(command, &mut self.cx)?;
                if !self.cx.effects.iter().any(|effect| matches!(effect, Effect::ShowState)) {
                    self.show_progress(false);
                }
            }
        }
        Ok(Vec::new())
    }

    fn save(&mut self, role: Role, format: RecordFormat, rows: Rows) -> Result<Vec<Reply>, Error> {
        let (bytes, notes) = match &mut self.activity {
            Activity::Game(game) => {
                game.session.set_rows(rows);
                let saved = game.session.save(format.into()).map_err(Error::refused)?;
                (saved.bytes, saved.notes)
            }
            Activity::Study(room) => {
                let saved = room.study.save(format.into(), rows, self.cx.cache.to_property());
                let (bytes, lost) = saved.map_err(Error::refused)?;
                let is_whole =
                    matches!(format, RecordFormat::Sgf | RecordFormat::Lib) && lost.is_none();
                if is_whole && role == Role::Host && std::mem::take(&mut room.study.is_unsaved) {
                    self.cx.changed = Changed::Content;
                    self.cx.show();
                }
                (bytes, Vec::from_iter(lost))
            }
        };
        let notice = (!notes.is_empty() && format != RecordFormat::Svg).then(|| notes.join(" "));
        Ok([Reply::record(format, bytes)]
            .into_iter()
            .chain(notice.map(|text| Reply::Notice { text }))
            .collect())
    }

    // What the engine finds.

    pub(crate) fn receive(&mut self, finding: Finding) {
        let cx = &mut self.cx;
        match (finding, &mut self.activity) {
            (Finding::Heat(chances), _) => cx.broadcast(Reply::Heat(Heat::new(&chances))),
            (Finding::Graph(board, analysis), _) => {
                cx.learn(&board, Default::default(), &analysis);
                self.show_progress(true);
            }
            (Finding::Thinking { aim, analysis, done }, Activity::Game(game)) => {
                game.note_search(&analysis, cx);
                cx.broadcast(Reply::Thinking(Thinking::new(aim, &analysis, done)));
            }
            (Finding::Thinking { aim, analysis, done }, Activity::Study(room)) => {
                cx.learn(room.study.board(), aim, &analysis);
                room.work = room.work.filter(|_| !done);
                self.show_progress(true);
                self.cx.broadcast(Reply::Thinking(Thinking::new(aim, &analysis, done)));
            }
            (Finding::Turn(answer), Activity::Game(game)) => game.play_engine_turn(&answer, cx),
            (Finding::Hint(answer), Activity::Game(room)) => {
                cx.broadcast(game::hint(&room.session, &answer))
            }
            (Finding::Hint(answer), Activity::Study(room)) => {
                let session = study::session_at(room.study.board().clone(), cx.rows);
                cx.broadcast(game::hint(&session, &answer));
            }
            (Finding::Proof(proof), Activity::Study(room)) => {
                room.receive_proof(proof.map(|it| it.0), cx)
            }
            (Finding::Judged(reply, proof), Activity::Study(room)) => {
                if let Some(drill) = &mut room.drill {
                    drill.receive_verdict(&reply, proof.map(|it| it.0), cx.rows);
                }
                cx.changed = Changed::Content;
                cx.show();
            }
            (Finding::MoveReviewed, Activity::Study(room)) => {
                room.review.iter_mut().for_each(|review| review.done += 1);
                self.show_progress(false);
            }
            (Finding::Review(moves), Activity::Study(room)) => room.receive_review(moves, cx),
            (Finding::Failed(lane, why), _) => self.fail(lane, why),
            // A game starts none of the jobs that the rest come from.
            _ => {}
        }
    }

    fn fail(&mut self, lane: Lane, why: String) {
        if let Activity::Study(room) = &mut self.activity {
            room.fail(lane, &why, &mut self.cx);
        }
        self.cx.broadcast(Reply::Error(Error::refused(why)));
    }

    // What they see.

    fn show_progress(&mut self, with_chances: bool) {
        let (progress, course) = match &self.activity {
            Activity::Game(game) => (game.progress(&self.cx), &game.course),
            Activity::Study(room) => (room.progress(&self.cx), &room.study.course),
        };
        if with_chances {
            self.cx.broadcast(Reply::Chances { chances: view::chances(course, &progress) });
        }
        self.cx.broadcast(Reply::Progress(progress));
    }

    pub(crate) fn state(&self, role: Role) -> Reply {
        let mut state = match &self.activity {
            Activity::Game(game) => game.state(role, &self.cx),
            Activity::Study(study) => study.state(role, &self.cx),
        };
        state.watchers = self.cx.present[Role::Watcher as usize];
        Reply::State(Box::new(state))
    }

    // What is stored.

    /// The room, if it has changed since the last snapshot. Analysis changes all the time, so it
    /// counts only if `with_analysis`.
    pub(crate) fn take_snapshot(&mut self, with_analysis: bool) -> Option<Snapshot> {
        let least = if with_analysis { Changed::Analysis } else { Changed::Content };
        (self.cx.changed >= least).then(|| self.cx.changed = Changed::Nothing)?;
        let (place, trees, revision) = match &self.activity {
            Activity::Game(game) => (game.place(), game.trees(), game.revision),
            Activity::Study(room) => {
                (room.place(), Arc::clone(&room.study.trees), room.study.revision)
            }
        };
        Some(Snapshot {
            head: Head { place, analysis: Arc::clone(&self.cx.cache) },
            trees,
            revision,
        })
    }

    /// Makes the next snapshot due, as for a room that is to be stored under another name.
    #[cfg(target_family = "wasm")]
    pub(crate) fn touch(&mut self) {
        self.cx.changed = Changed::Content;
    }

    pub(crate) fn restore(Head { place, analysis }: Head, sgf: &[u8]) -> anyhow::Result<Self> {
        let activity = match place {
            Place::Game { friend, guest_has_come, paused } => {
                Activity::Game(Box::new(GameRoom::restore(sgf, friend, guest_has_come, paused)?))
            }
            Place::Study { game, path, unsaved, drill } => {
                let mut room = StudyRoom::restore(sgf, game, &path, unsaved)?;
                room.resume_drill(drill, &analysis);
                Activity::Study(Box::new(room))
            }
        };
        Ok(Self { activity, cx: Context { cache: analysis, ..Context::default() } })
    }
}
