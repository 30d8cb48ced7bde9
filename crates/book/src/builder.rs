//! Making a book from positions that come in any order.

use std::cmp::Reverse;

use outflank_board::{Position, Size};

use crate::book::{Book, BookMove};
use crate::key::{key, key_bytes, turned};

/// Gathers positions for a [`Book`]. Of a move that is added twice, the deeper value is kept.
#[derive(Debug)]
pub struct Builder {
    size: Size,
    keys: Vec<u8>,
    /// Where each position's moves begin, and then where the last one's end.
    starts: Vec<u32>,
    moves: Vec<[u8; 4]>,
}

impl Builder {
    /// For a book of this board.
    pub fn new(size: Size) -> Self {
        Self { size, keys: Vec::new(), starts: vec![0], moves: Vec::new() }
    }

    /// Adds a position of that board, with legal moves other than a pass.
    pub fn add(&mut self, position: &Position, moves: &[BookMove]) {
        let ((key, symmetry), size) = (key(position), self.size);
        let turn = |&one: &BookMove| BookMove { played: turned(one.played, symmetry, size), ..one };
        self.push(&key, moves.iter().map(turn));
    }

    /// Adds all positions of a book of that board.
    pub fn add_book(&mut self, book: &Book) {
        for at in 0..book.len() {
            self.push(book.key(at), book.stored_moves(at));
        }
    }

    fn push(&mut self, key: &[u8], moves: impl Iterator<Item = BookMove>) {
        assert_eq!(key.len(), key_bytes(self.size), "a book is for one board");
        self.moves.extend(moves.map(|one| one.pack(self.size)));
        if self.starts.last() != Some(&(self.moves.len() as u32)) {
            self.keys.extend(key);
            self.starts.push(self.moves.len() as u32);
        }
    }

    /// The book, with the values as they were added.
    pub fn finish(self) -> Book {
        let bytes = key_bytes(self.size);
        let key = |at: u32| &self.keys[at as usize * bytes..][..bytes];
        let mut order: Vec<u32> = (0..self.starts.len() as u32 - 1).collect();
        order.sort_by(|&one, &other| key(one).cmp(key(other)));

        let (mut body, mut counts, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        let mut merged: Vec<[u8; 4]> = Vec::new();
        for copies in order.chunk_by(|&one, &other| key(one) == key(other)) {
            for at in copies.iter().map(|&at| at as usize) {
                merged.extend(&self.moves[self.starts[at] as usize..self.starts[at + 1] as usize]);
            }
            let unpacked = |record: &[u8; 4]| BookMove::unpack(*record, self.size);
            merged
                .sort_by_key(|record| unpacked(record).map(|one| (one.played, Reverse(one.depth))));
            merged.dedup_by_key(|record| unpacked(record).map(|one| one.played));
            moves.append(&mut merged);
            body.extend(key(copies[0]));
            counts.push((moves.len() as u32).to_le_bytes());
        }
        body.extend(counts.as_flattened().iter().chain(moves.as_flattened()));
        Book::from_body(self.size, counts.len(), body)
    }
}
