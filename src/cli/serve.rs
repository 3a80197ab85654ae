//! `fivefold serve`.

use std::io::{ErrorKind, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::Context;

use crate::book::Book;
use crate::frontends::folder::games_folder;
use crate::frontends::server::{self, Hosts, Origin, SharedBook};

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
    /// A position book for studies to show and to add to
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl Options {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let model = super::options::model(&self.network)?;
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
        let mut out = std::io::stdout();
        if address.ip().is_unspecified() {
            writeln!(out, "Open http://localhost:{}/", address.port())?;
            writeln!(
                out,
                "From other machines, use this machine's IP address in place of localhost."
            )?;
        } else {
            writeln!(out, "Open http://{address}/")?;
        }
        // A script may have closed the pipe once it had the address.
        let folder = games_folder().join("server");
        let _ = writeln!(out, "Games and studies are kept in {}", folder.display());
        let _ = writeln!(out, "Ctrl-C stops the server.");
        let names = self.allow_host.iter().map(String::as_str).chain([host]);
        let mut hosts = Hosts::new(address.ip(), names);
        hosts.origins = self.allow_origin;
        Ok(server::serve(listener, hosts, folder, model, book)?)
    }
}
