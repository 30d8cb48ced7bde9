//! How much work each child of a brood is likely to be, without asking the evaluation.
//!
//! The weights were fitted to the sizes of proofs in endgames of our own games.

use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::brood::Brood;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame::Frame;
use outflank_board::kernel::geometry::Geometry;

/// Any reply. In a side column it counts half as much again, and so it does in an end row.
const REPLY: u8 = 4;
/// What a reply adds if no empty square is left beside it, so that it cannot be answered there.
const LONE_REPLY: u8 = 2;
/// A disc of the mover's on the frontier, where a reply may open up later.
const FRONTIER_DISC: u8 = 1;

/// The weights, laid out for one size of board.
pub struct Scales {
    squares: Bits<1>,
    /// The board's first and last row, across the whole frame.
    ends: Bits<1>,
    /// The weight of any set of replies in the left half of a row of the frame, and in the right.
    half_rows: [[u8; 16]; 2],
}

impl Scales {
    pub fn new(geometry: &Geometry<1, impl Cpu>) -> Self {
        let side = geometry.size.side();
        let reply = |column| if column % (side - 1) == 0 { REPLY * 3 / 2 } else { REPLY };
        let sum = |first, set| Bits([set as u64]).map(|at| reply(first + at)).sum();
        Self {
            squares: geometry.squares,
            ends: Frame::block(0, 1, 0, 8) | Frame::block(side - 1, side, 0, 8),
            half_rows: [0, 4].map(|first| std::array::from_fn(|set| sum(first, set))),
        }
    }

    /// The effort of each child. `frontier` is the squares beside the parent's empty ones.
    #[inline(always)]
    pub fn weigh<C: Cpu>(
        &self,
        geometry: &Geometry<1, C>,
        brood: &Brood,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = geometry.cpu().avx2() {
            return avx2::weigh(token, self, brood, frontier);
        }
        let sides = geometry.rim & !self.ends | geometry.corners;
        std::array::from_fn(|at| {
            let (board, replies) = brood.child(at);
            let weight = |replies: Bits<1>| 2 * replies.len() + (replies & sides).len();
            let lone = replies & geometry.isolated(geometry.empties(board));
            let effort = i32::from(REPLY) / 4 * (2 * weight(replies) + weight(replies & self.ends))
                + i32::from(LONE_REPLY) * lone.len()
                + i32::from(FRONTIER_DISC) * (board.other & frontier).len();
            effort as u32
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi8 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
        _mm256_or_si256 as or, _mm256_sad_epu8, _mm256_set1_epi8, _mm256_set1_epi64x,
        _mm256_shuffle_epi8 as look_up, _mm256_slli_epi64 as up, _mm256_srli_epi64 as down,
    };

    use fearless_simd::kernel;
    use zerocopy::transmute;

    use super::{Bits, Brood, FRONTIER_DISC, Frame, LONE_REPLY, Scales};

    /// Half rows in which every square has the same `weight`.
    const fn even(weight: u8) -> [[u8; 16]; 2] {
        let (mut sums, mut set) = ([0; 16], 0);
        while set < 16 {
            sums[set] = weight * set.count_ones() as u8;
            set += 1;
        }
        [sums; 2]
    }

    kernel!(
        #[inline(always)]
        pub fn weigh(_avx2: Avx2, scales: &Scales, brood: &Brood, frontier: Bits<1>) -> [u32; 4] {
            let splat = |Bits([word]): Bits<1>| _mm256_set1_epi64x(word as i64);
            let half = _mm256_set1_epi8(15);
            let by_row = |squares, [left, right]: [[u8; 16]; 2]| {
                let left = look_up(transmute!([left; 2]), and(squares, half));
                add(left, look_up(transmute!([right; 2]), and(down::<4>(squares), half)))
            };
            let [own, other, replies]: [__m256i; 3] =
                transmute!([brood.own, brood.other, brood.replies]);

            let empties = not_and(or(own, other), splat(scales.squares));
            let beside = or(
                and(up::<1>(empties), splat(Frame::NOT_LEFT)),
                and(down::<1>(empties), splat(Frame::NOT_RIGHT)),
            );
            let wide = or(empties, beside);
            let lone = not_and(or(beside, or(up::<8>(wide), down::<8>(wide))), replies);

            // Every row's weight is even, so halving a whole word halves each of its bytes.
            let rows = by_row(replies, scales.half_rows);
            let extras = add(
                by_row(lone, const { even(LONE_REPLY) }),
                by_row(and(other, splat(frontier)), const { even(FRONTIER_DISC) }),
            );
            let ends = down::<1>(and(rows, splat(scales.ends)));
            let sums = _mm256_sad_epu8(add(add(rows, ends), extras), splat(Bits::NONE));
            let [a, _, b, _, c, _, d, _]: [u32; 8] = transmute!(sums);
            [a, b, c, d]
        }
    );
}

#[cfg(test)]
mod tests {
    use outflank_board::kernel::board::Board;
    use outflank_board::kernel::geometry::{Job, dispatch};
    use outflank_board::{Kernels, Size};
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    struct Weigh([[u64; 3]; 4], u64);

    impl Job for Weigh {
        type Output = [u32; 4];

        fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> [u32; 4] {
            let geometry = &geometry.narrow().unwrap();
            let (all, mut brood) = (geometry.squares, Brood::default());
            for (at, words) in self.0.into_iter().enumerate() {
                let [own, other, replies] = words.map(|word| Bits([word]) & all);
                let board = Board { own, other: other & !own };
                (brood.own[at], brood.other[at]) = (board.own.0[0], board.other.0[0]);
                brood.replies[at] = (replies & geometry.empties(board)).0[0];
            }
            Scales::new(geometry).weigh(geometry, &brood, Bits([self.1]))
        }
    }

    #[test]
    fn both_paths_weigh_alike() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for size in (0..1000).flat_map(|_| Size::all().take(3)) {
            let (words, frontier) = (random.random(), random.random());
            let [fast, plain] = [Kernels::Fastest, Kernels::Portable]
                .map(|kernels| dispatch(size, kernels, Weigh(words, frontier)));
            assert_eq!(fast, plain, "{size}: {words:x?}");
        }
    }
}
