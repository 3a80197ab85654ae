//! A network that is ready to play, and can be shared between engines.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::file::NetworkError;
use super::network::Network;
use super::simd::Simd;
use super::weights::Weights;
use crate::game::Rule;

/// A network with its [`Weights`] for each rule, which are laid out at first use.
pub(crate) struct Model {
    network: Network,
    weights: [OnceLock<Weights>; Rule::ALL.len()],
}

impl Model {
    pub(crate) fn new(network: Network) -> Arc<Self> {
        Arc::new(Self { network, weights: Default::default() })
    }

    pub(crate) fn built_in() -> Arc<Self> {
        static BUILT_IN: OnceLock<Arc<Model>> = OnceLock::new();
        Arc::clone(BUILT_IN.get_or_init(|| Self::new(Network::built_in())))
    }

    /// See [`Network::named`].
    pub(crate) fn named(name: &Path) -> Result<Arc<Self>, NetworkError> {
        Network::named(name).map(Self::new)
    }

    pub(crate) fn weights(&self, rule: Rule) -> Result<&Weights, NetworkError> {
        if !self.network.plays(rule) {
            return Err(NetworkError::WrongRule(rule));
        }
        Ok(self.weights[rule as usize]
            .get_or_init(|| Weights::new(&self.network, rule, Simd::chosen())))
    }
}
