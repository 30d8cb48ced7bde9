//! Every fast kernel against a square-by-square twin, on every size and both paths.

mod lines;
mod support;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use lines::{AXES, is_full, step};
use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Color, Kernels, Position, Size, Square, Symmetry, perft};
use outflank_kernel::bits::Bits;
use outflank_kernel::cpu::Cpu;
use proptest::prelude::*;
use support::{positions, seeded, slow_moves};

/// What the kernels say about one position.
#[derive(Debug, Default, PartialEq)]
struct Facts {
    moves: Vec<Square>,
    flips: Vec<(Square, Vec<Square>)>,
    stable: BTreeSet<Square>,
    stable_edges: BTreeSet<Square>,
    beside_own: Vec<Square>,
    isolated_empties: Vec<Square>,
}

struct Ask<'a>(&'a Position);

impl Job for Ask<'_> {
    type Output = Facts;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Facts {
        let board = self.0.board();
        let name = |index| frame::square(geometry.size, index);
        let list = |bits: Bits<W>| bits.map(name).collect::<Vec<_>>();
        let empties = geometry.empties(board);
        let flips = empties.map(|index| (name(index), list(geometry.flips(board, index))));
        Facts {
            moves: list(geometry.moves(board)),
            flips: flips.filter(|(_, flips)| !flips.is_empty()).collect(),
            stable: list(geometry.stable(board, geometry.empties(board))).into_iter().collect(),
            stable_edges: list(geometry.stable_edges(board)).into_iter().collect(),
            beside_own: list(geometry.surroundings(board.own) & geometry.squares),
            isolated_empties: list(geometry.isolated(empties)),
        }
    }
}

type Edge = Vec<Option<Color>>;

/// Which discs of an edge keep their colour, however it is filled.
fn unflippable(edge: &Edge) -> Vec<bool> {
    thread_local!(static SEEN: RefCell<HashMap<Edge, Vec<bool>>> = RefCell::default());
    if let Some(known) = SEEN.with_borrow(|seen| seen.get(edge).cloned()) {
        return known;
    }
    let mut keeps: Vec<bool> = edge.iter().map(Option::is_some).collect();
    for place in (0..edge.len()).filter(|&place| edge[place].is_none()) {
        for color in [Color::Black, Color::White] {
            let mut next = edge.clone();
            next[place] = Some(color);
            for ray in [(place + 1..edge.len()).collect::<Vec<_>>(), (0..place).rev().collect()] {
                let run = ray.iter().take_while(|&&at| edge[at] == Some(color.opponent())).count();
                if ray.get(run).is_some_and(|&end| edge[end] == Some(color)) {
                    ray[..run].iter().for_each(|&at| next[at] = Some(color));
                }
            }
            for (at, later) in unflippable(&next).into_iter().enumerate() {
                keeps[at] &= later && next[at] == edge[at];
            }
        }
    }
    SEEN.with_borrow_mut(|seen| seen.insert(edge.clone(), keeps.clone()));
    keeps
}

/// Up to 8x8 all of them; on larger boards, the runs from the corners.
fn slow_stable_edges(position: &Position) -> BTreeSet<Square> {
    let size = position.size();
    let mut stable = BTreeSet::new();
    for symmetry in Symmetry::ALL {
        let top = size.squares().take(size.side());
        let squares: Vec<Square> = top.map(|at| symmetry.apply(size, at).unwrap()).collect();
        let edge: Edge = squares.iter().map(|&at| position.disc(at)).collect();
        let keeps = if size <= Size::STANDARD {
            unflippable(&edge)
        } else {
            edge.iter()
                .take_while(|&disc| disc.is_some() && *disc == edge[0])
                .map(|_| true)
                .collect()
        };
        stable.extend(squares.into_iter().zip(keeps).filter(|(_, keeps)| *keeps).map(|(at, _)| at));
    }
    stable
}

fn slow_stable(position: &Position) -> BTreeSet<Square> {
    let size = position.size();
    let mut stable = if size <= Size::STANDARD { slow_stable_edges(position) } else { [].into() };
    stable.retain(|&disc| position.disc(disc) == Some(position.turn()));
    loop {
        let backed = |disc, way| step(size, disc, way).is_none_or(|next| stable.contains(&next));
        let is_safe = |&disc: &Square| {
            stable.contains(&disc)
                || AXES.iter().all(|&[one, other]| {
                    backed(disc, one)
                        || backed(disc, other)
                        || is_full(position, disc, [one, other])
                })
        };
        let grown: BTreeSet<Square> = position.discs(position.turn()).filter(is_safe).collect();
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

fn slow_facts(position: &Position) -> Facts {
    let size = position.size();
    let flips = slow_moves(position);
    let is_own = |square| position.disc(square) == Some(position.turn());
    let is_beside_own = |&square: &Square| {
        let mut around = AXES.iter().flatten().filter_map(|&way| step(size, square, way));
        is_own(square) || around.any(is_own)
    };
    let is_isolated = |&square: &Square| {
        let mut around = AXES.iter().flatten().filter_map(|&way| step(size, square, way));
        around.all(|beside| position.disc(beside).is_some())
    };
    Facts {
        moves: flips.iter().map(|(square, _)| *square).collect(),
        flips,
        stable: slow_stable(position),
        stable_edges: slow_stable_edges(position),
        beside_own: size.squares().filter(is_beside_own).collect(),
        isolated_empties: position.empties().filter(is_isolated).collect(),
    }
}

fn assert_kernels_agree(position: &Position) {
    let expected = slow_facts(position);
    for kernels in [Kernels::Fastest, Kernels::Portable] {
        let facts = dispatch(position.size(), kernels, Ask(position));
        assert_eq!(facts, expected, "{kernels:?} on {position}");
    }
}

fn slow_perft(position: &Position, depth: u32) -> u64 {
    if depth == 0 || position.is_over() {
        1
    } else if position.must_pass() {
        slow_perft(&position.with_turn(position.turn().opponent()), depth - 1)
    } else {
        let after = |square: Square| position.play(square.into()).unwrap();
        position.legal_moves().map(|square| slow_perft(&after(square), depth - 1)).sum()
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn kernels_match_their_twins(position in positions()) {
        assert_kernels_agree(&position);
    }

    #[test]
    fn no_game_flips_a_stable_disc(start in positions(), picks in any::<[u8; 30]>()) {
        let stable = dispatch(start.size(), Kernels::Fastest, Ask(&start)).stable;
        let mut position = start;
        for pick in picks {
            let mut moves = position.legal_moves();
            position = match moves.nth(usize::from(pick) % moves.len().max(1)) {
                Some(square) => position.play(square.into()).unwrap(),
                None => position.with_turn(position.turn().opponent()),
            };
            prop_assert!(stable.iter().all(|&disc| position.disc(disc) == Some(start.turn())));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn perft_matches_its_twin(position in positions(), depth in 0..4u32) {
        let expected = slow_perft(&position, depth);
        prop_assert_eq!(perft(&position, depth, Kernels::Fastest), expected);
        prop_assert_eq!(perft(&position, depth, Kernels::Portable), expected);
    }
}

#[test]
fn the_longest_runs_are_flipped_from_every_square_of_the_rim() {
    for size in Size::all() {
        let last = size.side() - 1;
        let on_rim = |at: Square| [at.row(), at.column()].iter().any(|&n| n == 0 || n == last);
        let in_corner = |at: Square| [at.row(), at.column()].iter().all(|&n| n == 0 || n == last);
        for hole in size.squares().filter(|&at| on_rim(at)) {
            for anchors in [&on_rim as &dyn Fn(Square) -> bool, &in_corner] {
                assert_kernels_agree(&Position::from_fn(size, Color::Black, |at| {
                    (at != hole).then(|| if anchors(at) { Color::Black } else { Color::White })
                }));
            }
        }
    }
}
