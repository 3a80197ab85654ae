//! The rooms that a front end has stored, and the quota for new ones.

use std::collections::HashMap;

use super::language::phrase;
use super::messages::{Error, Reply, StoredRoom};

pub(crate) const MOST_ROOMS: usize = 2000;
const MOST_BYTES: u64 = 2 << 30;

/// By the name of the room.
#[derive(Default)]
pub(crate) struct Inventory(pub(crate) HashMap<String, StoredRoom>);

impl FromIterator<StoredRoom> for Inventory {
    fn from_iter<T: IntoIterator<Item = StoredRoom>>(rooms: T) -> Self {
        Self(rooms.into_iter().map(|room| (room.game.clone(), room)).collect())
    }
}

impl Inventory {
    pub(crate) fn insert(&mut self, room: StoredRoom) {
        self.0.insert(room.game.clone(), room);
    }

    /// The latest first.
    pub(crate) fn list(&self) -> Reply {
        let mut rooms: Vec<_> = self.0.values().cloned().collect();
        rooms.sort_by_key(|room| std::cmp::Reverse(room.time_ms));
        Reply::Stored { rooms }
    }

    /// Refuses a new room at the quota, unless a blank one that is not in use can give up its
    /// place. It then names that one, which the caller must delete.
    pub(crate) fn admit(&self, is_in_use: impl Fn(&str) -> bool) -> Result<Option<String>, Error> {
        if self.0.values().map(|room| room.bytes).sum::<u64>() >= MOST_BYTES {
            return Err(Error::at_limit(phrase!(
                "quota-of-bytes",
                most = (MOST_BYTES >> 30) as usize
            )));
        }
        if self.0.len() < MOST_ROOMS {
            return Ok(None);
        }
        let spare = self.0.values().filter(|room| room.summary.blank && !is_in_use(&room.game));
        match spare.min_by_key(|room| room.time_ms) {
            Some(room) => Ok(Some(room.game.clone())),
            None => Err(Error::at_limit(phrase!("quota-of-rooms", most = MOST_ROOMS.to_string()))),
        }
    }
}
