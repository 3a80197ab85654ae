//! The book's games that reach a position or show a shape.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::Serialize;

use super::runner::Runner;
use crate::book::{FoundGames, GameQuery, Outcome};
use crate::game::{Point, Rows, Rule, Size};
use crate::record::PASS;

pub(crate) struct GamesRequest {
    pub(crate) query: GameQuery,
    /// Whether to add each game as it was imported, with its comments and variations.
    pub(crate) with_sgf: bool,
}

pub(crate) struct Games {
    size: Size,
    pub(crate) found: FoundGames,
    /// One for each game, if they were asked for.
    pub(crate) sgfs: Vec<String>,
}

impl Runner {
    pub(crate) fn games(&self, request: &GamesRequest) -> Result<Games> {
        let book = self.book.as_ref().context("games are found in a book, and none is named")?;
        let found = book.find_games(&request.query)?;
        let wanted = if request.with_sgf { &found.games[..] } else { &[] };
        let sgfs = wanted.iter().map(|it| book.game_sgf(it.id, &it.game)).collect::<Result<_>>()?;
        Ok(Games { size: request.query.board.size(), found, sgfs })
    }
}

/// An answer may have millions of moves, so their names are made only once.
fn move_name(played: Option<Point>, rows: Rows, size: Size) -> &'static str {
    const SIDE: usize = Size::MAX_SIDE;
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        (0..SIDE * SIDE).map(|index| Point::new(index % SIDE, index / SIDE).to_string()).collect()
    });
    played
        .map(|point| rows.flip(point, size))
        .map_or(PASS, |named| &NAMES[named.y() * SIDE + named.x()])
}

impl Games {
    pub(crate) fn to_json(&self, rows: Rows) -> GamesJson<'_> {
        let FoundGames { total, results: [black_wins, draws, white_wins], .. } = self.found;
        let moves = self.found.moves.iter().map(|next| {
            let ([wins, draws, losses], mut names) =
                (next.results, rows.names(&next.points, self.size));
            NextMoveJson {
                r#move: names.remove(0),
                symmetric: names,
                games: next.games,
                wins,
                draws,
                losses,
            }
        });
        let games = self.found.games.iter().enumerate().map(|(index, found)| {
            let game = &found.game;
            GameJson {
                id: found.id,
                black: game.names[0].as_deref(),
                white: game.names[1].as_deref(),
                result: game.result.map(|result| match result {
                    Outcome::Win => "black",
                    Outcome::Draw => "draw",
                    Outcome::Loss => "white",
                }),
                moves: game
                    .moves
                    .iter()
                    .map(|&played| move_name(played, rows, game.size))
                    .collect(),
                after: found.after,
                rule: game.rule,
                size: game.size.to_string(),
                event: game.event.as_deref(),
                date: game.date.as_deref(),
                opening_rule: game.opening_rule.as_deref(),
                swaps: game.swaps.as_deref(),
                sgf: self.sgfs.get(index).map(String::as_str),
            }
        });
        let (players, moves, games) =
            (self.found.players.clone(), moves.collect(), games.collect());
        GamesJson { total, black_wins, draws, white_wins, players, moves, games }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Games"))]
pub(crate) struct GamesJson<'a> {
    /// With the games beyond the limit, as are the results and the moves.
    total: usize,
    black_wins: u64,
    draws: u64,
    white_wins: u64,
    /// The names that `player` stands for.
    players: Vec<String>,
    moves: Vec<NextMoveJson>,
    pub(crate) games: Vec<GameJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NextMove"))]
struct NextMoveJson {
    r#move: String,
    symmetric: Vec<String>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "KeptGame"))]
pub(crate) struct GameJson<'a> {
    id: usize,
    pub(crate) black: Option<&'a str>,
    pub(crate) white: Option<&'a str>,
    #[cfg_attr(test, ts(type = r#""black" | "white" | "draw" | null"#))]
    pub(crate) result: Option<&'static str>,
    /// As they were played, which may be a mirror image of the position that was asked for.
    pub(crate) moves: Vec<&'static str>,
    /// So many moves lead to the position or the pattern.
    pub(crate) after: usize,
    rule: Rule,
    size: String,
    pub(crate) event: Option<&'a str>,
    pub(crate) date: Option<&'a str>,
    opening_rule: Option<&'a str>,
    swaps: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sgf: Option<&'a str>,
}
