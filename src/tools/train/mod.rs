//! Learning from self-play: the games, the network's trainer, and the tuner of search margins.

mod algebra;
mod backprop;
mod cells;
mod corpus;
mod factors;
mod game;
pub(crate) mod games_file;
mod labels;
mod links;
mod loss;
mod margins;
mod openings;
mod optimiser;
mod passes;
mod quantise;
mod regions;
mod rows;
mod samples;
mod selfplay;
mod soap;
#[cfg(test)]
mod tests;
mod trainer;
mod validation;
mod workers;

pub(crate) use corpus::Corpus;
pub(crate) use openings::League;
pub(crate) use selfplay::SelfPlay;
pub(crate) use trainer::Training;
pub(crate) use validation::validate;
