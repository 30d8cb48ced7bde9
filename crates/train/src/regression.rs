//! Weighted least squares with a handful of unknowns.

/// The weight that ties each unknown to its prior: enough to settle one that no equation mentions.
const TIE: f64 = 0.01;

/// Each equation is its terms, the sum that they should give, and its weight.
pub fn least_squares(
    prior: &[f32],
    equations: impl Iterator<Item = (Vec<f32>, f64, f64)>,
) -> Vec<f32> {
    let unknowns = prior.len();
    let mut rows = vec![vec![0.0; unknowns + 1]; unknowns];
    for (at, row) in rows.iter_mut().enumerate() {
        (row[at], row[unknowns]) = (TIE, TIE * f64::from(prior[at]));
    }
    for (terms, sum, weight) in equations {
        let equation: Vec<f64> = terms.into_iter().map(f64::from).chain([sum]).collect();
        for (row, term) in rows.iter_mut().zip(&equation) {
            add_scaled(row, &equation, weight * term);
        }
    }
    // The normal equations are positive definite, so elimination needs no choice of pivot.
    for at in 0..unknowns {
        let pivot = rows[at].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(other, _)| *other != at) {
            let factor = -row[at] / pivot[at];
            add_scaled(row, &pivot, factor);
        }
    }
    // Rounding hides the last bits of a logarithm, in which systems differ.
    let rounded = |factor: f64| (factor * 1024.0).round() as f32 / 1024.0;
    rows.iter().enumerate().map(|(at, row)| rounded(row[unknowns] / row[at])).collect()
}

fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_line_and_leaves_an_unused_factor_at_its_prior() {
        let point = |x: u8| (vec![1.0, f32::from(x), 0.0], 3.0 - 0.5 * f64::from(x), 1000.0);
        assert_eq!(least_squares(&[0.0, 0.0, 7.0], (0..10).map(point)), [3.0, -0.5, 7.0]);
    }
}
