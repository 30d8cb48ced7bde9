//! A small hash table private to one thread, and the hash function of all tables.

use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;

/// Mixes a board into a word whose high bits make a good index.
#[inline(always)]
pub fn hash<const W: usize>(board: Board<W>) -> u64 {
    // Any odd constants with well-mixed bits will do; these are the fractions of the golden
    // ratio and of the square root of three.
    let mut hash = 0u64;
    for at in 0..W {
        let own = (hash ^ board.own.0[at]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash = (own.rotate_left(32) ^ board.other.0[at]).wrapping_mul(0xbb67_ae85_84ca_a73b);
    }
    hash
}

/// Boards with a note on each. A new board always replaces the one in its slot.
pub struct Cache<const W: usize, Note> {
    slots: Box<[(Board<W>, Note)]>,
    shift: u32,
}

impl<const W: usize, Note: Copy + Default> Cache<W, Note> {
    /// A cache of `2^bits` slots.
    pub fn new(bits: u32) -> Self {
        // No real board has both colours on one square.
        let vacant = Board { own: !Bits::NONE, other: !Bits::NONE };
        Self { slots: vec![(vacant, Note::default()); 1 << bits].into(), shift: 64 - bits }
    }

    #[inline(always)]
    pub fn get(&self, board: Board<W>) -> Option<Note> {
        let (held, note) = &self.slots[(hash(board) >> self.shift) as usize];
        held.is(board).then_some(*note)
    }

    #[inline(always)]
    pub fn put(&mut self, board: Board<W>, note: Note) {
        self.slots[(hash(board) >> self.shift) as usize] = (board, note);
    }
}
