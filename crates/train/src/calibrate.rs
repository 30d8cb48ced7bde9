//! Fitting ProbCut's parameters: how far shallow searches stray from deeper ones, and from the truth.

use std::collections::BTreeMap;

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job};
use outflank_board::{Game, Position, Size};
use outflank_engine::evaluation::family::{PHASES, phase};
use outflank_engine::evaluation::network::Network;
use outflank_engine::evaluation::sigma::Sigma;
use outflank_engine::evaluation::{DISC, Evaluator};
use outflank_kernel::cpu::Cpu;

use crate::games::Ply;
use crate::minimax::Minimax;
use crate::regression::least_squares;

/// A position is searched one move deeper until that has taken this many evaluations.
const EFFORT: u64 = 10_000;
/// The empty squares of the positions that are solved. With more, solving takes too long.
const SOLVED: [usize; 4] = [11, 13, 15, 17];

/// A position's values in discs at depth 0, 1, 2 and so on.
pub struct DepthValues {
    pub position: Position,
    values: Vec<f64>,
    /// Wanted if [`Self::is_to_be_solved`].
    pub score: Option<i32>,
}

impl DepthValues {
    pub fn is_to_be_solved(&self) -> bool {
        SOLVED.contains(&self.position.empties().len())
    }
}

/// Searches two positions of a game: one at a point that moves along with `number`, and one ending.
pub struct SearchByDepth<'a> {
    pub network: &'a Network,
    pub game: &'a [Ply],
    pub number: usize,
}

impl Job for SearchByDepth<'_> {
    type Output = Vec<DepthValues>;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Vec<DepthValues> {
        let (size, evaluator) = (geometry.size, Evaluator::new(geometry, self.network));
        // The step is a prime that divides no board's number of moves.
        let wanted = [1 + self.number * 37 % (size.area() - 4), SOLVED[self.number % SOLVED.len()]];
        let (mut game, mut samples) = (Game::new(Position::start(size)), Vec::new());
        for ply in self.game {
            let position = *game.position();
            let empties = position.empties().len();
            if wanted.contains(&empties) && !position.must_pass() {
                let node = evaluator.features.read(position.board());
                let (mut minimax, mut values) =
                    (Minimax::new(evaluator), vec![evaluator.value(&node)]);
                while minimax.evaluations < EFFORT && values.len() <= empties {
                    values.push(minimax.best(&node, values.len() as u32).0);
                }
                let values = values.into_iter().map(|value| f64::from(value) / f64::from(DISC));
                samples.push(DepthValues { position, values: values.collect(), score: None });
            }
            if game.place(frame::square(size, ply.square())).is_err() {
                break;
            }
        }
        samples
    }
}

/// Errors, gathered by the terms that are to explain their spread.
#[derive(Default)]
struct Cells(BTreeMap<[usize; 3], (f64, f64)>);

impl Cells {
    fn add(&mut self, key: [usize; 3], error: f64) {
        let (squares, count) = self.0.entry(key).or_default();
        (*squares, *count) = (*squares + error * error, *count + 1.0);
    }

    /// The factors of `terms` that best give the logarithm of each cell's standard deviation.
    fn fit(&self, prior: &[f32], terms: impl Fn([usize; 3]) -> Vec<f32>) -> Vec<f32> {
        let equations = self.0.iter().map(|(&key, &(squares, count))| {
            // Searches of a decided game can agree exactly, and zero has no logarithm.
            (terms(key), (squares / count).max(0.01).ln() / 2.0, count)
        });
        least_squares(prior, equations)
    }
}

pub fn fit_sigma(size: Size, samples: &[DepthValues]) -> Sigma {
    let (mut midgame, mut endgame) = (Cells::default(), Cells::default());
    for DepthValues { position, values, score } in samples {
        let empties = position.empties().len();
        for (probe, shallow) in values.iter().enumerate() {
            // The engine's probes are at most half as deep as the searches that they stand for.
            for (depth, deep) in values.iter().enumerate().skip((2 * probe).max(1)) {
                midgame.add([phase(size, empties), probe, depth], deep - shallow);
            }
            if let Some(score) = score.filter(|_| 2 * probe < empties) {
                endgame.add([0, empties, probe], f64::from(score) - shallow);
            }
        }
    }

    let mut sigma = Sigma::unfitted(size);
    let factors =
        midgame.fit(&[&sigma.by_phase[..], &sigma.midgame].concat(), |[phase, probe, depth]| {
            let mut terms = vec![0.0; PHASES];
            terms[phase] = 1.0;
            terms.extend(Sigma::midgame_terms(probe, depth));
            terms
        });
    sigma.by_phase.copy_from_slice(&factors[..PHASES]);
    sigma.midgame.copy_from_slice(&factors[PHASES..]);
    let terms = |[_, empties, probe]: [usize; 3]| Sigma::endgame_terms(empties, probe).to_vec();
    let factors = endgame.fit(&sigma.endgame, terms);
    sigma.endgame.copy_from_slice(&factors);
    sigma
}
