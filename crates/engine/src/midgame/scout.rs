//! Testing a value against a bar, with ProbCut and late move reductions.

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::cpu::Cpu;

use super::Spot;
use super::estimates::Estimate;
use super::margins::{PROBE_FROM_DEPTH, probe_depth};
use super::ordering::{Branch, Branches, promote_best};
use crate::evaluation::{DISC, INFINITY};
use crate::monitor::Abandoned;
use crate::threads::crew::{Chore, Question};
use crate::worker::{Verdict, Worker};

/// Shallower nodes are done before another thread could join in.
const SPLIT_DEPTH: i32 = 8;
/// So many of a node's first moves are always searched to the full depth.
const UNREDUCED_MOVES: usize = 2;
/// A later one loses a ply, and one more whenever depth times the logarithm of its place gains this.
const REDUCTION_DIVISOR: i32 = 16;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the value of `spot` at `depth`, on the same side of `bar` as that value
    /// probably is.
    pub fn scout(&mut self, spot: &Spot<W>, depth: i32, bar: i32) -> Result<i32, Abandoned> {
        compiled!(self.geometry.cpu(), {
            let board = spot.node.board;
            if depth == 0 {
                return Ok(spot.glance);
            }
            if spot.moves.is_empty() {
                let Some(passed) = self.passed(spot) else { return Ok(spot.glance) };
                return Ok(-self.scout(&passed, depth, -bar)?);
            }
            let known = if depth > 1 { self.estimates.get(board) } else { None };
            if let Some(value) = known.and_then(|known| known.settles(depth, bar - 1, bar + 1)) {
                return Ok(value);
            }
            let phase = self.evaluator.features.phase(board);
            if let Some(value) = beyond(spot.glance, bar, self.margins.of_glance(phase, depth)) {
                return Ok(value);
            }
            if depth == 1 {
                return Ok(self.last_ply(spot, bar).0);
            }
            self.check_still_wanted()?;
            let mut favourite = known.map(|known| known.square);
            if depth >= PROBE_FROM_DEPTH {
                let margin = self.margins.of_probe(phase, depth);
                if let Some(value) = self.probe(spot, probe_depth(depth), bar, margin)? {
                    return Ok(value);
                }
                favourite = favourite.or_else(|| Some(self.estimates.get(board)?.square));
            }
            let (value, square) = self.scout_moves(spot, depth, bar, favourite)?;
            let square = favourite.filter(|_| value < bar).unwrap_or(square);
            let estimate =
                Estimate { value, at_least: value > bar, at_most: value < bar, depth, square };
            self.estimates.put(board, estimate);
            Ok(value)
        })
    }

    /// A bound, if a search to `depth` lies `margin` beyond `bar`. It looks only on the side to
    /// which the glance leans.
    #[inline(always)]
    pub fn probe(
        &mut self,
        spot: &Spot<W>,
        depth: i32,
        bar: i32,
        margin: i32,
    ) -> Result<Option<i32>, Abandoned> {
        let far_bar = bar + margin * (spot.glance - bar).signum();
        if far_bar.abs() >= self.geometry.area * DISC {
            return Ok(None);
        }
        Ok(beyond(self.scout(spot, depth, far_bar)?, bar, margin))
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        spot: &Spot<W>,
        depth: i32,
        bar: i32,
        favourite: Option<usize>,
    ) -> Result<Verdict, Abandoned> {
        // The table's move often settles the matter before anything is spent on ordering.
        let (mut best, mut moves) = ((-INFINITY, 0), spot.moves);
        if let Some(square) = favourite.filter(|&square| square < 64 * W && moves.has(square)) {
            let branch = self.branch(spot, square, depth);
            best = (-self.scout(&self.follow(spot, &branch), depth - 1, -bar)?, square);
            if best.0 > bar {
                return Ok(best);
            }
            moves ^= Bits::single(square);
        }

        let mut branches = Branches::new();
        self.rank(spot, moves, depth, &mut branches);
        let (branches, elders) = (&mut branches[..], usize::from(moves != spot.moves));
        for at in 0..branches.len() {
            let may_split = depth >= SPLIT_DEPTH && elders + at > 0 && at + 1 < branches.len();
            if let Some(crew) = self.crew.filter(|_| may_split) {
                let chores = (at..branches.len()).map(|at| {
                    promote_best(&mut branches[at..]);
                    let (square, flips) = (branches[at].square(), branches[at].flips);
                    let reduction = self.reduction(depth, bar, elders + at, &branches[at]);
                    Chore { board: spot.node.board.after(square, flips), square, reduction }
                });
                let chores = chores.collect();
                return self.split(crew, Question::Value { depth: depth - 1 }, chores, bar, best);
            }
            promote_best(&mut branches[at..]);
            let branch = &branches[at];
            let reduction = self.reduction(depth, bar, elders + at, branch);
            let value =
                -self.scout_reduced(&self.follow(spot, branch), depth - 1, reduction, -bar)?;
            if value > best.0 {
                best = (value, branch.square());
                if value > bar {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// How much less deeply to search a move at first, after `elders` have failed.
    #[inline(always)]
    fn reduction(&self, depth: i32, bar: i32, elders: usize, branch: &Branch<W>) -> i32 {
        if !self.margins.reduces || depth < 3 || elders < UNREDUCED_MOVES || branch.glance > bar {
            return 0;
        }
        (1 + depth * elders.ilog2() as i32 / REDUCTION_DIVISOR).min(depth - 2)
    }

    /// Like [`Self::scout`], but takes a shallower search's word that the move to `spot` fails.
    #[inline(always)]
    pub fn scout_reduced(
        &mut self,
        spot: &Spot<W>,
        depth: i32,
        reduction: i32,
        bar: i32,
    ) -> Result<i32, Abandoned> {
        let value = self.scout(spot, depth - reduction, bar)?;
        if reduction > 0 && value < bar { self.scout(spot, depth, bar) } else { Ok(value) }
    }
}

/// What is left of `value` after giving up `margin` towards `bar`, if it stays on its side.
#[inline(always)]
pub fn beyond(value: i32, bar: i32, margin: i32) -> Option<i32> {
    ((value - bar).abs() > margin).then(|| value - margin * (value - bar).signum())
}
