//! One game: whose turn it is, what is allowed, and how it ends.

use std::fmt;
use std::time::{Duration, Instant};

use super::{Choice, Level, Player, Setup, Task, label, opening};
use crate::game::opening::{Seat, Swap2};
use crate::game::{Board, Content, Foul, Game, Outcome, Point, Rule, Size, Stone, Verdict};
use crate::record::Record;

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Point),
    Choose(Choice),
    Resign,
}

impl Action {
    pub(crate) fn point(self) -> Option<Point> {
        if let Self::Place(point) = self { Some(point) } else { None }
    }
}

/// Why nothing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The game is over")]
    GameOver,
    #[error("That point is off the {0} board")]
    OffBoard(Size),
    #[error("{} is occupied", label(*.0))]
    Occupied(Point),
    #[error("{} is forbidden for Black: {}", label(*.0), .1)]
    Forbidden(Point, Foul),
    #[error("It is not your turn")]
    NotYourTurn,
    #[error("Choose a colour first")]
    MustChoose,
    #[error("That choice is not open now")]
    NoSuchChoice,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Only a person can resign")]
    NobodyToResign,
}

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) seat: Seat,
    pub(super) action: Action,
    pub(super) time: Duration,
    pub(super) stage_before: Swap2,
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(super) setup: Setup,
    pub(super) game: Game,
    pub(super) stage: Swap2,
    pub(super) past: Vec<Step>,
    /// What was undone, the next step last.
    pub(super) future: Vec<Step>,
    turn_start: Instant,
    /// Holds back a game between engines.
    paused: bool,
    /// By seat.
    pub(super) names: [Option<String>; 2],
    /// The record that the game was opened from, for its comments.
    pub(super) source: Option<Record>,
}

impl Session {
    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            setup,
            game: Game::new(setup.size, setup.rule),
            stage: if setup.swap2 {
                Swap2::NoStones
            } else {
                Swap2::Settled { black: Seat::Opener }
            },
            past: Vec::new(),
            future: Vec::new(),
            turn_start: Instant::now(),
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

    pub(crate) fn player(&self, seat: Seat) -> Player {
        self.setup.players[seat as usize]
    }

    /// Changes the level of every engine in the game.
    pub(crate) fn set_level(&mut self, level: Level) {
        for player in self.setup.players.iter_mut().filter(|player| **player != Player::Human) {
            *player = Player::Engine(level);
        }
    }

    /// Who plays a colour. Until Swap2 has settled it, the opener counts as Black.
    pub(crate) fn seat(&self, side: Stone) -> Seat {
        let black = if let Swap2::Settled { black } = self.stage { black } else { Seat::Opener };
        if side == Stone::Black { black } else { black.other() }
    }

    pub(crate) fn side(&self, seat: Seat) -> Stone {
        if self.seat(Stone::Black) == seat { Stone::Black } else { Stone::White }
    }

    pub(crate) fn colours_are_settled(&self) -> bool {
        self.stage.chooser().is_none()
    }

    /// Who acts next and how, unless the game is over.
    pub(crate) fn turn(&self) -> Option<(Seat, Task)> {
        let board = self.board();
        let turn = || opening::turn(self.stage, board.stones().len(), board.side_to_move());
        self.ending().is_none().then(turn)
    }

    /// The seat that a person may act for now.
    pub(crate) fn human_to_act(&self) -> Result<Seat, Refusal> {
        let (seat, _) = self.turn().ok_or(Refusal::GameOver)?;
        (self.player(seat) == Player::Human).then_some(seat).ok_or(Refusal::NotYourTurn)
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
            Outcome::Draw => "full board",
        };
        Some(Ending { winner: outcome.winner(), reason })
    }

    pub(super) fn resigner(&self) -> Option<Seat> {
        self.past.last().filter(|step| step.action == Action::Resign).map(|step| step.seat)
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

    /// The time that a seat has used, the running turn included.
    pub(crate) fn clock(&self, seat: Seat) -> Duration {
        let runs = !self.paused && self.turn().is_some_and(|(to_act, _)| to_act == seat);
        let own = self.past.iter().filter(|step| step.seat == seat);
        own.map(|step| step.time).chain(runs.then(|| self.turn_start.elapsed())).sum()
    }

    /// Forgets the time that has passed on this turn.
    pub(crate) fn restart_clock(&mut self) {
        self.turn_start = Instant::now();
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// Holds back or releases a game between engines. Any other game waits for its person.
    pub(crate) fn set_paused(&mut self, paused: bool) {
        if !self.setup.has_human() && paused != self.paused {
            self.paused = paused;
            self.restart_clock();
        }
    }

    /// Carries out an action of the player whose turn it is. A refused one changes nothing.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let (seat, task) = self.turn().ok_or(Refusal::GameOver)?;
        match (action, task) {
            (Action::Place(_), Task::Choose(_)) => return Err(Refusal::MustChoose),
            (Action::Place(point), _) => self.check_point(point)?,
            (Action::Choose(choice), Task::Choose(open)) if open.contains(&choice) => {}
            (Action::Choose(_), _) => return Err(Refusal::NoSuchChoice),
            (Action::Resign, _) => {}
        }
        self.add_step(seat, action, self.turn_start.elapsed());
        Ok(())
    }

    /// Resigns for a seat, on either player's turn.
    pub(crate) fn resign_for(&mut self, seat: Seat) -> Result<(), Refusal> {
        let (to_act, _) = self.turn().ok_or(Refusal::GameOver)?;
        let time = if to_act == seat { self.turn_start.elapsed() } else { Duration::ZERO };
        self.add_step(seat, Action::Resign, time);
        Ok(())
    }

    /// Resigns for the person to act, or else for the only person.
    pub(crate) fn resign(&mut self) -> Result<(), Refusal> {
        let (seat, _) = self.turn().ok_or(Refusal::GameOver)?;
        let human = [seat, seat.other()].into_iter().find(|&s| self.player(s) == Player::Human);
        self.resign_for(human.ok_or(Refusal::NobodyToResign)?)
    }

    fn check_point(&self, point: Point) -> Result<(), Refusal> {
        let board = self.board();
        match board.at(point) {
            Content::Dead => return Err(Refusal::OffBoard(board.size())),
            Content::Stone(_) => return Err(Refusal::Occupied(point)),
            Content::Empty => {}
        }
        match board.verdict(point, board.side_to_move()) {
            // With nothing but fouls left, Black has to play one.
            Verdict::Fouls(foul) if self.forbidden().len() < board.empty_points().count() => {
                Err(Refusal::Forbidden(point, foul))
            }
            _ => Ok(()),
        }
    }

    /// Adds a step that is known to be possible. What was undone stays if the step repeats it.
    pub(super) fn add_step(&mut self, seat: Seat, action: Action, time: Duration) {
        if self.future.pop().is_some_and(|next| (next.seat, next.action) != (seat, action)) {
            self.future.clear();
        }
        self.past.push(Step { seat, action, time, stage_before: self.stage });
        match action {
            Action::Place(point) => {
                self.game.play(point).expect("the point was checked");
                self.stage = opening::after_stone(self.stage, self.game.moves().len());
            }
            Action::Choose(choice) => self.stage = opening::after_choice(seat, choice),
            Action::Resign => {}
        }
        self.restart_clock();
    }
}
