//! From games to what the fit learns from: features with the value that they should give.

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job};
use outflank_board::{Position, Size, Symmetry};
use outflank_engine::evaluation::DISC;
use outflank_engine::evaluation::architecture::Format;
use outflank_engine::evaluation::counts::wipe_out_danger;
use outflank_engine::evaluation::features::Features;
use outflank_engine::evaluation::network::Layers;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::network::{Indices, LANES, LINEAR_FEATURES, OUTPUT_ONE};
use outflank_kernel::tier::Portable;

use crate::games::{Ply, shared};

#[derive(Clone, Copy)]
pub struct Sample {
    pub rows: [u16; LANES],
    pub linear: [i16; LINEAR_FEATURES],
    pub head: u8,
    pub exact: bool,
    /// It is one of the first few of a game, which recur all the time, or one of the last few,
    /// which are solved and not evaluated.
    pub is_minor: bool,
    /// In quarters of the board, like the network's output.
    pub target: f32,
}

impl Sample {
    /// What a rounded network makes of it, in the units of `target`.
    pub fn value(&self, layers: &Layers) -> f32 {
        let sum = layers.output(Portable, self.head.into(), &Indices(self.rows), self.linear);
        sum as f32 / OUTPUT_ONE as f32
    }
}

/// Adds the positions of `games`, each seen through one of [`Symmetry::ALL`], to `samples`.
pub struct Replay<'a> {
    pub games: &'a [(&'a [Ply], usize)],
    /// Of the network that is to see them.
    pub format: Format,
    /// The lambda of TD(lambda): how much of a target is the next position's target, rather than
    /// this position's search.
    pub trace: f32,
    /// The share by which a search's small lead is raised.
    pub inflation: f32,
    /// The chance of a wipe-out that is put on a side with next to no discs.
    pub risk: f32,
    pub samples: &'a mut Vec<Sample>,
}

impl Job for Replay<'_> {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        let (size, features) = (geometry.size, Features::new(geometry, self.format));
        let views = Symmetry::ALL.map(|symmetry| {
            let mut images = [0; 512];
            for square in size.squares() {
                let image = symmetry.apply(size, square).unwrap_or(square);
                images[frame::index(size, square)] = frame::index(size, image);
            }
            (features.read(Position::start(size).transformed(symmetry).board()), images)
        });
        let Self { games, trace, inflation, risk, samples, .. } = self;
        let trace = trace_on(size, trace);
        let quarter = (geometry.area / 4 * DISC) as f32;
        let (mut passes, mut dangers) = (Vec::new(), Vec::new());
        compiled!(geometry.cpu(), {
            for &(game, symmetry) in games {
                let (mut node, images) = (views[symmetry].0, &views[symmetry].1);
                let first = samples.len();
                passes.clear();
                dangers.clear();
                for (at, ply) in game.iter().enumerate() {
                    let mut moves = geometry.moves(node.board);
                    let mut opponent_moves = geometry.moves(node.board.passed());
                    passes.push(moves.is_empty());
                    if moves.is_empty() {
                        (node, moves, opponent_moves) = (node.passed(), opponent_moves, moves);
                    }
                    let (Indices(rows), linear) = features.inputs(&node, moves, opponent_moves);
                    let (exact, value) = (ply.is(Ply::EXACT), f32::from(ply.value) / quarter);
                    let [own, other] =
                        [node.board.own, node.board.other].map(|discs| discs.len() as f32);
                    dangers.push(wipe_out_danger(own, other, size.side() as f32));
                    samples.push(Sample {
                        rows,
                        linear,
                        head: features.head(node.board) as u8,
                        exact,
                        is_minor: size >= Size::STANDARD && !(6..size.area() - 11).contains(&at),
                        target: if exact { value } else { inflated(value, inflation) },
                    });
                    let square = images[ply.square()];
                    node = features.after(&node, square, geometry.flips(node.board, square));
                }
                blend(&mut samples[first..], game, &passes, trace);
                for (sample, &danger) in samples[first..].iter_mut().zip(&dangers) {
                    if !sample.exact {
                        sample.target = at_risk(sample.target, risk * danger);
                    }
                }
                samples.drain(first..first + shared(game));
            }
        });
    }
}

/// A search's value is too near to zero: the evaluation hedges against its own errors, but most of
/// those cancel out among the leaves. Left alone, each generation would hedge again on top of the last.
/// The whole board, which is four quarters, stays as it is.
#[inline(always)]
fn inflated(value: f32, inflation: f32) -> f32 {
    value * (1.0 + inflation * (1.0 - value * value / 16.0))
}

/// `value`, with a `chance` of wiping the opponent out, or under zero of being wiped out. In self-play
/// nobody hunts for the last discs, so the games alone would teach that it is safe to live on two or three.
#[inline(always)]
fn at_risk(value: f32, chance: f32) -> f32 {
    value + 4.0 * chance - value * chance.abs()
}

/// A move takes longer to bear fruit on a larger board, so there a target looks further ahead.
fn trace_on(size: Size, trace: f32) -> f32 {
    match size.side() {
        ..=10 => trace,
        side => 1.0 - (1.0 - trace) * 10.0 / side as f32,
    }
}

/// Carries what later searches found back along the moves that the search chose.
fn blend(samples: &mut [Sample], game: &[Ply], passes: &[bool], trace: f32) {
    for at in (0..game.len() - 1).rev() {
        if game[at].is(Ply::CHOSEN) && !game[at].is(Ply::EXACT) {
            let later = samples[at + 1].target * if passes[at + 1] { 1.0 } else { -1.0 };
            samples[at].target += trace * (later - samples[at].target);
        }
    }
}
