//! Which rows a network's table has, and which of them share their weights.
//!
//! The four corners share one table, which takes care of rotations. From format 2 on, a pattern's
//! mirror image also shares its weights with it. Mirroring a board reverses the order of the
//! corners, and is taken to swap the two halves of each corner's channels. So the image's row is
//! the same numbers in another order, and only one of the two is learnt and stored.

use outflank_kernel::network::PATTERNS;

use super::family::Family;
use super::pattern::{
    DISC_PATTERNS, LARGE, LARGE_PACKED, Pattern, SMALL, STANDARD, STANDARD_PACKED,
};

/// The format of a file of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Only the patterns of discs and counts, and no sharing between mirror images.
    One = 1,
    Two = 2,
    /// The table is packed, and from 8x8 up some patterns differ.
    Three = 3,
}

impl Format {
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::One, Self::Two, Self::Three].into_iter().find(|&format| format as u32 == number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    pub family: Family,
    pub format: Format,
}

/// Where a row of the table gets its numbers: from which stored row, and in which order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie(u32);

/// For each order, the half block of the stored row that goes in each place. An order is twice a
/// number of quarter turns, plus one for a mirror image.
pub const ORDERS: [[usize; 8]; 8] = {
    let (mut orders, mut at) = ([[0; 8]; 8], 0);
    while at < 64 {
        let (turns, block, half) = (at / 16, at % 8 / 2, at % 2);
        orders[at / 8][at % 8] = match at / 8 % 2 {
            0 => (block + 4 - turns) % 4 * 2 + half,
            _ => (turns + 4 - block) % 4 * 2 + 1 - half,
        };
        at += 1;
    }
    orders
};

impl Tie {
    #[inline(always)]
    pub fn stored_row(self) -> usize {
        self.0 as usize / 8
    }

    pub fn is_mirrored(self) -> bool {
        self.0 % 2 == 1
    }

    /// The same row as it is added to the sums from `corner`.
    #[inline(always)]
    #[must_use]
    pub fn at_corner(self, corner: usize) -> Self {
        Self(self.0 & !7 | (self.0 + 2 * corner as u32) & 7)
    }

    /// Its place in [`ORDERS`].
    #[inline(always)]
    pub fn order(self) -> usize {
        self.0 as usize % 8
    }
}

impl Architecture {
    /// The pattern of every lane, whether or not the format has rows for it.
    pub fn all_patterns(self) -> &'static [Pattern; PATTERNS] {
        match (self.family, self.format) {
            (Family::Small, _) => &SMALL,
            (Family::Standard, Format::One | Format::Two) => &STANDARD,
            (Family::Standard, Format::Three) => &STANDARD_PACKED,
            (Family::Large, Format::One | Format::Two) => &LARGE,
            (Family::Large, Format::Three) => &LARGE_PACKED,
        }
    }

    pub fn patterns(self) -> &'static [Pattern] {
        let count = if self.format == Format::One { DISC_PATTERNS } else { PATTERNS };
        &self.all_patterns()[..count]
    }

    /// How many entries a byte of the table holds.
    pub fn planes(self) -> usize {
        if self.format == Format::Three { 2 } else { 1 }
    }

    /// Where each pattern's rows begin in the table. Those that the format lacks begin at its end.
    pub fn first_rows(self) -> [usize; PATTERNS] {
        std::array::from_fn(|at| self.patterns().iter().take(at).map(|one| one.rows()).sum())
    }

    pub fn rows(self) -> usize {
        self.patterns().iter().map(|pattern| pattern.rows()).sum()
    }

    /// Each row's tie. The rows that are not mirrored are the stored ones, in order.
    pub fn ties(self) -> Vec<Tie> {
        let (first_rows, mut stored) = (self.first_rows(), 0);
        let mut ties: Vec<Tie> = Vec::with_capacity(self.rows());
        for &pattern in self.patterns() {
            let mirror = self.mirror_of(pattern).filter(|_| self.format != Format::One);
            for index in 0..pattern.rows() {
                let earlier = mirror.as_ref().and_then(|Mirror { pattern, corner, indices }| {
                    let image = ties.get(first_rows[*pattern] + indices[index])?;
                    Some(Tie(image.0 | ((4 - *corner as u32) % 4 * 2 + 1)))
                });
                ties.push(earlier.unwrap_or(Tie(8 * stored)));
                stored += u32::from(earlier.is_none());
            }
        }
        ties
    }

    /// What `pattern`, at the top left corner, becomes when the board is transposed.
    fn mirror_of(self, pattern: Pattern) -> Option<Mirror> {
        let side = self.family.sizes().last()?.side();
        let image: Vec<_> = pattern.squares(side, 0).map(|(row, column)| (column, row)).collect();
        let places =
            (0..self.patterns().len()).flat_map(|at| (0..4).map(move |corner| (at, corner)));
        { places }.find_map(|(at, corner)| {
            let other = self.patterns()[at];
            if image.is_empty() || (other.base(), other.rows()) != (pattern.base(), pattern.rows())
            {
                return None;
            }
            let digit_of = |square: &_| other.squares(side, corner).position(|one| one == *square);
            let mut indices = vec![0];
            for digit in image.iter().map(digit_of).collect::<Option<Vec<_>>>()? {
                let (place, lower) = (pattern.base().pow(digit as u32), indices.len());
                for at in 0..lower * (pattern.base() - 1) {
                    indices.push(indices[at] + place);
                }
            }
            Some(Mirror { pattern: at, corner, indices })
        })
    }
}

/// A pattern at a corner, with its index for each index of the pattern that it mirrors.
struct Mirror {
    pattern: usize,
    corner: usize,
    indices: Vec<usize>,
}
