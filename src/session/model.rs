//! One game: whose turn it is, what is allowed, how it ends, and going back and forth in it.

use std::fmt;
use std::time::Duration;

use super::level::Level;
use super::refusal::Refusal;
use super::setup::{Player, Setup};
use super::source::{Line, Source};
use crate::game::opening::{Action, Opening, OpeningError, OpeningName, Seat, Task};
use crate::game::{Board, Content, Game, Outcome, Point, Rule, Stone, Verdict};
use crate::util::text::one_line;

const MAX_NAME_CHARS: usize = 40;
/// Renju allows a pass only once this many stones are down.
const STONES_BEFORE_A_PASS: usize = 3;

/// How the game ended. As text it is `Black wins`, `White wins` or `Draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Stone>,
    pub(crate) reason: &'static str,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins"),
            None => f.write_str("Draw"),
        }
    }
}

/// What a seat did, and how long it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) seat: Seat,
    /// `None` for a resignation.
    pub(super) action: Option<Action>,
    pub(super) time: Duration,
    /// Whether the opening rule asked for it.
    pub(super) is_opening: bool,
}

#[derive(Debug)]
pub(crate) struct Session {
    setup: Setup,
    /// The position before the first step.
    start: Board,
    /// The first `played` of these lead to `game` and `opening`. The rest were undone.
    steps: Vec<Step>,
    played: usize,
    game: Game,
    opening: Opening,
    turn_time: Duration,
    /// Holds back a game between engines.
    paused: bool,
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
            game: Game::from(start.clone()),
            start,
            opening: Opening::new(setup.opening),
            turn_time: Duration::ZERO,
            paused: false,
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
        if let Some(seat) = self.resigner() {
            let winner = Some(self.side(seat).opponent());
            return Some(Ending { winner, reason: "resignation" });
        }
        let outcome = self.game.outcome()?;
        let reason = match outcome {
            Outcome::Five(..) => "five in a row",
            Outcome::Foul(_) => "forbidden move",
            Outcome::Draw if self.board().is_full() => "full board",
            Outcome::Draw => "two passes",
        };
        Some(Ending { winner: outcome.winner(), reason })
    }

    pub(super) fn resigner(&self) -> Option<Seat> {
        self.past().last().filter(|step| step.action.is_none()).map(|step| step.seat)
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
    pub(crate) fn tick(&mut self, elapsed: Duration) {
        if !self.paused {
            self.turn_time += elapsed;
        }
    }

    /// The time that a seat has used, the running turn included.
    pub(crate) fn clock(&self, seat: Seat) -> Duration {
        let runs = self.turn().is_some_and(|(to_act, _)| to_act == seat);
        let own = self.past().iter().filter(|step| step.seat == seat);
        own.map(|step| step.time).chain(runs.then_some(self.turn_time)).sum()
    }

    /// Forgets the time that has passed on this turn.
    pub(super) fn restart_clock(&mut self) {
        self.turn_time = Duration::ZERO;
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
            (Some(point), _) => self.check_point(point)?,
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
        self.push(Step { seat, action: Some(action), time, is_opening });
        Ok(())
    }

    /// Resigns for a seat, on either player's turn.
    pub(crate) fn resign_for(&mut self, seat: Seat) -> Result<(), Refusal> {
        let (to_act, _) = self.turn().ok_or(Refusal::GameOver)?;
        let time = if to_act == seat { self.turn_time } else { Duration::ZERO };
        self.push(Step { seat, action: None, time, is_opening: false });
        Ok(())
    }

    /// Resigns for the person to act, or else for the only person.
    pub(crate) fn resign(&mut self) -> Result<(), Refusal> {
        let (seat, _) = self.turn().ok_or(Refusal::GameOver)?;
        let human = [seat, seat.other()].into_iter().find(|&s| self.player(s) == Player::Human);
        self.resign_for(human.ok_or(Refusal::NobodyToResign)?)
    }

    pub(crate) fn check_pass(&self) -> Result<(), Refusal> {
        if self.setup.rule != Rule::Renju || self.setup.has_engine() {
            return Err(Refusal::NoPassHere);
        }
        let is_late = self.opening.is_over() && self.game.moves().len() >= STONES_BEFORE_A_PASS;
        is_late.then_some(()).ok_or(Refusal::NoPassYet)
    }

    fn check_point(&self, point: Point) -> Result<(), Refusal> {
        let board = self.board();
        match board.at(point) {
            Content::Dead => return Err(Refusal::OffBoard(board.size())),
            Content::Stone(_) => return Err(Refusal::Occupied(self.label(point))),
            Content::Empty => {}
        }
        match board.verdict(point, board.side_to_move()) {
            // With nothing but fouls left, Black has to play one.
            Verdict::Fouls(foul) if self.forbidden().len() < board.empty_points().count() => {
                Err(Refusal::Forbidden(self.label(point), foul))
            }
            _ => Ok(()),
        }
    }

    /// What was undone stays for redo if the new step repeats its start.
    fn push(&mut self, step: Step) {
        match self.steps.get_mut(self.played) {
            Some(next) if (next.seat, next.action) == (step.seat, step.action) => *next = step,
            _ => {
                self.steps.truncate(self.played);
                self.steps.push(step);
            }
        }
        self.played += 1;
        self.restart_clock();
    }

    // Undo and redo.

    pub(super) fn past(&self) -> &[Step] {
        &self.steps[..self.played]
    }

    /// The stones that redo would bring back, in playing order.
    pub(super) fn undone_stones(&self) -> impl Iterator<Item = Point> {
        self.steps[self.played..].iter().filter_map(|step| step.action?.stone())
    }

    /// Whether undo and redo stop before this step: a person's, or any if only engines play.
    fn is_stop(&self, step: &Step) -> bool {
        self.player(step.seat) == Player::Human || !self.setup.has_human()
    }

    /// The step that undo goes back to: the last of `seat`, or else of any person.
    pub(super) fn undo_target(&self, seat: Option<Seat>) -> Result<usize, Refusal> {
        let is_target = |step: &Step| seat.map_or(self.is_stop(step), |seat| step.seat == seat);
        self.past().iter().rposition(is_target).ok_or(Refusal::NothingToUndo)
    }

    /// The step that redo goes on to: past the next one and the engine's reply.
    pub(super) fn redo_target(&self) -> Result<usize, Refusal> {
        let later = self.steps.get(self.played + 1..).ok_or(Refusal::NothingToRedo)?;
        Ok(self.played + 1 + later.iter().take_while(|step| !self.is_stop(step)).count())
    }

    /// Takes back the last thing that a person did, with the engine's reply.
    /// A game between engines goes back one step, and pauses.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        self.go_to(self.undo_target(None)?);
        self.paused = !self.setup.has_human();
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Refusal> {
        self.go_to(self.redo_target()?);
        Ok(())
    }

    /// Goes back to the start. Until a new move is made, redo brings the old ones back.
    pub(crate) fn restart(&mut self) {
        self.go_to(0);
        self.paused = false;
    }

    /// Goes to the position after this many steps, or after the last. It replays them from the
    /// start, so that neither the game nor the opening needs an undo of its own.
    pub(super) fn go_to(&mut self, steps: usize) {
        self.played = steps.min(self.steps.len());
        self.game = Game::from(self.start.clone());
        self.opening = Opening::new(self.setup.opening);
        for action in self.steps[..self.played].iter().filter_map(|step| step.action) {
            self.opening.apply(action, &mut self.game).expect("the step has been played before");
        }
        self.restart_clock();
    }
}

impl Step {
    /// The stone or the pass, if the step is a move.
    pub(super) fn as_move(&self) -> Option<Option<Point>> {
        self.action.filter(|&a| a == Action::Pass || a.stone().is_some()).map(Action::stone)
    }
}
