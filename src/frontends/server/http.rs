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
use crate::session::language::Language;

#[derive(rust_embed::Embed)]
#[folder = "src/frontends/page"]
struct Page;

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
    let is_owner = server.hosts.is_owners(host, &request.headers);
    match WebSocketUpgrade::from_request_parts(&mut request, &()).await {
        Ok(upgrade) => accept(upgrade, &server, is_owner),
        Err(rejection) => rejection.into_response(),
    }
}

/// A header that is there but is no text counts as empty.
fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn file(path: &str) -> Response {
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let code = wanted.strip_prefix("locales/").and_then(|name| name.strip_suffix(".ftl"));
    let (kind, content) = match (Page::get(wanted), code.map(str::parse::<Language>)) {
        (Some(file), _) => (file.metadata.mimetype().to_owned(), file.data),
        (None, Some(Ok(language))) => {
            ("text/plain".to_owned(), language.catalogue().as_bytes().into())
        }
        _ => return (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    };
    let headers = [
        (header::CONTENT_TYPE, &*format!("{kind}; charset=utf-8")),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}

fn accept(upgrade: WebSocketUpgrade, server: &Server, is_owner: bool) -> Response {
    let (place, inbox) = (Arc::clone(&server.sockets).try_acquire_owned(), server.inbox.clone());
    let upgrade = upgrade.max_message_size(limits::READ_BYTES).max_frame_size(limits::READ_BYTES);
    upgrade.read_buffer_size(4096).on_upgrade(move |socket| async move {
        match place {
            Ok(_place) => connection::run(socket, inbox, is_owner).await,
            // A page cannot read an HTTP refusal of its WebSocket, so it is told inside one.
            Err(_) => connection::turn_away(socket).await,
        }
    })
}
