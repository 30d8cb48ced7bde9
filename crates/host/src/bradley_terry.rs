//! Ratings for a whole tournament: the maximum-likelihood fit of the Bradley-Terry model, which
//! is the model behind Elo.

use std::f64::consts::LN_10;

use crate::rating::{Elo, Z};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// What one player scored against another. Each two players are listed once.
pub struct HeadToHead {
    pub players: [usize; 2],
    pub games: f64,
    /// The first player's.
    pub points: f64,
}

/// Each player's rating above the mean of all, with a 95% interval from the Fisher information.
///
/// Every player is also given one draw against an imagined player of rating 0. Without it, one
/// who won or lost every game would have no finite rating.
pub fn ratings(players: usize, results: &[HeadToHead]) -> Vec<Elo> {
    let mut strengths = vec![0.0; players];
    let mut information = Cholesky(Vec::new());
    // Newton's method, which needs about ten steps.
    for _ in 0..100 {
        let (gradient, hessian) = derivatives(&strengths, results);
        information = Cholesky::of(hessian);
        let step = information.backward(information.forward(gradient));
        let longest = step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
        // Far from the maximum, a whole step can overshoot.
        strengths.iter_mut().zip(&step).for_each(|(it, part)| *it += part / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    let rating = |(player, strength): (usize, &f64)| {
        let mut contrast = vec![-1.0 / players as f64; players];
        contrast[player] += 1.0;
        let solved = information.forward(contrast);
        let reach = Z * dot(&solved, &solved).sqrt();
        let [estimate, lower, upper] =
            [0.0, -reach, reach].map(|offset| Some((strength - mean + offset) * ELO_PER_LOGIT));
        Elo { estimate, lower, upper }
    };
    strengths.iter().enumerate().map(rating).collect()
}

/// The gradient of the log-likelihood, and the lower triangle of its negated Hessian.
fn derivatives(strengths: &[f64], results: &[HeadToHead]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let expected = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    let mut gradient: Vec<f64> = strengths.iter().map(|&it| 0.5 - expected(it)).collect();
    let mut hessian: Vec<Vec<f64>> =
        (1..=strengths.len()).map(|length| vec![0.0; length]).collect();
    for (player, &strength) in strengths.iter().enumerate() {
        hessian[player][player] = expected(strength) * expected(-strength);
    }
    for &HeadToHead { players: [one, other], games, points } in results {
        let lead = strengths[one] - strengths[other];
        let (surplus, weight) =
            (points - games * expected(lead), games * expected(lead) * expected(-lead));
        gradient[one] += surplus;
        gradient[other] -= surplus;
        hessian[one][one] += weight;
        hessian[other][other] += weight;
        hessian[one.max(other)][one.min(other)] -= weight;
    }
    (gradient, hessian)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The lower triangle L of a positive definite matrix L Lᵀ, by rows.
struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    fn of(lower_triangle: Vec<Vec<f64>>) -> Self {
        let mut factor = Self(Vec::new());
        for row in lower_triangle {
            let (mut row, diagonal) = (factor.forward(row), factor.0.len());
            row[diagonal] = (row[diagonal] - dot(&row[..diagonal], &row[..diagonal])).sqrt();
            factor.0.push(row);
        }
        factor
    }

    /// Solves L x = `vector`, in as many places as L has rows.
    fn forward(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.0.iter().enumerate() {
            vector[at] = (vector[at] - dot(&row[..at], &vector[..at])) / row[at];
        }
        vector
    }

    /// Solves Lᵀ x = `vector`.
    fn backward(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.0.iter().enumerate().rev() {
            vector[at] /= row[at];
            let solved = vector[at];
            vector.iter_mut().zip(&row[..at]).for_each(|(it, factor)| *it -= factor * solved);
        }
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are from a binomial GLM in statsmodels, with `t_test` on each contrast.
    /// The last player has lost every game.
    #[test]
    fn ratings_match_independent_ones() {
        let results =
            [([0, 1], 20.0, 12.5), ([0, 2], 10.0, 9.0), ([2, 1], 30.0, 11.0), ([3, 2], 6.0, 0.0)]
                .map(|(players, games, points)| HeadToHead { players, games, points });
        let expected: [[f64; 3]; 4] = [
            [256.5328, 91.8826, 421.183],
            [137.1733, -9.0957, 283.4422],
            [25.6306, -115.492, 166.7533],
            [-419.3367, -800.4694, -38.204],
        ];
        for (elo, expected) in ratings(4, &results).into_iter().zip(expected) {
            let found = [elo.estimate, elo.lower, elo.upper].map(Option::unwrap);
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
        }
    }

    #[test]
    fn a_long_chain_of_sweeps_stays_finite_and_in_order() {
        let sweep = |player| HeadToHead { players: [player, player + 1], games: 1e6, points: 1e6 };
        let found = ratings(30, &(0..29).map(sweep).collect::<Vec<_>>());
        assert!(found.iter().all(|elo| elo.upper.unwrap().is_finite()));
        assert!(found.is_sorted_by(|better, worse| better.estimate > worse.estimate));
    }
}
