//! Serves the page and its state on the loopback address, for as long as the program runs.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::live::Live;

#[derive(rust_embed::Embed)]
#[folder = "src/tools/arena/watch/page"]
struct Own;

/// The page of `fivefold serve`, whose board this one draws with.
#[derive(rust_embed::Embed)]
#[folder = "src/frontends/page"]
struct Shared;

/// Starts the server on this port, or on a free one for 0, and returns its address.
pub(crate) fn serve(live: Arc<Live>, port: u16) -> Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port} for --watch"))?;
    let address = listener.local_addr()?;
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let routes = Router::new().fallback(respond).with_state(live);
    std::thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        })
    })?;
    Ok(address)
}

async fn respond(State(live): State<Arc<Live>>, request: Request) -> Response {
    // A site can point its own name at 127.0.0.1, and so read what answers to any name.
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    if !matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost")) {
        return (StatusCode::FORBIDDEN, "Open this page at 127.0.0.1 or localhost.")
            .into_response();
    }
    let file = match request.uri().path() {
        "/state" => {
            return ([(header::CONTENT_TYPE, "application/json")], live.to_json()).into_response();
        }
        "/" => Own::get("index.html"),
        path => match path.strip_prefix("/frontends/page/") {
            Some(name) => Shared::get(name),
            None => Own::get(path.trim_start_matches('/')),
        },
    };
    let Some(file) = file else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, &*format!("{}; charset=utf-8", file.metadata.mimetype())),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'"),
    ];
    (headers, file.data).into_response()
}
