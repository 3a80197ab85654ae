//! What one server allows. docs/web.md states the same.

use std::time::Duration;

use crate::session::messages::Reply;

pub(super) const TEXT_BYTES: usize = 256 << 10;
/// A longer message is not even read to its end, so its connection has to close.
pub(super) const READ_BYTES: usize = Reply::FILE_BYTES + (1 << 20);
pub(super) const WEB_SOCKETS: usize = 256;
/// Those that have not become a WebSocket.
pub(super) const HTTP_CONNECTIONS: usize = 512;
/// In memory, with the nodes of all their trees. The rest wait on disk.
pub(super) const GAMES: usize = 128;
pub(super) const NODES: usize = 20_000_000;
/// A client that leaves this many messages unread is dropped.
pub(super) const UNREAD_MESSAGES: usize = 512;
pub(super) const PING_INTERVAL: Duration = Duration::from_secs(20);
/// A connection that sends nothing for this long, not even a pong, is closed.
pub(super) const SILENCE: Duration = Duration::from_secs(70);
/// For the whole header of an HTTP request, however it trickles in.
pub(super) const HEADER_TIME: Duration = Duration::from_secs(10);
/// How often a client hears from a connection that is busy with its request.
pub(super) const SIGN_OF_LIFE: Duration = Duration::from_secs(1);
/// How soon a loss on time is noticed.
pub(super) const CLOCK_TICK: Duration = Duration::from_millis(100);
/// How often new analysis is stored, and a failed write is tried again. All else is stored at once.
pub(super) const STORING_TICK: Duration = Duration::from_secs(2);
