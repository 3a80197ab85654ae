//! The connected clients, and the queue of messages to each.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Message;
use serde_json::Value;
use tokio::sync::mpsc;

use crate::session::messages::{Encoded, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClientId(u64);

impl ClientId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The sender of a request.
#[derive(Clone)]
pub(super) struct Asker {
    pub(super) client: ClientId,
    /// What it gave the request.
    pub(super) id: Option<Value>,
    pub(super) is_owner: bool,
}

#[derive(Default)]
pub(super) struct Outboxes {
    pub(super) queues: HashMap<ClientId, mpsc::Sender<Message>>,
    /// Whose request the present event comes from.
    pub(super) asker: Option<Asker>,
}

pub(super) fn message(reply: &Reply, id: Option<&Value>) -> Message {
    match reply.encode(id) {
        Encoded::Text(text) => Message::Text(text.into()),
        Encoded::Binary(bytes) => Message::Binary(bytes.into()),
    }
}

impl Outboxes {
    /// Sends to the client whose request the present event comes from.
    pub(super) fn answer(&mut self, reply: &Reply) {
        self.send(self.asker.as_ref().map(|asker| asker.client), reply);
    }

    /// Never waits. A client that does not read loses its outbox, which ends its connection.
    pub(super) fn send(&mut self, clients: impl IntoIterator<Item = ClientId>, reply: &Reply) {
        let mut shared = None;
        for client in clients {
            let message = match &self.asker {
                Some(asker) if asker.client == client => message(reply, asker.id.as_ref()),
                _ => shared.get_or_insert_with(|| message(reply, None)).clone(),
            };
            if self.queues.get(&client).is_some_and(|queue| queue.try_send(message).is_err()) {
                self.queues.remove(&client);
            }
        }
    }
}
