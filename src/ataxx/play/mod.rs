//! A game in the terminal, a line at a time.

mod game;
mod level;
mod save;
mod view;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Position;
use super::cells::{Cell, each};
use super::input::{self, quoted};
use super::moves::Move;
pub(crate) use game::Game;
pub(crate) use level::Level;

const HELP: &str = "\
b2         clone a stone to b2, a cell marked +
a1c3       jump from a1 to c3, a cell marked + or :  (# is a gap)
undo       take back your last move
hint       ask the engine for a move
level N    set the engine's level, 1 to 5
board      show the board and the legal moves again
fen        show the position as FEN
save FILE  save the game
load FILE  resume a saved game
new        start again
quit       leave";

/// What to do after a line of input.
enum Next {
    ShowBoard,
    Play(Move),
    Say(String),
    Quit,
}

/// Plays `game` on standard input and output, until `quit` or the end of input.
pub(crate) fn run(mut game: Game) -> Result<()> {
    let (mut input, mut out) = (input::lines(io::stdin().lock()), io::stdout().lock());
    let colour = out.is_terminal() && supports_colour();
    writeln!(out, "Type a move such as b2 or a1c3, or help.")?;
    let mut next = Next::ShowBoard;
    loop {
        match next {
            Next::ShowBoard => {
                play_until_a_choice(&mut game, &mut out)?;
                writeln!(out, "{}", view::describe(&game.position(), colour))?;
            }
            Next::Play(chosen) => {
                play(&mut game, chosen, &mut out)?;
                next = Next::ShowBoard;
                continue;
            }
            Next::Say(text) => writeln!(out, "{text}")?,
            Next::Quit => return Ok(()),
        }
        let position = game.position();
        match position.outcome() {
            None => write!(out, "{} ({}) to move> ", position.turn, position.turn.symbol())?,
            Some(_) => write!(out, "new, undo, save or quit> ")?,
        }
        out.flush()?;
        let Some(line) = input.next().transpose()? else { return Ok(writeln!(out)?) };
        next = line
            .and_then(|line| execute(&mut game, &line))
            .unwrap_or_else(|error| Next::Say(format!("error: {error:#}")));
    }
}

fn supports_colour() -> bool {
    #[cfg(windows)]
    if !ratatui::crossterm::ansi_support::supports_ansi() {
        return false;
    }
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays the engine's moves and the forced passes.
fn play_until_a_choice(game: &mut Game, out: &mut impl Write) -> io::Result<()> {
    loop {
        let position = game.position();
        let next = match position.outcome() {
            None if position.is_stuck() => Move::PASS,
            None if game.engine == Some(position.turn) => {
                game.level.choose(&position, &mut rand::rng())
            }
            _ => return Ok(()),
        };
        play(game, next, out)?;
    }
}

fn play(game: &mut Game, chosen: Move, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", view::announce(&game.position(), chosen))?;
    game.moves.push(chosen);
    Ok(())
}

fn execute(game: &mut Game, line: &str) -> Result<Next> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let position = game.position();
    match (word.to_ascii_lowercase().as_str(), rest.trim()) {
        ("" | "board" | "moves", "") => {}
        ("help" | "?", _) => return Ok(Next::Say(HELP.to_owned())),
        ("quit" | "exit" | "q", "") => return Ok(Next::Quit),
        ("fen", "") => return Ok(Next::Say(position.to_string())),
        ("undo" | "u", "") => ensure!(game.undo(), "there is no move to take back"),
        ("new", "") => game.moves.clear(),
        ("hint", "") => {
            ensure!(position.outcome().is_none(), "the game is over");
            return Ok(Next::Say(format!(
                "Try {}.",
                Level::HINT.choose(&position, &mut rand::rng())
            )));
        }
        ("level", level) => {
            if !level.is_empty() {
                game.level = level.parse()?;
            }
            return Ok(Next::Say(format!("The level is {}.", game.level)));
        }
        ("save", name) => {
            let path = path(name)?;
            game.save(&path)?;
            return Ok(Next::Say(format!("Saved to {}.", path.display())));
        }
        ("load" | "resume", name) => *game = Game::load(&path(name)?)?,
        _ => return typed_move(line, &position).map(Next::Play),
    }
    Ok(Next::ShowBoard)
}

/// Reads a move as people type it: `a1 c3`, `a1-c3`, or just `c3` if one stone can jump there.
fn typed_move(line: &str, position: &Position) -> Result<Move> {
    let text = line.replace([' ', '\t', '-', ','], "").to_ascii_lowercase();
    if text != "pass" && !text.contains(|symbol: char| symbol.is_ascii_digit()) {
        bail!("{} is neither a move nor a command; type help", quoted(line));
    }
    let target = text.as_bytes().try_into().ok().and_then(Cell::from_name);
    if let Some(to) = target.filter(|to| position.empty & !position.clone_targets() & to.bit() != 0)
    {
        let jumps: Vec<_> =
            each(position.own & to.jumps()).map(|from| format!("{from}{to}")).collect();
        match &jumps[..] {
            [] => {}
            [only] => return Move::read(only, position),
            _ => bail!("say which stone jumps: {}", jumps.join(" or ")),
        }
    }
    Move::read(&text, position)
}

/// A file name as people type it, perhaps in quotes or under `~`.
fn path(name: &str) -> Result<PathBuf> {
    let unquoted =
        ['"', '\''].into_iter().find_map(|mark| name.strip_prefix(mark)?.strip_suffix(mark));
    let name = unquoted.unwrap_or(name);
    ensure!(!name.is_empty(), "name a file, as in: save game.ataxx");
    match name.strip_prefix("~/") {
        Some(rest) => Ok(dirs::home_dir().context("there is no home folder")?.join(rest)),
        None => Ok(name.into()),
    }
}
