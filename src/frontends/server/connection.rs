//! One WebSocket: its messages go to the lobby, and the lobby's come back.

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, interval_at, timeout};

use super::clients::{ClientId, message};
use super::limits;
use super::lobby::{Event, Inbox};
use super::secret::Secret;
use crate::session::messages::{Error, Reply};
use crate::session::{Envelope, Request};

pub(super) async fn run(mut socket: WebSocket, inbox: Inbox, is_owner: bool) {
    let (client, (outbox, mut outgoing)) =
        (ClientId::new(), mpsc::channel(limits::UNREAD_MESSAGES));
    let _ = inbox.send(Event::Arrived { client, outbox, is_owner }).await;
    let mut pings = interval_at(Instant::now() + limits::PING_INTERVAL, limits::PING_INTERVAL);
    loop {
        let message = tokio::select! {
            // Answers go out before more is read, so that a hasty client only slows itself.
            biased;
            message = outgoing.recv() => match message {
                Some(message) => message,
                None => break,
            },
            _ = pings.tick() => Message::Ping(Default::default()),
            received = socket.recv() => {
                match received {
                    Some(Ok(message)) => staying_alive(&mut socket, pass_on(client, message, &inbox)).await,
                    Some(Err(cause)) => break refuse(&mut socket, unreadable(&cause)).await,
                    None => break,
                }
                continue;
            }
        };
        if socket.send(message).await.is_err() {
            break;
        }
    }
    let _ = inbox.send(Event::Left(client)).await;
}

/// A large file takes seconds to open, in which no `ping` is read. The page must not give up.
async fn staying_alive(socket: &mut WebSocket, work: impl Future<Output = ()>) {
    let mut work = std::pin::pin!(work);
    while timeout(limits::SIGN_OF_LIFE, &mut work).await.is_err() {
        let _ = socket.send(message(&Reply::Pong, None)).await;
    }
}

async fn pass_on(client: ClientId, message: Message, inbox: &Inbox) {
    let envelope = match message {
        Message::Text(text) if text.len() > limits::TEXT_BYTES => {
            let limit = limits::TEXT_BYTES >> 10;
            Error::limit(format!("A text message can have at most {limit} KiB")).into()
        }
        Message::Text(text) => read(text.len(), move || Envelope::from_json(&text)).await,
        Message::Binary(file) => read(usize::MAX, move || Envelope::from_binary(&file)).await,
        _ => return,
    };
    if let Ok(Request::Join(join)) = &envelope.request
        && let Some(game) = Secret::parse(&join.game)
    {
        // The client's later messages wait here until the game is back from the disk.
        let (done, is_back) = oneshot::channel();
        let _ = inbox.send(Event::Wanted(game, done)).await;
        let _ = is_back.await;
    }
    let _ = inbox.send(Event::Requested(client, envelope)).await;
}

pub(super) async fn turn_away(mut socket: WebSocket) {
    let text = format!("The server has reached its limit of {} connections", limits::WEB_SOCKETS);
    refuse(&mut socket, Error::limit(text)).await;
}

async fn refuse(socket: &mut WebSocket, error: Error) {
    for message in [message(&Reply::Error(error), None), Message::Close(None)] {
        let _ = socket.send(message).await;
    }
}

fn unreadable(cause: &axum::Error) -> Error {
    let limit = Reply::FILE_BYTES >> 20;
    Error::bad_message(format!("A message must be valid, and a file at most {limit} MiB: {cause}"))
}

async fn read(bytes: usize, parse: impl FnOnce() -> Envelope + Send + 'static) -> Envelope {
    /// Reading a long record here would keep every other game waiting.
    const QUICK_BYTES: usize = 1024;
    if bytes <= QUICK_BYTES {
        return parse();
    }
    let parsed = tokio::task::spawn_blocking(parse).await;
    parsed.unwrap_or_else(|cause| Error::bad_message(cause).into())
}
