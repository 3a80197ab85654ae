//! A game as the book keeps it.

use anyhow::{Context, Result};
use rusqlite::Row;

use crate::book::entry::Outcome;
use crate::book::key::Key;
use crate::book::store::rows::parse_outcome;
use crate::game::tree::GameTree;
use crate::game::{Point, Rule, Size, Stone};
use crate::record::{GameResult, opening_rule_name, swaps_taken, to_sgf};
use crate::util::text::one_line;

const PASS: [u8; 2] = [u8::MAX; 2];

pub(crate) struct KeptGame {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    /// Black's first. `None` is a pass.
    pub(crate) moves: Vec<Option<Point>>,
    /// For Black.
    pub(crate) result: Option<Outcome>,
    pub(crate) names: [Option<String>; 2],
    pub(crate) date: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) opening_rule: Option<String>,
    pub(crate) swaps: Option<String>,
}

/// A game on its way into the book.
pub(in crate::book) struct NewGame {
    /// Tells it from every other game.
    pub(in crate::book) digest: u128,
    pub(in crate::book) game: KeptGame,
    /// As in `record_texts`. The books of version 0.1 kept none.
    pub(in crate::book) packed_sgf: Option<Vec<u8>>,
}

impl NewGame {
    pub(in crate::book) fn new(digest: u128, tree: &GameTree) -> Self {
        let info = |name| tree.info(name).map(one_line);
        let result = tree.result().map(|result| match result {
            GameResult::Win(winner) => Outcome::of(Stone::Black, Some(winner)),
            GameResult::Draw => Outcome::Draw,
        });
        let game = KeptGame {
            names: Stone::BOTH.map(|side| tree.name(side)),
            date: info("DT"),
            event: info("EV"),
            opening_rule: opening_rule_name(tree),
            swaps: swaps_taken(tree),
            ..KeptGame::bare(
                tree.rule(),
                tree.size(),
                tree.main_turns().iter().map(|turn| turn.ply.point).collect(),
                result,
            )
        };
        let packed_sgf = Some(lz4_flex::block::compress_prepend_size(to_sgf(tree).as_bytes()));
        Self { digest, game, packed_sgf }
    }
}

impl KeptGame {
    /// What [`Self::read`] takes, up to the conditions. The game's `id` comes last.
    pub(super) const SELECT: &str = "SELECT start, width, moves, result,
        (SELECT name FROM players WHERE id = black), (SELECT name FROM players WHERE id = white),
        date, event, opening_rule, swaps, digest, id FROM records";

    pub(super) fn bare(
        rule: Rule,
        size: Size,
        moves: Vec<Option<Point>>,
        result: Option<Outcome>,
    ) -> Self {
        let (names, date, event, opening_rule, swaps) = Default::default();
        Self { rule, size, moves, result, names, date, event, opening_rule, swaps }
    }

    pub(super) fn read(row: &Row) -> Result<Self> {
        let (rule, size) = rule_and_size(&Key(row.get(0)?), row.get(1)?)?;
        let result = row.get_ref(3)?.as_str_or_null()?.map(parse_outcome).transpose()?;
        Ok(Self {
            names: [row.get(4)?, row.get(5)?],
            date: row.get(6)?,
            event: row.get(7)?,
            opening_rule: row.get(8)?,
            swaps: row.get(9)?,
            ..Self::bare(rule, size, unpack(row.get_ref(2)?.as_blob()?, size).collect(), result)
        })
    }

    pub(super) fn packed_moves(&self) -> Vec<u8> {
        let bytes = |point: Point| [point.x() as u8, point.y() as u8];
        self.moves.iter().flat_map(|played| played.map_or(PASS, bytes)).collect()
    }
}

pub(super) fn rule_and_size(start: &Key, width: u8) -> Result<(Rule, Size)> {
    let read = || {
        let &[rule, longer, shorter, ..] = &start.0[..] else { return None };
        let height = if width == longer { shorter } else { longer };
        Rule::from_number(rule).zip(Size::new(width.into(), height.into()).ok())
    };
    read().context("a game is damaged")
}

pub(super) fn unpack(moves: &[u8], size: Size) -> impl Iterator<Item = Option<Point>> {
    moves.as_chunks().0.iter().map(move |&[x, y]| size.point(x, y))
}
