//! Storage for a transposition table: 64 bits of data under a 64-bit key, shared without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
use super::memory::{self, MappedWords};
#[cfg(target_family = "wasm")]
use super::wasm::{self as memory, MappedWords};

const BUCKET_BYTES: usize = 64;
const BUCKET_WORDS: usize = BUCKET_BYTES / size_of::<u64>();
const PAGE_WORDS: usize = 4096 / size_of::<u64>();
const GROWTH_BUCKETS: usize = (256 << 10) / BUCKET_BYTES;

/// Buckets of four slots, one cache line each.
///
/// Lockless hashing: a slot holds the data and the key xor the data, so one that is torn
/// by two writers reads as a miss.
pub(crate) struct Table {
    words: MappedWords,
    buckets: usize,
}

impl Table {
    /// An empty table of about `bytes`, or less if the system has no more to give.
    pub(crate) fn with_bytes(bytes: usize) -> Self {
        let mut buckets = (bytes / BUCKET_BYTES).max(1);
        loop {
            match MappedWords::new(buckets * BUCKET_BYTES) {
                Ok(words) => return Self { words, buckets },
                Err(_) if buckets > 1 => buckets /= 2,
                Err(cause) => panic!("no memory for a table: {cause}"),
            }
        }
    }

    /// As [`Table::with_bytes`], but only what [`Table::grow_while`] has touched is used.
    pub(crate) fn reserving(bytes: usize) -> Self {
        let whole = Self::with_bytes(bytes);
        Self { buckets: whole.buckets.min(GROWTH_BUCKETS), ..whole }
    }

    /// Takes more of the reserved memory into use, which loses the entries, as long as there is time.
    ///
    /// A busy system can take many milliseconds to supply a page. A search touches
    /// hundreds between two looks at the clock, and would lose on time.
    pub(crate) fn grow_while(&mut self, has_time: impl Fn() -> bool) {
        let reserved = self.words.len() / BUCKET_WORDS;
        while self.buckets < reserved && has_time() {
            let end = reserved.min(self.buckets + GROWTH_BUCKETS);
            for word in self.words[self.buckets * BUCKET_WORDS..end * BUCKET_WORDS]
                .iter()
                .step_by(PAGE_WORDS)
            {
                word.store(0, Relaxed);
            }
            self.buckets = end;
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<u64> {
        self.bucket(key).iter().map(read).find(|&(found, _)| found == key).map(|(_, data)| data)
    }

    /// Stores `data` over the same key, or else over the slot of least `worth`.
    /// A slot that was never written has the data 0.
    #[inline]
    pub(crate) fn put(&self, key: u64, data: u64, worth: impl Fn(u64) -> i32) {
        self.merge(key, data, worth, |_| data);
    }

    /// As [`Table::put`], but if the key is there, stores what `merged` makes of its old data.
    #[inline]
    pub(crate) fn merge(
        &self,
        key: u64,
        data: u64,
        worth: impl Fn(u64) -> i32,
        merged: impl FnOnce(u64) -> u64,
    ) {
        let rank = |slot: &&[AtomicU64; 2]| match read(slot) {
            (found, _) if found == key => i32::MIN,
            (_, old) => worth(old),
        };
        if let Some(slot @ [check, stored]) = self.bucket(key).iter().min_by_key(rank) {
            let (found, old) = read(slot);
            let data = if found == key { merged(old) } else { data };
            check.store(key ^ data, Relaxed);
            stored.store(data, Relaxed);
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]; 4] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        let (slots, _) = self.words[index * BUCKET_WORDS..].as_chunks();
        slots.first_chunk().expect("the table ends on a whole bucket")
    }
}

#[inline]
fn read([check, data]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_table_grows_only_while_there_is_time() {
        let mut table = Table::reserving(1 << 20);
        table.grow_while(|| false);
        assert_eq!(table.buckets * BUCKET_BYTES, 1 << 18);
        table.grow_while(|| true);
        assert_eq!(table.buckets * BUCKET_BYTES, 1 << 20);
    }

    #[test]
    fn a_full_bucket_gives_up_its_least_worthy_slot() {
        let table = Table::with_bytes(0);
        for (key, data) in [(1, 50), (2, 10), (3, 30), (4, 40), (3, 35), (5, 5)] {
            table.put(key, data, |old| old as i32);
        }
        let found: Vec<_> = (1..=5).map(|key| table.get(key)).collect();
        assert_eq!(found, [Some(50), None, Some(35), Some(40), Some(5)]);
    }
}
