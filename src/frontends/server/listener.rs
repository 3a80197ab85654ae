//! Accepting connections: not too many, and none that stays silent or dawdles.

use std::io::Write;
use std::sync::Arc;

use axum::Router;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

use super::limits;

const TOO_MANY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n\
    The server has reached its limit of connections.\n";

pub(super) async fn serve(mut listener: TcpListener, routes: Router) {
    let places = Arc::new(Semaphore::new(limits::HTTP_CONNECTIONS));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::HEADER_TIME);
    loop {
        let (socket, _) = axum::serve::Listener::accept(&mut listener).await;
        let Ok(place) = Arc::clone(&places).try_acquire_owned() else {
            let _ = socket.into_std().and_then(|mut socket| socket.write_all(TOO_MANY));
            continue;
        };
        // Messages are small, and each is awaited.
        let _ = socket.set_nodelay(true);
        let mut stream = TimeoutStream::new(socket);
        stream.set_read_timeout(Some(limits::SILENCE));
        stream.set_write_timeout(Some(limits::SILENCE));
        let service = TowerToHyperService::new(routes.clone());
        let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
        tokio::spawn(async move { (connection.with_upgrades().await, place) });
    }
}
