//! Asking the engine for its turn, or for a hint. A question can be answered on any thread.

use std::time::{Duration, Instant};

use rand::seq::{IndexedRandom, IteratorRandom};

use super::level::Plan;
use super::{Action, Choice, Level, Player, Session, Task, greed, label};
use crate::engine::{Engine, Limits, Line, Report, Score, StopFlag, ThinkError};
use crate::game::opening::Swap2Action;
use crate::game::{Board, Point, Stone};

const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_NODES: u64 = 200_000;
/// Lets a person follow a game between engines.
const WATCHING_PACE: Duration = Duration::from_millis(400);

pub(crate) struct Question {
    board: Board,
    /// Whether a whole turn of Swap2 is to be made.
    is_opening: bool,
    /// `None` for a hint.
    level: Option<Level>,
    move_time: Duration,
    not_before: Option<Instant>,
}

/// What to do, in order.
pub(crate) struct Answer {
    pub(crate) actions: Vec<Action>,
    /// Black's chance afterwards, if a search found it.
    pub(crate) black_chance: Option<f64>,
}

pub(crate) fn black_chance(score: Score, to_move: Stone) -> f64 {
    (if to_move == Stone::Black { score } else { -score }).winning_chance()
}

impl Session {
    /// The engine's turn, if it has one now.
    pub(crate) fn engine_question(&self) -> Option<Question> {
        let (seat, task) = self.turn().filter(|_| !self.is_paused())?;
        let Player::Engine(level) = self.player(seat) else { return None };
        Some(self.question(task, Some(level)))
    }

    /// What the person to act should do.
    pub(crate) fn hint_question(&self) -> Result<Question, super::Refusal> {
        self.human_to_act()?;
        Ok(self.question(self.turn().map_or(Task::Move, |(_, task)| task), None))
    }

    fn question(&self, task: Task, level: Option<Level>) -> Question {
        Question {
            board: self.board().clone(),
            is_opening: matches!(task, Task::Place(3) | Task::Choose(_)),
            level,
            move_time: self.setup.move_time,
            not_before: None,
        }
    }
}

impl Question {
    /// Holds a quick answer back if nobody plays, so that there is something to watch.
    pub(crate) fn paced(self, session: &Session) -> Self {
        let watched = !session.setup.has_human();
        Self { not_before: watched.then(|| Instant::now() + WATCHING_PACE), ..self }
    }

    pub(crate) fn answer(
        &self,
        engine: &mut Engine,
        stop: &StopFlag,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Answer, ThinkError> {
        engine.set_board(self.board.clone());
        let unsearched = |point: Option<Point>| {
            let actions = vec![Action::Place(point.ok_or(ThinkError::BoardFull)?)];
            Ok(Answer { actions, black_chance: None })
        };
        let answer = match self.level {
            _ if self.is_opening => self.open(engine, stop),
            Some(Level::Random) => unsearched(greed::random_move(&self.board)),
            Some(Level::Greedy) => unsearched(greed::greedy_move(&self.board)),
            _ => self.search(engine, stop, progress),
        };
        while self.not_before.is_some_and(|time| Instant::now() < time) && !stop.is_raised() {
            std::thread::sleep(Duration::from_millis(20));
        }
        answer
    }

    fn plan(&self) -> Plan {
        let Some(level) = self.level else {
            let limits = Limits::new().turn_time(HINT_TIME).nodes(HINT_NODES);
            return Plan { limits, temperature: 1.0 };
        };
        level.plan(self.board.stones().len(), self.move_time)
    }

    fn search(
        &self,
        engine: &mut Engine,
        stop: &StopFlag,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Answer, ThinkError> {
        let Plan { limits, temperature } = self.plan();
        let report = engine.think_aloud(&limits, stop, progress)?;
        let line = pick(report.lines(), temperature);
        let point = line.moves()[0];
        // A hint stays the move that the shown line begins with.
        let point = if self.level.is_some() { any_mirror_image(&self.board, point) } else { point };
        Ok(Answer {
            actions: vec![Action::Place(point)],
            black_chance: Some(black_chance(line.score(), self.board.side_to_move())),
        })
    }

    fn open(&self, engine: &mut Engine, stop: &StopFlag) -> Result<Answer, ThinkError> {
        let action = engine.swap2_action(&self.plan().limits.lines(1), stop, &mut rand::rng())?;
        let choice = match action {
            Swap2Action::Open(_) => None,
            Swap2Action::AddTwo(_) => Some(Choice::Add),
            Swap2Action::TakeBlack => Some(Choice::Black),
            Swap2Action::TakeWhite(_) => Some(Choice::White),
        };
        // White's first move is asked for anew, so that it is one of the level's own.
        let stones = if choice == Some(Choice::White) { &[] } else { action.stones() };
        let placings = stones.iter().copied().map(Action::Place);
        let actions = choice.map(Action::Choose).into_iter().chain(placings).collect();
        Ok(Answer { actions, black_chance: None })
    }
}

/// A good line by chance, but always the quickest win and the longest defence.
fn pick(lines: &[Line], temperature: f64) -> &Line {
    let best = &lines[0];
    if best.score().is_decided() {
        return best;
    }
    let weight = |line: &Line| {
        (f64::from(line.score().points() - best.score().points()).min(0.0) / temperature).exp()
    };
    lines.choose_weighted(&mut rand::rng(), weight).unwrap_or(best)
}

/// The point, or one that a symmetry of the position makes just as good.
fn any_mirror_image(board: &Board, point: Point) -> Point {
    let symmetries = board.size().symmetries().filter(|symmetry| {
        board.stones().iter().all(|&stone| board.at(symmetry.apply(stone)) == board.at(stone))
    });
    symmetries.choose(&mut rand::rng()).map_or(point, |symmetry| symmetry.apply(point))
}

impl Answer {
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter_map(|action| action.point())
    }

    /// The answer as advice, such as `Hint: H8` or `Hint: add two stones, H8, J9`.
    pub(crate) fn as_hint(&self) -> String {
        let words = self.actions.iter().map(|action| match *action {
            Action::Place(point) => label(point),
            Action::Choose(Choice::Black) => "take Black".to_owned(),
            Action::Choose(Choice::White) => "take White".to_owned(),
            Action::Choose(Choice::Add) => "add two stones".to_owned(),
            Action::Resign => "resign".to_owned(),
        });
        format!("Hint: {}", words.collect::<Vec<_>>().join(", "))
    }
}
