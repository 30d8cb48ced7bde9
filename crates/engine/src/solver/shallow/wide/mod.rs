//! The last few empty squares of a board wider than one word.
//!
//! There a bitboard move costs hundreds of instructions, nearly all spent on squares that no
//! longer matter. So this search keeps only what can be seen from each empty square, along its
//! eight lines, and the count of discs. A move then costs the same on every size of board.
//! [`outflank_kernel::spokes`] defines the terms.

#[cfg(test)]
mod tests;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;

use crate::score::NO_SCORE;
use crate::solver::MAX_SHALLOW_EMPTIES;
use outflank_kernel::spokes::{CENTRE, DIRECTIONS, Hub, LINKS, Lanes, Link, address};

/// What makes a move costly to try first. The lowest total goes first.
mod cost {
    /// A reply in a corner counts twice.
    pub const REPLY: i32 = 32;
    pub const ODD_QUADRANT: i32 = -16;
    pub const CORNER: i32 = -16;
    /// For each disc of the opponent's lead. On a wide board one move can turn dozens for good.
    pub const LEAD: i32 = 1;
}

/// Each empty square keeps its slot for the whole search. Sets of slots are bits.
type Hubs = [Hub; 16];
type Slots = Bits<1>;

/// What the hubs leave out.
#[derive(Clone, Copy)]
struct State {
    empties: Slots,
    /// Those in quadrants with an odd number of empty squares.
    odd: Slots,
    /// The mover's discs less the opponent's.
    lead: i32,
}

/// Room for the children of every node on a path.
pub struct Wide(Vec<Hubs>);

impl Default for Wide {
    fn default() -> Self {
        Self(vec![Hubs::default(); 1 + MAX_SHALLOW_EMPTIES * (MAX_SHALLOW_EMPTIES + 3) / 2])
    }
}

impl Wide {
    /// A bound on the score of a board with at most [`MAX_SHALLOW_EMPTIES`] empty squares.
    pub fn solve<const W: usize, C: Cpu>(
        &mut self,
        geometry: &Geometry<W, C>,
        nodes: &mut u64,
        board: Board<W>,
        gamma: i32,
    ) -> i32 {
        compiled!(geometry.cpu(), {
            let (root, stack) = self.0.split_first_mut().expect("there is room for the root");
            let (mut search, state) = Search::new(geometry, board, root);
            let score = search.descend(root, state, gamma, stack);
            *nodes += search.nodes;
            score
        })
    }
}

struct Search<C> {
    cpu: C,
    links: &'static [Link],
    addresses: [usize; 16],
    /// For each slot, those in the same quadrant.
    quadrants: [Slots; 16],
    corners: Slots,
    nodes: u64,
}

/// One side's discs row by row, with empty rows all round as far as a spoke can reach.
#[inline(always)]
fn rows_of<const W: usize>(discs: Bits<W>) -> [u32; 64] {
    let (mut rows, stride) = ([0; 64], Frame::<W>::STRIDE);
    for (at, row) in rows[..stride].iter_mut().enumerate() {
        let (word, bit) = (at * stride / 64, at * stride % 64);
        let pair = u128::from(discs.0[word]) | u128::from(discs.0[(word + 1).min(W - 1)]) << 64;
        *row = (pair >> bit) as u32 & ((1 << stride) - 1);
    }
    rows
}

#[inline(always)]
fn spokes_of(rows: &[u32; 64], row: usize, column: usize, reach: usize) -> Lanes {
    let mut spokes = [0; 8];
    for distance in (1..=reach).rev() {
        let [level, below, above] =
            [row, row + distance, row + 64 - distance].map(|at| rows[at % 64]);
        let lines = [level, below, below, below, level, above, above, above];
        for spoke in 0..8 {
            let at = column as i32 + DIRECTIONS[spoke].1 * distance as i32;
            spokes[spoke] = spokes[spoke] << 1 | lines[spoke].unbounded_shr(at as u32) & 1;
        }
    }
    spokes
}

impl<C: Cpu> Search<C> {
    #[inline(always)]
    fn new<const W: usize>(
        geometry: &Geometry<W, C>,
        board: Board<W>,
        hubs: &mut Hubs,
    ) -> (Self, State) {
        let (own, other, last) =
            (rows_of(board.own), rows_of(board.other), geometry.size.side() - 1);
        let (mut addresses, mut corners) = ([0; 16], Slots::NONE);
        let (mut quadrant_of, mut members) = ([0; 16], [Slots::NONE; 4]);
        for (slot, square) in geometry.empties(board).enumerate() {
            let (row, column) = (square / Frame::<W>::STRIDE, square % Frame::<W>::STRIDE);
            hubs[slot].own = spokes_of(&own, row, column, last);
            hubs[slot].other = spokes_of(&other, row, column, last);
            addresses[slot] = address(row, column);
            quadrant_of[slot] = geometry.quadrant(square).ilog2() as usize;
            members[quadrant_of[slot]] |= Bits::single(slot);
            corners.0[0] |= u64::from(geometry.corners.has(square)) << slot;
        }
        let union =
            |sets: &mut dyn Iterator<Item = Slots>| sets.fold(Slots::NONE, |all, set| all | set);
        let state = State {
            empties: union(&mut members.into_iter()),
            odd: union(&mut members.into_iter().filter(|members| members.len() % 2 == 1)),
            lead: board.own.len() - board.other.len(),
        };
        let quadrants = quadrant_of.map(|quadrant| members[quadrant]);
        (
            Self { cpu: geometry.cpu(), links: &LINKS, addresses, quadrants, corners, nodes: 0 },
            state,
        )
    }

    #[inline(always)]
    fn descend(&mut self, hubs: &Hubs, now: State, gamma: i32, stack: &mut [Hubs]) -> i32 {
        match now.empties.len() {
            0 => now.lead,
            1 => self.last(&hubs[now.empties.first() % 16], now.lead),
            2 => self.parity_first::<2>(hubs, now, gamma, stack),
            3 => self.parity_first::<3>(hubs, now, gamma, stack),
            4 => self.parity_first::<4>(hubs, now, gamma, stack),
            5 => self.parity_first::<5>(hubs, now, gamma, stack),
            _ => self.fastest_first(hubs, now, gamma, stack),
        }
    }

    /// Writes the `left` hubs that remain after a move on `slot` to `next`.
    #[inline(always)]
    fn play(&mut self, hubs: &Hubs, now: State, slot: usize, left: i32, next: &mut Hubs) -> State {
        self.nodes += 1;
        let (runs, empties) =
            (self.cpu.hub_runs(&hubs[slot % 16]), now.empties ^ Bits::single(slot));
        let (origin, mut rest) = (CENTRE - self.addresses[slot % 16], empties.0[0]);
        for _ in 0..left {
            let hub = rest.trailing_zeros() as usize % 16;
            let link = &self.links[origin + self.addresses[hub]];
            next[hub] = self.cpu.hub_after(&hubs[hub], link, &runs);
            rest &= rest.wrapping_sub(1);
        }
        let lead = now.lead + 1 + 2 * total(runs);
        State { empties, odd: now.odd ^ self.quadrants[slot % 16], lead: -lead }
    }

    /// Which of the `count` empty squares are moves.
    #[inline(always)]
    fn moves(&self, hubs: &Hubs, empties: Slots, count: i32) -> Slots {
        let (mut moves, mut rest) = (0, empties.0[0]);
        for _ in 0..count {
            let slot = rest.trailing_zeros() as usize % 16;
            moves |= u64::from(self.cpu.hub_is_move(&hubs[slot])) << slot;
            rest &= rest.wrapping_sub(1);
        }
        Bits([moves])
    }

    fn pass(&mut self, hubs: &Hubs, now: State, gamma: i32, stack: &mut [Hubs]) -> i32 {
        compiled!(self.cpu, {
            let (passed, stack) = stack.split_first_mut().expect("there is room for every pass");
            for slot in now.empties {
                passed[slot % 16] = hubs[slot % 16].passed();
            }
            if self.moves(passed, now.empties, now.empties.len()).is_empty() {
                return now.lead + now.lead.signum() * now.empties.len();
            }
            -self.descend(passed, State { lead: -now.lead, ..now }, -gamma, stack)
        })
    }

    fn fastest_first(&mut self, hubs: &Hubs, now: State, gamma: i32, stack: &mut [Hubs]) -> i32 {
        compiled!(self.cpu, {
            let left = now.empties.len() - 1;
            let moves = self.moves(hubs, now.empties, left + 1);
            if moves.is_empty() {
                return self.pass(hubs, now, gamma, stack);
            }
            let (children, stack) = stack.split_at_mut(moves.len() as usize);
            let (mut keys, mut states) =
                ([i32::MAX; MAX_SHALLOW_EMPTIES], [now; MAX_SHALLOW_EMPTIES]);
            for (at, slot) in moves.enumerate() {
                let next = self.play(hubs, now, slot, left, &mut children[at]);
                let replies = self.moves(&children[at], next.empties, left);
                let cost = cost::REPLY * (replies.len() + (replies & self.corners).len())
                    + cost::ODD_QUADRANT * i32::from(now.odd.has(slot))
                    + cost::CORNER * i32::from(self.corners.has(slot))
                    + cost::LEAD * next.lead;
                (keys[at], states[at]) = (cost * 16 + at as i32, next);
            }
            let mut best = NO_SCORE;
            for _ in 0..moves.len() {
                let at = keys.into_iter().fold(i32::MAX, i32::min) as usize % 16;
                keys[at] = i32::MAX;
                best = best.max(-self.descend(&children[at], states[at], -gamma, stack));
                if best > gamma {
                    break;
                }
            }
            best
        })
    }

    /// With `EMPTIES` known, the loops over the hubs unroll.
    fn parity_first<const EMPTIES: i32>(
        &mut self,
        hubs: &Hubs,
        now: State,
        gamma: i32,
        stack: &mut [Hubs],
    ) -> i32 {
        compiled!(self.cpu, {
            let mut moves = self.moves(hubs, now.empties, EMPTIES);
            if moves.is_empty() {
                return self.pass(hubs, now, gamma, stack);
            }
            let (child, stack) = stack.split_first_mut().expect("there is room for every move");
            let mut best = NO_SCORE;
            while best < gamma && !moves.is_empty() {
                let slot = (moves & now.odd).or_else(moves).first();
                moves ^= Bits::single(slot);
                let next = self.play(hubs, now, slot, EMPTIES - 1, child);
                best = best.max(-match EMPTIES {
                    2 => self.last(&child[next.empties.first() % 16], next.lead),
                    3 => self.parity_first::<2>(child, next, -gamma, stack),
                    4 => self.parity_first::<3>(child, next, -gamma, stack),
                    _ => self.parity_first::<4>(child, next, -gamma, stack),
                });
            }
            best
        })
    }

    #[inline(always)]
    fn last(&self, hub: &Hub, lead: i32) -> i32 {
        let own = total(self.cpu.hub_runs(hub));
        let other = total(self.cpu.hub_runs(&hub.passed()));
        let unplayed = if other > 0 { lead - 1 - 2 * other } else { lead + lead.signum() };
        std::hint::select_unpredictable(own > 0, lead + 1 + 2 * own, unplayed)
    }
}

#[inline(always)]
fn total(runs: Lanes) -> i32 {
    runs.into_iter().fold(0, u32::wrapping_add) as i32
}
