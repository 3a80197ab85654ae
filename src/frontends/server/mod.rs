//! Play in the browser: one embedded page, and JSON over a WebSocket.
//!
//! The games themselves are [`crate::session::Room`]s. One task, the [`lobby`], owns them all, so
//! nothing is locked. Connections reach it through queues, and so do the searches and the
//! [`store`], which have threads of their own.

mod book;
mod clients;
mod connection;
mod hosted;
mod hosts;
mod http;
mod limits;
mod listener;
mod lobby;
mod priority;
mod searches;
mod secret;
mod store;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use book::SharedBook;
pub(crate) use hosts::{Hosts, Origin};

use crate::engine::StopFlag;
use crate::engine::nnue::Model;

/// Serves until Ctrl-C or SIGTERM, and keeps the games in `folder`.
pub(crate) fn serve(
    listener: std::net::TcpListener,
    hosts: Hosts,
    folder: PathBuf,
    model: Arc<Model>,
    book: Option<Arc<SharedBook>>,
) -> std::io::Result<()> {
    let interrupt = StopFlag::on_interrupt()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let inbox = lobby::open(folder, model, book)?;
        tokio::spawn(listener::Listener::new(listener)?.serve(http::routes(hosts, inbox.clone())));
        while !interrupt.is_raised() {
            tokio::time::sleep(limits::CLOCK_TICK).await;
        }
        let (done, is_stored) = tokio::sync::oneshot::channel();
        let _ = inbox.send(lobby::Event::Closing(done)).await;
        let _ = is_stored.await;
        Ok(())
    });
    runtime.shutdown_background();
    result
}
