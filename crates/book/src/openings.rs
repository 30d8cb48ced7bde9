//! Balanced openings, in the manner of XOT: random moves that leave an even position.

use std::collections::HashSet;

use outflank_board::{Game, Position, Size};
use outflank_engine::{Engine, Limits, Monitor};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

/// A small board runs out of openings. So many tries in a row without a new one end the list.
const MAX_TRIES: usize = 20_000;

/// Openings of as many moves as the board has rows, after which the engine sees neither side ahead
/// by more than a 32nd of the board, or two discs if that is more. No two lead to the same position
/// in any orientation. The same `seed` gives the same list, which ends if `monitor` is stopped.
pub fn even_openings(
    engine: &mut Engine,
    size: Size,
    seed: u64,
    monitor: &Monitor,
) -> impl Iterator<Item = Game> {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(seed), HashSet::new());
    let even = (size.area() as f32 / 32.0).max(2.0);
    // The shallow searches only spare the deep one most of its work.
    let deepest = if size <= Size::STANDARD { 16 } else { 10 };
    let tests = [(2, 2.5 * even), (deepest / 2, 1.5 * even), (deepest, even)];
    let mut candidate = move || {
        let mut game = Game::new(Position::start(size));
        for _ in 0..size.side() {
            game.play(game.position().legal_moves().choose(&mut random)?.into()).ok()?;
        }
        let position = game.position().canonical();
        let passes = |(depth, most): (u32, f32)| {
            let mut limits = Limits::default();
            limits.depth = Some(depth);
            engine.choose(&position, limits, monitor).is_some_and(|best| best.value.abs() <= most)
        };
        let is_new = !position.legal_moves().is_empty() && seen.insert(position.key());
        (is_new && tests.into_iter().all(passes) && !monitor.is_stopped()).then_some(game)
    };
    std::iter::from_fn(move || {
        (0..MAX_TRIES).take_while(|_| !monitor.is_stopped()).find_map(|_| candidate())
    })
}
