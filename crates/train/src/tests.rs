//! The trainer's fast routines against their slow twins. `outflank train` is tested as a command.

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Game, Kernels, Position, Size};
use outflank_engine::evaluation::network::Network;
use outflank_engine::evaluation::{DISC, Evaluator};
use outflank_engine::{Engine, Monitor, Settings};
use outflank_kernel::cpu::Cpu;

use crate::Recipe;
use crate::export::export;
use crate::fit::{Played, fit, validate};
use crate::games::{Ply, games};
use crate::model::Model;
use crate::recipe::Purpose;
use crate::samples::Replay;
use crate::self_play::SelfPlay;

const RECIPE: &str = r#"
format = 1
boards = "small"
seed = 1
stage = [{ generations = 2, positions = 60_000, depths = [3, 3], exact = 8, trace = 1, window = 1, rate = 1 }]
"#;

fn play(recipe: &Recipe, generation: usize, network: &Network) -> Vec<Played> {
    let played = recipe.batches(generation).into_iter().map(|batch| {
        let random = recipe.random(Purpose::Play { generation, batch: batch.number });
        (batch.size, dispatch(batch.size, Kernels::Fastest, SelfPlay { batch, network, random }))
    });
    played.collect()
}

/// A model after one generation, with the games that it learnt from.
fn trained(recipe: &Recipe, kernels: Kernels) -> (Model, Vec<Played>) {
    let mut model = Model::new(recipe.family(), recipe.random(Purpose::FirstWeights));
    let played = play(recipe, 1, &export(&model).unwrap());
    let random = recipe.random(Purpose::Fit { generation: 1 });
    fit(&mut model, &played, recipe.stage(1), kernels, random, |_| Ok(())).unwrap();
    (model, played)
}

#[test]
fn fitting_lowers_the_held_out_error_by_the_same_bits_on_either_path() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let (mut model, played) = trained(&recipe, Kernels::Fastest);
    let error = |network| validate(&network, &played, recipe.stage(1))[1].unwrap();
    assert!(error(export(&model).unwrap()) < 0.7 * error(Network::blank(recipe.family()).unwrap()));
    assert!(model.state() == trained(&recipe, Kernels::Portable).0.state());
}

#[test]
fn the_rounded_network_agrees_with_the_model() {
    let (model, played) = trained(&Recipe::parse(RECIPE).unwrap(), Kernels::Fastest);
    let (network, (size, plies), mut samples) = (export(&model).unwrap(), &played[1], Vec::new());
    let games: Vec<_> = games(plies).zip((0..8).cycle()).take(100).collect();
    dispatch(*size, Kernels::Fastest, Replay { games: &games, trace: 0.0, samples: &mut samples });
    let (table, mut difference) = (network.tables(), 0.0);
    for sample in &samples {
        difference += (sample.value(&table, &network.heads) - model.output(sample)).abs();
    }
    let discs = difference / samples.len() as f32 * (size.area() / 4) as f32;
    assert!(discs < 0.5, "{discs}");
}

struct PlainValue<'a>(&'a Network, Position, u32);

fn minimax<const W: usize, C: Cpu>(
    evaluator: &Evaluator<W, C>,
    position: &Position,
    depth: u32,
) -> i32 {
    if depth == 0 || position.is_over() {
        return evaluator.value(&evaluator.features.read(position.board()));
    }
    let value = |square| -minimax(evaluator, &position.play(square).unwrap(), depth - 1);
    let best = position.legal_moves().map(|square| value(square.into())).max();
    best.unwrap_or_else(|| {
        -minimax(evaluator, &position.with_turn(position.turn().opponent()), depth)
    })
}

impl Job for PlainValue<'_> {
    type Output = i32;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> i32 {
        minimax(&Evaluator::new(geometry, self.0), &self.1, self.2)
    }
}

#[test]
fn labels_are_minimax_values_and_then_exact_scores() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let network = export(&trained(&recipe, Kernels::Fastest).0).unwrap();
    let mut engine = Engine::new(Settings::default()).unwrap();
    for (size, plies) in play(&recipe, 2, &network) {
        for plies in games(&plies).take(20) {
            let mut game = Game::new(Position::start(size));
            for ply in plies {
                let now = *game.position();
                let position =
                    if now.must_pass() { now.with_turn(now.turn().opponent()) } else { now };
                assert_eq!(ply.is(Ply::EXACT), position.empties().len() <= 8);
                let truth = match ply.is(Ply::EXACT) {
                    true => DISC * engine.solve(&position, &Monitor::new()).bounds.lower,
                    false => dispatch(size, Kernels::Fastest, PlainValue(&network, position, 3)),
                };
                assert_eq!(i32::from(ply.value), truth, "{position}");
                game.place(frame::square(size, ply.square())).unwrap();
            }
            assert!(game.position().is_over());
        }
    }
}

#[test]
fn the_built_in_recipes_are_sound_and_cover_every_size() {
    let recipes = ["small", "standard", "large"]
        .map(|name| Recipe::parse(Recipe::built_in(name).unwrap()).unwrap());
    assert!(recipes.iter().flat_map(|recipe| recipe.family().sizes()).eq(Size::all()));
}
