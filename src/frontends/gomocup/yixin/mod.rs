//! What Yixin-Board adds to the protocol.

pub(super) mod blocking;
#[cfg(feature = "book")]
pub(super) mod database;
pub(super) mod replies;
pub(super) mod soosorv;
