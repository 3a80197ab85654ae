//! Judges a network by the searches of games that it has not learned from.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::game::PlayedGame;
use super::passes::Passes;
use super::quantise::import;
use super::samples::samples;
use crate::engine::nnue::Network;

/// The name and the losses of each league that the games have.
pub(crate) fn validate(network: &Network, games: &[PlayedGame]) -> Vec<(String, impl Display)> {
    let floats = import(Some(network), network.dimensions, 0);
    let mut by_league = BTreeMap::<_, Vec<_>>::new();
    for game in games.iter().filter(|game| network.plays(game.rule)) {
        let league = by_league.entry(format!("{} {}", game.rule, game.size)).or_default();
        league.extend(samples(game, game.root_labels()));
    }
    let mut passes = Passes::new(1, floats.dimensions);
    let judge = |(league, samples): (_, Vec<_>)| (league, passes.run(&floats, &samples, None));
    by_league.into_iter().map(judge).collect()
}
