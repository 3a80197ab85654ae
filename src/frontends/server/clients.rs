//! The connected clients, and the queue of messages to each.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;

use crate::session::messages::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClientId(u64);

impl ClientId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Default)]
pub(super) struct Outboxes(pub(super) HashMap<ClientId, mpsc::Sender<Utf8Bytes>>);

impl Outboxes {
    /// Never waits. A client that does not read loses its outbox, which ends its connection.
    pub(super) fn send_text(&mut self, client: ClientId, text: &Utf8Bytes) {
        if self.0.get(&client).is_some_and(|outbox| outbox.try_send(text.clone()).is_err()) {
            self.0.remove(&client);
        }
    }

    pub(super) fn send(&mut self, client: ClientId, reply: &Reply) {
        self.send_text(client, &reply.to_json().into());
    }
}
