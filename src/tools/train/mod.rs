//! Learning from self-play: the games, the network's trainer, and the tuner of search margins.

mod algebra;
mod backprop;
mod cells;
mod factors;
mod game;
pub(crate) mod games_file;
mod labels;
mod loss;
mod openings;
mod optimiser;
mod passes;
mod quantise;
mod regions;
mod samples;
mod selfplay;
mod spsa;
#[cfg(test)]
mod tests;
mod trainer;
mod validation;
mod workers;

pub(crate) use openings::Mix;
pub(crate) use selfplay::SelfPlay;
pub(crate) use trainer::Training;
pub(crate) use validation::validate;
