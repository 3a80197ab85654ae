//! The running averages in which a search keeps what it has learned.

/// Moves `average` this share of the way to `target`.
#[inline]
pub(super) fn pull(average: &mut i16, share: f32, target: f32) {
    *average += (share * (target - f32::from(*average))) as i16;
}
