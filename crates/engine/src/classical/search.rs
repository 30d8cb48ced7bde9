//! A depth-limited alpha-beta search on the evaluation.
//!
//! Values are estimates, in [`DISC`]ths of a disc.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use smallvec::SmallVec;

use super::evaluation::evaluate;
use crate::monitor::{Aborted, NodeCounter, SearchLimits};
use crate::score::{DISC, INFINITY};
use crate::table::cache::Cache;

/// What an earlier search of a board found.
#[derive(Clone, Copy, Default)]
struct Entry {
    lower: i16,
    upper: i16,
    square: u16,
    depth: u8,
}

pub struct AlphaBeta<'a, const W: usize, C> {
    geometry: &'a Geometry<W, C>,
    cache: Cache<W, Entry>,
}

impl<'a, const W: usize, C: Cpu> AlphaBeta<'a, W, C> {
    /// `depth` and `search_limits` size the cache; searches may go further.
    pub fn new(geometry: &'a Geometry<W, C>, depth: i32, search_limits: SearchLimits) -> Self {
        let most = search_limits.table_bits().min(18 - W.ilog2() as i32);
        Self { geometry, cache: Cache::new((2 * depth).clamp(4, most) as u32) }
    }

    /// The value and square of the move that looks best at once. It cannot be interrupted.
    pub fn best_by_evaluation(&self, board: Board<W>) -> (i32, Option<usize>) {
        let geometry = self.geometry;
        let value =
            |square| -evaluate(geometry, board.after(square, geometry.flips(board, square)));
        let valued = geometry.moves(board).map(|square| (value(square), Some(square)));
        valued.max().unwrap_or_else(|| (-evaluate(geometry, board.passed()), None))
    }

    /// The value of `board` at `depth`, at least 1, and the best square unless there is no move.
    pub fn best(
        &mut self,
        counter: &mut NodeCounter,
        board: Board<W>,
        depth: i32,
    ) -> Result<(i32, Option<usize>), Aborted> {
        if self.geometry.moves(board).is_empty() {
            return Ok((self.value(counter, board, depth, -INFINITY, INFINITY)?, None));
        }
        let (value, square) = self.pvs(counter, board, depth, -INFINITY, INFINITY)?;
        Ok((value, Some(square)))
    }

    /// The value of `board` if it lies between `alpha` and `beta`, else a bound beyond them.
    /// Passes do not count towards the depth.
    pub fn value(
        &mut self,
        counter: &mut NodeCounter,
        board: Board<W>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            if depth == 0 {
                return Ok(evaluate(geometry, board));
            }
            let moves = geometry.moves(board);
            if moves.is_empty() {
                if geometry.moves(board.passed()).is_empty() {
                    return Ok(DISC * geometry.final_margin(board));
                }
                return Ok(-self.value(counter, board.passed(), depth, -beta, -alpha)?);
            }
            if depth > 1 {
                return Ok(self.pvs(counter, board, depth, alpha, beta)?.0);
            }
            let mut best = -INFINITY;
            for square in moves {
                counter.nodes += 1;
                let next = board.after(square, geometry.flips(board, square));
                best = best.max(-evaluate(geometry, next));
                if best >= beta {
                    break;
                }
            }
            Ok(best)
        })
    }

    /// Principal-variation search of a board that has moves.
    fn pvs(
        &mut self,
        counter: &mut NodeCounter,
        board: Board<W>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, usize), Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            counter.tick()?;
            let known = self.cache.get(board);
            if let Some(known) = known.filter(|known| i32::from(known.depth) == depth) {
                let (lower, upper) = (i32::from(known.lower), i32::from(known.upper));
                if lower >= beta || lower == upper {
                    return Ok((lower, known.square.into()));
                }
                if upper <= alpha {
                    return Ok((upper, known.square.into()));
                }
            }

            let mut children = SmallVec::<[(i32, usize, Board<W>); 16]>::new();
            for square in geometry.moves(board) {
                counter.nodes += 1;
                let next = board.after(square, geometry.flips(board, square));
                let was_best = known.is_some_and(|known| usize::from(known.square) == square);
                let cost = if was_best { -INFINITY } else { evaluate(geometry, next) };
                children.push((cost, square, next));
            }
            children.sort_unstable_by_key(|&(cost, square, _)| (cost, square));

            let mut best = (-INFINITY, 0);
            for &(_, square, next) in &children {
                let floor = alpha.max(best.0);
                let is_first = best.0 == -INFINITY;
                let ceiling = if is_first { beta } else { floor + 1 };
                let mut value = -self.value(counter, next, depth - 1, -ceiling, -floor)?;
                if ceiling <= value && value < beta {
                    value = -self.value(counter, next, depth - 1, -beta, -floor)?;
                }
                if value > best.0 {
                    best = (value, square);
                    if value >= beta {
                        break;
                    }
                }
            }
            let entry = Entry {
                lower: if best.0 > alpha { best.0 } else { -INFINITY } as i16,
                upper: if best.0 < beta { best.0 } else { INFINITY } as i16,
                square: best.1 as u16,
                depth: depth as u8,
            };
            self.cache.put(board, entry);
            Ok(best)
        })
    }
}

#[cfg(test)]
mod tests {
    use outflank_board::kernel::geometry::{Job, dispatch};
    use outflank_board::{Kernels, Position, Size};

    use super::*;
    use crate::Monitor;

    fn minimax<const W: usize, C: Cpu>(
        geometry: &Geometry<W, C>,
        board: Board<W>,
        depth: i32,
    ) -> i32 {
        if depth == 0 {
            return evaluate(geometry, board);
        }
        let after = |square| board.after(square, geometry.flips(board, square));
        let best = geometry.moves(board).map(|at| -minimax(geometry, after(at), depth - 1)).max();
        best.unwrap_or_else(|| match geometry.moves(board.passed()).is_empty() {
            true => DISC * geometry.final_margin(board),
            false => -minimax(geometry, board.passed(), depth),
        })
    }

    /// Plays a game, comparing the search with minimax in each position.
    struct SelfPlay(Position, i32);

    impl Job for SelfPlay {
        type Output = ();

        fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
            let (mut board, deepest, monitor) = (self.0.board(), self.1, Monitor::new());
            let mut counter = NodeCounter::new(&monitor, SearchLimits::default());
            let mut search = AlphaBeta::new(geometry, deepest, SearchLimits::default());
            for depth in (1..=deepest).cycle().take(geometry.area as usize) {
                let (value, square) = search.best(&mut counter, board, depth).unwrap();
                assert_eq!(value, minimax(geometry, board, depth), "{board:?} at depth {depth}");
                board =
                    square.map_or(board.passed(), |at| board.after(at, geometry.flips(board, at)));
            }
        }
    }

    #[test]
    fn pruning_and_the_cache_change_no_value() {
        for size in Size::all() {
            let deepest = (6 - size.side() as i32 / 4).max(2);
            dispatch(size, Kernels::Fastest, SelfPlay(Position::start(size), deepest));
        }
    }
}
