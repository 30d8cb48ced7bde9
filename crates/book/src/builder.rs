//! Making a book from positions that come in any order.

use outflank_board::{Position, Size};

use crate::book::Book;
use crate::entry::{self, BookMove, Entry};
use crate::key::{key, key_bytes};

/// Gathers positions for a [`Book`]. Of a move that is added twice, the deeper value is kept.
#[derive(Debug)]
pub struct Builder {
    size: Size,
    keys: Vec<u8>,
    /// Where each position's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Builder {
    /// For a book of this board.
    pub fn new(size: Size) -> Self {
        Self { size, keys: Vec::new(), starts: vec![0], entries: Vec::new() }
    }

    /// Adds a position of that board, with legal moves other than a pass.
    pub fn add(&mut self, position: &Position, moves: &[BookMove]) {
        let ((key, symmetry), size) = (key(position), self.size);
        let turn =
            |&one: &BookMove| BookMove { played: symmetry.apply_to_move(size, one.played), ..one };
        let moves: Vec<_> = moves.iter().map(turn).collect();
        if !moves.is_empty() {
            self.push(&key, entry::entries(&position.transformed(symmetry), &moves));
        }
    }

    /// Adds all positions of a book of that board.
    pub fn add_book(&mut self, book: &Book) {
        for at in 0..book.len() {
            self.push(book.key(at), book.entries(at).iter().copied());
        }
    }

    fn push(&mut self, key: &[u8], entries: impl Iterator<Item = Entry>) {
        assert_eq!(key.len(), key_bytes(self.size), "a book is for one board");
        self.entries.extend(entries);
        self.keys.extend(key);
        self.starts.push(self.entries.len() as u32);
    }

    fn entries(&self, at: u32) -> &[Entry] {
        &self.entries[self.starts[at as usize] as usize..self.starts[at as usize + 1] as usize]
    }

    /// The book, with the values as they were added.
    pub fn finish(self) -> Book {
        let bytes = key_bytes(self.size);
        let key = |at: u32| &self.keys[at as usize * bytes..][..bytes];
        let mut order: Vec<u32> = (0..self.starts.len() as u32 - 1).collect();
        order.sort_by(|&one, &other| key(one).cmp(key(other)));

        let (mut body, mut counts, mut entries) = (Vec::new(), Vec::new(), Vec::<Entry>::new());
        for copies in order.chunk_by(|&one, &other| key(one) == key(other)) {
            let first = entries.len();
            entries.extend(self.entries(copies[0]));
            for &copy in &copies[1..] {
                for (kept, &other) in entries[first..].iter_mut().zip(self.entries(copy)) {
                    if entry::depth(other) > entry::depth(*kept) {
                        *kept = other;
                    }
                }
            }
            body.extend(key(copies[0]));
            counts.push((entries.len() as u32).to_le_bytes());
        }
        body.extend(counts.as_flattened().iter().chain(entries.as_flattened()));
        Book::from_body(self.size, counts.len(), body)
    }
}
