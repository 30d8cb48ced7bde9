//! Finds the judge chip's weights by self-play, starting from zero.
//!
//! Each generation plays games with a two-ply search on the last one's weights, and fits new ones
//! by least squares to what the following searches and the result said (TD(λ)).

use outflank_fpga::judge::{DISC_KINDS, FRONTIER, KINDS, census};
use outflank_fpga::{Board, squares};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

const GAMES: [usize; 8] = [1000, 1000, 1000, 1000, 1000, 2000, 2000, 8000];
const RANDOM_OPENING: usize = 6;
/// Most of a search's leaves follow a bad move, so the games have some too.
const BLUNDER_RATE: f64 = 0.08;
const SOLVED_EMPTIES: u32 = 8;
const LAMBDA: f64 = 0.9;
/// About where the leaves are when the real game has 30 empty squares.
const LATE_EMPTIES: u32 = 23;
/// What five bits hold.
const LARGEST: f64 = 15.0;

/// The weights: early ones, late ones for the discs, and then offsets by stage and parity. All
/// leaves of a search share an offset, so the chip needs none.
const LATE: usize = KINDS.len();
const OFFSETS: usize = LATE + DISC_KINDS;
const TERMS: usize = OFFSETS + 4;
type Terms = [f64; TERMS];

fn terms(board: Board) -> Terms {
    let empties = board.empty().count_ones();
    let (mut terms, late) = ([0.0; TERMS], empties <= LATE_EMPTIES);
    for (kind, count) in census(board).into_iter().enumerate() {
        terms[if late && kind < DISC_KINDS { LATE + kind } else { kind }] = count.into();
    }
    terms[OFFSETS + 2 * usize::from(late) + empties as usize % 2] = 1.0;
    terms
}

fn dot(one: &Terms, other: &Terms) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Alpha-beta, in half discs.
fn search(board: Board, plies: u32, window: (f64, f64), weights: &Terms) -> (f64, Option<u8>) {
    if plies == 0 && board.empty() != 0 {
        return (dot(&terms(board), weights), None);
    }
    let (moves, mut best) = (board.moves(), (window.0, None));
    if moves == 0 && board.is_over() {
        return (2.0 * f64::from(board.lead()), None);
    } else if moves == 0 {
        return (-search(board.pass(), plies, (-window.1, -window.0), weights).0, None);
    }
    for square in squares(moves) {
        let value = -search(board.play(square), plies - 1, (-window.1, -best.0), weights).0;
        if value > best.0 {
            best = (value, Some(square));
        }
        if best.0 >= window.1 {
            break;
        }
    }
    best
}

/// The normal equations of the least squares.
#[derive(Default)]
struct Evidence {
    products: [Terms; TERMS],
    targets: Terms,
}

impl Evidence {
    fn play_a_game(&mut self, weights: &Terms, random: &mut ChaCha8Rng) {
        const OPEN: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
        let (mut board, mut turns) = (Board::START, Vec::new());
        while board.empty().count_ones() > SOLVED_EMPTIES && !board.is_over() {
            let (value, mut square) = search(board, 2, OPEN, weights);
            let blunder = turns.len() < RANDOM_OPENING || random.random_bool(BLUNDER_RATE);
            if blunder && square.is_some() {
                let pick = random.random_range(0..board.moves().count_ones());
                square = squares(board.moves()).nth(pick as usize);
            }
            turns.push((board, value, blunder));
            board = square.map_or(board.pass(), |square| board.play(square));
        }
        let mut target = search(board, SOLVED_EMPTIES, OPEN, weights).0;
        for &(board, value, blunder) in turns[RANDOM_OPENING..].iter().rev() {
            target = if blunder { value } else { (1.0 - LAMBDA) * value - LAMBDA * target };
            let terms = terms(board);
            // Close games are where the weights matter.
            let interest = 1.0 / (1.0 + (dot(&terms, weights) / 32.0).powi(2));
            for (row, term) in terms.iter().enumerate() {
                self.targets[row] += interest * term * target;
                let products = self.products[row].iter_mut().zip(&terms);
                products.for_each(|(product, other)| *product += interest * term * other);
            }
        }
    }

    /// Gauss-Seidel on the weights that are still `free`, with a slight pull towards zero.
    fn fit(&self, weights: &mut Terms, free: &[usize]) {
        const PULL: f64 = 10.0;
        for &term in free.iter().cycle().take(2000 * TERMS) {
            let error = self.targets[term] - dot(&self.products[term], weights);
            weights[term] += (error - PULL * weights[term]) / (self.products[term][term] + PULL);
        }
    }
}

fn main() {
    let (mut random, mut weights) = (ChaCha8Rng::seed_from_u64(1), [0.0; TERMS]);
    let (mut evidence, mut free) = (Evidence::default(), Vec::from_iter(0..TERMS));
    for games in GAMES {
        evidence = Evidence::default();
        (0..games).for_each(|_| evidence.play_a_game(&weights, &mut random));
        evidence.fit(&mut weights, &free);
    }

    // Round one weight at a time, the commonest first, and let the rest make up for it. The late
    // frontier is not free: the chip counts finished games with it.
    let mut order = Vec::from_iter(0..OFFSETS);
    order.sort_by(|&a, &b| evidence.products[b][b].total_cmp(&evidence.products[a][a]));
    for term in [LATE + FRONTIER].into_iter().chain(order) {
        let wanted = if term == LATE + FRONTIER { -2.0 } else { weights[term] };
        weights[term] = wanted.round().clamp(-LARGEST, LARGEST) + 0.0;
        free.retain(|&other| other != term);
        evidence.fit(&mut weights, &free);
    }

    println!("{:20}early  late", "half discs");
    for (kind, name) in KINDS.iter().enumerate() {
        let late = weights[if kind < DISC_KINDS { LATE + kind } else { kind }];
        println!("{name:20}{:5} {late:5}", weights[kind]);
    }
}
