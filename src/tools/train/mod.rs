//! Learning from self-play: the games, the network's trainer, and the tuner of search margins.

mod backprop;
mod factors;
mod floats;
pub(crate) mod games;
mod optimiser;
mod rows;
mod samples;
mod selfplay;
mod setting;
mod spsa;
#[cfg(test)]
mod tests;
mod trainer;
mod workers;

pub(crate) use selfplay::SelfPlay;
pub(crate) use setting::Mix;
pub(crate) use trainer::Training;
