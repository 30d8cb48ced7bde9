//! The solver under every kind of strain at once, against a plain one.

mod support;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::thread;

use outflank_board::{Kernels, Position};
use outflank_engine::{Candidates, Engine, Limits, Monitor, Solution};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, TestRunner};
use support::{alpha_beta, endgames, engine, lopsided, seeded};

#[derive(Debug)]
struct Trial {
    position: Position,
    threads: usize,
    hash_megabytes: usize,
    kernels: Kernels,
    /// The depth of a selective search that comes first.
    analysis: Option<u32>,
    /// The nodes after which a first try at the proof is stopped.
    stop: Option<u64>,
}

fn trials() -> impl Strategy<Value = Trial> {
    // The deep tier starts at 12 empty squares and threads join in at 15. There the plain solver
    // needs many seconds on a wide board, so few trials are of that kind.
    let any = |empties: RangeInclusive<usize>, widest: usize| {
        // A game that ended early and was repainted may have far more empty squares.
        let most = *empties.end();
        let fits = move |at: &Position| at.size().side() <= widest && at.empties().len() <= most;
        prop_oneof![2 => endgames(empties.clone()), 1 => lopsided(empties)]
            .prop_filter("too large", fits)
    };
    let position = prop_oneof![
        240 => any(0..=9, 20), 8 => any(10..=12, 20), 100 => any(10..=14, 8),
        52 => any(15..=15, 8), 1 => any(15..=15, 10)
    ];
    let threads = prop_oneof![Just(1), Just(2), 3..=8usize];
    let hash_megabytes = prop_oneof![Just(1), Just(16)];
    let kernels = prop_oneof![2 => Just(Kernels::Fastest), 1 => Just(Kernels::WithoutAvx512), 1 => Just(Kernels::Portable)];
    let (analysis, stop) = (prop::option::of(1..=6u32), prop::option::of(0..60_000u64));
    (position, threads, hash_megabytes, kernels, analysis, stop).prop_map(
        |(position, threads, hash_megabytes, kernels, analysis, stop)| Trial {
            position,
            threads,
            hash_megabytes,
            kernels,
            analysis,
            stop,
        },
    )
}

fn stopped_after(nodes: u64, engine: &mut Engine, position: &Position) -> Solution {
    let monitor = Monitor::new();
    thread::scope(|scope| {
        let search = scope.spawn(|| engine.solve(position, &monitor));
        while monitor.progress().nodes < nodes && !search.is_finished() {
            thread::yield_now();
        }
        monitor.stop();
        search.join().unwrap()
    })
}

fn run(count: u32) {
    let config = Config { max_local_rejects: u32::MAX, ..seeded(count) };
    let (mut runner, trials) = (TestRunner::new(config), trials());
    // Engines are kept, so that each trial meets what earlier ones left in the tables.
    let mut engines = HashMap::new();
    for done in 0..count {
        if done % 500 == 0 {
            println!("{done} of {count}");
        }
        let trial = trials.new_tree(&mut runner).unwrap().current();
        let Trial { ref position, threads, hash_megabytes, kernels, .. } = trial;
        let engine = engines
            .entry((threads, hash_megabytes, kernels))
            .or_insert_with(|| engine(threads, hash_megabytes, kernels));

        let mut limits = Limits::default();
        limits.depth = trial.analysis;
        let analysis = trial.analysis.map(|_| {
            engine.analyze(position, Candidates::Best(1), limits, &Monitor::new(), |_| {})
        });
        let stopped = trial.stop.map(|nodes| stopped_after(nodes, engine, position).bounds);
        let solution = engine.solve(position, &Monitor::new());

        let score = solution.bounds.exact().unwrap_or_else(|| panic!("unproved: {trial:?}"));
        assert_eq!(alpha_beta(position, score - 1, score + 1), score, "{trial:?}");
        let end = solution.line.iter().fold(*position, |now, &played| now.play(played).unwrap());
        assert!(end.is_over() && end.margin(position.turn()) == score, "{trial:?}");
        assert!(stopped.is_none_or(|at| (at.lower..=at.upper).contains(&score)), "{trial:?}");
        let best = analysis.and_then(|analysis| analysis.moves.into_iter().next());
        assert!(best.is_none_or(|best| !best.exact || best.value == score as f32), "{trial:?}");
    }
}

#[test]
fn a_hundred_strained_solves_are_exact() {
    run(100);
}

#[test]
#[ignore = "takes minutes: cargo test -p outflank-engine --test stress -- --ignored --nocapture"]
fn ten_thousand_strained_solves_are_exact() {
    run(10_000);
}
