//! What a position is worth, and all arithmetic on the distance to a win.

use std::fmt;
use std::ops::Neg;

use crate::engine::nnue::layout::POINTS_PER_LOGIT;

/// What a position is worth to the side to move. A nearer win scores higher.
///
/// As text it is points, such as `-35`, or the plies to a five, such as `+M7` or `-M4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(transparent)]
pub struct Score(i16);

impl Score {
    const WIN: i16 = 30_000;
    const SLOWEST_WIN: i16 = Self::WIN - 1_000;
    /// A winning chance of 99.75%. Above it the network's values are noise, which a search would
    /// chase in place of the five. At this ceiling only a forced win improves the score.
    const BEST_ESTIMATE: i16 = 1_200;
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::WIN + 1);

    pub(crate) fn estimate(points: i32) -> Self {
        Self(points.clamp((-Self::BEST_ESTIMATE).into(), Self::BEST_ESTIMATE.into()) as i16)
    }

    /// A five that is made this many plies from the root.
    pub(crate) fn win_at(ply: usize) -> Self {
        Self(Self::WIN - ply as i16)
    }

    pub(crate) fn loss_at(ply: usize) -> Self {
        -Self::win_at(ply)
    }

    /// The inverse of [`Score::points`].
    pub(crate) fn from_points(points: i16) -> Self {
        Self(points.clamp(-Self::WIN, Self::WIN))
    }

    /// The score as a number: 200 points are one logit of winning chance, and wins lie above 29,000.
    pub fn points(self) -> i32 {
        self.0.into()
    }

    /// Whether the search found a forced five for the side to move.
    pub fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    /// Whether the search found a forced five for the opponent.
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// The plies to the five of a win or a loss. A quicker one may exist.
    pub fn plies_to_five(self) -> Option<u32> {
        self.is_decided().then(|| Self::WIN.abs_diff(self.0.abs()).into())
    }

    /// The expected result from 0 to 1, where a draw counts half.
    pub fn winning_chance(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(POINTS_PER_LOGIT)).exp())
    }

    pub(crate) fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The score for the side whose move led here.
    pub(crate) fn before_move(self) -> Self {
        (-self).nearer(-1)
    }

    /// A bound this many points higher.
    pub(super) fn plus(self, points: i32) -> Self {
        let limit = Self::INFINITE.points();
        Self(self.points().saturating_add(points).clamp(-limit, limit) as i16)
    }

    /// This share of the way to `other`.
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        self.plus((share.clamp(0.0, 1.0) * (other.points() - self.points()) as f32) as i32)
    }

    /// The bits that a table keeps, in which a win counts from the node at `ply`, not from the root.
    pub(super) fn to_stored(self, ply: usize) -> u16 {
        self.nearer(ply as i16).0 as u16
    }

    pub(super) fn from_stored(bits: u16, ply: usize) -> Self {
        Self(bits as i16).nearer(-(ply as i16))
    }

    fn nearer(self, plies: i16) -> Self {
        if self.is_decided() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl<'de> serde::Deserialize<'de> for Score {
    fn deserialize<D: serde::Deserializer<'de>>(points: D) -> Result<Self, D::Error> {
        i16::deserialize(points).map(Self::from_points)
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_five() {
            Some(plies) => format!("{}M{plies}", if self.is_win() { '+' } else { '-' }),
            None => self.0.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_win_keeps_its_distance_from_the_node() {
        assert_eq!(Score::from_stored(Score::win_at(9).to_stored(4), 6), Score::win_at(11));
        assert_eq!(Score::from_stored(Score::loss_at(8).to_stored(4), 2), Score::loss_at(6));
        assert_eq!(Score::from_stored(Score::estimate(-77).to_stored(4), 2).to_string(), "-77");
        assert_eq!(Score::loss_at(4).to_string(), "-M4");
        assert!(!Score::estimate(i32::MAX).is_decided());
    }
}
