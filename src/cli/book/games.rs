//! `fivefold book games`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::shared::{FilterOptions, hint_at_other_rules};
use crate::book::{Book, GameQuery, Pattern};
use crate::cli::destination;
use crate::cli::output::print;
use crate::cli::position::PositionOptions;
use crate::frontends::query::games::pattern;
use crate::game::{Board, Rows};
use crate::task::{self, GamesRequest, Resources, Runner};
use crate::util::text::one_line;

/// A table of more games than this scrolls away.
const GAMES_SHOWN: usize = 20;
const MOVES_SHOWN: usize = 6;

/// List the games that reach a position, in any symmetry and by any move order
#[derive(clap::Args)]
pub(super) struct Games {
    /// Find a shape anywhere on the board: moves, or rows such as .XXX./?O with X for Black, O for
    /// White, . for an empty point and ? for anything [default: the position's stones]
    #[arg(long, value_name = "SHAPE")]
    pattern: Option<Option<String>>,
    /// List only the newest N [default: 20, but all for --json and --sgf]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Write the games as they were imported
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterOptions,
    #[command(flatten)]
    position: PositionOptions,
}

impl Games {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        if let Some(out) = &self.sgf {
            ensure!(!Book::is_sqlites(out), "{} is a book, so it is left alone", out.display());
            destination::check(out, self.position.input.file())?;
        }
        let request = GamesRequest { query: self.query()?, with_sgf: self.sgf.is_some() };
        let runner = Runner::new(Resources::default()).with_book(Some(Book::open(path)?));
        let (mut games, rows) = (runner.games(&request)?, self.position.input.rows());
        if let (Some(book), 0, false) = (runner.book(), games.found.total, request.query.any_rule) {
            hint_at_other_rules(book, &request.query.board)?;
        }
        if let Some(out) = &self.sgf {
            ensure!(
                !games.sgfs.is_empty(),
                "no game is found, so {} is not written",
                out.display()
            );
            destination::replace(out, std::mem::take(&mut games.sgfs).concat().as_bytes())?;
        }
        if self.json {
            print(serde_json::to_string(&games.to_json(rows))?)
        } else {
            print(to_text(&games, rows, self.limit.unwrap_or(GAMES_SHOWN)))
        }
    }

    fn query(&self) -> Result<GameQuery> {
        let (opened, input) = (self.position.open()?, &self.position.input);
        let mut board = self.position.any_board(opened.as_ref())?;
        let pattern = match &self.pattern {
            Some(Some(shape)) => Some(pattern(shape, input.reader())?),
            Some(None) => {
                let empty = Board::new(board.size(), board.rule());
                Some(Pattern::of_stones(&std::mem::replace(&mut board, empty))?)
            }
            None => None,
        };
        let of_record = opened.and_then(|opened| opened.tree().known_rule());
        Ok(GameQuery {
            board,
            any_rule: input.setting.rule.or(input.setting.default_rule).or(of_record).is_none(),
            any_size: input.setting.size.is_none(),
            pattern,
            filter: self.filter.filter(),
            limit: self.limit.or((!self.json && self.sgf.is_none()).then_some(GAMES_SHOWN)),
        })
    }
}

fn to_text(games: &task::Games, rows: Rows, most: usize) -> String {
    let (found, mut lines) = (&games.found, Vec::new());
    let row = |cells: [&str; 6]| {
        let [date, black, white, result, moves, event] = cells.map(one_line);
        let row = format!(
            "{date:<10.10}  {black:<22.22} {white:<22.22} {result:<6} {moves:<32} {event:.40}"
        );
        row.trim_end().to_owned()
    };
    if !found.games.is_empty() {
        lines.push(row(["date", "Black", "White", "won", "goes on", "event"]));
    }
    for game in games.to_json(rows).games.iter().take(most) {
        let next: Vec<_> = game.moves.iter().skip(game.after).take(MOVES_SHOWN).copied().collect();
        let moves = format!("{}. {}", game.after + 1, next.join(" "));
        let [date, black, white, result, event] =
            [game.date, game.black, game.white, game.result, game.event]
                .map(Option::unwrap_or_default);
        lines.push(row([
            date,
            black,
            white,
            result,
            if next.is_empty() { "" } else { &moves },
            event,
        ]));
    }
    let ([wins, draws, losses], total) = (found.results, found.total);
    lines
        .push(format!("{total} game(s): Black won {wins}, White won {losses}, and {draws} drawn."));
    if total > most {
        lines.push(format!("These are the newest {most}. --limit N lists more."));
    }
    if found.players.len() > 1 {
        let some: Vec<_> = found.players.iter().take(10).map(|name| one_line(name)).collect();
        lines.push(format!("The name fits {} players: {}", found.players.len(), some.join(", ")));
    }
    lines.join("\n")
}
