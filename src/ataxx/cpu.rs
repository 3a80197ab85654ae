//! Runs hot code with the instructions of the CPU at hand, from one binary for all.

/// Calls `work`. Only what is inlined into it gains, so mark it `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn run<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
