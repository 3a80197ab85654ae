//! `fivefold serve`.

use std::io::{ErrorKind, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::Context;

use crate::book::Book;
use crate::frontends::folder::games_folder;
use crate::frontends::server::{self, Folder, Hosts, Origin, Settings, SharedBook};

const USUAL_PORT: u16 = 8555;

/// Play and study in the browser, alone or over the network
#[derive(clap::Args)]
pub(super) struct Options {
    /// The address to listen on; 0.0.0.0 lets other machines join
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 takes any free one [default: 8555, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// A further name by which browsers may reach the server, such as a proxy's; repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Another site whose pages may use the server, such as https://example.org, or *; repeatable
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    #[command(flatten)]
    engine: super::options::EngineOption,
    /// A position book that studies show, and that only you can add to
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Open the page in your browser
    #[arg(long)]
    open: bool,
}

impl Options {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let model = super::options::model(&self.network)?;
        let outside = self.engine.start()?;
        let book =
            self.book.map(|path| SharedBook::new(Book::open_or_create(path)?)).transpose()?;
        let host = self.host.trim_matches(['[', ']']);
        let port = self.port.unwrap_or(USUAL_PORT);
        let listener = match TcpListener::bind((host, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((host, 0))
            }
            result => result,
        };
        let listener = listener.with_context(|| format!("cannot listen on {host}, port {port}"))?;
        let address = listener.local_addr()?;
        let hosts = Hosts::new(host, address, &self.allow_host, self.allow_origin);
        let path = games_folder().join("server");
        let folder = Folder::new(path.clone());
        let owner_key = hosts.is_shared().then(|| folder.owner_key()).transpose()?;

        let is_everywhere = address.ip().is_unspecified();
        let site = if is_everywhere {
            format!("localhost:{}", address.port())
        } else {
            address.to_string()
        };
        let mut text = format!("Open http://{site}/\n");
        if is_everywhere {
            text += "From other machines, use this machine's IP address in place of localhost.\n";
        }
        if let Some(key) = &owner_key {
            text += &format!(
                "To write to the book or to manage all games, open this once, and keep it secret:\n\
                 http://{site}/#owner={key}\n"
            );
        }
        text += &format!(
            "Games and studies are kept in {}\nCtrl-C stops the server.\n",
            path.display()
        );
        // In one write, since a script may close the pipe once it has the address.
        std::io::stdout().write_all(text.as_bytes())?;
        if self.open
            && let Err(cause) = open::that_detached(format!("http://{site}/"))
        {
            eprintln!("Cannot start a browser ({cause}): open the address above yourself.");
        }
        server::serve(listener, hosts, Settings { folder, model, outside, book, owner_key })
    }
}
