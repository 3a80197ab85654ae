//! The public view of a game tree: its main line.

use std::time::Duration;

use super::error::{ReadError, ReplayError};
use super::{lists, psq, writer};
use crate::game::tree::{GAME_INFO, GameResult, GameTree, NodeId, Ply};
use crate::game::{Content, Game, Point, Rows, Rule, Size, Stone};
use crate::util::text::one_line;

/// A recorded move, with what is known and said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    side: Stone,
    point: Point,
    milliseconds: Option<u32>,
    comment: Box<str>,
}

impl Move {
    fn new(side: Stone, point: Point) -> Self {
        Self { side, point, milliseconds: None, comment: Box::default() }
    }

    /// Whose stone it is. When one side has two moves in a row, the other passed between them.
    pub fn side(&self) -> Stone {
        self.side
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
        &self.comment
    }

    /// Sets the comment. Only SGF has a place for it.
    pub fn set_comment(&mut self, comment: &str) {
        self.comment = comment.into();
    }
}

/// The main line of a game, from the empty board: moves on distinct points, Black's first.
///
/// The sides take turns, unless one passed; see [`Move::side`]. Set-up stones count as moves.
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
    size: Size,
    /// `None` when neither the file nor the caller gave one; then none is written.
    rule: Option<Rule>,
    states_size: bool,
    states_rule: bool,
    moves: Vec<Move>,
    names: [Option<String>; 2],
    result: Option<GameResult>,
    /// What follows the `+` of an SGF result, such as `T` for a win on time.
    manner: Option<String>,
    /// Further SGF properties of the whole game.
    info: Vec<(&'static str, String)>,
    /// Where the game starts in its file.
    pub(crate) line: usize,
}

impl Record {
    /// The main line of a tree that starts on this line of its file.
    pub(super) fn of_main_line(tree: &GameTree, line: usize) -> Result<Self, ReadError> {
        let refused = |cause| Err(ReadError::at(line, cause));
        if tree.main_line().any(|node| tree.removes_stones(node)) {
            return refused("stones are removed with AE, so this is not a game");
        }
        let mut moves: Vec<Move> = Vec::new();
        for turn in tree.main_turns() {
            let Some(point) = turn.ply.point else { continue };
            if moves.iter().any(|earlier| earlier.point == point) {
                return refused("the main line has two stones on one point");
            }
            let played = moves.push_mut(Move::new(turn.ply.side, point));
            if turn.is_played {
                if let Some(time) = tree.time(turn.node) {
                    played.set_time(time);
                }
                played.set_comment(tree.comment(turn.node));
            }
        }
        let of_root = |name| tree.get(NodeId::ROOT, name).filter(|text| !text.trim().is_empty());
        // c-gomoku-cli keeps the reason for the result in `TE`, which is a number elsewhere.
        let reason = |name| of_root("TE").filter(|text| name == "GC" && text.len() > 1);
        let entry = |name| Some((name, of_root(name).or(reason(name))?.to_owned()));
        Ok(Self {
            size: tree.size(),
            rule: tree.known_rule(),
            states_size: tree.states_size(),
            states_rule: tree.states_rule(),
            moves,
            names: Stone::BOTH.map(|side| tree.name(side)),
            result: tree.result(),
            manner: tree.manner_of_win().map(str::to_owned),
            info: GAME_INFO.into_iter().chain(["C"]).filter_map(entry).collect(),
            line,
        })
    }

    pub(crate) fn to_tree(&self) -> GameTree {
        let mut tree = GameTree::assuming(self.size, self.rule);
        for side in Stone::BOTH {
            tree.set_name(side, self.name(side).unwrap_or_default());
        }
        match (self.result, &self.manner) {
            (Some(GameResult::Win(winner)), Some(manner)) => tree.set_win_by(winner, manner),
            (result, _) => tree.set_result(result),
        }
        self.info.iter().for_each(|(name, text)| tree.set_info(name, text));
        let mut node = NodeId::ROOT;
        for (played, follows_pass) in self.moves_and_passes() {
            if follows_pass {
                node = tree.play(node, Ply { side: played.side.opponent(), point: None });
            }
            node = tree.play(node, Ply { side: played.side, point: Some(played.point) });
            tree.set_comment(node, &played.comment);
            if let Some(time) = played.time() {
                tree.set_time(node, time);
            }
        }
        tree
    }

    /// Each move, and whether the other side passed before it.
    fn moves_and_passes(&self) -> impl Iterator<Item = (&Move, bool)> {
        let earlier_sides = std::iter::once(Stone::White).chain(self.moves.iter().map(Move::side));
        self.moves
            .iter()
            .zip(earlier_sides)
            .map(|(played, earlier)| (played, played.side == earlier))
    }

    /// Whether a side passed, so that [`Self::points`] do not alternate in colour.
    pub fn has_passes(&self) -> bool {
        self.moves_and_passes().any(|(_, follows_pass)| follows_pass)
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

    /// Plays the moves under the record's rule.
    pub fn to_game(&self) -> Result<Game, ReplayError> {
        let tree = self.to_tree();
        Ok(tree.replay(tree.end()).map_err(ReplayError)?.game().clone())
    }

    /// The game as SGF, with its times and comments.
    pub fn to_sgf(&self) -> String {
        writer::to_sgf(&self.to_tree())
    }

    /// The game as a Piskvork file, up to any pass. A last line, which Piskvork ignores, keeps
    /// rule and result.
    pub fn to_psq(&self) -> String {
        let mut out = String::new();
        psq::write(&self.to_tree(), &mut out);
        out
    }

    /// The moves as one word, such as `h8i9j12`, with row 1 at the top and `--` for a pass.
    pub fn to_moves(&self) -> String {
        self.to_moves_counting(Rows::Top)
    }

    pub(crate) fn to_moves_counting(&self, rows: Rows) -> String {
        lists::move_string(&self.to_tree().main_turns(), self.size, rows)
    }

    /// The moves as offsets from the centre, which every manager reads as an opening.
    pub(crate) fn to_offsets(&self) -> String {
        let centre = self.size.centre();
        let offset = |p: Point| {
            format!("{},{}", p.x() as i64 - centre.x() as i64, p.y() as i64 - centre.y() as i64)
        };
        self.points().map(offset).collect::<Vec<_>>().join(", ")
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
        let board = game.board();
        let played = |&point| match board.at(point) {
            Content::Stone(side) => Some(Move::new(side, point)),
            _ => None,
        };
        Self {
            size: board.size(),
            rule: Some(board.rule()),
            states_size: true,
            states_rule: true,
            moves: game.moves().iter().filter_map(played).collect(),
            names: [None, None],
            result: game.outcome().map(GameResult::from),
            manner: None,
            info: Vec::new(),
            line: 1,
        }
    }
}
