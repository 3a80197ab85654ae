//! One game: whose turn it is, what is allowed, its clocks, and how it ends.

use std::fmt;
use std::time::Duration;

use super::refusal::{Refusal, check_point};
use super::setup::{Player, Setup};
use super::source::{Line, Source};
use crate::engine::Level;
use crate::game::opening::{Action, Opening, OpeningError, OpeningName, Seat, Task};
use crate::game::{Board, Game, Outcome, Point, Rows, Rule, Stone};
use crate::util::text::one_line;

const MAX_NAME_CHARS: usize = 40;
/// Renju allows a pass only once this many stones are down.
const STONES_BEFORE_A_PASS: usize = 3;
/// Before this many stones the engine plays on, however even the game looks.
const STONES_BEFORE_A_DRAW: usize = 20;

/// How the game ended. As text it is `Black wins`, `White wins` or `Draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Stone>,
    pub(crate) reason: &'static str,
}

impl Ending {
    /// How the game on this board ended.
    pub(super) fn on_board(outcome: &Outcome, board: &Board) -> Self {
        let reason = match outcome {
            Outcome::Five(..) => "five in a row",
            Outcome::Foul(_) => "forbidden move",
            Outcome::Draw if board.is_full() => "full board",
            Outcome::Draw => "two passes",
        };
        Self { winner: outcome.winner(), reason }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins"),
            None => f.write_str("Draw"),
        }
    }
}

/// How a seat ends a game off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Resignation,
    Time,
    /// Its offer of a draw was accepted.
    Draw,
}

/// What a seat did, and how long it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) seat: Seat,
    /// A step has either an action or an exit.
    pub(super) action: Option<Action>,
    pub(super) exit: Option<Exit>,
    pub(super) time: Duration,
    /// Whether the opening rule asked for it.
    pub(super) is_opening: bool,
}

#[derive(Debug)]
pub(crate) struct Session {
    setup: Setup,
    /// The position before the first step.
    pub(super) start: Board,
    /// The first `played` of these lead to `game` and `opening`. The rest were undone.
    pub(super) steps: Vec<Step>,
    pub(super) played: usize,
    /// Those two, as the last restart found them.
    pub(super) before_restart: Option<(Vec<Step>, usize)>,
    game: Game,
    opening: Opening,
    turn_time: Duration,
    /// Holds back a game between engines.
    pub(super) paused: bool,
    /// Black's chance by the engine's latest search, which decides whether it takes a draw.
    pub(super) outlook: Option<f64>,
    /// By seat.
    pub(super) names: [Option<String>; 2],
    /// What the game was opened from, and the line in it.
    pub(super) source: Option<(Source, Line)>,
}

impl Session {
    pub(super) const ENGINE_NAME: &str = "fivefold";

    pub(crate) fn new(setup: Setup) -> Self {
        Self::starting_at(Board::new(setup.size, setup.rule), setup)
    }

    pub(super) fn starting_at(start: Board, setup: Setup) -> Self {
        Self {
            setup: Setup { size: start.size(), rule: start.rule(), ..setup },
            steps: Vec::new(),
            played: 0,
            before_restart: None,
            game: Game::from(start.clone()),
            start,
            opening: Opening::new(setup.opening),
            turn_time: Duration::ZERO,
            paused: false,
            outlook: None,
            names: [None, None],
            source: None,
        }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(crate) fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Which of the 26 openings this is, in a game that names them.
    pub(crate) fn opening_name(&self) -> Option<OpeningName> {
        let is_renju = self.setup.rule == Rule::Renju
            || self.setup.opening.is_some_and(|rule| rule.usual_game().is_some());
        let began_in_turn = self.moves().take(3).flatten().count() == 3;
        OpeningName::of(self.board())
            .filter(|_| is_renju && began_in_turn && self.start.stones().is_empty())
    }

    /// A point as the players write it: `H8`.
    pub(crate) fn label(&self, point: Point) -> String {
        self.setup.rows.name(point, self.setup.size).to_uppercase()
    }

    pub(super) fn set_rows(&mut self, rows: Rows) {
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
            Player::Engine(level) => Some(format!("{} ({})", Self::ENGINE_NAME, level.name())),
            Player::Human => self.names[seat as usize].clone(),
        }
    }

    /// Names a person, in one short line. A blank name changes nothing.
    pub(crate) fn set_name(&mut self, seat: Seat, name: &str) {
        let name: String = one_line(name).chars().take(MAX_NAME_CHARS).collect();
        if !name.is_empty() {
            self.names[seat as usize] = Some(name);
        }
    }

    pub(super) fn clear_name(&mut self, seat: Seat) {
        self.names[seat as usize] = None;
    }

    // The state of play.

    /// Who acts next and how, unless the game is over.
    pub(crate) fn turn(&self) -> Option<(Seat, Task)> {
        self.ending().is_none().then(|| self.opening.turn(self.board()))
    }

    /// The turn, if it is a person's.
    pub(crate) fn human_turn(&self) -> Result<(Seat, Task), Refusal> {
        let turn = self.turn().ok_or(Refusal::GameOver)?;
        (self.player(turn.0) == Player::Human).then_some(turn).ok_or(Refusal::NotYourTurn)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        let Some((seat, exit)) = self.exit() else {
            return self.game.outcome().map(|outcome| Ending::on_board(outcome, self.board()));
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
        self.past().last().and_then(|step| Some((step.seat, step.exit?)))
    }

    pub(crate) fn winning_row(&self) -> &[Point] {
        if let Some(Outcome::Five(_, row)) = self.game.outcome() { row } else { &[] }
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

    // Clocks.

    /// Lets time pass, on the clock of the player to act. Call it before each event.
    /// Says whether that player has just lost on time.
    pub(crate) fn tick(&mut self, elapsed: Duration) -> bool {
        let Some((seat, _)) = self.turn().filter(|_| !self.paused) else { return false };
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
        let (_, task) = self.turn().ok_or(Refusal::GameOver)?;
        match (action.point(), task) {
            (Some(_), Task::Choose(_)) => return Err(Refusal::MustChoose),
            (Some(_), Task::Declare(_)) => return Err(Refusal::MustDeclare),
            (Some(point), _) => check_point(self.board(), point, self.setup.rows)?,
            (None, _) if action == Action::Pass => self.check_pass()?,
            (None, _) => {}
        }
        self.replay(action, self.turn_time).map_err(|cause| match cause {
            OpeningError::WrongStep => Refusal::NoSuchChoice,
            OpeningError::SymmetricOffer(offer) => Refusal::OpeningRule(format!(
                "that fifth move is symmetric to the offer {}",
                self.label(offer)
            )),
            cause => Refusal::OpeningRule(cause.to_string()),
        })
    }

    /// Carries out an action as a record gives it, be it a foul or a pass.
    pub(super) fn replay(&mut self, action: Action, time: Duration) -> Result<(), OpeningError> {
        let (seat, _) = self.opening.turn(self.board());
        let is_opening = !self.opening.is_over();
        self.opening.apply(action, &mut self.game)?;
        self.push(Step { seat, action: Some(action), exit: None, time, is_opening });
        Ok(())
    }

    /// Ends the game for a seat, on either player's turn.
    pub(super) fn exit_for(&mut self, seat: Seat, exit: Exit) -> Result<(), Refusal> {
        let (to_act, _) = self.turn().ok_or(Refusal::GameOver)?;
        let time = if to_act == seat { self.turn_time } else { Duration::ZERO };
        self.push(Step { seat, action: None, exit: Some(exit), time, is_opening: false });
        Ok(())
    }

    /// The person to act, or else the only person.
    pub(crate) fn person(&self) -> Result<Seat, Refusal> {
        let (seat, _) = self.turn().ok_or(Refusal::GameOver)?;
        let human = [seat, seat.other()].into_iter().find(|&s| self.player(s) == Player::Human);
        human.ok_or(Refusal::NobodyToResign)
    }

    pub(crate) fn resign(&mut self) -> Result<(), Refusal> {
        self.exit_for(self.person()?, Exit::Resignation)
    }

    /// Draws at a person's wish. Another person has agreed already; the engine agrees once the
    /// game is under way and it does not stand better.
    pub(crate) fn draw(&mut self) -> Result<(), Refusal> {
        let seat = self.person()?;
        let for_black = self.outlook.unwrap_or(0.5);
        let for_person = if self.side(seat) == Stone::Black { for_black } else { 1.0 - for_black };
        let is_early = self.board().stones().len() < STONES_BEFORE_A_DRAW;
        if self.setup.has_engine() && (is_early || for_person < 0.5) {
            return Err(Refusal::DrawDeclined);
        }
        self.exit_for(seat, Exit::Draw)
    }

    pub(crate) fn check_pass(&self) -> Result<(), Refusal> {
        if self.setup.rule != Rule::Renju {
            return Err(Refusal::NoPassHere);
        }
        let is_late = self.opening.is_over() && self.game.moves().len() >= STONES_BEFORE_A_PASS;
        is_late.then_some(()).ok_or(Refusal::NoPassYet)
    }

    /// What was undone stays for redo if the new step repeats its start.
    fn push(&mut self, step: Step) {
        match self.steps.get_mut(self.played) {
            Some(next)
                if (next.seat, next.action, next.exit) == (step.seat, step.action, step.exit) =>
            {
                *next = step
            }
            _ => {
                self.steps.truncate(self.played);
                self.steps.push(step);
            }
        }
        self.played += 1;
        self.turn_time = Duration::ZERO;
    }

    pub(super) fn past(&self) -> &[Step] {
        &self.steps[..self.played]
    }

    /// Goes to the position after this many steps, or after the last. It replays them from the
    /// start, so that neither the game nor the opening needs an undo of its own.
    pub(super) fn go_to(&mut self, steps: usize) {
        self.outlook = None;
        self.played = steps.min(self.steps.len());
        self.game = Game::from(self.start.clone());
        self.opening = Opening::new(self.setup.opening);
        for action in self.steps[..self.played].iter().filter_map(|step| step.action) {
            self.opening.apply(action, &mut self.game).expect("the step has been played before");
        }
        self.turn_time = Duration::ZERO;
    }
}

impl Step {
    /// The stone or the pass, if the step is a move.
    pub(super) fn as_move(&self) -> Option<Option<Point>> {
        self.action.filter(|&a| a == Action::Pass || a.stone().is_some()).map(Action::stone)
    }
}
