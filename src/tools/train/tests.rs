//! The trainer against numerical slopes and against the engine.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::algebra::add_scaled;
use super::backprop::{Pass, Trace};
use super::factors::{Factors, Scope, Segments};
use super::game::PlayedGame;
use super::labels::Target;
use super::loss::{DOUBT_WEIGHT, Losses, POLICY_WEIGHT};
use super::openings::Mix;
use super::passes::Passes;
use super::quantise::{export, import};
use super::samples::{Sample, samples};
use super::selfplay::SelfPlay;
use super::trainer::Training;
use crate::engine::nnue::layout::{Dimensions, POINTS_PER_LOGIT, Part};
use crate::engine::nnue::simd::Simd;
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model, Network, Weights};
use crate::engine::patterns::{CellSet, Position};
use crate::engine::search::{Bound, Params};
use crate::game::{Board, Rule};

/// No width is one whole vector.
const ODD: Dimensions =
    Dimensions { channels: 40, region_units: 20, block_side: 3, first: 70, second: 33 };

fn games(count: u32) -> Vec<PlayedGame> {
    let sizes = ["15", "9x20", "7"].map(|size| size.parse().unwrap()).to_vec();
    let selfplay = SelfPlay {
        mix: Mix { rules: Rule::ALL.to_vec(), sizes },
        model: Model::built_in(),
        params: Params::default(),
        tuning_rate: None,
        seed: 1,
        games: count,
        nodes: 100,
        deep_nodes: 600,
        tree_depth: 3,
        threads: 1,
    };
    (0..count).map(|number| selfplay.play_numbered(number, selfplay.params).unwrap().0).collect()
}

fn samples_of(games: &[PlayedGame]) -> Vec<Sample> {
    let of_game = |game: &PlayedGame| {
        let mut places = game.draw_places(&mut ChaCha8Rng::seed_from_u64(1));
        places.sort();
        samples(game, game.labels(places.into_iter()))
    };
    games.iter().flat_map(of_game).collect()
}

fn losses(
    network: &Network<f32>,
    samples: &[Sample],
    gradient: Option<&mut Network<f32>>,
) -> Losses {
    Passes::new(2, network.dimensions).run(network, samples, gradient)
}

/// The built-in network, widened, with all its new units in use.
fn odd_network() -> Network<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // A bias near zero would put the numerical slopes on the kink of its clamp.
    let shaken =
        import(Some(&Network::built_in()), ODD, 1).reshaped(ODD, |part, weight| match part {
            Part::RegionBias => *[-0.1, 0.1].choose(&mut rng).unwrap(),
            _ if weight == 0.0 => rng.random_range(-0.01..0.01),
            _ => weight,
        });
    shaken.reshaped(ODD.padded(), |_, weight| weight)
}

/// The doubt's target is a constant to the trainer, but moves with the value.
/// So each output is checked with the other's weights at zero.
#[test]
fn gradients_match_numerical_slopes() {
    let mut samples = samples_of(&games(5));
    samples.iter_mut().step_by(2).for_each(|sample| sample.shift = [1, 2]);
    check_gradients(&samples, 0, |sums| sums.weighted_value);
    check_gradients(&samples, 1, |sums| f64::from(DOUBT_WEIGHT) * sums.doubt);
}

fn check_gradients(samples: &[Sample], output: usize, loss: fn(Losses) -> f64) {
    let (mut base, segments) = (odd_network(), Segments::new());
    base.variants.iter_mut().for_each(|variant| variant[Part::Outputs][1 - output].fill(0.0));
    let [mut weights, mut gradient] = [base.dimensions; 2].map(Factors::zeroed);
    losses(&base, samples, Some(&mut gradient.own));
    gradient.spread_gradient(&segments);
    let (mut rng, mut network) = (ChaCha8Rng::seed_from_u64(1), base.clone());
    for (place, (scope, part, slopes)) in gradient.groups().into_iter().enumerate() {
        if scope == Scope::OneRule {
            continue;
        }
        if matches!(part, Part::Outputs | Part::OutputBias) {
            slopes.chunks_mut(slopes.len() / 2).nth(1 - output).unwrap().fill(0.0);
        }
        // A random direction that leans uphill, so that the slope stands clear of the rounding.
        let lean = |&slope: &f32| {
            if slope == 0.0 { 0.0 } else { slope.signum() * rng.random_range(-0.5..1.0) }
        };
        let direction: Vec<f32> = slopes.iter().map(lean).collect();
        let expected: f64 = slopes.iter().zip(&direction).map(|(s, d)| f64::from(s * d)).sum();
        let step = (0.01 / expected.abs() as f32).min(1e-2);
        let [up, down] = [step, -step].map(|shift| {
            add_scaled(weights.groups()[place].2, shift, &direction);
            weights.sum_into(&base, &segments, &mut network);
            weights.groups()[place].2.fill(0.0);
            let sums = losses(&network, samples, None);
            loss(sums) + f64::from(POLICY_WEIGHT) * sums.policy
        });
        let measured = (up - down) / f64::from(2.0 * step);
        assert!(
            (measured / expected - 1.0).abs() < 0.05,
            "output {output}, {part:?} for {scope:?}: {measured}, not {expected}"
        );
    }
}

#[test]
fn the_engine_and_the_trainer_agree_to_within_rounding() {
    let built_in = Network::built_in();
    let (exported, saturated) =
        export(&import(Some(&built_in), built_in.dimensions, 1), built_in.dimensions);
    assert!(exported == built_in && saturated.is_empty(), "import and export lose nothing");
    for network in [built_in, export(&odd_network(), ODD).0] {
        for errors in errors_of_rounding(&network) {
            let mean = errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
            assert!(errors.len() > 100 && mean < 0.04, "the mean error is {mean} logits");
        }
    }
}

/// Those of the values, of the doubts and of the moves' logits.
fn errors_of_rounding(network: &Network) -> [Vec<f32>; 3] {
    let floats = import(Some(network), network.dimensions, 1);
    let [mut values, mut doubts, mut logits] = [const { Vec::new() }; 3];
    let trace = &mut Trace::new(floats.dimensions);
    for game in games(12) {
        let weights = Weights::new(network, game.rule, Simd::chosen());
        let mut position = Position::new(&Board::new(game.size, game.rule));
        let mut evaluator = Evaluator::new(&weights, &position);
        let mut roots =
            samples_of(std::slice::from_ref(&game)).into_iter().filter(|s| s.target.is_root);
        for played in &game.moves {
            if !played.lines.is_empty() && position.quick_win().is_none() && !position.faces_four()
            {
                let samples = &[roots.next().unwrap()];
                Simd::chosen().run(Pass { network: &floats, samples, trace, gradient: None });
                let value = evaluator.value(&position);
                values.push(value.points as f32 / POINTS_PER_LOGIT as f32 - trace.outputs[0]);
                doubts.push(value.doubt as f32 / POINTS_PER_LOGIT as f32 - trace.outputs[1]);
                let moves: CellSet =
                    position.replies().cells().iter().filter(|&c| !position.is_foul(c)).collect();
                let mut expected = trace.logits.iter();
                evaluator.logits(&position, &moves, |_, logit| {
                    logits.extend(
                        expected.next().map(|float| logit as f32 / LOGIT_SCALE as f32 - float),
                    );
                });
            }
            position.play(played.point.into());
        }
    }
    [values, doubts, logits]
}

#[test]
fn new_units_change_nothing_until_they_are_trained() {
    let (built_in, samples) = (Network::built_in(), samples_of(&games(2)));
    let wider = Dimensions {
        channels: 100,
        region_units: 40,
        first: 100,
        second: 50,
        ..built_in.dimensions
    };
    let [old, new] = [built_in.dimensions, wider]
        .map(|shape| losses(&import(Some(&built_in), shape, 1), &samples, None));
    assert!(
        (new.value / old.value - 1.0).abs() < 1e-4 && (new.policy / old.policy - 1.0).abs() < 1e-4
    );
}

#[test]
fn the_export_counts_the_weights_that_saturate() {
    let mut network = odd_network();
    network.variants[2][Part::Second][1][..2].copy_from_slice(&[9.0, -9.0]);
    let (integers, saturated) = export(&network, ODD);
    assert_eq!(Vec::from_iter(saturated), [(Part::Second, 2)]);
    assert_eq!(integers.variants[2][Part::Second][1][..2], [32767, -32767]);
}

#[test]
fn games_read_back_with_inner_nodes_of_every_bound() {
    let games = games(5);
    for game in &games {
        assert_eq!(PlayedGame::from_bytes(&game.to_bytes(), 2).as_ref(), Some(game));
    }
    let inner: Vec<_> =
        samples_of(&games).into_iter().filter(|sample| !sample.target.is_root).collect();
    for bound in [Bound::Upper, Bound::Lower, Bound::Exact] {
        assert!(inner.iter().any(|sample| sample.target.bound == bound), "{bound:?}");
    }
    // A wrong path would lead to a position in which the label's move is no candidate.
    // A lost position has no move to learn.
    let is_cut = |target: Target| target.bound == Bound::Lower && target.value > 0.0;
    let cut_nodes = || inner.iter().filter(|sample| is_cut(sample.target) && sample.moves > 1);
    let (lacking, all) =
        (cut_nodes().filter(|s| s.choices.is_empty()).count(), cut_nodes().count());
    assert!(lacking * 20 < all, "{lacking} of {all}");
}

#[test]
fn training_lowers_the_loss_on_unseen_games() {
    let games = games(120);
    let (seen, unseen) = games.split_at(100);
    let (unseen, dimensions) = (samples_of(unseen), Dimensions::VERSION_1);
    let [before, after] = [1e-9, 0.02].map(|rate| {
        let training = Training { dimensions, epochs: 4, rate, seed: 1, threads: 2 };
        let sums = losses(
            &training.fit(import(None, dimensions, 1), seen, |_| {}).unwrap(),
            &unseen,
            None,
        );
        sums.value + f64::from(POLICY_WEIGHT) * sums.policy
    });
    assert!(after < 0.9 * before, "the loss went from {before} to {after}");
}
