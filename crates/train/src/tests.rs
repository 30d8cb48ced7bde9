//! The trainer's fast routines against their slow twins. `outflank train` is tested as a command.

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::dispatch;
use outflank_board::{Game, Kernels, Position, Size};
use outflank_engine::evaluation::{DISC, evaluate};
use outflank_engine::searcher::Searcher;
use outflank_engine::{Engine, Monitor, Settings};

use crate::Recipe;
use crate::export::{export, import};
use crate::fit::{Played, fit, validate};
use crate::games::{Ply, games, shared};
use crate::model::Model;
use crate::recipe::Purpose;
use crate::samples::{Replay, Sample};
use crate::self_play::SelfPlay;

const RECIPE: &str = r#"
format = 2
boards = "small"
seed = 1
stage = [{ generations = 2, positions = 60_000, depths = [1, 1], exact = 8, trace = 1, window = 1, rate = 1 }]
"#;

/// [`RECIPE`], and the same for a packed table.
fn recipes() -> [Recipe; 2] {
    let packed =
        RECIPE.replace("format = 2", "format = 3").replace("rate = 1", "rate = 1, rounding = true");
    [RECIPE, &packed].map(|text| Recipe::parse(text).unwrap())
}

fn engine_with(model: &Model) -> Engine {
    let mut engine = Engine::new(Settings::default()).unwrap();
    engine.set_weights(export(model).unwrap().into());
    engine
}

fn blank(recipe: &Recipe) -> Model {
    Model::new(recipe.architecture(), recipe.random(Purpose::FirstWeights)).unwrap()
}

fn play(recipe: &Recipe, generation: usize, model: &Model) -> Vec<Played> {
    let mut engine = engine_with(model);
    let played = recipe.batches(generation).into_iter().map(|batch| {
        let random = recipe.random(Purpose::Play { generation, batch: batch.number });
        let play = |searcher: &mut dyn Searcher| SelfPlay { batch, searcher, random }.play();
        (batch.size, engine.with_searcher(batch.size, play))
    });
    played.collect()
}

/// A model after one generation, with the games that it learnt from.
fn trained(recipe: &Recipe, kernels: Kernels) -> (Model, Vec<Played>) {
    let mut model = blank(recipe);
    let played = play(recipe, 1, &model);
    let random = recipe.random(Purpose::Fit { generation: 1 });
    fit(&mut model, &played, recipe.stage(1), kernels, random, &|_| Ok(())).unwrap();
    (model, played)
}

/// What the fit would learn from `games`. The targets are the searches' own values, unless `adjust` changes that.
fn samples(
    recipe: &Recipe,
    size: Size,
    games: &[(&[Ply], usize)],
    adjust: impl FnOnce(&mut Replay),
) -> Vec<Sample> {
    let (format, mut samples) = (recipe.architecture().format, Vec::new());
    let mut replay =
        Replay { games, format, trace: 0.0, inflation: 0.0, risk: 0.0, samples: &mut samples };
    adjust(&mut replay);
    dispatch(size, Kernels::Fastest, replay);
    samples
}

#[test]
fn fitting_lowers_the_held_out_error_by_the_same_bits_on_either_path() {
    for recipe in recipes() {
        let (mut model, played) = trained(&recipe, Kernels::Fastest);
        let error = |network| validate(&network, &played, recipe.stage(1))[1].unwrap();
        assert!(error(export(&model).unwrap()) < 0.7 * error(export(&blank(&recipe)).unwrap()));
        assert!(model.state() == trained(&recipe, Kernels::Portable).0.state());
    }
}

#[test]
fn a_frozen_stage_fits_the_heads_and_leaves_the_table() {
    let [_, recipe] = recipes();
    let (mut model, played) = trained(&recipe, Kernels::Fastest);
    // The heads already fit this table, so they are given something to unlearn.
    model.heads.iter_mut().for_each(|head| head.layers.offset += 0.5);
    let (before, mut stage) = (export(&model).unwrap(), recipe.stage(1).clone());
    stage.frozen = true;
    let random = recipe.random(Purpose::Fit { generation: 2 });
    fit(&mut model, &played, &stage, Kernels::Fastest, random, &|_| Ok(())).unwrap();
    let after = export(&model).unwrap();
    assert!(after.stored_rows() == before.stored_rows());
    assert!(validate(&after, &played, &stage)[0] < validate(&before, &played, &stage)[0]);
}

#[test]
fn the_rounded_network_agrees_with_the_model() {
    for recipe in recipes() {
        let (model, played) = trained(&recipe, Kernels::Fastest);
        let (network, (size, plies)) = (export(&model).unwrap(), &played[1]);
        let games: Vec<_> = games(plies).zip((0..8).cycle()).take(100).collect();
        let samples = samples(&recipe, *size, &games, |_| ());
        let (layers, mut difference) = (network.layers(), 0.0);
        for sample in &samples {
            difference += (sample.value(&layers) - model.output(sample)).abs();
        }
        let discs = difference / samples.len() as f32 * (size.area() / 4) as f32;
        assert!(discs < 0.5, "{discs}");
    }
}

#[test]
fn inflation_raises_the_leads_of_searches_and_leaves_exact_scores() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let (size, plies) = &play(&recipe, 2, &trained(&recipe, Kernels::Fastest).0)[1];
    let games: Vec<_> = games(plies).map(|game| (game, 0)).collect();
    let [plain, inflated] = [0.0, 0.1]
        .map(|inflation| samples(&recipe, *size, &games, |replay| replay.inflation = inflation));
    let mut leads = 0;
    for (plain, inflated) in plain.iter().zip(&inflated) {
        if plain.exact || [0.0, 4.0].contains(&plain.target.abs()) {
            assert_eq!(inflated.target, plain.target);
        } else {
            assert!((1.0..1.101).contains(&(inflated.target / plain.target)));
            assert!(inflated.target.abs() <= 4.0);
            leads += usize::from(inflated.target / plain.target > 1.09);
        }
    }
    assert!(leads > 100, "{leads}");
}

#[test]
fn importing_a_network_loses_nothing_of_it() {
    for recipe in recipes() {
        let (network, mut model) =
            (export(&trained(&recipe, Kernels::Fastest).0).unwrap(), blank(&recipe));
        import(&network, &mut model);
        assert!(export(&model).unwrap().encode() == network.encode());
    }
}

#[test]
fn labels_are_minimax_values_and_then_exact_scores() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let model = trained(&recipe, Kernels::Fastest).0;
    let (network, mut engine) = (export(&model).unwrap(), engine_with(&model));
    for (size, plies) in play(&recipe, 2, &model) {
        for plies in games(&plies).take(20) {
            let mut game = Game::new(Position::start(size));
            for ply in plies {
                let now = *game.position();
                let position =
                    if now.must_pass() { now.with_turn(now.turn().opponent()) } else { now };
                assert_eq!(ply.is(Ply::EXACT), position.empties().len() <= 8);
                let next = position.legal_moves().map(|at| position.play(at.into()).unwrap());
                let truth = match ply.is(Ply::EXACT) {
                    true => DISC * engine.solve(&position, &Monitor::new()).bounds.lower,
                    false => -next
                        .map(|next| evaluate(&network, &next, Kernels::Portable))
                        .min()
                        .unwrap(),
                };
                assert_eq!(i32::from(ply.value), truth, "{position}");
                game.place(frame::square(size, ply.square())).unwrap();
            }
            assert!(game.position().is_over());
        }
    }
}

#[test]
fn exploration_takes_late_moves_from_the_search_and_leaves_it_the_early_ones() {
    // On 6x6 a move is late from the 19th on.
    let [[early, late], [explored_early, explored_late]] = [0, 1].map(|share| {
        let text = RECIPE.replace("rate = 1", &format!("rate = 1, exploration = {share}"));
        let recipe = Recipe::parse(&text).unwrap();
        let (_, plies) = &play(&recipe, 1, &blank(&recipe))[1];
        [0..18, 18..24].map(|moves| {
            let part = games(plies).filter_map(|game| game.get(moves.clone())).flatten();
            part.clone().filter(|ply| ply.is(Ply::CHOSEN)).count() as f64 / part.count() as f64
        })
    });
    assert!((early - explored_early).abs() < 0.03, "{early} and {explored_early}");
    assert!(explored_late < late / 2.0, "{late} and {explored_late}");
}

#[test]
fn branches_begin_as_their_game_and_only_their_own_positions_are_learnt() {
    let recipe = Recipe::parse(&RECIPE.replace("rate = 1", "rate = 1, branches = 3")).unwrap();
    let (size, plies) = &play(&recipe, 1, &blank(&recipe))[1];
    let games: Vec<_> = games(plies).map(|game| (game, 0)).collect();
    assert_eq!(games.len(), recipe.batches(1)[1].games);
    let squares = |plies: &[Ply]| plies.iter().map(|ply| ply.square()).collect::<Vec<_>>();
    let (mut own, mut repeats) = (0, 0);
    for family in games.chunks(4) {
        let whole = family[0].0;
        assert_eq!(shared(whole), 0);
        own += whole.len();
        for &(branch, _) in &family[1..] {
            let common = shared(branch);
            assert!((whole.len() / 3..branch.len()).contains(&common));
            assert_eq!(squares(&branch[..common]), squares(&whole[..common]));
            own += branch.len() - common;
            repeats += usize::from(squares(branch) == squares(whole));
        }
    }
    assert!(repeats < games.len() / 5, "{repeats} of {}", games.len());
    assert!((27_000..33_000).contains(&own), "{own}");

    let samples = samples(&recipe, *size, &games, |replay| replay.trace = 0.8);
    assert_eq!(samples.len(), own);
}

#[test]
fn risk_moves_only_the_estimates_in_which_a_side_is_short_of_discs() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let (size, plies) = &play(&recipe, 1, &blank(&recipe))[1];
    let games: Vec<_> = games(plies).map(|game| (game, 0)).collect();
    let [plain, wary] = [0.0, 0.5].map(|risk| {
        samples(&recipe, *size, &games, |replay| (replay.trace, replay.risk) = (0.8, risk))
    });
    let (mut pairs, mut moved) = (plain.iter().zip(&wary), 0);
    for (plies, _) in games {
        let mut game = Game::new(Position::start(*size));
        for (ply, (plain, wary)) in plies.iter().zip(&mut pairs) {
            let now = *game.position();
            let mover = if now.must_pass() { now.turn().opponent() } else { now.turn() };
            let [own, other] = [mover, mover.opponent()].map(|side| now.discs(side).len());
            // On 6x6, three discs are enough.
            if ply.is(Ply::EXACT) || own.min(other) >= 3 || own == other {
                assert_eq!(wary.target, plain.target, "{now}");
            } else if plain.target.abs() < 3.9 {
                assert_eq!(wary.target.total_cmp(&plain.target), own.cmp(&other), "{now}");
                moved += 1;
            }
            game.place(frame::square(*size, ply.square())).unwrap();
        }
    }
    assert!(moved > 100, "{moved}");
}

#[test]
fn the_built_in_recipes_are_sound_and_cover_every_size() {
    let recipes = ["small", "standard", "large"]
        .map(|name| Recipe::parse(Recipe::built_in(name).unwrap()).unwrap());
    assert!(recipes.iter().flat_map(|recipe| recipe.family().sizes()).eq(Size::all()));
    for name in [
        "small-2",
        "standard-2",
        "standard-3",
        "standard-4",
        "standard-5",
        "standard-6",
        "standard-7",
        "large-2",
        "large-3",
        "large-4",
        "large-5",
        "large-6",
        "large-7",
        "large-8",
    ] {
        Recipe::parse(Recipe::built_in(name).unwrap()).unwrap();
    }
}
