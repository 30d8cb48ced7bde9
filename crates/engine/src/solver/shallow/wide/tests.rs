use outflank_board::kernel::geometry::{Job, dispatch};
use outflank_board::{Kernels, Position, Size};

use super::*;
use crate::evaluation::tests::random_game;

/// Plays each move on the hubs, and compares them with hubs read afresh from the bitboards.
struct EveryMove(Position);

impl Job for EveryMove {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        let (board, [mut hubs, mut played, mut read]) = (self.0.board(), [Hubs::default(); 3]);
        let (mut search, now) = Search::new(geometry, board, &mut hubs);
        let moves = search.moves(&hubs, now.empties, now.empties.len());
        for (slot, square) in geometry.empties(board).enumerate() {
            assert_eq!(moves.has(slot), geometry.moves(board).has(square));
            if moves.has(slot) {
                let next = search.play(&hubs, now, slot, now.empties.len() - 1, &mut played);
                let after = board.after(square, geometry.flips(board, square));
                assert_eq!(next.lead, Search::new(geometry, after, &mut read).1.lead);
                assert!(
                    next.empties.zip(read).all(|(slot, hub)| played[slot] == hub),
                    "{}",
                    self.0
                );
            }
        }
    }
}

#[test]
fn hubs_follow_the_bitboards_on_both_paths() {
    for (size, seed) in Size::all().flat_map(|size| (0..20).map(move |seed| (size, seed))) {
        let endings = random_game(size, seed).into_iter().map(|(position, _)| position);
        for position in endings.filter(|position| position.empties().len() <= MAX_SHALLOW_EMPTIES) {
            dispatch(size, Kernels::Fastest, EveryMove(position));
            dispatch(size, Kernels::Portable, EveryMove(position));
        }
    }
}
