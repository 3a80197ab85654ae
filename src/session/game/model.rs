//! One game: whose turn it is, what is allowed, its clocks, and how it ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::setup::{Player, Setup};
use crate::engine::Level;
use crate::game::opening::{Action, Opening, OpeningError, OpeningName, Seat, Task, Transcript};
use crate::game::tree::{GameTree, NAMES, NodeId, OPENING_LENGTH, OPENING_STEPS, Ply, letter};
use crate::game::{Board, Game, Outcome, Point, Rows, Rule, Stone};
use crate::session::language::{Phrase, phrase};
use crate::session::refusal::{Refusal, check_point};
use crate::util::text::one_line;

const ENGINE_NAME: &str = "fivefold";
const MAX_NAME_CHARS: usize = 40;
/// Renju allows a pass only once this many stones are down.
const STONES_BEFORE_A_PASS: usize = 3;

/// How the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Stone>,
    pub(crate) reason: &'static str,
}

impl Ending {
    /// How the game on this board ended.
    pub(crate) fn on_board(outcome: &Outcome, board: &Board) -> Self {
        let reason = match outcome {
            Outcome::Five(..) => "five in a row",
            Outcome::Foul(_) => "forbidden move",
            Outcome::Draw if board.is_full() => "full board",
            Outcome::Draw => "two passes",
        };
        Self { winner: outcome.winner(), reason }
    }

    /// `Black wins`, `White wins` or `Draw`.
    pub(crate) fn phrase(self) -> Phrase {
        self.winner.map_or(phrase!("drawn"), |side| phrase!("side-wins", side = side))
    }

    pub(crate) fn reason_phrase(self) -> Phrase {
        phrase!(format!("reason-{}", self.reason.replace(' ', "-")))
    }
}

/// How a seat ends a game off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Resignation,
    Time,
    /// Its offer of a draw was accepted.
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Act(Action),
    Exit(Exit),
}

/// What a seat did, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) seat: Seat,
    pub(crate) event: Event,
    pub(super) time: Duration,
}

pub(crate) struct LiveGame {
    setup: Setup,
    pub(super) record: Record,
    /// The position before the first step.
    pub(super) start: Board,
    /// The first `played` of these have been played. Redo brings back the rest.
    pub(super) steps: Vec<Step>,
    pub(super) played: usize,
    referee: Game,
    opening: Opening,
    /// How long the player to act has been thinking.
    pub(super) turn_time: Duration,
    /// Holds back a game between engines.
    pub(super) paused: bool,
    /// By seat.
    pub(super) names: [Option<String>; 2],
    /// The guest's seat, in a game between friends. Otherwise the host acts for every person.
    pub(crate) guest: Option<Seat>,
    /// The name of the outside engine that plays in place of ours.
    pub(super) outside_engine: Option<String>,
}

impl LiveGame {
    pub(crate) fn new(setup: Setup) -> Self {
        Self::starting_at(Board::new(setup.size, setup.rule), setup)
    }

    pub(super) fn starting_at(start: Board, setup: Setup) -> Self {
        let mut game = Self::on_record(Record::starting_at(&start), start, setup);
        game.update_record();
        game
    }

    /// `start` is the position at the record's start.
    pub(super) fn on_record(record: Record, start: Board, setup: Setup) -> Self {
        Self {
            setup: Setup { size: start.size(), rule: start.rule(), ..setup },
            record,
            steps: Vec::new(),
            played: 0,
            referee: Game::set_up(start.clone()),
            start,
            opening: Opening::new(setup.opening),
            turn_time: Duration::ZERO,
            paused: false,
            names: [None, None],
            guest: None,
            outside_engine: None,
        }
    }

    /// A copy whose record has only the played line.
    pub(crate) fn line_alone(&self) -> Self {
        let mut copy = Self {
            record: self.record.line_alone(),
            start: self.start.clone(),
            steps: self.steps.clone(),
            referee: self.referee.clone(),
            opening: self.opening.clone(),
            names: self.names.clone(),
            outside_engine: self.outside_engine.clone(),
            ..*self
        };
        copy.update_record();
        copy
    }

    pub(crate) fn start(&self) -> &Board {
        &self.start
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn board(&self) -> &Board {
        self.referee.board()
    }

    pub(crate) fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Which of the 26 openings this is, in a game that names them.
    pub(crate) fn opening_name(&self) -> Option<OpeningName> {
        let is_renju = self.setup.rule == Rule::Renju
            || self.setup.opening.is_some_and(|rule| rule.usual_game().is_some());
        let began_in_turn = self.moves().take(3).flatten().count() == 3;
        let is_named = is_renju && began_in_turn && self.start.stones().is_empty();
        if is_named { OpeningName::of(self.board()) } else { None }
    }

    /// A point as the players write it: `H8`.
    pub(crate) fn label(&self, point: Point) -> String {
        self.setup.rows.name(point, self.setup.size).to_uppercase()
    }

    pub(crate) fn set_rows(&mut self, rows: Rows) {
        self.setup.rows = rows;
    }

    // Seats.

    pub(crate) fn player(&self, seat: Seat) -> Player {
        self.setup.players[seat as usize]
    }

    /// Changes the level of every engine in the game.
    pub(crate) fn set_level(&mut self, level: Level) {
        for player in self.setup.players.iter_mut().filter(|player| **player != Player::Human) {
            *player = Player::Engine(level);
        }
        self.update_record();
    }

    pub(super) fn exchange_players(&mut self) {
        self.setup.players.reverse();
    }

    /// Who holds a colour now. A swap may still change it.
    pub(crate) fn seat(&self, side: Stone) -> Seat {
        self.opening.seat(side)
    }

    pub(crate) fn side(&self, seat: Seat) -> Stone {
        if self.seat(Stone::Black) == seat { Stone::Black } else { Stone::White }
    }

    /// The engine's level, or the person's name if there is one.
    pub(crate) fn name(&self, seat: Seat) -> Option<String> {
        match self.player(seat) {
            Player::Engine(_) if self.outside_engine.is_some() => self.outside_engine.clone(),
            Player::Engine(level) => Some(format!("{ENGINE_NAME} ({level})")),
            Player::Human => self.names[seat as usize].as_deref().map(short_name),
        }
    }

    /// The same for any language.
    pub(crate) fn name_phrase(&self, seat: Seat) -> Option<Phrase> {
        match self.level(seat) {
            Some(level) => Some(phrase!("engine-name", level = Phrase::of_level(level))),
            None => self.name(seat).map(Phrase::verbatim),
        }
    }

    /// Only our own engine has a level.
    pub(crate) fn level(&self, seat: Seat) -> Option<Level> {
        match self.player(seat) {
            Player::Engine(level) if self.outside_engine.is_none() => Some(level),
            _ => None,
        }
    }

    pub(crate) fn set_outside_engine(&mut self, name: &str) {
        self.outside_engine = Some(short_name(name));
        self.update_record();
    }

    /// Names a person. A blank name removes theirs.
    pub(crate) fn set_name(&mut self, seat: Seat, name: &str) {
        self.names[seat as usize] = Some(short_name(name)).filter(|name| !name.is_empty());
        self.update_record();
    }

    // The state of play.

    /// Who acts next and how, unless the game is over.
    pub(crate) fn turn(&self) -> Option<(Seat, Task)> {
        self.ending().is_none().then(|| self.opening.turn(self.board()))
    }

    /// The turn, if it is a person's.
    pub(crate) fn human_turn(&self) -> Result<(Seat, Task), Refusal> {
        let turn = self.turn().ok_or(Refusal::GameOver)?;
        if self.player(turn.0) == Player::Human { Ok(turn) } else { Err(Refusal::NotYourTurn) }
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        let Some((seat, exit)) = self.exit() else {
            return self.referee.outcome().map(|outcome| Ending::on_board(outcome, self.board()));
        };
        let winner = Some(self.side(seat).opponent());
        Some(match exit {
            Exit::Resignation => Ending { winner, reason: "resignation" },
            Exit::Time => Ending { winner, reason: "time" },
            Exit::Draw => Ending { winner: None, reason: "agreement" },
        })
    }

    /// Who ended the game off the board, and how.
    pub(super) fn exit(&self) -> Option<(Seat, Exit)> {
        let &Step { seat, event: Event::Exit(exit), .. } = self.past().last()? else { return None };
        Some((seat, exit))
    }

    pub(crate) fn winning_row(&self) -> &[Point] {
        if let Some(Outcome::Five(_, row)) = self.referee.outcome() { row } else { &[] }
    }

    /// The points that the side to move may not play.
    pub(crate) fn forbidden(&self) -> Vec<Point> {
        let applies = self.setup.rule == Rule::Renju
            && self.board().side_to_move() == Stone::Black
            && self.ending().is_none();
        if applies { self.board().forbidden_points() } else { Vec::new() }
    }

    /// The moves that were played, with `None` for a pass.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.past().iter().filter_map(Step::as_move)
    }

    /// The moves that were played, and then those that redo would bring back.
    pub(crate) fn all_moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.steps.iter().filter_map(Step::as_move)
    }

    // Clocks.

    /// Lets time pass, on the clock of the player to act. Call it before each event.
    /// Says whether that player has just lost on time.
    pub(crate) fn tick(&mut self, elapsed: Duration) -> bool {
        let (Some((seat, _)), false) = (self.turn(), self.paused) else { return false };
        let left = self.time_left(seat).unwrap_or(Duration::MAX);
        self.turn_time += elapsed.min(left);
        elapsed >= left && self.exit_for(seat, Exit::Time).is_ok()
    }

    /// What a seat has on its clock, if there is one. The steps of one turn earn one increment.
    pub(crate) fn time_left(&self, seat: Seat) -> Option<Duration> {
        let clock = self.setup.clock?;
        let actors = self.past().iter().map(|step| step.seat);
        let to_act = self.exit().is_none().then(|| self.opening.turn(self.board()).0);
        let turns = (self.past().iter().zip(actors.skip(1).chain(to_act)))
            .filter(|(step, next)| step.seat == seat && *next != seat);
        Some((clock.main + clock.increment * turns.count() as u32).saturating_sub(self.clock(seat)))
    }

    /// The time that a seat has used, the running turn included.
    pub(crate) fn clock(&self, seat: Seat) -> Duration {
        let runs = self.turn().is_some_and(|(to_act, _)| to_act == seat);
        let own = self.past().iter().filter(|step| step.seat == seat);
        own.map(|step| step.time).chain(runs.then_some(self.turn_time)).sum()
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// Holds back or releases a game between engines. Any other game waits for its person.
    pub(crate) fn set_paused(&mut self, paused: bool) -> Result<(), Refusal> {
        if self.setup.has_human() {
            return Err(Refusal::NothingToPause);
        }
        self.paused = paused;
        Ok(())
    }

    // Acting.

    /// Carries out an action of the player whose turn it is. A refused one changes nothing.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let (seat, task) = self.turn().ok_or(Refusal::GameOver)?;
        match (action.point(), task) {
            (Some(_), Task::Choose(_)) => return Err(Refusal::MustChoose),
            (Some(_), Task::Declare(_)) => return Err(Refusal::MustDeclare),
            (Some(point), _) => check_point(self.board(), point, self.setup.rows)?,
            (None, _) if action == Action::Pass => self.check_pass()?,
            (None, _) => {}
        }
        let step = Step { seat, event: Event::Act(action), time: self.turn_time };
        self.play(step).map_err(|cause| match cause {
            OpeningError::WrongStep => Refusal::NoSuchChoice,
            OpeningError::SymmetricOffer(offer) => {
                Refusal::OpeningRule(phrase!("offer-symmetric", point = self.label(offer)))
            }
            OpeningError::WrongArea { number, area } => Refusal::OpeningRule(phrase!(
                "wrong-area",
                number = number,
                area = Phrase::of_area(area)
            )),
            OpeningError::WrongNumber { most } => {
                Refusal::OpeningRule(phrase!("wrong-count", most = most))
            }
            OpeningError::OfferedTwice => Refusal::OpeningRule(phrase!("offered-twice")),
            OpeningError::NotOffered => Refusal::OpeningRule(phrase!("not-offered")),
            OpeningError::Move(cause) => Refusal::Other(cause.to_string()),
        })
    }

    /// Ends the game for a seat, on either player's turn.
    pub(crate) fn exit_for(&mut self, seat: Seat, exit: Exit) -> Result<(), Refusal> {
        let (to_act, _) = self.turn().ok_or(Refusal::GameOver)?;
        let time = if to_act == seat { self.turn_time } else { Duration::ZERO };
        self.play(Step { seat, event: Event::Exit(exit), time }).map_err(|_| Refusal::GameOver)
    }

    /// The person to act, or else the only person.
    pub(crate) fn person(&self) -> Result<Seat, Refusal> {
        let (seat, _) = self.turn().ok_or(Refusal::GameOver)?;
        let human = [seat, seat.other()].into_iter().find(|&s| self.player(s) == Player::Human);
        human.ok_or(Refusal::NobodyToResign)
    }

    pub(crate) fn check_pass(&self) -> Result<(), Refusal> {
        if self.setup.rule != Rule::Renju {
            return Err(Refusal::NoPassHere);
        }
        let is_late = self.opening.is_over() && self.referee.moves().len() >= STONES_BEFORE_A_PASS;
        if is_late { Ok(()) } else { Err(Refusal::NoPassYet) }
    }

    fn play(&mut self, step: Step) -> Result<(), OpeningError> {
        // Records and storage hold whole milliseconds.
        let time = Duration::from_millis(step.time.as_millis() as u64);
        self.push(Step { time, ..step }, None)?;
        self.update_record();
        Ok(())
    }

    /// Takes a step, be it a foul or an early pass. `node` is its move's place in the record, if
    /// that is known. What was undone stays for redo if the step repeats its start.
    pub(super) fn push(&mut self, step: Step, node: Option<NodeId>) -> Result<(), OpeningError> {
        let side = self.board().side_to_move();
        if let Some(action) = step.action() {
            self.opening.apply(action, &mut self.referee)?;
        }
        match (step.as_move(), node) {
            (Some(_), Some(node)) => self.record.moves.push(node),
            (Some(point), None) => self.record.play(Ply { side, point }, step.time),
            (None, _) => {}
        }
        match self.steps.get_mut(self.played) {
            Some(next) if (next.seat, next.event) == (step.seat, step.event) => *next = step,
            _ => {
                self.steps.truncate(self.played);
                self.steps.push(step);
            }
        }
        self.played += 1;
        self.turn_time = Duration::ZERO;
        Ok(())
    }

    pub(crate) fn past(&self) -> &[Step] {
        &self.steps[..self.played]
    }

    /// The last move that a person made, and the position before it.
    pub(crate) fn last_human_move(&self) -> Option<(Board, Point)> {
        let is_it =
            |step: &Step| self.player(step.seat) == Player::Human && step.as_move().is_some();
        let index = self.past().iter().rposition(is_it)?;
        Some((self.state_after(index).ok()?.1.board().clone(), self.steps[index].as_move()??))
    }

    /// The steps that undo or redo passes on its way to this one.
    pub(crate) fn steps_until(&self, target: usize) -> &[Step] {
        &self.steps[self.played.min(target)..self.played.max(target)]
    }

    /// The opening and the board after this many steps. They are replayed from the start, so that
    /// neither needs an undo of its own.
    pub(crate) fn state_after(&self, steps: usize) -> Result<(Opening, Game), OpeningError> {
        let mut opening = Opening::new(self.setup.opening);
        let mut referee = Game::set_up(self.start.clone());
        for action in self.steps[..steps].iter().filter_map(Step::action) {
            opening.apply(action, &mut referee)?;
        }
        Ok((opening, referee))
    }

    /// Goes back or forth to the position after this many steps.
    pub(crate) fn go_to(&mut self, target: usize) {
        const KNOWN: &str = "the step has been played before";
        if target < self.played {
            (self.opening, self.referee) = self.state_after(target).expect(KNOWN);
            self.played = target;
            self.record.take_back_to(self.moves().count());
        }
        while self.played < target {
            self.push(self.steps[self.played], None).expect(KNOWN);
        }
        self.turn_time = Duration::ZERO;
        self.update_record();
    }

    // The record.

    pub(crate) fn tree(&self) -> &GameTree {
        &self.record.tree
    }

    /// The node of the present position.
    pub(crate) fn cursor(&self) -> NodeId {
        self.record.cursor()
    }

    /// The record's comment on the last move.
    pub(crate) fn comment(&self) -> &str {
        self.record.moves.last().map_or("", |&node| self.tree().comment(node))
    }

    /// Whether the played moves are all the moves that the record has.
    pub(crate) fn is_only_line(&self) -> bool {
        self.record.is_at_main_end() && !self.tree().is_branched()
    }

    /// Makes the moves so far a lasting part of the record, which undo no longer removes.
    pub(crate) fn keep_moves(&mut self) {
        self.record.first_added = None;
    }

    /// The opening rule, and the steps that it has asked for so far.
    pub(super) fn transcript(&self) -> Option<Transcript> {
        let rule = self.setup.opening?;
        let (mut opening, mut referee) = self.state_after(0).ok()?;
        let actions = (self.past().iter().filter_map(Step::action)).take_while(|&action| {
            !opening.is_over() && opening.apply(action, &mut referee).is_ok()
        });
        Some(Transcript { rule, actions: actions.collect() })
    }

    /// Brings the record's players, clock, opening and result up to date.
    pub(super) fn update_record(&mut self) {
        let mut info = Vec::new();
        if !self.record.original.is_library {
            info.extend(NAMES.into_iter().zip(Stone::BOTH.map(|side| self.recorded_name(side))));
            if let Some(clock) = self.setup.clock {
                info.push(("TM", clock.main.as_secs_f64().to_string()));
                info.push(("OT", format!("{} fischer", clock.increment.as_secs_f64())));
            }
        }
        if let Some(transcript) = self.transcript() {
            let stones = transcript.actions.iter().filter_map(|action| action.stone()).count();
            info.push((OPENING_STEPS, transcript.to_string()));
            info.push((OPENING_LENGTH, stones.to_string()));
        }
        if let Some(Ending { winner, .. }) = self.ending() {
            let manner = match self.exit() {
                Some((_, Exit::Time)) => "T",
                Some(_) => "R",
                None => "1",
            };
            info.push(("RE", winner.map_or("0".into(), |it| format!("{}+{manner}", letter(it)))));
        }
        self.record.describe(info, self.exit().is_some());
    }

    /// A person of the opened record keeps their name, even if the engine has taken their seat.
    fn recorded_name(&self, side: Stone) -> String {
        let seat = self.seat(side);
        match &self.names[seat as usize] {
            Some(name) if self.player(seat) == Player::Human || !name.starts_with(ENGINE_NAME) => {
                name.clone()
            }
            _ => self.name(seat).unwrap_or_default(),
        }
    }
}

fn short_name(name: &str) -> String {
    one_line(name).chars().take(MAX_NAME_CHARS).collect()
}

impl Step {
    pub(crate) fn action(&self) -> Option<Action> {
        if let Event::Act(action) = self.event { Some(action) } else { None }
    }

    /// The stone or the pass, if the step is a move.
    pub(crate) fn as_move(&self) -> Option<Option<Point>> {
        match self.action()? {
            Action::Pass => Some(None),
            action => action.stone().map(Some),
        }
    }
}
