//! One WebSocket: its messages go to the lobby, and the lobby's come back.

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at};

use super::clients::ClientId;
use super::limits;
use super::lobby::{Event, Inbox};
use crate::session::messages::{Error, Reply, Request};

pub(super) async fn run(mut socket: WebSocket, inbox: Inbox) {
    let (client, (outbox, mut outgoing)) =
        (ClientId::new(), mpsc::channel(limits::UNREAD_MESSAGES));
    let _ = inbox.send(Event::Arrived(client, outbox)).await;
    let mut pings = interval_at(Instant::now() + limits::PING_INTERVAL, limits::PING_INTERVAL);
    loop {
        let message = tokio::select! {
            // Answers go out before more is read, so that a hasty client only slows itself.
            biased;
            text = outgoing.recv() => match text {
                Some(text) => Message::Text(text),
                None => break,
            },
            _ = pings.tick() => Message::Ping(Default::default()),
            received = socket.recv() => {
                let request = match received {
                    Some(Ok(Message::Text(text))) => read(text.len(), move || Request::from_json(&text)).await,
                    Some(Ok(Message::Binary(file))) => read(file.len(), move || Request::from_file(file.into())).await,
                    Some(Ok(_)) => continue,
                    Some(Err(cause)) => break refuse(&mut socket, unreadable(&cause)).await,
                    None => break,
                };
                let _ = inbox.send(Event::Requested(client, request)).await;
                continue;
            }
        };
        if socket.send(message).await.is_err() {
            break;
        }
    }
    let _ = inbox.send(Event::Left(client)).await;
}

pub(super) async fn turn_away(mut socket: WebSocket) {
    let text = format!("The server has reached its limit of {} connections", limits::WEB_SOCKETS);
    refuse(&mut socket, Error::limit(text)).await;
}

async fn refuse(socket: &mut WebSocket, error: Error) {
    for message in [Message::Text(Reply::Error(error).to_json().into()), Message::Close(None)] {
        let _ = socket.send(message).await;
    }
}

fn unreadable(cause: &axum::Error) -> Error {
    let limit = limits::MESSAGE_BYTES >> 10;
    Error::bad_message(format!("A message must be valid and at most {limit} KiB: {cause}"))
}

async fn read(
    bytes: usize,
    parse: impl FnOnce() -> Result<Request, Error> + Send + 'static,
) -> Result<Request, Error> {
    /// Reading a long record here would keep every other game waiting.
    const QUICK_BYTES: usize = 1024;
    if bytes > limits::MESSAGE_BYTES {
        let limit = limits::MESSAGE_BYTES >> 10;
        return Err(Error::limit(format!("A message can have at most {limit} KiB")));
    }
    if bytes <= QUICK_BYTES {
        return parse();
    }
    tokio::task::spawn_blocking(parse).await.map_err(Error::bad_message)?
}
