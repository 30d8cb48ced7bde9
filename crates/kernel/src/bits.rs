//! A set of squares as the bits of a few words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

/// A set of bit indices below `64 * W`. As an iterator it gives them up from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);

    #[inline(always)]
    pub fn from_fn(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; W];
        for (at, slot) in words.iter_mut().enumerate() {
            *slot = word(at);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn single(index: usize) -> Self {
        let bit = 1 << (index % 64);
        Self::from_fn(|at| if W == 1 || at == index / 64 { bit } else { 0 })
    }

    /// For building tables at compile time.
    #[must_use]
    pub const fn with(mut self, index: usize) -> Self {
        self.0[index / 64] |= 1 << (index % 64);
        self
    }

    /// The same bits in more or fewer words.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Bits<V> {
        Bits::from_fn(|at| if at < W { self.0[at] } else { 0 })
    }

    #[inline(always)]
    pub fn has(self, index: usize) -> bool {
        self.0[if W == 1 { 0 } else { index / 64 }] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// This set, or `fallback` if it is empty. It takes no branch.
    #[inline(always)]
    #[must_use]
    pub fn or_else(self, fallback: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), fallback, self)
    }

    /// The lowest index of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        let mut first = 64 * (W - 1) + self.0[W - 1].trailing_zeros() as usize;
        for at in (0..W - 1).rev() {
            let here = 64 * at + self.0[at].trailing_zeros() as usize;
            first = std::hint::select_unpredictable(self.0[at] == 0, first, here);
        }
        first
    }

    /// Signed, because counts of squares end up in scores.
    #[inline(always)]
    pub fn len(self) -> i32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones() as i32)
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (at, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let index = 64 * at + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(index);
            }
        }
        None
    }
}

macro_rules! word_by_word {
    ($($Op:ident $op:ident $Assign:ident $assign:ident,)*) => {$(
        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self::from_fn(|at| self.0[at].$op(other.0[at]))
            }
        }

        impl<const W: usize> $Assign for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign,
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|at| !self.0[at])
    }
}

/// `by` is from 1 to 63.
impl<const W: usize> Shl<usize> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        let carry = |at| if at == 0 { 0 } else { self.0[at - 1] >> (64 - by) };
        Self::from_fn(|at| self.0[at] << by | carry(at))
    }
}

/// `by` is from 1 to 63.
impl<const W: usize> Shr<usize> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        let carry = |at| if at + 1 == W { 0 } else { self.0[at + 1] << (64 - by) };
        Self::from_fn(|at| self.0[at] >> by | carry(at))
    }
}
