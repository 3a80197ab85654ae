//! `fivefold serve`.

use std::io::{ErrorKind, Write};
use std::net::TcpListener;

use anyhow::Context;

use crate::frontends::server::{self, Hosts};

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
}

impl Options {
    pub(super) fn run(self) -> anyhow::Result<()> {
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
        let _ = writeln!(out, "Ctrl-C stops the server.");
        let names = self.allow_host.iter().map(String::as_str).chain([host]);
        Ok(server::serve(listener, Hosts::new(address.ip(), names))?)
    }
}
