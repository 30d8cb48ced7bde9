//! Analysis and levels, through the front door.

mod support;

use std::collections::HashMap;

use outflank_board::{Kernels, Move, Position, Size, Symmetry};
use outflank_engine::{Analysis, Candidates, Engine, Level, Limits, Monitor};
use proptest::prelude::*;
use support::{endgames, engine, lopsided, minimax, options, plain_engine, seeded};

fn to_depth(
    engine: &mut Engine,
    position: &Position,
    candidates: Candidates,
    depth: u32,
) -> Analysis {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    engine.analyze(position, candidates, limits, &Monitor::new(), |_| ())
}

fn end_of(position: &Position, line: &[Move]) -> Position {
    line.iter().fold(*position, |now, &played| now.play(played).unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_called_exact_is_true(position in prop_oneof![endgames(0..=8), lopsided(0..=8)], depth in 1..=5u32) {
        let (analysis, seen) = (to_depth(&mut plain_engine(), &position, Candidates::All, depth), &mut HashMap::new());
        prop_assert!(analysis.is_exact() || position.empties().len() as u32 > 2 * depth);
        for one in analysis.moves.iter().filter(|one| one.exact) {
            prop_assert_eq!(one.value, -minimax(&position.play(one.played).unwrap(), seen) as f32);
            let end = end_of(&position, &one.line);
            prop_assert!(end.is_over() && end.margin(position.turn()) as f32 == one.value);
        }
    }

    #[test]
    fn each_candidate_comes_once_in_order_with_a_legal_line(position in endgames(0..=400), depth in 1..=4u32, count in 0..4usize) {
        let (legal, engine) = (options(&position), &mut plain_engine());
        let also = legal.last().copied().unwrap_or(Move::Pass);
        for candidates in [Candidates::All, Candidates::Best(count), Candidates::BestAnd(also)] {
            let moves = to_depth(engine, &position, candidates, depth).moves;
            let mut played: Vec<Move> = moves.iter().map(|one| one.played).collect();
            played.sort();
            played.dedup();
            prop_assert_eq!(played.len(), moves.len());
            match candidates {
                Candidates::All => prop_assert_eq!(moves.len(), legal.len()),
                Candidates::Best(_) => prop_assert_eq!(moves.len(), count.max(1).min(legal.len())),
                _ => prop_assert!(moves.len() <= 2 && played.contains(&also) == legal.contains(&also)),
            }
            prop_assert!(moves.is_sorted_by(|one, other| one.value >= other.value));
            for one in &moves {
                prop_assert_eq!(one.line[0], one.played);
                end_of(&position, &one.line);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn mirror_images_get_the_same_values(position in endgames(20..=400), turn in 0..8usize) {
        let (symmetry, size) = (Symmetry::ALL[turn], position.size());
        let values = |position: &Position| {
            let analysis = to_depth(&mut plain_engine(), position, Candidates::All, 2);
            analysis.moves.iter().map(|one| (one.played, one.value)).collect::<HashMap<_, _>>()
        };
        let turned = values(&position.transformed(symmetry));
        for (played, value) in values(&position) {
            let image = played.square().map_or(played, |at| symmetry.apply(size, at).unwrap().into());
            prop_assert_eq!(turned[&image], value);
        }
    }

    #[test]
    fn a_depth_gives_one_answer_on_either_path_and_after_anything(position in endgames(20..=60), earlier in endgames(20..=60)) {
        let fresh = to_depth(&mut plain_engine(), &position, Candidates::All, 6);
        let (mut used, mut hurried) = (engine(1, 16, Kernels::Portable), Limits::default());
        hurried.time = Some(std::time::Duration::from_millis(5));
        to_depth(&mut used, &earlier, Candidates::All, 3);
        used.choose(&position, hurried, &Monitor::new());
        let again = to_depth(&mut used, &position, Candidates::All, 6);
        prop_assert_eq!((again.moves, again.nodes), (fresh.moves, fresh.nodes));
    }

    #[test]
    fn selective_passes_leave_no_guess_in_the_proof(position in endgames(17..=18), threads in 1..=3usize) {
        prop_assume!(position.size() <= Size::new(10).unwrap());
        let truth = plain_engine().solve_all(&position, &Monitor::new()).moves;
        let analysis = to_depth(&mut engine(threads, 1, Kernels::Fastest), &position, Candidates::Best(2), 20);
        prop_assert!(analysis.is_exact());
        for (one, (_, best)) in analysis.moves.iter().zip(&truth) {
            prop_assert_eq!(one.value, best.lower as f32);
            prop_assert!(truth.contains(&(one.played, *best)));
        }
    }

    #[test]
    fn threads_agree_on_a_midgame_value_within_a_few_discs(position in endgames(36..=44), threads in 2..=4usize) {
        prop_assume!(position.size() == Size::STANDARD && !position.is_over());
        let [alone, together] = [1, threads].map(|threads| {
            to_depth(&mut engine(threads, 16, Kernels::Fastest), &position, Candidates::Best(1), 12)
        });
        prop_assert!((alone.moves[0].value - together.moves[0].value).abs() < 6.0);
    }
}

#[test]
fn the_four_first_moves_have_one_value() {
    for start in Size::all().map(Position::start) {
        let moves = to_depth(&mut plain_engine(), &start, Candidates::All, 5).moves;
        assert_eq!(moves.iter().filter(|one| one.value == moves[0].value).count(), 4, "{start}");
        for one in &moves {
            assert_eq!(one.line[0], one.played);
            assert_ne!(end_of(&start, &one.line), start);
        }
    }
}

#[test]
fn a_stopped_analysis_still_values_every_move() {
    let (start, monitor) = (Position::start(Size::MAX), Monitor::new());
    let mut rounds = 0;
    let analysis =
        plain_engine().analyze(&start, Candidates::All, Limits::default(), &monitor, |so_far| {
            rounds += 1;
            if so_far.depth == 3 {
                monitor.stop();
            }
        });
    assert_eq!((rounds, analysis.depth, analysis.moves.len()), (3, 3, 4));
}

#[test]
fn a_weaker_level_gives_more_away_and_its_seed_repeats_its_slips() {
    let engine = &mut plain_engine();
    let mut game = |level, seed| {
        let (mut position, mut lost, mut moves) =
            (Position::start(Size::STANDARD), 0.0, Vec::new());
        let level = Level::new(level).unwrap();
        while let Some(choice) =
            engine.choose_at(level, &position, Limits::default(), seed, &Monitor::new())
        {
            let values = to_depth(engine, &position, Candidates::BestAnd(choice.best), 5).moves;
            lost += values[0].value - values[values.len() - 1].value;
            position = position.play(choice.best).unwrap();
            moves.push(choice.best);
        }
        (lost, moves)
    };
    assert_eq!(game(2, 7), game(2, 7));
    assert_ne!(game(2, 7), game(2, 8));
    let losses = [1, 4, 7].map(|level| (0..3).map(|seed| game(level, seed).0).sum::<f32>());
    assert!(losses[0] > losses[1] && losses[1] > losses[2], "{losses:?}");
}

#[test]
fn the_top_levels_vary_their_openings_by_the_seed() {
    let (engine, mut limits) = (&mut plain_engine(), Limits::default());
    limits.nodes = Some(2000);
    for level in (8..=10).filter_map(Level::new) {
        let mut opening = |seed| {
            let play = |now: Position, _| {
                let choice = engine.choose_at(level, &now, limits, seed, &Monitor::new());
                now.play(choice.unwrap().best).unwrap()
            };
            (0..14).fold(Position::start(Size::STANDARD), play).canonical()
        };
        assert_eq!(opening(1), opening(1));
        assert!((0..12).map(opening).collect::<std::collections::HashSet<_>>().len() > 3);
    }
}

#[test]
fn a_count_of_nodes_is_used_up_and_not_overrun() {
    let (engine, mut limits) = (&mut plain_engine(), Limits::default());
    limits.nodes = Some(20_000);
    for start in Size::all().skip(1).map(Position::start) {
        for candidates in [Candidates::All, Candidates::Best(1)] {
            let Analysis { nodes, moves, .. } =
                engine.analyze(&start, candidates, limits, &Monitor::new(), |_| ());
            assert!((20_000..22_000).contains(&nodes), "{nodes}");
            assert!(moves.is_sorted_by(|one, other| one.value >= other.value));
            assert!(moves.iter().all(|one| end_of(&start, &one.line) != start && !one.exact));
        }
    }
}
