//! `fivefold book`. Each of its commands is in the file of its name.

mod check;
mod export;
mod games;
mod grow;
mod import;
mod prove;
mod shared;
pub(super) mod show;

use std::path::PathBuf;

use anyhow::{Context, Result};

/// Keep positions in a book: import, look up, analyse and prove them
#[derive(clap::Args)]
pub(super) struct Options {
    /// The book, one SQLite file. import, grow and prove make it if it is missing
    #[arg(long, value_name = "FILE", global = true, env = "FIVEFOLD_BOOK")]
    book: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Import(import::Import),
    Export(export::Export),
    Show(show::Show),
    Games(games::Games),
    Grow(grow::Grow),
    Prove(prove::Prove),
    Check(check::Check),
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let path = self.book.as_deref().context("name the book with --book FILE")?;
        match &self.command {
            Command::Import(command) => command.run(path),
            Command::Export(command) => command.run(path),
            Command::Show(command) => command.run(path),
            Command::Games(command) => command.run(path),
            Command::Grow(command) => command.run(path),
            Command::Prove(command) => command.run(path),
            Command::Check(command) => command.run(path),
        }
    }
}
