//! Hints to the CPU and the system about large tables. They never change a result.
#![allow(unsafe_code)]

/// Starts to load `value` into the cache.
#[inline]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Has large blocks come straight from the system, and go back to it when they are freed.
///
/// Left alone, glibc serves blocks from its heap once it has seen one of their size freed. An old
/// table then stays resident beside the new one, and a new one is cleared with no look at the clock.
pub(super) fn keep_tables_off_the_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BLOCK: i32 = 1 << 20;
        static ONCE: std::sync::Once = std::sync::Once::new();
        // SAFETY: these only set two of the allocator's thresholds, which it does under its lock.
        ONCE.call_once(|| unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
            // What a search frees stays at hand for the next one.
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
        });
    }
}

/// Asks for huge pages, which spare random reads most of their address look-ups.
pub(super) fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast::<u8>();
        let skip = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let length = size_of_val(memory).saturating_sub(skip) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside `memory`, and this advice leaves its content alone.
            unsafe {
                libc::madvise(start.add(skip).cast_mut().cast(), length, libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
