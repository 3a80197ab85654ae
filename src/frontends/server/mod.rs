//! Play in the browser: one embedded page, and JSON over a WebSocket.
//!
//! The games themselves are [`crate::session::Room`]s. One task, the [`lobby`], owns them all,
//! so nothing is locked. Connections and searches
//! reach it through queues, and searches run on threads of their own.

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

pub(crate) use hosts::Hosts;

/// Serves until the process ends.
pub(crate) fn serve(listener: std::net::TcpListener, hosts: Hosts) -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let routes = http::routes(hosts, lobby::open());
        axum::serve(listener::Listener::new(listener)?, routes).await
    })
}
