//! Keeps searches from delaying the thread that answers players.
#![allow(unsafe_code)]

/// Lowers the calling thread's priority. Only Linux has this call apply to a single thread.
pub(super) fn yield_to_players() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes plain numbers and touches no memory. A refusal does no harm.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 10);
    }
}
