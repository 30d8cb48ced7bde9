//! A small direct-mapped hash table, private to one thread.

use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;

use super::hash;

/// Boards with an entry for each. A new board always replaces the one in its slot.
pub struct Cache<const W: usize, Entry> {
    slots: Box<[(Board<W>, Entry)]>,
    shift: u32,
}

impl<const W: usize, Entry: Copy + Default> Cache<W, Entry> {
    /// A cache of `2^bits` slots.
    pub fn new(bits: u32) -> Self {
        // No real board has both colours on one square.
        let vacant = Board { own: !Bits::NONE, other: !Bits::NONE };
        Self { slots: vec![(vacant, Entry::default()); 1 << bits].into(), shift: 64 - bits }
    }

    #[inline(always)]
    pub fn get(&self, board: Board<W>) -> Option<Entry> {
        let (stored, entry) = &self.slots[(hash(board) >> self.shift) as usize];
        stored.is(board).then_some(*entry)
    }

    #[inline(always)]
    pub fn put(&mut self, board: Board<W>, entry: Entry) {
        self.slots[(hash(board) >> self.shift) as usize] = (board, entry);
    }
}
