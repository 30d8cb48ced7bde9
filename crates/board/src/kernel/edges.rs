//! The stable discs on the four edges of a board in the one-word frame, by table.
//!
//! An edge disc can only be flipped along its edge, so each edge can be judged by itself.

use std::sync::OnceLock;

use outflank_kernel::line::{byte_to_column, column_to_byte};

use crate::Size;

/// For each side's discs on an edge, the discs of both that no play can flip.
type Table = [[u8; 256]; 256];

#[derive(Clone, Copy)]
pub struct Edges {
    table: &'static Table,
    /// The last row and column.
    last: usize,
}

impl Edges {
    /// None for a board too large for the frame.
    pub fn of(size: Size) -> Option<Self> {
        static TABLES: [OnceLock<Box<Table>>; 3] = [const { OnceLock::new() }; 3];
        let table = TABLES.get(size.side() / 2 - 2)?.get_or_init(|| build(size.side()));
        Some(Self { table, last: size.side() - 1 })
    }

    /// The stable edge discs of both sides.
    #[inline(always)]
    pub fn stable(self, own: u64, other: u64) -> u64 {
        let look_up = |own: u8, other: u8| self.table[usize::from(own)][usize::from(other)];
        let row = |shift| u64::from(look_up((own >> shift) as u8, (other >> shift) as u8)) << shift;
        let column =
            |at| byte_to_column(look_up(column_to_byte(own, at), column_to_byte(other, at)), at);
        row(0) | row(8 * self.last) | column(0) | column(self.last)
    }
}

/// Either side may take any empty square, since a move may flip along another line. A disc is
/// stable if no such move flips it, and it is stable after each of them.
fn build(length: usize) -> Box<Table> {
    let mut table = Box::new([[0; 256]; 256]);
    // Downward, so that every edge with one more disc is done first.
    for discs in (0..1usize << length).rev() {
        for own in (0..=discs).filter(|own| own & !discs == 0) {
            let mut stable = discs;
            for place in (0..length).filter(|place| discs >> place & 1 == 0) {
                for (mover, waiter) in [(own, discs ^ own), (discs ^ own, own)] {
                    let flips = flips(mover, waiter, place);
                    stable &=
                        !flips & usize::from(table[mover | flips | 1 << place][waiter ^ flips]);
                }
            }
            table[own][discs ^ own] = stable as u8;
        }
    }
    table
}

fn flips(mover: usize, waiter: usize, place: usize) -> usize {
    let along = |step: fn(usize) -> usize| {
        let (mut run, mut next) = (0, step(1 << place));
        while next & waiter != 0 {
            (run, next) = (run | next, step(next));
        }
        if next & mover == 0 { 0 } else { run }
    };
    along(|bit| bit << 1) | along(|bit| bit >> 1)
}
