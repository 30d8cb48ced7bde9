//! The kernels that only the one-word frame has, against square-by-square twins.

mod lines;
mod support;

use std::collections::BTreeSet;

use lines::{AXES, is_full, step};
use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Color, Kernels, Position, Size, Square};
use outflank_kernel::children::Children;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::register_board::RegisterBoard;
use outflank_kernel::stability::ROUNDS;
use proptest::prelude::*;
use support::{positions, seeded, slow_moves};

fn slow_after(position: &Position, square: Square) -> Option<Position> {
    let (_, flips) = slow_moves(position).into_iter().find(|&(at, _)| at == square)?;
    Some(Position::from_fn(position.size(), position.turn().opponent(), |at| {
        if at == square || flips.contains(&at) { Some(position.turn()) } else { position.disc(at) }
    }))
}

/// The stable discs of the side that is not to move: the runs from discs that nothing can flip, and
/// then a few rounds of those that lean on them.
fn slow_stable_count(position: &Position) -> u64 {
    let (size, side) = (position.size(), position.turn().opponent());
    // A disc may lean on its neighbours only along `axes`.
    let grown = |stable: &BTreeSet<Square>, axes: &[usize]| -> BTreeSet<Square> {
        let is_safe = |disc, axis: usize| {
            let backs = |next| axes.contains(&axis) && stable.contains(&next);
            is_full(position, disc, AXES[axis])
                || AXES[axis].iter().any(|&way| step(size, disc, way).is_none_or(backs))
        };
        position.discs(side).filter(|&disc| (0..4).all(|axis| is_safe(disc, axis))).collect()
    };
    let runs = |axis| (0..size.side()).fold(BTreeSet::new(), |runs, _| grown(&runs, &[axis]));
    (0..ROUNDS).fold(&runs(0) | &runs(1), |stable, _| grown(&stable, &[0, 1, 2, 3])).len() as u64
}

struct Check(Position);

impl Job for Check {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        let (geometry, position) = (geometry.one_word().unwrap(), self.0);
        let (board, index) = (position.board(), |square| frame::index(geometry.size, square));
        let (loaded, passed) =
            (geometry.cpu().load(board), position.with_turn(position.turn().opponent()));
        assert_eq!(loaded.passed().board(), passed.board());
        for square in position.empties() {
            let expected = slow_after(&position, square).map(|next| next.board());
            assert_eq!(
                loaded.play(index(square)).map(RegisterBoard::board),
                expected,
                "{position} {square}"
            );
            if position.empties().len() == 1 {
                let count =
                    |side| slow_moves(side).first().map_or(0, |(_, flips)| flips.len() as i32);
                let counts = geometry.last_flip_counts(loaded, index(square));
                assert_eq!(counts, (count(&position), count(&passed)), "{position}");
            }
        }
        for moves in slow_moves(&position).chunks(4) {
            let squares = std::array::from_fn(|at| {
                moves.get(at).map_or(Children::NO_SQUARE, |one| index(one.0))
            });
            let mut children = geometry.cpu().children(board, squares, geometry.squares);
            children.replies = geometry.cpu().replies(&children);
            let stable = geometry.stable_counts(&children);
            for (at, &(square, _)) in moves.iter().enumerate() {
                let (next, (child, replies)) =
                    (slow_after(&position, square).unwrap(), children.child(at));
                let expected: Vec<_> = slow_moves(&next).iter().map(|one| index(one.0)).collect();
                assert_eq!((child, replies.collect()), (next.board(), expected), "{position}");
                assert_eq!(stable[at], slow_stable_count(&next), "{next}");
                let most = geometry.stable(child.passed(), geometry.empties(child));
                assert!(stable[at] <= most.len() as u64, "{next}");
            }
        }
    }
}

fn check(position: Position) {
    if position.size() <= Size::STANDARD {
        for kernels in [Kernels::Fastest, Kernels::WithoutAvx512, Kernels::Portable] {
            dispatch(position.size(), kernels, Check(position));
        }
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn moves_match_their_twins(position in positions()) {
        check(position);
    }

    #[test]
    fn the_last_move_matches_its_twin(position in positions(), pick in 0..400usize) {
        let size = position.size();
        let hole = size.squares().nth(pick % size.area()).unwrap();
        check(Position::from_fn(size, position.turn(), |square| {
            (square != hole).then(|| position.disc(square).unwrap_or(Color::White))
        }));
    }
}

#[test]
fn the_longest_runs_are_found_from_every_square() {
    for size in Size::all().take(3) {
        let on_rim =
            |at: Square| [at.row(), at.column()].iter().any(|n| n % (size.side() - 1) == 0);
        for (hole, turn) in size.squares().flat_map(|at| [(at, Color::Black), (at, Color::White)]) {
            check(Position::from_fn(size, turn, |at| {
                (at != hole).then(|| if on_rim(at) { Color::Black } else { Color::White })
            }));
        }
    }
}
