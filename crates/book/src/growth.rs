//! Growing a book by drop-out expansion (Lincke, 2000), and backing its values up by negamax.
//!
//! The book grows where two good players are most likely to go, if each chooses by a softmax of the
//! book's values. So forced lines go deep and a bad move "drops out" early. It grows in rounds. A
//! round's positions follow from the book alone, so any thread or machine may search any of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use outflank_board::{Game, Position};
use outflank_engine::{Analysis, Candidates, Engine, Limits, Monitor};

use crate::book::Book;
use crate::builder::Builder;
use crate::entry::{self, BookMove};
use crate::key::{self, after_pass, key};

/// A move that gives away so many discs is e times less likely than the best.
const TEMPERATURE: f32 = 1.4;
/// Added to each move's surprisal, since a player may leave even a forced line.
const MOVE_COST: f32 = 0.08;
/// A round adds one position for so many that the book has. Its choices rest on older values.
const ROUND_SHARE: usize = 16;
const ROUND: std::ops::RangeInclusive<usize> = 8..=4096;
const DEEPENING_ROUND: usize = 64;
/// Every move is first searched this much less deeply than is asked.
const SHALLOWER: u32 = 4;
/// Only those that then lie within so many discs of the best get the full depth.
const CONTENDING: f32 = 2.5;

/// What a book is to grow into.
#[derive(Clone, Debug)]
pub struct Growth {
    /// How many moves ahead each position is searched.
    pub depth: u32,
    /// The book stops at so many positions.
    pub positions: usize,
    /// It grows no further into the game than so many moves from the start, passes apart.
    pub moves: usize,
    /// All positions of these games are added in any case, and the book grows on from where they
    /// stop. With none, it grows from the start.
    pub lines: Vec<Game>,
    /// The main lines are those on which the two sides together give away at most so many discs.
    /// Their ends are searched again where they have less depth.
    pub deepen: Option<f32>,
}

impl Growth {
    /// The positions to search in the next round: none when the book is finished.
    pub fn round(&self, book: &Book) -> Vec<Position> {
        let mut seen = HashSet::new();
        let on_lines = self.lines.iter().flat_map(|game| {
            game.history().map(|(position, _)| *position).chain([after_pass(game.position())])
        });
        let lacking = on_lines.filter(|one| self.lacks(book, one) && seen.insert(key(one).0));
        let lacking: Vec<_> = lacking.take(*ROUND.end()).collect();
        if !lacking.is_empty() {
            return lacking;
        }
        let shallow = self.shallow_ends(book);
        if !shallow.is_empty() {
            return shallow;
        }
        let count = (book.len() / ROUND_SHARE).clamp(*ROUND.start(), *ROUND.end());
        let outside = self.cheapest_first(book, surprisals).filter(|(.., moves)| moves.is_empty());
        let count = count.min(self.positions.saturating_sub(book.len()));
        outside.map(|(_, position, _)| position).take(count).collect()
    }

    /// Whether a move of `position` has neither a position in `book` nor a value of our depth.
    pub fn lacks(&self, book: &Book, position: &Position) -> bool {
        let moves = book.moves(position);
        position.legal_moves().any(|square| {
            let known = moves.iter().find(|one| one.played == square.into());
            known.is_none_or(|known| self.is_shallow(book, position, known))
        })
    }

    fn is_shallow(&self, book: &Book, position: &Position, one: &BookMove) -> bool {
        let least = first_depth(self.depth).min(position.empties().len() as u32);
        one.depth < least && backed_up(book, position, one).is_none()
    }

    /// The positions at which a main line leaves `book` with a value that is not of our depth.
    fn shallow_ends(&self, book: &Book) -> Vec<Position> {
        let Some(most) = self.deepen else { return Vec::new() };
        let main = self.cheapest_first(book, losses).take_while(|&(lost, ..)| lost <= most);
        let ends = main.filter(|(lost, position, moves)| {
            let good = moves.iter().zip(losses(moves)).filter(|(_, loss)| lost + loss <= most);
            { good }.any(|(one, _)| self.is_shallow(book, position, one))
        });
        // New values move the main lines, so a large round would search many that no longer are.
        ends.map(|(_, position, _)| position).take(DEEPENING_ROUND).collect()
    }

    /// The positions of `book` and those one move beyond, each with the cost of reaching it and its
    /// moves, by Dijkstra's algorithm. `costs` gives those of a position's moves.
    fn cheapest_first(
        &self,
        book: &Book,
        costs: fn(&[BookMove]) -> Vec<f32>,
    ) -> impl Iterator<Item = (f32, Position, Vec<BookMove>)> {
        let start = Position::start(book.size());
        let empties = start.empties().len().saturating_sub(self.moves);
        let ends = self.lines.iter().map(|game| *game.position());
        let roots = ends.chain(self.lines.is_empty().then_some(start));
        // A cost is never negative, so its bits sort as it does.
        let queued =
            |cost: f32, next: &Position| Reverse((cost.to_bits(), key(&after_pass(next)).0));
        let mut queue: BinaryHeap<_> = roots.map(|root| queued(0.0, &root)).collect();
        let mut seen = HashSet::new();
        std::iter::from_fn(move || {
            loop {
                let Reverse((cost, key)) = queue.pop()?;
                let position = key::position(book.size(), &key)
                    .filter(|one| !one.is_over() && one.empties().len() >= empties);
                let Some(position) = position.filter(|_| seen.insert(key)) else { continue };
                let (cost, moves) = (f32::from_bits(cost), book.moves(&position));
                for (one, more) in moves.iter().zip(costs(&moves)) {
                    queue.extend(position.play(one.played).map(|next| queued(cost + more, &next)));
                }
                return Some((cost, position, moves));
            }
        })
    }
}

/// How many discs each of `moves` gives away. The best comes first.
fn losses(moves: &[BookMove]) -> Vec<f32> {
    moves.iter().map(|one| moves[0].value - one.value).collect()
}

/// How unlikely a good player is to choose each of `moves`, as the negative of a logarithm.
fn surprisals(moves: &[BookMove]) -> Vec<f32> {
    let losses = losses(moves);
    // The system's functions may round differently from one machine to the next.
    let choice = libm::logf(losses.iter().map(|loss| libm::expf(-loss / TEMPERATURE)).sum());
    losses.iter().map(|loss| MOVE_COST + choice + loss / TEMPERATURE).collect()
}

fn first_depth(depth: u32) -> u32 {
    depth.saturating_sub(SHALLOWER).max(1)
}

/// Values every move of `position` for a book. There is nothing if `monitor` stops it.
pub fn value_moves(
    engine: &mut Engine,
    position: &Position,
    depth: u32,
    monitor: &Monitor,
) -> Option<Vec<BookMove>> {
    let mut search = |candidates, depth| {
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        let Analysis { moves, depth, .. } =
            engine.analyze(position, candidates, limits, monitor, |_| ());
        let moves = moves.into_iter();
        moves
            .map(|one| BookMove { played: one.played, value: one.value, depth })
            .collect::<Vec<_>>()
    };
    let mut others = search(Candidates::All, first_depth(depth));
    let best = others.first()?.value;
    let contending = others.iter().filter(|one| one.value >= best - CONTENDING).count();
    let mut moves = search(Candidates::Best(contending), depth);
    // The deeper search has shown that the others are no better than its last.
    let ceiling = moves.last()?.value;
    others.retain(|other| moves.iter().all(|one| one.played != other.played));
    moves.extend(others.into_iter().map(|one| BookMove { value: one.value.min(ceiling), ..one }));
    (!monitor.is_stopped()).then_some(moves)
}

/// A move with the value of the position that it leads to, if `book` has that.
fn backed_up(book: &Book, position: &Position, one: &BookMove) -> Option<BookMove> {
    let next = position.play(one.played).ok()?;
    let reply = *book.moves(&next).first()?;
    Some(BookMove { played: one.played, value: -reply.value, depth: reply.depth + 1 })
}

impl Book {
    /// This book and the positions of `more`, with all values backed up by negamax.
    #[must_use]
    pub fn merged(&self, more: &Self) -> Self {
        let mut builder = Builder::new(self.size());
        builder.add_book(self);
        builder.add_book(more);
        let mut book = builder.finish();

        // Each move adds a disc, so this order has every position before those that lead to it.
        let discs = |at| book.key(at).iter().map(|byte| byte.count_ones()).sum::<u32>();
        let mut order: Vec<_> = (0..book.len()).collect();
        order.sort_by_cached_key(|&at| Reverse(discs(at)));
        for at in order {
            let Some(position) = key::position(book.size(), book.key(at)) else { continue };
            let update = |one| backed_up(&book, &position, &one).unwrap_or(one);
            let moves: Vec<_> = entry::moves(&position, book.entries(at)).map(update).collect();
            for (old, new) in book.entries_mut(at).iter_mut().zip(entry::entries(&position, &moves))
            {
                *old = new;
            }
        }
        book.seal();
        book
    }
}
