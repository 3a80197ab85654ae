//! The trainer against numerical slopes and against the engine.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::algebra::add_scaled;
use super::backprop::{Pass, Trace};
use super::corpus::Corpus;
use super::factors::{Factors, Scope, Segments};
use super::game::PlayedGame;
use super::games_file::GameWriter;
use super::labels::Target;
use super::loss::{DOUBT_WEIGHT, Losses};
use super::openings::League;
use super::optimiser::{Optimiser, Step};
use super::passes::Passes;
use super::quantise::{export, import};
use super::samples::{Sample, samples};
use super::selfplay::SelfPlay;
use super::trainer::Training;
use super::validation::validate;
use crate::engine::nnue::layout::{Dimensions, POINTS_PER_LOGIT, Part};
use crate::engine::nnue::simd::Simd;
use crate::engine::nnue::{Evaluator, LOGIT_SCALE, Model, Network, Weights};
use crate::engine::patterns::Position;
use crate::engine::search::{Bound, Params, Score};
use crate::game::{Board, Rule};

/// No width is one whole vector.
const ODD: Dimensions = Dimensions {
    channels: 40,
    region_units: 20,
    block_side: 3,
    first: 70,
    second: 33,
    link_layers: 3,
};

fn selfplay() -> SelfPlay {
    let sizes = ["15", "9x20", "7"].map(|size| size.parse().unwrap());
    SelfPlay {
        leagues: League::all_pairs(&Rule::ALL, &sizes),
        model: Model::built_in(),
        params: Params::default(),
        tuning_rate: None,
        seed: 1,
        games: 0,
        nodes: 100,
        deep_nodes: Some(600),
        tree_depth: 3,
        threads: 1,
    }
}

fn played(selfplay: &SelfPlay, count: u32) -> Vec<PlayedGame> {
    (0..count).map(|number| selfplay.play_to_learn(number).unwrap()).collect()
}

fn games(count: u32) -> Vec<PlayedGame> {
    played(&selfplay(), count)
}

/// The games in two files, in a folder that must outlive the corpus.
fn corpus(games: &[PlayedGame]) -> (tempfile::TempDir, Corpus) {
    let folder = tempfile::tempdir().unwrap();
    for (name, games) in ["a.games", "b.games"].iter().zip(games.chunks(games.len().div_ceil(2))) {
        let (mut writer, _) = GameWriter::open(&folder.path().join(name)).unwrap();
        games.iter().for_each(|game| writer.add(game).unwrap());
    }
    let corpus = Corpus::open(&[folder.path().to_owned()]).unwrap();
    (folder, corpus)
}

fn training(rate: f32) -> Training {
    let dimensions = Dimensions::VERSION_1;
    Training { dimensions, epochs: 3, rate, seed: 1, threads: 2, most_games: None }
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

/// The doubt's target and the policy's weight are constants to the trainer, but move with the value.
/// So the value is checked alone, and the others with the value's weights at zero.
#[test]
fn gradients_match_numerical_slopes() {
    let mut samples = samples_of(&games(5));
    samples.iter_mut().step_by(2).for_each(|sample| sample.shift = [1, 2]);
    let of_others = |sums: Losses| f64::from(DOUBT_WEIGHT) * sums.doubt + sums.weighted_policy;
    check_gradients(&samples, 1, of_others);
    samples.iter_mut().for_each(|sample| sample.choices.clear());
    check_gradients(&samples, 0, |sums| sums.weighted_value);
}

fn check_gradients(samples: &[Sample], output: usize, loss: fn(Losses) -> f64) {
    let (mut base, segments) = (odd_network(), Segments::new());
    base.variants.iter_mut().for_each(|variant| variant[Part::Outputs][1 - output].fill(0.0));
    let mut gradient = Factors::zeroed(base.dimensions);
    losses(&base, samples, Some(&mut gradient.own));
    gradient.spread_gradient(&segments);
    let (mut rng, mut network) = (ChaCha8Rng::seed_from_u64(1), base.clone());
    for (place, (scope, part, slopes)) in gradient.groups().into_iter().enumerate() {
        if scope == Scope::OneRule {
            continue;
        }
        let slopes = &mut slopes.values[..];
        if matches!(part, Part::Outputs | Part::OutputBias) {
            slopes.chunks_mut(slopes.len() / 2).nth(1 - output).unwrap().fill(0.0);
        }
        // A random direction that leans uphill, so that the slope stands clear of the rounding.
        let lean = |&slope: &f32| {
            if slope == 0.0 { 0.0 } else { slope.signum() * rng.random_range(-0.5..1.0) }
        };
        let direction: Vec<f32> = slopes.iter().map(lean).collect();
        let expected: f64 = slopes.iter().zip(&direction).map(|(s, d)| f64::from(s * d)).sum();
        let step = (0.004 / expected.abs() as f32).min(1e-2);
        let [up, down] = [step, -step].map(|shift| {
            let mut weights = Factors::of(base.clone());
            add_scaled(&mut weights.groups()[place].2.values, shift, &direction);
            weights.sum_into(&segments, &mut network);
            loss(losses(&network, samples, None))
        });
        let measured = (up - down) / f64::from(2.0 * step);
        assert!(
            (measured - expected).abs() <= 0.05 * expected.abs(),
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
            if !played.lines.is_empty() && position.needs_evaluation() {
                let samples = &[roots.next().unwrap()];
                Simd::chosen().run(Pass { network: &floats, samples, trace, gradient: None });
                let value = evaluator.value(&position);
                values.push(value.points as f32 / POINTS_PER_LOGIT as f32 - trace.outputs[0]);
                doubts.push(value.doubt as f32 / POINTS_PER_LOGIT as f32 - trace.outputs[1]);
                let moves = position.legal_replies();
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
        link_layers: 4,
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
    let (unseen, (_folder, seen)) = (samples_of(unseen), corpus(seen));
    let [before, after] = [1e-9, 0.02].map(training).map(|training| {
        let network = training.fit(import(None, training.dimensions, 1), &seen, |_| {}).unwrap();
        let sums = losses(&network, &unseen, None);
        sums.value + sums.weighted_policy
    });
    assert!(after < 0.9 * before, "the loss went from {before} to {after}");
}

#[test]
fn a_training_that_overflows_gives_no_network() {
    let (_folder, corpus) = corpus(&games(4));
    let error = training(1e30).run(None, &corpus, |_| {}).map(drop).unwrap_err();
    assert!(error.to_string().contains("left the range of numbers"), "{error}");
}

#[test]
fn lines_that_were_stored_out_of_order_give_a_proper_policy_target() {
    let mut game = games(1).remove(0);
    for played in game.moves.iter_mut().filter(|played| !played.lines.is_empty()) {
        played.lines.insert(0, (played.point, Score::from_points(-6000)));
    }
    let samples = samples_of(&[PlayedGame::from_bytes(&game.to_bytes(), 2).unwrap()]);
    let chances = Vec::from_iter(samples.iter().flat_map(|sample| &sample.choices));
    assert!(!chances.is_empty() && chances.iter().all(|(_, chance)| (0.0..=1.0).contains(chance)));
}

#[test]
fn weights_without_a_gradient_decay_towards_zero() {
    let built_in = Network::built_in();
    let start = import(Some(&built_in), built_in.dimensions, 1);
    let mut optimiser = Optimiser::new(start.clone());
    Simd::chosen().run(Step { optimiser: &mut optimiser, rate: 1.0 });
    // A rule's weights also move towards those that all rules share, so only their total must shrink.
    for (part, _) in start.parts() {
        let [before, after] = [&start, &optimiser.network].map(|network| {
            let matrices = network.parts().filter(|&(other, _)| other == part);
            matrices.flat_map(|(_, matrix)| &matrix.values).map(|w| w * w).sum::<f32>()
        });
        assert!(before == 0.0 || (0.85..0.999).contains(&(after / before)), "{part:?}");
    }
}

#[test]
fn each_league_gets_its_share_of_the_games() {
    let leagues = ["freestyle:20=3", "renju:15"].map(|text| text.parse::<League>().unwrap());
    let games = played(&SelfPlay { leagues: leagues.into(), deep_nodes: None, ..selfplay() }, 100);
    let of = |league: League| {
        games.iter().filter(move |g| (g.rule, g.size) == (league.rule, league.size))
    };
    let [large, small] = leagues.map(|league| of(league).count());
    assert!(large + small == 100 && (62..88).contains(&large), "{large} and {small}");
}

#[test]
fn a_game_stores_a_sample_of_its_inner_nodes() {
    let games = played(&SelfPlay { nodes: 1200, deep_nodes: None, ..selfplay() }, 20);
    let bytes = games.iter().map(|game| game.to_bytes().len()).sum::<usize>() / games.len();
    assert!((500..2000).contains(&bytes), "{bytes} bytes a game");
}

#[test]
fn the_corpus_finds_each_game_again() {
    let games = games(9);
    let (_folder, corpus) = corpus(&games);
    let (order, mut found) = ([8, 6, 0, 3, 1, 1, 5], Vec::new());
    corpus.read(&order.map(|place| corpus.games[place]), |_, game| found.push(game)).unwrap();
    assert_eq!(found, order.map(|place| games[place].clone()));
}

#[test]
fn validation_tells_a_worse_network_from_an_equal_one() {
    let (_folder, corpus) = corpus(&games(40));
    let models = [Model::built_in(), Model::built_in(), Model::new(Network::handmade())];
    let verdicts = validate(&models, &corpus).unwrap();
    let [.., same, worse] = &verdicts[..] else { panic!("no verdicts") };
    assert_eq!(same.ratio(), (1.0, 0.0));
    assert!(worse.ratio().0 - worse.ratio().1 > 1.0, "{worse}");
}

#[test]
fn tuning_mends_a_spoiled_margin() {
    let (folder, mut spoiled) = (tempfile::tempdir().unwrap(), Params::default());
    // With this margin a node tries one move, and a step up lets it try two.
    assert!(spoiled.set("moves_per_ply", 0.0));
    let leagues = vec!["freestyle:15".parse().unwrap()];
    let run = SelfPlay { leagues, games: 120, nodes: 600, params: spoiled, ..selfplay() };
    let mut tuned = SelfPlay { tuning_rate: Some(0.02), ..run }.run(folder.path()).unwrap().params;
    let (_, margin, _) = tuned.entries().into_iter().find(|it| it.0 == "moves_per_ply").unwrap();
    assert!(*margin > 0.2, "{margin}");
}
