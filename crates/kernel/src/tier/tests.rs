//! Every tier that can run here, against the kernels' defaults on random data. The crates that use
//! the kernels also hold them to slow twins, on real positions.

use fearless_simd::{Level, dispatch};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};
use zerocopy::{FromBytes, FromZeros, IntoBytes};

use super::vector128::Vector128;
use super::{Portable, WithCpu, on_fastest};
use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::cpu::Cpu;
use crate::frame::Frame;
use crate::mobility::MobilityWeights;
use crate::network::{Head, Indices, PATTERNS, Rows};
use crate::packed::PackedHead;
use crate::portable;
use crate::register_board::RegisterBoard;
use crate::spokes::{Hub, LINKS, SPOKE_BITS};

#[derive(Clone, Copy)]
enum Kernel {
    Rules,
    Mobility,
    Spokes,
    Network,
}

impl Kernel {
    fn compare(self) {
        self.run(Portable);
        on_fastest(self);
        dispatch!(Level::new(), simd => self.run(Vector128(simd)));
    }
}

impl WithCpu for Kernel {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        match self {
            Self::Rules => (0..3000).for_each(|_| rules(cpu, random)),
            Self::Mobility => (0..3000).for_each(|turn| mobility(cpu, 4 + turn % 3 * 2, random)),
            Self::Spokes => (0..30_000).for_each(|_| spokes(cpu, random)),
            Self::Network => network(cpu, random),
        }
    }
}

fn rules<C: Cpu>(cpu: C, random: &mut ChaCha8Rng) {
    // Mostly the opponent's discs, for long runs.
    let [a, b, c, d] = random.random::<[u64; 4]>();
    let board = Board { own: Bits([a & b]), other: Bits([!(a & b) & (c | d)]) };
    let mut moves = Portable.moves(board);
    assert_eq!(cpu.moves(board), moves, "{board:x?}");
    for square in !board.discs() {
        assert_eq!(cpu.flips(board, square), portable::flips(board, square), "{board:x?} {square}");
        let next = cpu.load(board).play(square);
        assert_eq!(next.map(RegisterBoard::board), board.play(square), "{board:x?} {square}");
        assert_eq!(cpu.load(board).lines(square), board.lines(square));
        // A second move shows whatever else the tier keeps of a board.
        let reply = (!board.discs()).find(|&other| other != square).unwrap_or(square);
        if let Some(next) = next.filter(|_| reply != square) {
            assert_eq!(next.play(reply).map(RegisterBoard::board), next.board().play(reply));
        }
    }
    let squares = [(); 4].map(|()| moves.next().unwrap_or(Children::NO_SQUARE));
    let mut fast = cpu.children(board, squares, Frame::ALL);
    let mut slow = Portable.children(board, squares, Frame::ALL);
    (fast.replies, slow.replies) = (cpu.replies(&fast), Portable.replies(&slow));
    let borders = random.random::<[u64; 4]>().map(|word| Bits([word]));
    let counts = [cpu.stable_counts(&fast, &borders), Portable.stable_counts(&slow, &borders)];
    for at in (0..4).filter(|&at| squares[at] != Children::NO_SQUARE) {
        assert_eq!(fast.child(at), slow.child(at), "{board:x?} {squares:?}");
        assert_eq!(fast.empties[at], slow.empties[at], "{board:x?} {squares:?}");
        assert_eq!(counts[0][at], counts[1][at], "{board:x?} {squares:?}");
    }
}

fn mobility<C: Cpu>(cpu: C, side: usize, random: &mut ChaCha8Rng) {
    let (all, mut children) = (Frame::<1>::BOARDS[side / 2].0[0], Children::default());
    for at in 0..4 {
        let [own, other, replies] = random.random::<[u64; 3]>().map(|word| word & all);
        (children.own[at], children.other[at]) = (own, other & !own);
        children.empties[at] = all ^ (own | other);
        children.replies[at] = replies & children.empties[at];
    }
    let (weights, frontier) = (MobilityWeights::new(side), Bits([random.random()]));
    let fast = cpu.weighted_mobility(&weights, &children, frontier);
    assert_eq!(fast, weights.weigh(&children, frontier), "{side}: {children:x?}");
}

fn spokes<C: Cpu>(cpu: C, random: &mut ChaCha8Rng) {
    let mut hub = Hub::default();
    for spoke in 0..8 {
        let run = (1 << random.random_range(0..19)) - 1;
        let [other, a, b] = random.random::<[u32; 3]>().map(|word| word & SPOKE_BITS);
        (hub.other[spoke], hub.own[spoke]) = (other | run, a & b & !(other | run));
    }
    let (runs, link) = (hub.runs(), &LINKS[random.random_range(0..LINKS.len())]);
    assert_eq!((cpu.hub_runs(&hub), cpu.hub_is_move(&hub)), (runs, runs != [0; 8]), "{hub:x?}");
    // A run cannot pass over the hub, which is empty, or leave the board.
    let is_possible = link.through.into_iter().enumerate().all(|(spoke, bit)| {
        bit == 0
            || runs[spoke ^ 4] <= bit.ilog2() && u64::from(bit) << runs[spoke] <= SPOKE_BITS.into()
    });
    if is_possible {
        assert_eq!(cpu.hub_after(&hub, link, &runs), hub.after(link, &runs), "{hub:x?}");
    }
}

fn network<C: Cpu>(cpu: C, random: &mut ChaCha8Rng) {
    let (mut bytes, mut head) = (vec![0; size_of::<Rows>()], Head::new_zeroed());
    let mut packed = PackedHead::new_zeroed();
    random.fill_bytes(&mut bytes);
    let tables = [Rows::ref_from_bytes(&bytes).unwrap(); PATTERNS];
    for _ in 0..300 {
        random.fill_bytes(head.as_mut_bytes());
        random.fill_bytes(packed.as_mut_bytes());
        // Otherwise nearly every sum would be clipped.
        head.channel_biases = head.channel_biases.map(|bias| bias >> 6);
        packed.channel_biases =
            packed.channel_biases.map(|plane| plane.map(|bias| (bias >> 6) - 512));
        let indices = Indices(std::array::from_fn(|_| random.random()));
        let slow = Portable.network_output(&tables, &head, &indices);
        assert_eq!(cpu.network_output(&tables, &head, &indices), slow);
        let slow = Portable.packed_output(&tables, &packed, &indices);
        assert_eq!(cpu.packed_output(&tables, &packed, &indices), slow);
    }
}

#[test]
fn moves_and_flips_are_those_of_the_defaults() {
    Kernel::Rules.compare();
}

#[test]
fn weighted_mobility_is_that_of_the_default() {
    Kernel::Mobility.compare();
}

#[test]
fn spokes_are_those_of_the_defaults() {
    Kernel::Spokes.compare();
}

#[test]
fn the_network_is_that_of_the_default() {
    Kernel::Network.compare();
}

/// No package can supply it, so it is skipped even under CI.
#[test]
#[cfg(target_arch = "x86_64")]
fn avx512_gives_what_the_defaults_give() {
    use std::io::Write;
    let Some(cpu) = super::avx512::detect() else {
        // Written directly, so that the test harness does not hide it.
        return std::io::stderr().write_all(b"skipped: this processor has no AVX-512\n").unwrap();
    };
    for kernel in [Kernel::Rules, Kernel::Mobility, Kernel::Spokes, Kernel::Network] {
        kernel.run(cpu);
    }
}
