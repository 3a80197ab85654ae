//! The playing commands.

mod play;
mod serve;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play in the terminal, against the engine or a friend
    Play(play::Options),
    /// Play and study in the browser, alone or over the network
    Serve(serve::Options),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(options) => play::run(options),
            Self::Serve(options) => serve::run(options),
        }
    }
}
