//! The page's files, and the way in to the WebSocket.

use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use super::hosts::Hosts;
use super::lobby::Inbox;
use super::{connection, limits};

macro_rules! page_files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = page_files!(
    "analysis.js" "board.js" "book.js" "dom.js" "drawings.css" "editing.js" "game.js" "icon.svg"
    "index.html" "keys.js" "lines.js" "main.js" "memory.js" "moves.js" "new-game.js"
    "places.js" "pointer.js" "prompt.js" "records.js" "shapes.js" "style.css" "table.js"
    "training.js" "transport.js" "tree.js" "words.js"
);

/// The page loads nothing from elsewhere, runs no inline script and cannot be framed.
const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'";

struct Server {
    hosts: Hosts,
    inbox: Inbox,
    sockets: Arc<Semaphore>,
}

pub(super) fn routes(hosts: Hosts, inbox: Inbox) -> Router {
    let sockets = Arc::new(Semaphore::new(limits::WEB_SOCKETS));
    Router::new().fallback(respond).with_state(Arc::new(Server { hosts, inbox, sockets }))
}

async fn respond(State(server): State<Arc<Server>>, request: Request) -> Response {
    let (mut request, _) = request.into_parts();
    let host = text(&request.headers, header::HOST).unwrap_or_default();
    if let Err(reason) = server.hosts.check(host, text(&request.headers, header::ORIGIN)) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    if ![Method::GET, Method::HEAD].contains(&request.method) {
        return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
    }
    if request.uri.path() != "/ws" {
        return file(request.uri.path());
    }
    match WebSocketUpgrade::from_request_parts(&mut request, &()).await {
        Ok(upgrade) => accept(upgrade, &server),
        Err(rejection) => rejection.into_response(),
    }
}

/// A header that is there but is no text counts as empty.
fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn file(path: &str) -> Response {
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let Some(&(name, content)) = FILES.iter().find(|file| file.0 == wanted) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    let headers = [
        (header::CONTENT_TYPE, &*format!("{kind}; charset=utf-8")),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}

fn accept(upgrade: WebSocketUpgrade, server: &Server) -> Response {
    let (place, inbox) = (Arc::clone(&server.sockets).try_acquire_owned(), server.inbox.clone());
    let upgrade = upgrade.max_message_size(limits::READ_BYTES).max_frame_size(limits::READ_BYTES);
    upgrade.read_buffer_size(4096).on_upgrade(|socket| async move {
        match place {
            Ok(_place) => connection::run(socket, inbox).await,
            // A page cannot read an HTTP refusal of its WebSocket, so it is told inside one.
            Err(_) => connection::turn_away(socket).await,
        }
    })
}
