//! The network file: a header, the weights as little-endian integers, and a checksum.

use std::io::Read;
use std::path::Path;

use super::network::Network;
use crate::game::Rule;

const MAGIC: &[u8; 12] = b"fivefold-net";
const VERSION: u32 = 1;
/// Far above any network of ours; a larger file is not read to its end.
const MAX_BYTES: u64 = 16 << 20;

const _: () = assert!(cfg!(target_endian = "little"), "weights are copied as they lie in the file");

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
    #[error("the network has format version {0}, and this program reads version {VERSION}")]
    UnknownVersion(u32),
    /// The file is cut short, or has more after its end.
    #[error("the network file is damaged: it does not have the {0} bytes of its format")]
    WrongLength(usize),
    /// The content has changed since it was written.
    #[error("the network file is damaged: its checksum does not match")]
    WrongChecksum,
    /// The network has seen no games of this rule.
    #[error("the network was not trained for {0}")]
    WrongRule(Rule),
}

impl Network {
    /// The network that ships inside the program.
    pub(crate) fn built_in() -> Box<Self> {
        Self::from_bytes(include_bytes!("built-in.net")).expect("a test checks this file")
    }

    /// `built-in`, `none` for the hand-made evaluation, or the path of a file.
    pub(crate) fn named(name: &Path) -> Result<Box<Self>, NetworkError> {
        match name.to_str() {
            Some("built-in") => Ok(Self::built_in()),
            Some("none") => Ok(Self::handmade()),
            _ => Self::load(name),
        }
    }

    pub(crate) fn load(path: &Path) -> Result<Box<Self>, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(NetworkError::Unreadable)?;
        Self::from_bytes(&bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Box<Self>, NetworkError> {
        let header = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (&version, mut rest) = header.ok_or(NetworkError::NotANetwork)?;
        if u32::from_le_bytes(version) != VERSION {
            return Err(NetworkError::UnknownVersion(u32::from_le_bytes(version)));
        }
        let mut network = Self::zeroed();
        let parts = network.parts();
        let checked = bytes.len() - rest.len() + parts.iter().map(|part| part.len()).sum::<usize>();
        if bytes.len() != checked + size_of::<u32>() {
            return Err(NetworkError::WrongLength(checked + size_of::<u32>()));
        }
        if crc32fast::hash(&bytes[..checked]).to_le_bytes() != bytes[checked..] {
            return Err(NetworkError::WrongChecksum);
        }
        for part in parts {
            rest.read_exact(part).map_err(NetworkError::Unreadable)?;
        }
        Ok(network)
    }

    pub(crate) fn into_bytes(mut self: Box<Self>) -> Vec<u8> {
        let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        self.parts().iter().for_each(|part| bytes.extend_from_slice(part));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_reads_back_unchanged() {
        let bytes = Network::built_in().into_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().into_bytes() == bytes);
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Network::built_in().into_bytes();
        let refusal = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = good.clone();
            damage(&mut bytes);
            Network::from_bytes(&bytes).err().expect("a refusal")
        };
        assert!(matches!(refusal(Vec::clear), NetworkError::NotANetwork));
        assert!(matches!(refusal(|bytes| bytes[0] = b'x'), NetworkError::NotANetwork));
        assert!(matches!(refusal(|bytes| bytes[12] = 99), NetworkError::UnknownVersion(99)));
        assert!(matches!(refusal(|bytes| bytes.truncate(5000)), NetworkError::WrongLength(_)));
        assert!(matches!(refusal(|bytes| bytes.push(0)), NetworkError::WrongLength(_)));
        assert!(matches!(refusal(|bytes| bytes[5000] ^= 1), NetworkError::WrongChecksum));
    }
}
