//! The trainer against numerical slopes and against the engine.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::backprop::{DOUBT_WEIGHT, Losses, POLICY_WEIGHT, Pass, Trace};
use super::factors::{Factors, Segments};
use super::floats::{FloatNetwork, add_scaled};
use super::games::PlayedGame;
use super::samples::{Sample, samples};
use super::{Mix, SelfPlay, Training};
use crate::engine::nnue::network::POINTS_PER_LOGIT;
use crate::engine::nnue::simd::Simd;
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model, Network, Weights};
use crate::engine::patterns::{CellSet, Position};
use crate::engine::search::Params;
use crate::game::{Board, Rule};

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
        threads: 1,
    };
    (0..count).map(|number| selfplay.play_numbered(number, selfplay.params).unwrap().0).collect()
}

fn losses(
    network: &FloatNetwork,
    samples: &[Sample],
    gradient: Option<&mut FloatNetwork>,
) -> Losses {
    Simd::chosen().run(Pass { network, samples, trace: &mut Trace::new(), gradient })
}

fn summed(factors: &Factors, segments: &Segments) -> Box<FloatNetwork> {
    let mut network = bytemuck::zeroed_box();
    factors.sum_into(&bytemuck::zeroed_box(), segments, &mut network);
    network
}

/// The doubt's target is a constant to the trainer, but moves with the value.
/// So each output is checked with the other's weights at zero.
#[test]
fn gradients_match_numerical_slopes() {
    check_gradients::<0>(|sums| sums.value + f64::from(POLICY_WEIGHT) * sums.policy);
    check_gradients::<1>(|sums| {
        f64::from(DOUBT_WEIGHT) * sums.doubt + f64::from(POLICY_WEIGHT) * sums.policy
    });
}

fn check_gradients<const OUTPUT: usize>(loss: fn(Losses) -> f64) {
    use super::floats::floats_mut as all;
    type Part = fn(&mut Factors) -> &mut [f32];
    let parts: [Part; 10] = [
        |f| all(&mut f.segments),
        |f| all(&mut f.own.windows),
        |f| all(&mut f.own.variants[0].head.first),
        |f| all(&mut f.shared.classes),
        |f| all(&mut f.shared.head.first),
        |f| all(&mut f.shared.head.second),
        |f| all(&mut f.shared.head.outputs[OUTPUT]),
        |f| all(&mut f.shared.head.output_biases[OUTPUT]),
        |f| all(&mut f.shared.head.policy),
        |f| all(&mut f.shared.head.nearness),
    ];
    let samples: Vec<_> = games(10).iter().flat_map(samples).collect();
    let (mut rng, segments) = (ChaCha8Rng::seed_from_u64(1), Segments::new());
    let mut weights = Factors::random(&mut rng);
    weights.shared.head.outputs.swap(0, OUTPUT);
    let mut gradient: Box<Factors> = bytemuck::zeroed_box();
    losses(&summed(&weights, &segments), &samples, Some(&mut gradient.own));
    gradient.spread_gradient(&segments);
    for (index, part) in parts.into_iter().enumerate() {
        // A random direction that leans uphill, so that the slope stands clear of the rounding.
        let slopes = part(&mut gradient);
        let direction: Vec<f32> =
            slopes.iter().map(|s| s.signum() * rng.random_range(-0.5..1.0)).collect();
        let expected: f64 = slopes.iter().zip(&direction).map(|(s, d)| f64::from(s * d)).sum();
        let step = 1e-4;
        let [up, down, _] = [step, -2.0 * step, step].map(|shift| {
            add_scaled(part(&mut weights), shift, &direction);
            loss(losses(&summed(&weights, &segments), &samples, None))
        });
        let measured = (up - down) / f64::from(2.0 * step);
        assert!(
            (measured / expected - 1.0).abs() < 0.03,
            "output {OUTPUT}, part {index}: {measured}, not {expected}"
        );
    }
}

#[test]
fn the_engine_and_the_trainer_agree_to_within_rounding() {
    let floats = FloatNetwork::import(&mut Network::built_in());
    let network = floats.export(Network::built_in().trained);
    let [mut value_errors, mut doubt_errors, mut move_errors] = [const { Vec::new() }; 3];
    for game in games(12) {
        let weights = Weights::new(&network, game.rule, Simd::chosen());
        let mut position = Position::new(&Board::new(game.size, game.rule));
        let mut evaluator = Evaluator::new(&weights, &position);
        let (mut samples, mut trace) = (samples(&game).into_iter(), Trace::new());
        for (played, label) in game.moves {
            if label.is_some() && position.quick_win().is_none() && !position.faces_four() {
                let samples = &[samples.next().unwrap()];
                Simd::chosen().run(Pass {
                    network: &floats,
                    samples,
                    trace: &mut trace,
                    gradient: None,
                });
                let value = evaluator.value(&position);
                value_errors
                    .push(value.points as f32 / POINTS_PER_LOGIT as f32 - trace.value_logit);
                doubt_errors.push(value.doubt as f32 / POINTS_PER_LOGIT as f32 - trace.doubt);
                let moves: CellSet =
                    position.replies().cells().iter().filter(|&c| !position.is_foul(c)).collect();
                let mut expected = trace.move_logits.iter();
                evaluator.logits(&position, &moves, |_, logit| {
                    move_errors.push(logit as f32 / LOGIT_SCALE as f32 - expected.next().unwrap());
                });
            }
            position.play(played.into());
        }
    }
    assert!(
        network.into_bytes() == Network::built_in().into_bytes(),
        "import and export lose nothing"
    );
    for errors in [value_errors, doubt_errors, move_errors] {
        let mean = errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
        assert!(errors.len() > 100 && mean < 0.04, "the mean error is {mean} logits");
    }
}

#[test]
fn training_lowers_the_loss_on_unseen_games() {
    let games = games(160);
    let (seen, unseen) = games.split_at(140);
    let unseen: Vec<_> = unseen.iter().flat_map(samples).collect();
    let [before, after] = [1e-9, 0.01].map(|rate| {
        let training = Training { epochs: 3, rate, seed: 1, threads: 2 };
        let sums = losses(&training.fit(None, seen, |_| {}).unwrap(), &unseen, None);
        sums.value + f64::from(POLICY_WEIGHT) * sums.policy
    });
    assert!(after < 0.9 * before, "the loss went from {before} to {after}");
}
