//! The network file: a header, the dimensions, the weights as little-endian integers, and a checksum.

use std::array::from_fn;
use std::io::Read;
use std::path::Path;

use super::layout::{Dimensions, Part};
use super::network::{Matrices, Network};
use crate::game::Rule;

const MAGIC: &[u8; 12] = b"fivefold-net";
const VERSION: u32 = 3;
/// Far above any network of ours; a larger file is not read to its end.
const MAX_BYTES: u64 = 16 << 20;

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error("cannot read the network: {0}")]
    Unreadable(std::io::Error),
    /// The file is something else.
    #[error("the file is not a fivefold network")]
    NotANetwork,
    /// The file comes from a later release.
    #[error("the network has format version {0}, and this program reads up to version {VERSION}")]
    UnknownVersion(u32),
    /// The file is cut short, or has more after its end.
    #[error("the network file is damaged: it does not have the {0} bytes of its format")]
    WrongLength(usize),
    /// The content has changed since it was written.
    #[error("the network file is damaged: its checksum does not match")]
    WrongChecksum,
    /// The file states a shape that this program cannot run.
    #[error("the network file is damaged: its dimensions are cut off or out of range")]
    WrongDimensions,
    /// The network has seen no games of this rule.
    #[error("the network was not trained for {0}")]
    WrongRule(Rule),
}

impl Network {
    /// The network that ships inside the program.
    pub(crate) fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built-in.net")).expect("a test checks this file")
    }

    /// `built-in`, `none` for the hand-made evaluation, or the path of a file.
    pub(crate) fn named(name: &Path) -> Result<Self, NetworkError> {
        match name.to_str() {
            Some("built-in") => Ok(Self::built_in()),
            Some("none") => Ok(Self::handmade()),
            _ => Self::load(name),
        }
    }

    pub(crate) fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(NetworkError::Unreadable)?;
        Self::from_bytes(&bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut numbers = Numbers(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let version = numbers.wide().ok_or(NetworkError::NotANetwork)? as u32;
        let dimensions = match version {
            1 => Dimensions::VERSION_1,
            2..=VERSION => {
                // Version 2 has no link layers, nor their number.
                let stated = if version == 2 { 5 } else { usize::MAX };
                let number = |place| if place < stated { numbers.wide().unwrap_or(-1) } else { 0 };
                Dimensions::from_numbers(from_fn(number).map(|number| number as usize))
                    .ok_or(NetworkError::WrongDimensions)?
            }
            _ => return Err(NetworkError::UnknownVersion(version)),
        };
        let mut network = Self::zeroed(dimensions);
        let is_stored = |part| part != Part::Contexts || version >= 3;
        let weight_bytes: usize = (network.parts().filter(|&(part, _)| is_stored(part)))
            .map(|(part, matrix)| matrix.values.len() * if part.is_wide() { 4 } else { 2 })
            .sum();
        let checked = bytes.len() - numbers.0.len() + size_of::<u32>() + weight_bytes;
        if bytes.len() != checked + size_of::<u32>() {
            return Err(NetworkError::WrongLength(checked + size_of::<u32>()));
        }
        if crc32fast::hash(&bytes[..checked]).to_le_bytes() != bytes[checked..] {
            return Err(NetworkError::WrongChecksum);
        }
        network.trained = numbers.wide().unwrap_or_default() as u32;
        if version == 1 {
            numbers.fill(Part::Windows, &mut network.common[Part::Windows].values);
            network.variants.iter_mut().for_each(|variant| numbers.fill_version_1(variant));
        } else {
            for (part, matrix) in network.parts_mut().filter(|&(part, _)| is_stored(part)) {
                numbers.fill(part, &mut matrix.values);
            }
        }
        Ok(network)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let dimensions = self.dimensions.numbers().map(|number| number as u32);
        let header = [VERSION].into_iter().chain(dimensions).chain([self.trained]);
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.flat_map(u32::to_le_bytes));
        for (part, matrix) in self.parts() {
            let width = if part.is_wide() { 4 } else { 2 };
            matrix.values.iter().for_each(|weight| bytes.extend(&weight.to_le_bytes()[..width]));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The unread rest of a file.
struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    fn wide(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn narrow(&mut self) -> Option<i32> {
        Some(i16::from_le_bytes(self.0.split_off(..2)?.try_into().ok()?).into())
    }

    /// The file's length has been checked.
    fn fill(&mut self, part: Part, weights: &mut [i32]) {
        let read = if part.is_wide() { Self::wide } else { Self::narrow };
        weights.fill_with(|| read(self).unwrap_or_default());
    }

    /// Version 1 has each layer's weights as the kernels take them: for each pair of inputs and
    /// each output, the pair's two side by side.
    fn fill_version_1(&mut self, variant: &mut Matrices<i32>) {
        use Part::*;
        self.fill(Classes, &mut variant[Classes].values);
        self.fill_pairs(variant, &[FirstOwn]);
        self.fill_pairs(variant, &[FirstEnemy]);
        self.fill(FirstBias, &mut variant[FirstBias].values);
        self.fill_pairs(variant, &[Second]);
        self.fill(SecondBias, &mut variant[SecondBias].values);
        for output in 0..2 {
            self.fill(Outputs, &mut variant[Outputs][output]);
            self.fill(OutputBias, &mut variant[OutputBias][output]);
        }
        self.fill_pairs(variant, &[PolicyOwn, PolicyEnemy]);
        for part in [PolicyOwnBias, PolicyEnemyBias, Offsets] {
            self.fill(part, &mut variant[part].values);
        }
    }

    /// The outputs of the parts, 32 each, follow each other.
    fn fill_pairs(&mut self, variant: &mut Matrices<i32>, parts: &[Part]) {
        for pair in 0..16 {
            for &part in parts {
                for lane in 0..64 {
                    variant[part][2 * pair + lane % 2][lane / 2] =
                        self.narrow().unwrap_or_default();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::nnue::simd::Simd;
    use crate::engine::nnue::{Evaluator, Weights};
    use crate::engine::patterns::Position;
    use crate::game::{Board, Size};

    #[test]
    fn a_network_reads_back_unchanged() {
        let bytes = Network::built_in().to_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    }

    /// The expected values and moves are those of the release that wrote the file.
    #[test]
    fn a_version_1_network_evaluates_as_it_did() {
        let (packed, mut bytes) =
            (include_bytes!("../../../tests/release/0.1/renju.net.gz"), vec![]);
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
        let weights =
            Weights::new(&Network::from_bytes(&bytes).unwrap(), Rule::Renju, Simd::chosen());
        for (moves, points, best) in
            [("h8", 30, "e5"), ("h8 i9 j8 i7", 25, "h5"), ("c2 d4 b5 e3 c4 f6 a1", 39, "d7")]
        {
            let mut board = Board::new(Size::default(), Rule::Renju);
            moves.split(' ').for_each(|name| board.play(name.parse().unwrap()).unwrap());
            let (position, mut logits) = (Position::new(&board), Vec::new());
            let mut evaluator = Evaluator::new(&weights, &position);
            evaluator.logits(&position, &position.candidates(), |cell, logit| {
                logits.push((-logit, cell))
            });
            let likeliest = logits.iter().min().unwrap().1.point().to_string();
            assert_eq!((evaluator.value(&position).points, likeliest.as_str()), (points, best));
        }
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Network::built_in().to_bytes();
        let refusal = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = good.clone();
            damage(&mut bytes);
            Network::from_bytes(&bytes).map(drop).expect_err("a refusal")
        };
        assert!(matches!(refusal(Vec::clear), NetworkError::NotANetwork));
        assert!(matches!(refusal(|bytes| bytes[0] = b'x'), NetworkError::NotANetwork));
        assert!(matches!(refusal(|bytes| bytes[12] = 99), NetworkError::UnknownVersion(99)));
        assert!(matches!(refusal(|bytes| bytes.truncate(5000)), NetworkError::WrongLength(_)));
        assert!(matches!(refusal(|bytes| bytes[17] = 9), NetworkError::WrongDimensions));
        assert!(matches!(refusal(|bytes| bytes.truncate(22)), NetworkError::WrongDimensions));
        assert!(matches!(refusal(|bytes| bytes.push(0)), NetworkError::WrongLength(_)));
        assert!(matches!(refusal(|bytes| bytes[5000] ^= 1), NetworkError::WrongChecksum));
    }
}
