//! Fitting ProbCut's parameters: how far shallow searches stray from deeper ones, and from the truth.

use std::collections::BTreeMap;

use outflank_board::kernel::frame;
use outflank_board::{Game, Position, Size};
use outflank_engine::evaluation::DISC;
use outflank_engine::evaluation::family::{PHASES, phase};
use outflank_engine::evaluation::sigma::Sigma;
use outflank_engine::searcher::Searcher;

use crate::games::Ply;
use crate::regression::least_squares;

/// How hard to search for samples.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A position is searched one move deeper until that has taken so many nodes.
    pub nodes: u64,
    /// The most empty squares of a position that is solved.
    pub solved: usize,
}

/// A position's values in discs at depth 0, 1, 2 and so on, and its score if it was solved.
pub struct DepthValues {
    empties: usize,
    values: Vec<f64>,
    score: Option<i32>,
}

/// Searches two positions of a game: one at a point that moves along with `number`, and one ending.
pub fn search_by_depth(
    searcher: &mut dyn Searcher,
    size: Size,
    plies: &[Ply],
    number: usize,
    effort: Effort,
) -> Vec<DepthValues> {
    // The step is a prime that divides no board's number of moves.
    let (any, ending) = (1 + number * 37 % (size.area() - 4), effort.solved - number % 4 * 2);
    let (mut game, mut samples) = (Game::new(Position::start(size)), Vec::new());
    for ply in plies {
        let (position, start) = (game.position(), searcher.nodes());
        let empties = position.empties().len();
        if [any, ending].contains(&empties) && !position.must_pass() {
            let mut value = searcher.evaluate(position);
            let mut values = vec![value];
            while searcher.nodes() - start < effort.nodes && values.len() <= empties.min(20) {
                value = searcher.search(position, values.len() as u32, value).0;
                values.push(value);
            }
            let score = (empties == ending).then(|| searcher.solve(position, value).0 / DISC);
            // A wipe-out has a search of its own, and would swamp all other errors.
            if values.iter().all(|value| value.abs() < size.area() as i32 * DISC) {
                let values = values.into_iter().map(|value| f64::from(value) / f64::from(DISC));
                samples.push(DepthValues { empties, values: values.collect(), score });
            }
        }
        if game.place(frame::square(size, ply.square())).is_err() {
            break;
        }
    }
    samples
}

/// Errors, gathered by the terms that are to explain their standard deviation.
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
    for &DepthValues { empties, ref values, score } in samples {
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
