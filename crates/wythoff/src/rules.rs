//! Heaps and moves.

/// How much a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The assignment's: up to half a heap, rounded down, or its last marble.
    Halving,
    /// Wythoff's own: any number.
    Classic,
}

/// Where a move takes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heap {
    /// The first heap.
    A,
    /// The second.
    B,
    /// As many from each. The smaller one sets the limit.
    Both,
}

impl Heap {
    /// In the order of their letters.
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::Both];

    /// `a`, `b`, or `c` for both.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }
}

/// Taking some marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// From where.
    pub heap: Heap,
    /// How many, from each heap that is drawn from.
    pub take: u64,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heaps {
    /// Marbles in the first heap.
    pub a: u64,
    /// Marbles in the second.
    pub b: u64,
}

impl Heaps {
    /// Whether the game is over.
    pub const fn is_empty(self) -> bool {
        self.a == 0 && self.b == 0
    }

    /// The most that may be taken from `heap`; 0 if it cannot be drawn from.
    #[inline]
    pub fn limit(self, rules: Rules, heap: Heap) -> u64 {
        let marbles = [self.a, self.b, self.a.min(self.b)][heap as usize];
        if rules == Rules::Halving && marbles > 1 { marbles / 2 } else { marbles }
    }

    /// The heaps after a move; none if it is illegal.
    pub fn play(self, rules: Rules, Move { heap, take }: Move) -> Option<Self> {
        (1..=self.limit(rules, heap)).contains(&take).then(|| Self {
            a: self.a - if heap == Heap::B { 0 } else { take },
            b: self.b - if heap == Heap::A { 0 } else { take },
        })
    }
}
