//! The solver against plain minimax, and against itself under other settings.

mod support;

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use outflank_board::{Kernels, Move, Position, Size};
use outflank_engine::{Bounds, Engine, Limits, Monitor, Settings, Solution};
use proptest::prelude::*;
use support::{alpha_beta, endgames, engine, lopsided, minimax, options, plain_engine, seeded};

fn exactly(score: i32) -> Bounds {
    Bounds { lower: score, upper: score }
}

fn assert_line_reaches_score(position: &Position, solution: &Solution) {
    let end = solution.line.iter().fold(*position, |now, &played| now.play(played).unwrap());
    assert!(end.is_over(), "{position}");
    assert_eq!(solution.bounds, exactly(end.margin(position.turn())), "{position}");
}

fn sorted(solution: &Solution) -> Vec<(Move, Bounds)> {
    let mut moves = solution.moves.clone();
    moves.sort_by_key(|&(played, _)| played);
    moves
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_move_scores_as_in_minimax(position in prop_oneof![endgames(0..=8), lopsided(0..=8)]) {
        let seen = &mut HashMap::new();
        let solution = plain_engine().solve_all(&position, &Monitor::new());
        prop_assert_eq!(solution.bounds, exactly(minimax(&position, seen)));
        let score = |at| (at, exactly(-minimax(&position.play(at).unwrap(), seen)));
        prop_assert_eq!(sorted(&solution), options(&position).into_iter().map(score).collect::<Vec<_>>());
        prop_assert!(solution.moves.is_sorted_by_key(|(_, bounds)| -bounds.lower));
        assert_line_reaches_score(&position, &solution);

        // Each move of the line is a best one, not only the first.
        let mut now = position;
        for &played in &solution.line {
            let next = now.play(played).unwrap();
            prop_assert_eq!(minimax(&now, seen), -minimax(&next, seen));
            now = next;
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_outcome_is_the_sign_of_the_score(position in prop_oneof![endgames(0..=14), lopsided(0..=14)]) {
        let (mut engine, monitor) = (plain_engine(), Monitor::new());
        let (truth, found) = (engine.solve_all(&position, &monitor), engine.solve_all_outcomes(&position, &monitor));
        let outcomes = |solution| sorted(solution).into_iter().map(|(at, bounds)| (at, bounds.outcome())).collect::<Vec<_>>();
        prop_assert_eq!(outcomes(&found), outcomes(&truth));
        let alone = engine.solve_outcome(&position, &monitor);
        prop_assert_eq!(alone.bounds.outcome(), truth.bounds.outcome());
        prop_assert!(position.is_over() || outcomes(&truth).contains(&(alone.best().unwrap(), truth.bounds.outcome())));
        let is_total = truth.bounds.upper == -(position.size().area() as i32);
        prop_assert_eq!(engine.proves_total_loss(&position, u64::MAX, &monitor), is_total);
    }

    #[test]
    fn proofs_kept_from_move_to_move_stay_true(mut position in endgames(13..=15), picks in any::<[usize; 5]>()) {
        let (mut playing, mut limits) = (plain_engine(), Limits::default());
        limits.time = Some(Duration::from_secs(3600));
        for pick in picks {
            let Some(choice) = playing.choose(&position, limits, &Monitor::new()) else { break };
            let truth = plain_engine().solve_all(&position, &Monitor::new());
            prop_assert!(choice.exact && choice.value == truth.bounds.lower as f32);
            prop_assert!(truth.moves.contains(&(choice.best, truth.bounds)));
            position = position.play(truth.moves[pick % truth.moves.len().min(2)].0).unwrap();
        }
    }

    #[test]
    fn the_deep_tier_agrees_with_alpha_beta(position in prop_oneof![endgames(11..=13), lopsided(11..=13)]) {
        let solution = plain_engine().solve(&position, &Monitor::new());
        let score = solution.bounds.lower;
        prop_assert_eq!(alpha_beta(&position, score - 1, score + 1), score);
        assert_line_reaches_score(&position, &solution);
    }

    #[test]
    fn every_tier_searches_the_same_nodes(position in endgames(8..=15)) {
        let solve = |kernels| engine(1, 16, kernels).solve(&position, &Monitor::new());
        let portable = solve(Kernels::Portable);
        for fast in [Kernels::Fastest, Kernels::WithoutAvx512].map(solve) {
            prop_assert_eq!((fast.nodes, &fast.line), (portable.nodes, &portable.line));
        }
    }

    #[test]
    fn any_limit_gives_a_legal_move(position in endgames(0..=400), depth in 0..4u32, nodes in 0..5000u64) {
        let mut limits = [Limits::default(); 3];
        (limits[0].depth, limits[1].nodes, limits[2].time) = (Some(depth), Some(nodes), Some(Duration::ZERO));
        for limits in limits {
            let choice = plain_engine().choose(&position, limits, &Monitor::new());
            prop_assert_eq!(choice.is_none(), position.is_over());
            prop_assert!(choice.is_none_or(|choice| position.play(choice.best).is_ok()));
        }
    }

    #[test]
    fn without_limits_the_choice_is_perfect(position in endgames(1..=8)) {
        if let Some(choice) = plain_engine().choose(&position, Limits::default(), &Monitor::new()) {
            let seen = &mut HashMap::new();
            prop_assert!(choice.exact);
            prop_assert_eq!(choice.value as i32, minimax(&position, seen));
            prop_assert_eq!(choice.value as i32, -minimax(&position.play(choice.best).unwrap(), seen));
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn threads_and_a_tiny_table_change_no_score(position in endgames(15..=16), threads in 2..=7usize) {
        let alone = plain_engine().solve_all(&position, &Monitor::new());
        for mut engine in [engine(2, 16, Kernels::Fastest), engine(threads, 1, Kernels::Fastest)] {
            let together = engine.solve_all(&position, &Monitor::new());
            prop_assert_eq!(sorted(&together), sorted(&alone));
            assert_line_reaches_score(&position, &together);
        }
    }

    #[test]
    fn a_stopped_solve_claims_nothing_false(position in endgames(15..=16), threads in 1..=3usize, percent in 0..100u64) {
        let truth = plain_engine().solve_all(&position, &Monitor::new());
        let (mut engine, monitor) = (engine(threads, 16, Kernels::Fastest), Monitor::new());
        let stopped = thread::scope(|scope| {
            let search = scope.spawn(|| engine.solve_all(&position, &monitor));
            while monitor.progress().nodes < truth.nodes * percent / 100 && !search.is_finished() {
                thread::yield_now();
            }
            monitor.stop();
            search.join().unwrap()
        });
        let holds = |outer: Bounds, inner: Bounds| outer.lower <= inner.lower && inner.upper <= outer.upper;
        prop_assert!(holds(stopped.bounds, truth.bounds));
        prop_assert_eq!(stopped.moves.len(), truth.moves.len());
        for ((played, claimed), (_, score)) in sorted(&stopped).into_iter().zip(sorted(&truth)) {
            prop_assert!(holds(claimed, score), "{} is {}, not {}", played, score, claimed);
            prop_assert!(Some(played) != stopped.best() || score.lower >= stopped.bounds.lower);
        }
        prop_assert_eq!(engine.solve(&position, &Monitor::new()).bounds, truth.bounds);
    }

    #[test]
    fn earlier_searches_leave_no_trace(earlier in endgames(12..=14), position in endgames(12..=14)) {
        let fresh = plain_engine().solve(&position, &Monitor::new());
        let (mut engine, mut limits) = (plain_engine(), Limits::default());
        limits.depth = Some(3);
        engine.solve(&position, &Monitor::new());
        engine.solve_all(&earlier, &Monitor::new());
        engine.choose(&position, limits, &Monitor::new());
        let used = engine.solve(&position, &Monitor::new());
        prop_assert_eq!((used.bounds, used.nodes, used.line), (fresh.bounds, fresh.nodes, fresh.line));
    }
}

#[test]
fn the_largest_board_can_be_started_on_and_stopped() {
    let (start, monitor) = (Position::start(Size::MAX), Monitor::new());
    let solution = thread::scope(|scope| {
        let search = scope.spawn(|| engine(2, 16, Kernels::Fastest).solve(&start, &monitor));
        while monitor.progress().nodes < 100_000 {
            thread::yield_now();
        }
        monitor.stop();
        search.join().unwrap()
    });
    assert_eq!(solution.bounds, Bounds { lower: -400, upper: 400 });
}

/// The loser's part of the line asks for a score above the worst, which needs no search.
#[test]
fn a_forced_wipe_out_is_proved_without_searching_the_empty_board() {
    let won = "-------------O----OOOO----OOXO----OXXO----XOOO-----O-O---------- O".parse().unwrap();
    let (mut engine, monitor) = (plain_engine(), Monitor::new());
    let solution = thread::scope(|scope| {
        let search = scope.spawn(|| engine.solve(&won, &monitor));
        while monitor.progress().nodes < 10_000_000 && !search.is_finished() {
            thread::yield_now();
        }
        monitor.stop();
        search.join().unwrap()
    });
    assert_eq!(solution.bounds, exactly(64));
    assert_line_reaches_score(&won, &solution);
}

#[test]
fn settings_out_of_range_are_refused() {
    let refusal = |threads, hash_megabytes| {
        let mut settings = Settings::default();
        (settings.threads, settings.hash_megabytes) = (threads, hash_megabytes);
        Engine::new(settings).unwrap_err().to_string()
    };
    assert_eq!(refusal(0, 1), "0 threads: use 1 to 256");
    assert_eq!(refusal(1, 0), "a hash table of 0 MB: use 1 to 131072");
}
