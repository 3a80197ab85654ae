//! One game, as every format has it.

use std::time::Duration;

use super::{ReplayError, one_line};
use crate::game::{Board, Game, Outcome, Point, Rule, Size, Stone, Verdict};

/// Who won, on the board or otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side won.
    Win(Stone),
    /// Nobody won.
    Draw,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

/// A recorded move, with what is known and said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    point: Point,
    milliseconds: Option<u32>,
    /// Boxed, because a large collection has millions of moves and few notes.
    notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Notes {
    comment: String,
    variations: Vec<Variation>,
}

/// A line that could have been played in place of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variation {
    pub(super) points: Vec<Point>,
    pub(super) comment: String,
}

impl Move {
    pub(super) fn new(point: Point) -> Self {
        Self { point, milliseconds: None, notes: None }
    }

    /// Where the stone was put.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The time spent on the move.
    pub fn time(&self) -> Option<Duration> {
        self.milliseconds.map(|ms| Duration::from_millis(ms.into()))
    }

    /// Sets the time spent, which is kept in whole milliseconds.
    pub fn set_time(&mut self, time: Duration) {
        self.milliseconds = Some(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// The comment, which is empty when there is none.
    pub fn comment(&self) -> &str {
        self.notes.as_ref().map_or("", |notes| &notes.comment)
    }

    /// Sets the comment. Only SGF has a place for it.
    pub fn set_comment(&mut self, comment: &str) {
        comment.clone_into(&mut self.notes.get_or_insert_default().comment);
    }

    /// Adds a line for SGF whose first point replaces this move, and carries the comment.
    pub(crate) fn add_variation(&mut self, points: &[Point], comment: &str) {
        let variation = Variation { points: points.to_vec(), comment: comment.to_owned() };
        self.notes.get_or_insert_default().variations.push(variation);
    }

    pub(super) fn variations(&self) -> &[Variation] {
        self.notes.as_ref().map_or(&[], |notes| &notes.variations)
    }
}

/// A game from the empty board: alternating moves on distinct points, Black's first.
///
/// ```
/// use fivefold::game::{Game, Rule, Size, Stone};
/// use fivefold::record::{GameResult, Record};
///
/// let mut game = Game::new(Size::default(), Rule::Caro);
/// game.play("h8".parse()?)?;
/// let mut record = Record::from(&game);
/// record.set_name(Stone::Black, "Ada");
/// record.set_result(Some(GameResult::Win(Stone::Black)));
/// record.moves_mut()[0].set_comment("the [usual] start");
/// assert!(record.to_sgf().contains(r";B[hh]C[the [usual\] start]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Record {
    pub(super) size: Size,
    /// `None` when neither the file nor the caller gave one; then none is written.
    pub(super) rule: Option<Rule>,
    pub(super) states_size: bool,
    pub(super) states_rule: bool,
    pub(super) moves: Vec<Move>,
    names: [Option<String>; 2],
    pub(super) result: Option<GameResult>,
    /// What follows the `+` of an SGF result, such as `T` for a win on time.
    pub(super) manner: Option<String>,
    /// Further SGF properties of the whole game.
    pub(super) info: Vec<(&'static str, String)>,
    /// Where the game starts in its file.
    pub(crate) line: usize,
}

impl Record {
    pub(super) fn empty(size: Size, rule: Option<Rule>, line: usize) -> Self {
        Self {
            size,
            rule,
            states_size: false,
            states_rule: false,
            moves: Vec::new(),
            names: [None, None],
            result: None,
            manner: None,
            info: Vec::new(),
            line,
        }
    }

    /// The board size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    /// Whether the size comes from the record itself, and not from the reader's fall-back.
    pub fn states_size(&self) -> bool {
        self.states_size
    }

    /// Whether the rule comes from the record itself, and not from the reader's fall-back.
    pub fn states_rule(&self) -> bool {
        self.states_rule
    }

    /// Replaces the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        (self.rule, self.states_rule) = (Some(rule), true);
    }

    /// The moves of the main line.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves, for setting their times and comments.
    pub fn moves_mut(&mut self) -> &mut [Move] {
        &mut self.moves
    }

    /// The points of the moves.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.moves.iter().map(Move::point)
    }

    /// A player's name.
    pub fn name(&self, side: Stone) -> Option<&str> {
        self.names[side as usize].as_deref()
    }

    /// Sets a player's name, with spaces in place of line breaks and other control characters.
    pub fn set_name(&mut self, side: Stone, name: &str) {
        self.names[side as usize] = Some(one_line(name)).filter(|name| !name.is_empty());
    }

    /// The result that the record states, or else the one that its last move brings about.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Replaces the result.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        (self.result, self.manner) = (result, None);
    }

    /// Records a win that did not come about on the board. In SGF, `manner` is `R` for a
    /// resignation, `T` for time and `F` for a forfeit.
    pub(crate) fn set_win_by(&mut self, winner: Stone, manner: &str) {
        (self.result, self.manner) = (Some(GameResult::Win(winner)), Some(manner.to_owned()));
    }

    /// Sets an SGF property of the whole game, such as `C` (comment) or `GN` (its name).
    pub(crate) fn set_info(&mut self, property: &'static str, text: &str) {
        self.info.retain(|(known, _)| *known != property);
        self.info.push((property, text.to_owned()));
    }

    pub(crate) fn info(&self) -> &[(&'static str, String)] {
        &self.info
    }

    /// Plays the moves under the record's rule.
    pub fn to_game(&self) -> Result<Game, ReplayError> {
        let mut game = Game::new(self.size, self.rule());
        for (number, point) in (1..).zip(self.points()) {
            game.play(point).map_err(|cause| ReplayError { number, point, cause })?;
        }
        Ok(game)
    }

    /// Adds the move at `x`,`y` from 0, or says what is wrong with that point.
    pub(super) fn push(&mut self, x: i64, y: i64) -> Result<&mut Move, String> {
        let Some(point) = self.size.point(x, y) else {
            let hint = if self.states_size { "" } else { " (the record states no size)" };
            return Err(format!("is off the {} board{hint}", self.size));
        };
        if let Some(earlier) = self.points().position(|taken| taken == point) {
            return Err(format!("is occupied by move {}", earlier + 1));
        }
        Ok(self.moves.push_mut(Move::new(point)))
    }

    pub(super) fn side_to_move(&self) -> Stone {
        Stone::BOTH[self.moves.len() % 2]
    }

    /// The result that the last move brings about.
    pub(super) fn result_on_board(&self) -> Option<GameResult> {
        let (last, earlier) = self.moves.split_last()?;
        let mut board = Board::new(self.size, self.rule());
        earlier.iter().try_for_each(|played| board.play(played.point)).ok()?;
        match board.verdict(last.point, board.side_to_move()) {
            Verdict::Wins(_) => Some(GameResult::Win(board.side_to_move())),
            Verdict::Fouls(_) => Some(GameResult::Win(Stone::White)),
            Verdict::Continues => {
                (self.moves.len() == self.size.area()).then_some(GameResult::Draw)
            }
        }
    }
}

impl PartialEq for Record {
    /// Compares the games, wherever they stood in their files.
    fn eq(&self, other: &Self) -> bool {
        let Self {
            size,
            rule,
            states_size,
            states_rule,
            moves,
            names,
            result,
            manner,
            info,
            line: _,
        } = self;
        (size, rule, states_size, states_rule)
            == (&other.size, &other.rule, &other.states_size, &other.states_rule)
            && (moves, names, info) == (&other.moves, &other.names, &other.info)
            && (result, manner) == (&other.result, &other.manner)
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self {
            states_size: true,
            states_rule: true,
            moves: game.moves().iter().copied().map(Move::new).collect(),
            result: game.outcome().map(GameResult::from),
            ..Self::empty(game.board().size(), Some(game.board().rule()), 1)
        }
    }
}
