//! The guides' margins, for the attacker and for the defender.

use crate::engine::search::Params;

type Changes = &'static [(&'static str, f32)];

/// A game must hold the balance, and a proof only has to follow forcing lines to their end.
const FORCING: Changes = &[
    ("cost_forced", 0.35),
    ("cost_four", 0.6),
    ("extend_doubt", 0.0),
    ("extend_gain", 0.0),
    ("extend_new_doubt", 0.0),
    ("extend_threatened", 0.5),
    ("reduce_below_alpha", 0.1),
    ("reduce_four", 0.3),
    ("soften", 0.0),
    ("surprise_below_alpha", 0.0),
];

/// Room for attacks that the network finds unlikely or hopeless.
const BROAD_ATTACK: Changes = &[
    ("cost_forced", 0.25),
    ("cost_four", 0.5),
    ("extend_threatened", 0.6),
    ("moves_base", 8.0),
    ("razor_base", 300.0),
    ("reduce_below_alpha", 0.0),
    ("reduce_deep_surprise", 0.0),
    ("reduce_four", 0.0),
    ("reduce_late", 0.25),
    ("reduce_surprise", 0.1),
    ("surprise_base", 8.0),
    ("surprise_below_alpha", 0.0),
    ("surprise_flat", 0.0),
    ("surprise_lead", 0.0),
];

/// The defender stays narrow, since the proof finds what it has missed.
const NARROW_DEFENCE: Changes =
    &[("cost_forced", 0.25), ("extend_threatened", 0.6), ("futility_threatened", 500.0)];

pub(super) fn usual() -> [Params; 2] {
    [FORCING; 2].map(changed)
}

pub(super) fn broad() -> [Params; 2] {
    [BROAD_ATTACK, NARROW_DEFENCE].map(changed)
}

fn changed(changes: Changes) -> Params {
    let mut params = Params::default();
    for &(name, value) in changes {
        assert!(params.set(name, value), "the search has no margin {name}");
    }
    params
}
