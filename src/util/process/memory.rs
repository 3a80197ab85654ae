//! How much memory an engine has used.

use std::process::Child;

/// Whether a peak breaks a limit, of which 0 is none. A tenth more passes, because resident memory
/// includes shared libraries and any wrapper, which Gomocup does not count.
pub(crate) fn exceeds_limit(peak_bytes: u64, limit_mb: u32) -> bool {
    limit_mb > 0 && peak_bytes > (u64::from(limit_mb) << 20) * 11 / 10
}

/// The peak working set, as Piskvork reads it.
#[cfg(windows)]
pub(super) fn peak_bytes(child: &Child) -> Option<u64> {
    use std::os::windows::io::AsRawHandle;
    let counters = win32job::utils::get_process_memory_info(child.as_raw_handle() as isize);
    Some(counters.ok()?.peak_working_set_size as u64)
}

/// The peak resident memory of the process and of its descendants. Only Linux tells it.
#[cfg(not(windows))]
pub(super) fn peak_bytes(child: &Child) -> Option<u64> {
    fn of_tree(id: &str) -> Option<u64> {
        let read = |name: &str| std::fs::read_to_string(format!("/proc/{id}/{name}")).ok();
        let status = read("status")?;
        let kilobytes: u64 =
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        let children = read(&format!("task/{id}/children")).unwrap_or_default();
        Some((kilobytes << 10) + children.split_whitespace().filter_map(of_tree).sum::<u64>())
    }
    of_tree(&child.id().to_string())
}
