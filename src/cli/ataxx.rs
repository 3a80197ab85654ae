//! The `fivefold-ataxx` program and its subcommands.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::ataxx::learn::{self, Training};
use crate::ataxx::play::{self, Game, Level};
use crate::ataxx::{Layout, Position, Side, perft, uai};

/// An engine for Ataxx (assimilation chess). With no command it speaks the UAI protocol.
#[derive(Parser)]
#[command(name = "fivefold-ataxx", version)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal, against the engine or another person
    Play(PlayOptions),
    /// Count the lines of play of a given length
    Perft {
        /// The length in plies, up to 20
        #[arg(value_parser = value_parser!(u8).range(..=20))]
        depth: u8,
        /// The position to count from
        #[arg(long, default_value = "startpos", allow_hyphen_values = true, value_parser = position)]
        fen: Position,
        /// Also print the position, its result and the count after each move
        #[arg(long)]
        divide: bool,
    },
    /// Fit the evaluation network by self-play (for developers)
    #[command(hide = true)]
    Train {
        /// Where to write the network
        output: PathBuf,
        /// How long to train
        #[arg(long, default_value_t = 920, value_parser = value_parser!(u64).range(1..))]
        seconds: u64,
        /// The size of the search behind each move
        #[arg(long, default_value_t = 500)]
        nodes: u64,
        /// Start from the built-in network
        #[arg(long)]
        refine: bool,
    },
}

#[derive(Args)]
struct PlayOptions {
    /// Your colour; Black moves first
    #[arg(long, alias = "color", value_enum, ignore_case = true, default_value = "black")]
    colour: Colour,
    /// Two people play, and the engine does not
    #[arg(long, conflicts_with = "colour")]
    two_players: bool,
    /// The engine's strength, from 1 to 5
    #[arg(long, default_value = "2")]
    level: Level,
    /// The starting position
    #[arg(long, value_enum, ignore_case = true, default_value = "standard")]
    board: Layout,
    /// Start from a position of your own
    #[arg(long, conflicts_with = "board", allow_hyphen_values = true, value_parser = position)]
    fen: Option<Position>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", exclusive = true)]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    #[value(alias = "x")]
    Black,
    #[value(alias = "o")]
    White,
}

impl PlayOptions {
    fn game(self) -> Result<Game> {
        if let Some(path) = self.resume {
            return Game::load(&path);
        }
        let engine = match self.colour {
            _ if self.two_players => None,
            Colour::Black => Some(Side::White),
            Colour::White => Some(Side::Black),
        };
        Ok(Game::new(self.fen.unwrap_or(self.board.position()), engine, self.level))
    }
}

/// Reads a FEN, and keeps every cause of an error for clap to show.
fn position(fen: &str) -> Result<Position, String> {
    fen.parse().map_err(|error| format!("{error:#}"))
}

/// Runs `fivefold-ataxx`.
pub fn ataxx() -> ExitCode {
    super::start_logging();
    super::exit_status(match Program::parse().command {
        None => uai::serve(),
        Some(Command::Play(options)) => options.game().and_then(play::run),
        Some(Command::Perft { depth, fen, divide }) => {
            perft::print(&fen, depth, divide, &mut io::stdout()).map_err(Into::into)
        }
        Some(Command::Train { output, seconds, nodes, refine }) => {
            let duration = Duration::from_secs(seconds);
            learn::train(&Training { duration, nodes, refine }, &output)
        }
    })
}
