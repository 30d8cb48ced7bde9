//! The kernels of the rules, the spokes and the network are tested by the crates that use them,
//! on real positions.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{WithCpu, on_fastest};
use crate::bits::Bits;
use crate::children::Children;
use crate::cpu::Cpu;
use crate::frame::Frame;
use crate::mobility::MobilityWeights;

struct CompareMobility;

impl WithCpu for CompareMobility {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for side in (0..1000).flat_map(|_| [4, 6, 8]) {
            let (all, mut children) = (Frame::<1>::BOARDS[side / 2].0[0], Children::default());
            for at in 0..4 {
                let [own, other, replies] = random.random::<[u64; 3]>().map(|word| word & all);
                (children.own[at], children.other[at]) = (own, other & !own);
                children.replies[at] = replies & !(own | other);
            }
            let (weights, frontier) = (MobilityWeights::new(side), Bits([random.random()]));
            let fast = cpu.weighted_mobility(&weights, &children, frontier);
            assert_eq!(fast, weights.weigh(&children, frontier), "{side}: {children:x?}");
        }
    }
}

#[test]
fn weighted_mobility_is_that_of_the_portable_kernel() {
    on_fastest(CompareMobility);
}
