//! Accepting connections: not too many, and none that stays silent or dawdles.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::Router;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep, sleep};

use super::limits;

const TOO_MANY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n\
    The server has reached its limit of connections.\n";

pub(super) struct Listener {
    socket: TcpListener,
    places: Arc<Semaphore>,
}

pub(super) struct Stream {
    socket: TcpStream,
    silence: Pin<Box<Sleep>>,
    _place: OwnedSemaphorePermit,
}

impl Listener {
    pub(super) fn new(socket: std::net::TcpListener) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
        Ok(Self { socket: TcpListener::from_std(socket)?, places })
    }

    pub(super) async fn serve(mut self, routes: Router) {
        let mut http = hyper::server::conn::http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits::HEADER_TIME);
        loop {
            let (stream, service) = (self.accept().await, TowerToHyperService::new(routes.clone()));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    }

    async fn accept(&mut self) -> Stream {
        loop {
            let (socket, _) = axum::serve::Listener::accept(&mut self.socket).await;
            let Ok(_place) = Arc::clone(&self.places).try_acquire_owned() else {
                let _ = socket.into_std().and_then(|mut s| io::Write::write_all(&mut s, TOO_MANY));
                continue;
            };
            // Messages are small, and each is awaited.
            let _ = socket.set_nodelay(true);
            return Stream { socket, silence: Box::pin(sleep(limits::SILENCE)), _place };
        }
    }
}

impl Stream {
    /// Turns a wait into an error once the peer has been silent for too long.
    fn unless_silent<T>(
        &mut self,
        cx: &mut Context,
        poll: Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if poll.is_ready() {
            return poll;
        }
        self.silence.as_mut().poll(cx).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let poll = Pin::new(&mut self.socket).poll_read(cx, buffer);
        if poll.is_ready() {
            self.silence.as_mut().reset(Instant::now() + limits::SILENCE);
        }
        self.unless_silent(cx, poll)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let poll = Pin::new(&mut self.socket).poll_write(cx, bytes);
        self.unless_silent(cx, poll)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}
