//! A line of UAI as a command. Nothing here touches the engine.

use anyhow::{Context, Result, bail, ensure};

use super::go::Go;
use crate::ataxx::input::quoted;
use crate::ataxx::moves::Move;
use crate::ataxx::{Layout, Position};

pub(super) const MAX_HASH_MEGABYTES: usize = 4096;

pub(super) enum Command {
    Uai,
    IsReady,
    SetHash { megabytes: usize },
    NewGame,
    Position(Position),
    Go(Go),
    Stop,
    Quit,
}

impl Command {
    /// `None` for a line that asks nothing.
    pub(super) fn parse(line: &str) -> Result<Option<Self>> {
        let line = line.to_ascii_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        Ok(Some(match words[..] {
            [] | ["debug", "on" | "off"] => return Ok(None),
            ["uai", ..] => Self::Uai,
            ["isready", ..] => Self::IsReady,
            ["setoption", ref rest @ ..] => option(rest)?,
            ["uainewgame", ..] => Self::NewGame,
            ["position", ref rest @ ..] => Self::Position(position(rest)?),
            ["go", ref rest @ ..] => Self::Go(Go::parse(rest)?),
            ["stop", ..] => Self::Stop,
            ["quit", ..] => Self::Quit,
            [word, ..] => bail!("unknown command {}", quoted(word)),
        }))
    }
}

/// The words before and after `keyword`.
fn split_at<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|&word| word == keyword) {
        Some(place) => (&words[..place], &words[place + 1..]),
        None => (words, &[]),
    }
}

fn option(words: &[&str]) -> Result<Command> {
    let (["name", name @ ..], value) = split_at(words, "value") else {
        bail!("setoption needs: name NAME value VALUE");
    };
    ensure!(name == ["hash"], "unknown option {}", quoted(&name.join(" ")));
    let value = value.join(" ");
    let megabytes = value.parse().ok().filter(|size| (1..=MAX_HASH_MEGABYTES).contains(size));
    let megabytes = megabytes.with_context(|| {
        format!("Hash is a number from 1 to {MAX_HASH_MEGABYTES}, not {}", quoted(&value))
    })?;
    Ok(Command::SetHash { megabytes })
}

fn position(words: &[&str]) -> Result<Position> {
    let (start, moves) = split_at(words, "moves");
    let mut position = match start {
        ["startpos"] => Layout::Standard.position(),
        ["fen", fen @ ..] => fen.join(" ").parse()?,
        _ => bail!("position needs startpos or fen FEN, and then any moves after the word moves"),
    };
    for (index, text) in moves.iter().enumerate() {
        let next = Move::read(text, &position).with_context(|| format!("move {}", index + 1))?;
        position = position.after(next);
    }
    Ok(position)
}
