//! Stand-ins for what WebAssembly in a browser lacks: a clock, memory maps and prefetching.
#![allow(unsafe_code)]

use std::io;
use std::ops::{Add, Deref, Sub};
use std::sync::atomic::AtomicU64;
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// `performance.now()`, in milliseconds.
    safe fn now() -> f64;
}

/// As the standard library's, which panics here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(Duration::from_secs_f64(now() / 1000.0))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub(crate) fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub(crate) fn saturating_duration_since(self, earlier: Self) -> Duration {
        self - earlier
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

pub(super) fn prefetch<T>(_: &T) {}

/// Zeroed words from the allocator.
pub(super) struct MappedWords(Box<[AtomicU64]>);

impl MappedWords {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        let words = bytemuck::try_zeroed_slice_box(bytes / size_of::<AtomicU64>());
        words.map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }
}

impl Deref for MappedWords {
    type Target = [AtomicU64];

    fn deref(&self) -> &[AtomicU64] {
        &self.0
    }
}
