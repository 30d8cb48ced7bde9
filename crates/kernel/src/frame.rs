//! Where each square's bit lies.
//!
//! A frame is a square grid laid row by row over `W` words. A smaller board takes the top left
//! corner of the next frame up. The rest of the frame stays empty, so no line of discs runs on
//! through it, and only generated moves need masking. Shifts are then constants, and four copies
//! of the search serve nine sizes.
//!
//! | `W` | Frame | Boards |
//! |---|---|---|
//! | 1 | 8x8 | 4, 6, 8 |
//! | 2 | 10x10 | 10 |
//! | 4 | 16x16 | 12, 14, 16 |
//! | 7 | 20x20 | 18, 20 |

use crate::bits::Bits;

pub const MAX_WORDS: usize = 7;

/// Evaluates an expression with a constant bound to the word count of the frame for a board's side.
#[macro_export]
macro_rules! in_frame {
    ($side:expr, $words:ident => $body:expr) => {
        $crate::in_frame!(@match $side, $words, $body, (0..=8) 1, (10) 2, (12..=16) 4, (_) 7)
    };
    (@match $side:expr, $words:ident, $body:expr, $(($sides:pat) $count:literal),*) => {
        match $side {
            $($sides => {
                const $words: usize = $count;
                $body
            })*
        }
    };
}

/// Constants of the frame of `W` words.
pub struct Frame<const W: usize>;

impl<const W: usize> Frame<W> {
    /// Squares in a row of the frame.
    pub const STRIDE: usize = match W {
        1 => 8,
        2 => 10,
        4 => 16,
        _ => 20,
    };

    /// Index steps along a row, a column, and the two diagonals.
    pub const STEPS: [usize; 4] = [1, Self::STRIDE, Self::STRIDE - 1, Self::STRIDE + 1];

    pub const ALL: Bits<W> = Self::block(0, Self::STRIDE, 0, Self::STRIDE);
    pub const NOT_LEFT: Bits<W> = Self::block(0, Self::STRIDE, 1, Self::STRIDE);
    pub const NOT_RIGHT: Bits<W> = Self::block(0, Self::STRIDE, 0, Self::STRIDE - 1);
    pub const NOT_SIDES: Bits<W> = Self::block(0, Self::STRIDE, 1, Self::STRIDE - 1);

    /// For each of `STEPS`, where a step up in index can land without wrapping round a side.
    pub const UP_LANDINGS: [Bits<W>; 4] =
        [Self::NOT_LEFT, Self::ALL, Self::NOT_RIGHT, Self::NOT_LEFT];
    /// The same for a step down in index.
    pub const DOWN_LANDINGS: [Bits<W>; 4] =
        [Self::NOT_RIGHT, Self::ALL, Self::NOT_LEFT, Self::NOT_RIGHT];

    const RAYS: &[[Rays<W>; 64]; W] = &{
        let mut rays = [[Rays { up: [Bits::NONE; 4], down: [Bits::NONE; 4] }; 64]; W];
        let mut index = 0;
        while index < Self::STRIDE * Self::STRIDE {
            let line = [(0, 1), (1, 0), (1, -1), (1, 1)];
            let mut axis = 0;
            while axis < 4 {
                let (rows, columns) = line[axis];
                rays[index / 64][index % 64].up[axis] = Self::ray(index, rows, columns);
                rays[index / 64][index % 64].down[axis] = Self::ray(index, -rows, -columns);
                axis += 1;
            }
            index += 1;
        }
        rays
    };

    #[inline(always)]
    pub const fn rays(square: usize) -> &'static Rays<W> {
        &Self::RAYS[if W == 1 { 0 } else { square / 64 }][square % 64]
    }

    /// Rows `top..bottom` of columns `left..right`.
    pub const fn block(top: usize, bottom: usize, left: usize, right: usize) -> Bits<W> {
        let mut bits = Bits::NONE;
        let mut index = top * Self::STRIDE;
        while index < bottom * Self::STRIDE {
            if left <= index % Self::STRIDE && index % Self::STRIDE < right {
                bits = bits.with(index);
            }
            index += 1;
        }
        bits
    }

    const fn ray(from: usize, rows: isize, columns: isize) -> Bits<W> {
        let (mut row, mut column) = (from / Self::STRIDE, from % Self::STRIDE);
        let mut bits = Bits::NONE;
        loop {
            (row, column) = (row.wrapping_add_signed(rows), column.wrapping_add_signed(columns));
            if row >= Self::STRIDE || column >= Self::STRIDE {
                return bits;
            }
            bits = bits.with(row * Self::STRIDE + column);
        }
    }

    /// The squares of each board that fits this frame, by half its side.
    pub const BOARDS: &[Bits<W>; 11] = &{
        let mut boards = [Bits::NONE; 11];
        let mut side = 0;
        while side <= Self::STRIDE {
            boards[side / 2] = Self::block(0, side, 0, side);
            side += 2;
        }
        boards
    };
}

/// The squares seen from one square along each of [`Frame::STEPS`], towards higher and lower
/// indices. On 8x8 it fills one cache line, and each half is one AVX2 register.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays<const W: usize> {
    pub up: [Bits<W>; 4],
    pub down: [Bits<W>; 4],
}
