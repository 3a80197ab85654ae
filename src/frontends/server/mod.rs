//! Play in the browser: one embedded page, and JSON over a WebSocket.
//!
//! The games themselves are [`crate::session::Room`]s. One task, the [`lobby`], owns them all, so
//! nothing is locked. Connections reach it through queues, and so do the searches and the
//! [`store`], which have threads of their own.

mod book;
mod clients;
mod connection;
mod explorer;
mod files;
mod hosted;
mod hosts;
mod http;
mod limits;
mod listener;
mod lobby;
mod searches;
mod secret;
mod store;

use anyhow::ensure;
pub(crate) use book::SharedBook;
pub(crate) use files::Folder;
pub(crate) use hosts::{Hosts, Origin};
pub(crate) use lobby::Settings;

use crate::engine::StopFlag;

/// Serves until Ctrl-C or SIGTERM. It fails if changes could not be stored by then.
pub(crate) fn serve(
    listener: std::net::TcpListener,
    hosts: Hosts,
    settings: Settings,
) -> anyhow::Result<()> {
    let interrupt = StopFlag::on_interrupt()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let inbox = lobby::open(settings)?;
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(listener::serve(listener, http::routes(hosts, inbox.clone())));
        while !interrupt.is_raised() {
            tokio::time::sleep(limits::CLOCK_TICK).await;
        }
        let (done, is_stored) = tokio::sync::oneshot::channel();
        let _ = inbox.send(lobby::Event::Closing(done)).await;
        let lost = is_stored.await?;
        ensure!(
            lost == 0,
            "the last changes to {lost} game(s) or studies could not be stored, and are lost"
        );
        Ok(())
    });
    runtime.shutdown_background();
    result
}
