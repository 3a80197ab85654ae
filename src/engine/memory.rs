//! How many threads and how large a table a memory limit allows, and the address space.

use std::io;
use std::time::Duration;

use memmap2::MmapMut;

use crate::engine::search::{Bounds, TranspositionTable};

const MEGABYTE: usize = 1 << 20;
/// The program, the network and the pattern tables of every rule.
const FIXED_BYTES: usize = 28 * MEGABYTE;
/// A thread's stack, position and lists.
const THREAD_BYTES: usize = MEGABYTE / 2;
const SMALLEST_TABLE: usize = MEGABYTE / 4;
const LARGEST_TABLE_UNASKED: usize = 256 * MEGABYTE;
const MAX_THREADS: usize = 256;
/// Address space that is left free, for the tables of another rule and for every small allocation.
/// A failed allocation aborts the process, whereas a table or a thread can do with less.
const HEADROOM: usize = 12 * MEGABYTE;
/// A thread's stack, and the arena that glibc's allocator reserves for it.
const THREAD_ADDRESS_BYTES: usize = if cfg!(target_env = "gnu") { 68 } else { 4 } * MEGABYTE;

/// Holds address space until it is dropped. Only Unix limits that apart from the memory in use.
fn reserve(bytes: usize) -> io::Result<Option<MmapMut>> {
    cfg!(unix).then(|| MmapMut::map_anon(bytes)).transpose()
}

/// Whether a limit such as `ulimit -v` leaves the headroom free.
pub(super) fn has_headroom() -> bool {
    reserve(HEADROOM).is_ok()
}

/// For how many of `count` further threads there is address space, beside twice the headroom.
pub(super) fn room_for_threads(count: usize) -> usize {
    let Some(Ok(_held)) = (count > 0).then(|| reserve(2 * HEADROOM)) else { return 0 };
    (0..count).map_while(|_| reserve(THREAD_ADDRESS_BYTES).ok()).collect::<Vec<_>>().len()
}

/// A table of up to so many bytes, that leaves twice the headroom and the room for `new_threads`.
pub(super) fn new_table(bytes: usize, new_threads: usize) -> TranspositionTable {
    let rooms = std::iter::repeat_n(THREAD_ADDRESS_BYTES, new_threads).chain([2 * HEADROOM]);
    let held: Result<Vec<_>, _> = rooms.map(reserve).collect();
    TranspositionTable::reserving(if held.is_ok() { bytes } else { SMALLEST_TABLE })
}

/// What the user allows. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resources {
    pub(super) threads: usize,
    pub(super) process_bytes: Option<usize>,
    pub(super) table_bytes: Option<usize>,
}

impl Resources {
    /// The threads asked for, or as many as leave half the spare memory to the table.
    fn thread_count(self) -> usize {
        let affordable = self.spare_bytes().map_or(usize::MAX, |spare| spare / 2 / THREAD_BYTES);
        self.threads.min(affordable).clamp(1, MAX_THREADS)
    }

    /// A search ends only when all its threads have had their turn on a core. On a busy
    /// machine that takes milliseconds, which a clock that is running out does not have.
    pub(super) fn threads_for(self, bounds: Bounds) -> usize {
        const WORTH_SHARING: Duration = Duration::from_millis(10);
        if bounds.time.is_some_and(|time| time.soft < WORTH_SHARING) {
            1
        } else {
            self.thread_count()
        }
    }

    pub(super) fn largest_table(self) -> usize {
        let fitting =
            self.spare_bytes().map(|b| b.saturating_sub(self.thread_count() * THREAD_BYTES));
        let allowed = [fitting, self.table_bytes].into_iter().flatten().min();
        allowed.unwrap_or(LARGEST_TABLE_UNASKED).max(SMALLEST_TABLE)
    }

    /// A table that the search can fill. A larger one only costs page faults and cache misses.
    pub(super) fn table_for(self, bounds: Bounds) -> usize {
        const BYTES_PER_NODE: f64 = 16.0;
        const NODES_PER_SECOND: f64 = 1.5e6;
        let speed = NODES_PER_SECOND * self.thread_count() as f64;
        let by_time = bounds.time.map(|budget| budget.hard.as_secs_f64() * speed);
        let by_depth = bounds.depth.map(|depth| 1e3 * 1.6f64.powi(depth.min(99) as i32));
        // A node or depth limit decides alone, so that its moves do not depend on the clock,
        // unless it is far out of the clock's reach. Boards send such limits by default.
        let in_reach = |nodes: &f64| by_time.is_none_or(|most| *nodes <= 4.0 * most);
        let counts = [bounds.nodes.map(|nodes| nodes as f64), by_depth];
        let by_count = counts.into_iter().flatten().filter(in_reach).reduce(f64::min);
        let wanted =
            by_count.or(by_time).map_or(usize::MAX, |nodes| (nodes * BYTES_PER_NODE) as usize);
        wanted
            .checked_next_power_of_two()
            .unwrap_or(wanted)
            .clamp(SMALLEST_TABLE, self.largest_table())
    }

    fn spare_bytes(self) -> Option<usize> {
        self.process_bytes.map(|bytes| bytes.saturating_sub(FIXED_BYTES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::Limits;

    #[test]
    fn a_clock_that_is_running_out_gets_one_thread() {
        let threads = |ms| {
            let limits = Limits::new().time_left(Duration::from_millis(ms));
            Resources { threads: 4, ..Resources::default() }.threads_for(limits.bounds())
        };
        assert_eq!([0, 300, 1000].map(threads), [1, 1, 4]);
    }

    #[test]
    fn only_a_limit_within_the_clocks_reach_sizes_the_table() {
        let table = |limits: Limits| Resources::default().table_for(limits.bounds());
        let timed = || Limits::new().turn_time(Duration::from_millis(100));
        assert_eq!(table(timed().depth(99)), table(timed()));
        assert_eq!(table(timed().nodes(u64::MAX)), table(timed()));
        assert_eq!(table(timed().nodes(300_000)), table(Limits::new().nodes(300_000)));
    }

    #[test]
    fn threads_and_table_fit_the_limit_or_shrink_to_the_least() {
        let with =
            |bytes| Resources { threads: 1000, process_bytes: Some(bytes), table_bytes: None };
        let usual = with(70 * MEGABYTE);
        let used =
            FIXED_BYTES + usual.thread_count() * THREAD_BYTES + usual.table_for(Bounds::default());
        assert!(usual.thread_count() > 1 && used <= 70 * MEGABYTE);
        assert_eq!(
            (with(1).thread_count(), with(1).table_for(Bounds::default())),
            (1, SMALLEST_TABLE)
        );
    }
}
