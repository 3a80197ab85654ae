//! What one server allows. docs/web.md states the same.

use std::time::Duration;

pub(super) const MESSAGE_BYTES: usize = 256 << 10;
/// A longer message is not even read to its end, so its connection has to close.
pub(super) const READ_BYTES: usize = 4 * MESSAGE_BYTES;
pub(super) const WEB_SOCKETS: usize = 256;
/// WebSockets and page loads together.
pub(super) const CONNECTIONS: usize = 2 * WEB_SOCKETS;
pub(super) const GAMES: usize = 128;
/// A client that leaves this many messages unread is dropped.
pub(super) const UNREAD_MESSAGES: usize = 512;
pub(super) const PING_INTERVAL: Duration = Duration::from_secs(20);
/// A connection that sends nothing for this long, not even a pong, is closed.
pub(super) const SILENCE: Duration = Duration::from_secs(70);
/// For this long a game between friends is never given up to make room for another.
pub(super) const FRIENDS_GRACE: Duration = Duration::from_secs(3600);
