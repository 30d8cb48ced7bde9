//! The solver against brute force.

use std::collections::HashSet;

use outflank_wythoff::{Generator, Heap, Heaps, Move, Rules, Solver};

fn moves(rules: Rules, heaps: Heaps) -> impl Iterator<Item = (Move, Heaps)> {
    let moves = Heap::ALL
        .into_iter()
        .flat_map(move |heap| (1..=heaps.limit(rules, heap)).map(move |take| Move { heap, take }));
    moves.map(move |played| (played, heaps.play(rules, played).unwrap()))
}

fn grid(low: u64, high: u64) -> impl Iterator<Item = Heaps> {
    (low..=high).flat_map(move |a| (low..=high).map(move |b| Heaps { a, b }))
}

#[test]
fn every_winning_move_is_found_as_by_brute_force() {
    for rules in [Rules::Halving, Rules::Classic] {
        let (solver, mut lost) =
            (Solver::new(rules, Heaps { a: 250, b: 3 }).unwrap(), HashSet::new());
        for heaps in grid(0, 250) {
            let wins: Vec<Move> = moves(rules, heaps)
                .filter(|(_, next)| lost.contains(next))
                .map(|(played, _)| played)
                .collect();
            assert_eq!(solver.winning_moves(heaps), wins, "{rules:?} {heaps:?}");
            lost.extend(wins.is_empty().then_some(heaps));
        }
    }
}

#[test]
fn the_perfect_player_wins_every_start_but_the_68_lost_ones() {
    let solver = Solver::new(Rules::Halving, Heaps { a: 50, b: 50 }).unwrap();
    // Smaller heaps come first, so every reply leads to a position that is already judged.
    let mut wins_against_anyone = HashSet::new();
    for heaps in grid(0, 50) {
        let next = solver.choose(heaps).map(|played| heaps.play(Rules::Halving, played).unwrap());
        if next.is_some_and(|next| {
            moves(Rules::Halving, next).all(|(_, back)| wins_against_anyone.contains(&back))
        }) {
            wins_against_anyone.insert(heaps);
        }
    }
    assert_eq!(grid(10, 50).filter(|heaps| !wins_against_anyone.contains(heaps)).count(), 68);
}

/// Consecutive Fibonacci numbers lie closest to the golden ratio, where rounding would show.
#[test]
fn fibonacci_pairs_are_judged_exactly_up_to_the_limit() {
    let limit = Solver::limit(Rules::Classic);
    let solver = Solver::new(Rules::Classic, Heaps { a: limit, b: limit }).unwrap();
    let (mut heaps, mut lost) = (Heaps { a: 1, b: 2 }, true);
    while heaps.b <= limit {
        assert_eq!(solver.winning_moves(heaps).is_empty(), lost, "{heaps:?}");
        (heaps, lost) = (Heaps { a: heaps.b, b: heaps.a + heaps.b }, !lost);
    }
    assert!(Solver::new(Rules::Classic, Heaps { a: 0, b: limit + 1 }).is_err());
}

#[test]
fn the_random_player_moves_legally_to_the_end() {
    for seed in [1, 7, 0x464f_ffff, Generator::MAX_SEED] {
        let mut generator = Generator::new(seed, seed);
        let mut heaps = generator.heaps();
        while let Some(played) = generator.choose(Rules::Halving, heaps) {
            heaps = heaps.play(Rules::Halving, played).unwrap();
        }
        assert!(heaps.is_empty());
    }
}
