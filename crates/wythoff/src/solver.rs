//! Perfect play. A position is lost exactly when no move leads to a lost one.

use crate::{Heap, Heaps, Move, Rules};

/// Heaps beyond what the solver can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a heap of {heap} is beyond the limit of {limit} for these rules")]
pub struct TooLarge {
    heap: u64,
    limit: u64,
}

/// Knows the outcome of every position up to some heaps.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    /// Under the halving rule: for each size of one heap, the sizes of the other that lose.
    lost: Vec<Vec<u64>>,
}

/// The smaller heap of Wythoff's `n`th lost pair: `n` times the golden ratio, rounded down.
/// The larger is `n` more.
fn golden(n: u64) -> u64 {
    let n = u128::from(n);
    ((n + (5 * n * n).isqrt()) / 2) as u64
}

/// Under Wythoff's rules each size of a heap loses with exactly one size of the other.
fn classic_partner(heap: u64) -> u64 {
    let divided_by_ratio = golden(heap) - heap;
    let n = divided_by_ratio + 1;
    if golden(n) == heap { heap + n } else { divided_by_ratio }
}

/// A move reaches back along a row, a column or a diagonal, so it is enough to remember the
/// latest lost position on each. After one, the row is won up to twice as far.
fn halving_table(largest: u64) -> Vec<Vec<u64>> {
    let side = largest as usize + 1;
    let (mut in_column, mut in_diagonal) = (vec![None::<u32>; side], vec![None::<u32>; 2 * side]);
    let row = |a: u64| {
        let (mut lost, mut b) = (Vec::new(), 0);
        while b <= largest {
            let (heaps, diagonal) = (Heaps { a, b }, (largest + b - a) as usize);
            let reaches = |latest: Option<u32>, heap| {
                latest.is_some_and(|row| a - u64::from(row) <= heaps.limit(Rules::Halving, heap))
            };
            if reaches(in_column[b as usize], Heap::A) || reaches(in_diagonal[diagonal], Heap::Both)
            {
                b += 1;
            } else {
                (in_column[b as usize], in_diagonal[diagonal]) = (Some(a as u32), Some(a as u32));
                lost.push(b);
                b = (2 * b + 1).max(2);
            }
        }
        lost
    };
    (0..=largest).map(row).collect()
}

impl Solver {
    /// The largest heap that can be solved: 50,000 under the halving rule, whose time grows
    /// with its square, and 10^18 under Wythoff's.
    pub const fn limit(rules: Rules) -> u64 {
        match rules {
            Rules::Halving => 50_000,
            Rules::Classic => 1_000_000_000_000_000_000,
        }
    }

    /// Solves `start`, and every position with no heap larger than its larger one.
    pub fn new(rules: Rules, start: Heaps) -> Result<Self, TooLarge> {
        let (heap, limit) = (start.a.max(start.b), Self::limit(rules));
        if heap > limit {
            return Err(TooLarge { heap, limit });
        }
        let lost = if rules == Rules::Halving { halving_table(heap) } else { Vec::new() };
        Ok(Self { rules, lost })
    }

    /// Every move that wins, by heap and then from the smallest. None means a lost position.
    ///
    /// # Panics
    ///
    /// If `heaps` are larger than those that this solver was made for.
    pub fn winning_moves(&self, heaps: Heaps) -> Vec<Move> {
        let Heaps { a, b } = heaps;
        // How much to take from each heap to reach a lost position, be it legal or not.
        let takes: [Vec<u64>; 3] = if self.rules == Rules::Halving {
            let down_to = |from: u64, other: u64| {
                self.lost[other as usize].iter().rev().map(|&to| from.saturating_sub(to)).collect()
            };
            let leaves_lost = |&take: &u64| self.lost[(a - take) as usize].contains(&(b - take));
            [down_to(a, b), down_to(b, a), (1..=a.min(b)).filter(leaves_lost).collect()]
        } else {
            assert!(a.max(b) <= Self::limit(self.rules), "the heaps are beyond the limit");
            let targets = [
                (a, classic_partner(b)),
                (b, classic_partner(a)),
                (a.min(b), golden(a.abs_diff(b))),
            ];
            targets.map(|(from, to)| vec![from.saturating_sub(to)])
        };
        let moves = Heap::ALL
            .into_iter()
            .zip(takes)
            .flat_map(|(heap, takes)| takes.into_iter().map(move |take| Move { heap, take }));
        moves.filter(|&played| heaps.play(self.rules, played).is_some()).collect()
    }

    /// A winning move or, in a lost position, one marble from the larger heap, which gives the
    /// opponent the most chances to slip. None if the game is over.
    pub fn choose(&self, heaps: Heaps) -> Option<Move> {
        let stall = Move { heap: if heaps.a >= heaps.b { Heap::A } else { Heap::B }, take: 1 };
        (!heaps.is_empty()).then(|| self.winning_moves(heaps).first().copied().unwrap_or(stall))
    }
}
