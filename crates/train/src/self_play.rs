//! Playing a batch of games.
//!
//! A search asks mostly about positions a bad move or two away from good play. So games open at
//! random, and now and then stray from the search's choice.

use outflank_board::Position;
use outflank_board::kernel::geometry::{Geometry, Job};
use outflank_engine::ending::Endings;
use outflank_engine::evaluation::features::PatternBoard;
use outflank_engine::evaluation::network::Network;
use outflank_engine::evaluation::{DISC, Evaluator};
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::games::Ply;
use crate::minimax::Minimax;
use crate::recipe::Batch;

/// A game's random opening fills up to one square in this many.
const OPENING_SHARE: usize = 5;
/// How many moves of a game stray, on average.
const STRAYS: u32 = 5;
/// Close games matter most. In most games, therefore, only a side that is not behind strays, and
/// it does so this many times as often when it leads by over a tenth of the board.
const LEADER_STRAYS: u32 = 3;

pub struct SelfPlay<'a> {
    pub batch: Batch,
    pub network: &'a Network,
    pub random: ChaCha8Rng,
}

impl Job for SelfPlay<'_> {
    type Output = Vec<Ply>;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Vec<Ply> {
        let evaluator = Evaluator::new(geometry, self.network);
        let mut player = Player {
            batch: self.batch,
            random: self.random,
            evaluator,
            minimax: Minimax::new(evaluator),
            endings: Endings::new(geometry),
            plies: Vec::new(),
        };
        let start = evaluator.features.read(Position::start(geometry.size).board());
        for _ in 0..self.batch.games {
            player.play(start);
        }
        player.plies
    }
}

struct Player<'a, const W: usize, C> {
    batch: Batch,
    random: ChaCha8Rng,
    evaluator: Evaluator<'a, W, C>,
    minimax: Minimax<'a, W, C>,
    endings: Endings<W, C>,
    plies: Vec<Ply>,
}

impl<const W: usize, C: Cpu> Player<'_, W, C> {
    fn play(&mut self, mut node: PatternBoard<W>) {
        let features = self.evaluator.features;
        let geometry = features.geometry;
        compiled!(geometry.cpu(), {
            let opening = self.random.random_range(0..=geometry.size.area() / OPENING_SHARE);
            let stay_close = self.random.random_ratio(3, 4);
            for ply in 0.. {
                if geometry.moves(node.board).is_empty() {
                    node = node.passed();
                }
                let moves = geometry.moves(node.board);
                if moves.is_empty() {
                    break;
                }
                let (value, best, exact) = self.assess(&node);
                let strays = match value * 10 / (geometry.area * DISC) {
                    ..0 if stay_close => 0,
                    0 => STRAYS,
                    _ if stay_close => STRAYS * LEADER_STRAYS,
                    _ => STRAYS,
                };
                let mut square = best;
                if ply < opening || self.random.random_range(0..geometry.area as u32) < strays {
                    let pick = self.random.random_range(0..moves.len() as u32);
                    square = { moves }.nth(pick as usize).unwrap_or(best);
                }
                let chosen = if square == best { Ply::CHOSEN } else { 0 };
                self.plies.push(Ply::new(square, value, chosen | exact));
                node = features.after(&node, square, geometry.flips(node.board, square));
            }
            if let Some(last) = self.plies.last_mut() {
                last.mark(Ply::LAST);
            }
        })
    }

    /// The value, the move to play, and [`Ply::EXACT`] or nothing.
    #[inline(always)]
    fn assess(&mut self, node: &PatternBoard<W>) -> (i32, usize, u16) {
        let empties = self.evaluator.features.geometry.empties(node.board).len();
        if empties as usize > self.batch.exact {
            let (value, square) = self.minimax.best(node, self.batch.depth);
            return (value, square, 0);
        }
        // Each position is solved by itself, so the move need only be a likely one.
        let (guess, square) = self.minimax.best(node, 1);
        (DISC * self.endings.score(node.board, guess / DISC), square, Ply::EXACT)
    }
}
