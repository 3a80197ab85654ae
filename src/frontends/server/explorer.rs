//! The book's games that reach a studied position.

use anyhow::{Result, anyhow};

use crate::book::{Book, GameFilter, GameQuery, Pattern};
use crate::game::Board;
use crate::session::messages::{BookGame, BookGames, GameSearch, PlayedMove};

const USUAL_GAMES: usize = 20;
const MOST_GAMES: usize = 200;

pub(super) fn find(book: &Book, board: Board, search: GameSearch) -> Result<BookGames> {
    let found = book.find_games(&query(board, search)?)?;
    let moves = found.moves.iter().map(|next| PlayedMove {
        point: next.points[0].into(),
        games: next.games,
        results: next.results.into(),
    });
    let mut games = Vec::new();
    for listed in found.games {
        let (sgf, game) = (book.game_sgf(listed.id, &listed.game)?, listed.game);
        let ([black, white], result) = (game.names, game.result.map(|result| result.name()));
        let (event, date, after) = (game.event, game.date, listed.after);
        games.push(BookGame { black, white, event, date, result, after, sgf });
    }
    Ok(BookGames {
        total: found.total,
        results: found.results.into(),
        moves: moves.collect(),
        games,
    })
}

fn query(board: Board, search: GameSearch) -> Result<GameQuery> {
    let GameSearch { player, colour, event, from, to, pattern, limit } = search;
    let day = |text: Option<String>| {
        text.map(|text| text.parse().map_err(|why: &str| anyhow!(why.to_owned()))).transpose()
    };
    let filter = GameFilter {
        player,
        colour: colour.map(Into::into),
        event,
        from: day(from)?,
        to: day(to)?,
    };
    let (pattern, board) = if pattern == Some(true) {
        (Some(Pattern::of_stones(&board)?), Board::new(board.size(), board.rule()))
    } else {
        (None, board)
    };
    let limit = Some(limit.unwrap_or(USUAL_GAMES).min(MOST_GAMES));
    Ok(GameQuery { board, any_rule: false, any_size: false, pattern, filter, limit })
}
