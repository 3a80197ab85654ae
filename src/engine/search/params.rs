//! The search's margins. Scores are in points, depths in plies, and surprises in nats.

/// Declares each margin with its value, and the step by which a tuner should try changing it.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Params {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Params {
            /// Each margin's name, value and tuning step.
            pub(crate) fn entries(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

impl Params {
    /// Returns whether there is a margin of this name and the value is usable.
    pub(crate) fn set(&mut self, name: &str, value: f32) -> bool {
        let entry = self.entries().into_iter().find(|entry| entry.0 == name);
        match entry {
            Some((_, margin, _)) if value.abs() <= 1e4 => *margin = value,
            _ => return false,
        }
        true
    }
}

params! {
    /// Reverse futility pruning: a node returns its evaluation when that beats beta by this margin.
    futility_base = -24.7, 25.0;
    futility_per_ply = 76.4, 18.0;
    futility_improving = 44.1, 25.0;
    futility_threatened = 159.0, 50.0;
    /// The share by which the margin grows with the network's doubt.
    futility_doubt = 0.589, 0.25;
    /// The share of its lead over beta that such a node gives up.
    soften = 0.321, 0.2;
    /// Razoring: it also does so when the evaluation is this far below alpha.
    razor_base = 119.0, 45.0;
    razor_per_square_ply = 53.2, 16.0;
    razor_doubt = 0.401, 0.25;
    /// Late move pruning: how many moves a node tries.
    moves_base = 0.873, 0.9;
    moves_per_ply = 1.71, 0.5;
    moves_improving = 1.74, 0.35;
    /// How unlikely a move may be and still be tried; more so for each 100 points of evaluation.
    surprise_base = 3.54, 0.7;
    surprise_per_ply = 1.03, 0.3;
    surprise_lead = 0.343, 0.3;
    /// More so on the principal variation, and less so for each 100 points that the evaluation
    /// falls short of alpha, and for the surprise of the likeliest move.
    surprise_pv = 1.5, 1.0;
    surprise_below_alpha = 0.4, 0.3;
    surprise_flat = 0.7, 0.5;
    /// The terms of the late move reduction.
    reduce_base = -0.749, 0.5;
    reduce_late = 0.43, 0.16;
    reduce_surprise = 0.45, 0.14;
    reduce_deep_surprise = 0.03, 0.07;
    reduce_cut_node = 0.504, 0.5;
    reduce_pv = 1.2, 0.6;
    reduce_worsening = 0.328, 0.4;
    reduce_below_alpha = 0.437, 0.25;
    reduce_four = 0.86, 0.6;
    reduce_threatened = 0.632, 0.6;
    reduce_refuted = 0.5, 0.4;
    /// A move whose reduced depth falls below this is tried by its evaluation alone.
    leaf_below = -1.4, 1.0;
    /// The depth that a move costs: a four with its block, and an answer to a threat.
    cost_four = 0.825, 0.25;
    cost_forced = 0.605, 0.2;
    /// A four costs this much less when the evaluation is below alpha, since it may only delay a loss.
    cost_delay_saving = 0.4, 0.3;
    /// What a node gains when it faces an open three.
    extend_threatened = 0.222, 0.2;
    /// What it gains for the network's doubt, and for the rise of that since the last ply.
    extend_doubt = 0.103, 0.15;
    extend_new_doubt = 1.14, 0.6;
    /// What it gains for each 100 points by which the last move raised its maker's evaluation.
    extend_gain = 0.14, 0.15;
    /// Internal iterative reduction: what a node loses when the table has no move for it.
    trim_unknown = 0.5, 0.35;
    /// What one on the principal variation loses for each ply that its entry lags behind.
    trim_lagging = 0.2, 0.15;
    /// What the remaining moves lose once one has raised alpha.
    trim_raised = 0.354, 0.4;
    /// Singular extension: the table's move is extended when all others stay this far below it.
    singular_depth = 9.8, 2.0;
    singular_per_ply = 6.74, 3.0;
    singular_extension = 0.638, 0.4;
    /// The logit added to the countermove.
    counter_bonus = 1.24, 0.6;
    /// The logit that a cell's history can add or take, and how fast it gets there for each ply.
    history_weight = 2.04, 0.7;
    history_rate = 0.0325, 0.012;
    /// The share of that rate at which the opponent learns: its good point is one to take.
    rival_history = 0.388, 0.2;
    /// The same for a cell with these very lines.
    shape_weight = 2.34, 0.8;
    shape_rate = 0.076, 0.03;
    /// The share of earlier errors that corrects an evaluation, by the last move and the one before.
    correction_last = 1.2, 0.5;
    correction_previous = 0.585, 0.4;
    correction_rate = 0.0238, 0.025;
    aspiration = 32.6, 12.0;
}
