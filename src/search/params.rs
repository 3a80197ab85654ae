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
        entry.filter(|_| value.abs() <= 1e4).map(|(_, margin, _)| *margin = value).is_some()
    }
}

params! {
    /// A node returns its evaluation when that beats beta by this margin.
    futility_base = -7.79, 20.0;
    futility_per_ply = 72.0, 12.0;
    futility_improving = 45.0, 20.0;
    futility_threatened = 130.0, 40.0;
    /// It does the same when the evaluation is this far below alpha, and fours do not win.
    razor_base = 134.0, 40.0;
    razor_per_square_ply = 46.0, 14.0;
    /// How many moves a node tries.
    moves_base = 1.39, 1.0;
    moves_per_ply = 1.76, 0.45;
    moves_improving = 1.54, 0.25;
    /// How unlikely a move may be and still be tried.
    surprise_base = 2.4, 0.5;
    surprise_per_ply = 0.58, 0.13;
    /// The terms of a later move's reduction.
    reduce_base = -0.65, 0.35;
    reduce_late = 0.51, 0.12;
    reduce_surprise = 0.42, 0.12;
    reduce_deep_surprise = 0.08, 0.06;
    reduce_cut_node = 0.41, 0.4;
    reduce_pv = 0.92, 0.4;
    reduce_worsening = 0.7, 0.3;
    reduce_below_alpha = 0.46, 0.2;
    reduce_four = 0.55, 0.5;
    reduce_threatened = 0.26, 0.5;
    /// A move whose reduced depth falls below this is tried by its evaluation alone.
    leaf_below = -1.94, 0.7;
    /// The depth that a move costs: a four with its block, an answer to a threat, and any other.
    cost_four = 0.75, 0.2;
    cost_forced = 0.53, 0.2;
    /// What a node gains when it faces an open three.
    extend_threatened = 0.37, 0.2;
    /// What a node loses when the table has no move for it.
    trim_unknown = 0.27, 0.35;
    /// What it loses for each 100 points that it stands above beta, or below alpha.
    trim_above = -0.17, 0.3;
    trim_below = 0.07, 0.3;
    /// What the remaining moves lose once one has raised alpha.
    trim_raised = 0.4, 0.35;
    /// The table's move is extended when all others stay this far below it.
    singular_depth = 7.56, 1.2;
    singular_per_ply = 5.26, 2.5;
    singular_extension = 0.63, 0.3;
    /// The logit added to a move that refuted a sibling.
    killer_bonus = 0.58, 0.5;
    /// The logit that a move's history can add or take.
    history_weight = 1.78, 0.5;
    /// The same for the opponent's history on that cell: its good point is one to take.
    rival_history_weight = 0.61, 0.5;
    /// The logit added to the move that last refuted the opponent's last move.
    counter_bonus = 0.86, 0.6;
    /// The logit added to the move that last refuted a move two plies up.
    old_killer_bonus = 0.53, 0.5;
    aspiration = 31.0, 8.0;
}
