//! Kernels in plain integer arithmetic, for every frame and every processor.

use crate::bits::Bits;
use crate::board::Board;
use crate::frame::Frame;

/// The empty squares of the frame from which the side to move outflanks something.
#[inline(always)]
pub fn moves<const W: usize>(board: Board<W>) -> Bits<W> {
    // A disc in a side column can only be outflanked along that column. Leaving those discs
    // out of the other lines also stops a run from wrapping round the frame.
    let inner = board.other & Frame::NOT_SIDES;
    let [row, column, rising, falling] = Frame::<W>::STEPS;
    let ends = run_ends(board.own, inner, row)
        | run_ends(board.own, board.other, column)
        | run_ends(board.own, inner, rising)
        | run_ends(board.own, inner, falling);
    ends & !board.discs()
}

/// The squares one step past each run of `through` that starts beside a square of `from`.
#[inline(always)]
fn run_ends<const W: usize>(from: Bits<W>, through: Bits<W>, step: usize) -> Bits<W> {
    let (mut up, mut down) = (through & from << step, through & from >> step);
    up |= through & up << step;
    down |= through & down >> step;
    // From here on runs grow two squares at a time.
    let (pairs_up, pairs_down) = (through & through << step, through & through >> step);
    for _ in 0..(Frame::<W>::STRIDE - 4) / 2 {
        let longer = (up | pairs_up & up << (2 * step), down | pairs_down & down >> (2 * step));
        // In a small frame the remaining steps cost less than a mispredicted branch.
        if W > 2 && longer == (up, down) {
            break;
        }
        (up, down) = longer;
    }
    up << step | down >> step
}

/// The discs flipped by a move on the empty `square`.
#[inline(always)]
pub fn flips<const W: usize>(board: Board<W>, square: usize) -> Bits<W> {
    let rays = Frame::<W>::rays(square);
    let mut flips = Bits::NONE;
    for axis in 0..4 {
        flips |= flips_up(board, rays.up[axis]) | flips_down(board, rays.down[axis]);
    }
    flips
}

/// The run ends at the lowest square of the ray that is not the opponent's. Subtracting one
/// from those squares marks everything below it.
#[inline(always)]
fn flips_up<const W: usize>(board: Board<W>, ray: Bits<W>) -> Bits<W> {
    let (mut borrow, mut anchor) = (true, 0);
    let run = Bits::from_fn(|at| {
        let stops = ray.0[at] & !board.other.0[at];
        let less;
        (less, borrow) = stops.overflowing_sub(u64::from(borrow));
        anchor |= stops & !less & board.own.0[at];
        ray.0[at] & less & !stops
    });
    run & all_if(anchor != 0)
}

/// The run ends at the highest square of the ray that is not the opponent's.
#[inline(always)]
fn flips_down<const W: usize>(board: Board<W>, ray: Bits<W>) -> Bits<W> {
    let (mut open, mut anchor) = (u64::MAX, 0);
    let mut run = Bits::NONE;
    for at in (0..W).rev() {
        let stops = ray.0[at] & !board.other.0[at];
        let from_stop = u64::MAX.unbounded_shr(stops.leading_zeros());
        anchor |= open & (from_stop ^ from_stop >> 1) & board.own.0[at];
        run.0[at] = open & ray.0[at] & !from_stop;
        open &= u64::from(stops == 0).wrapping_neg();
    }
    run & all_if(anchor != 0)
}

#[inline(always)]
fn all_if<const W: usize>(condition: bool) -> Bits<W> {
    Bits([u64::from(condition).wrapping_neg(); W])
}

/// The squares of the frame next to any of `squares`, and `squares` themselves.
#[inline(always)]
pub fn surroundings<const W: usize>(squares: Bits<W>) -> Bits<W> {
    let wide = squares | squares << 1 & Frame::NOT_LEFT | squares >> 1 & Frame::NOT_RIGHT;
    wide | wide << Frame::<W>::STRIDE | wide >> Frame::<W>::STRIDE
}

/// Those of `squares` that touch none of the others.
#[inline(always)]
pub fn isolated<const W: usize>(squares: Bits<W>) -> Bits<W> {
    let beside = squares << 1 & Frame::NOT_LEFT | squares >> 1 & Frame::NOT_RIGHT;
    let wide = squares | beside;
    squares & !(beside | wide << Frame::<W>::STRIDE | wide >> Frame::<W>::STRIDE)
}

/// Those `discs` that can never be flipped: the `known` ones, and any that along each of the four
/// axes lies in a full line, on that axis's border or next to another such disc.
#[inline(always)]
pub fn stable<const W: usize>(
    discs: Bits<W>,
    known: Bits<W>,
    empties: Bits<W>,
    borders: &[Bits<W>; 4],
) -> Bits<W> {
    let mut safe = *borders;
    for (axis, safe) in safe.iter_mut().enumerate() {
        let step = Frame::<W>::STEPS[axis];
        let (mut up, mut down) = (empties, empties);
        for _ in 1..Frame::<W>::STRIDE {
            up |= up << step & Frame::UP_LANDINGS[axis];
            down |= down >> step & Frame::DOWN_LANDINGS[axis];
        }
        *safe |= !(up | down);
    }
    grow_stable(discs, known, safe)
}

/// [`stable`], given the squares that are `safe` along each axis.
#[inline(always)]
pub fn grow_stable<const W: usize>(discs: Bits<W>, known: Bits<W>, safe: [Bits<W>; 4]) -> Bits<W> {
    let grow = |stable: Bits<W>| {
        let mut grown = discs;
        // A shift that wraps round the frame lands on a border, which is safe anyway.
        for (safe, step) in safe.into_iter().zip(Frame::<W>::STEPS) {
            grown &= safe | stable << step | stable >> step;
        }
        grown | known
    };
    let mut stable = known | safe.into_iter().fold(discs, |discs, safe| discs & safe);
    // In one word, a few rounds cost less than a mispredicted end of the loop.
    for _ in 0..if W == 1 { 3 } else { 0 } {
        stable = grow(stable);
    }
    loop {
        let grown = grow(stable);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The unbroken runs of `discs` from a corner, along the board's `sides` and `ends`.
#[inline(always)]
pub fn corner_runs<const W: usize>(discs: Bits<W>, sides: Bits<W>, ends: Bits<W>) -> Bits<W> {
    let (mut runs, stride) = (discs & sides & ends, Frame::<W>::STRIDE);
    loop {
        // A step along a row that wraps round the frame leaves the ends or lands on a corner.
        let next = (runs << 1 | runs >> 1) & ends | (runs << stride | runs >> stride) & sides;
        let grown = runs | next & discs;
        if grown == runs {
            return runs;
        }
        runs = grown;
    }
}
