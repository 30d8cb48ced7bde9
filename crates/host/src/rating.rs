//! Elo and the sequential probability ratio test, over colour-swapped pairs.
//!
//! The two games of a pair share an opening, so they are not independent. The unit is the pair,
//! with its five possible totals.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::HostError;
use crate::error::require;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

const fn default_error_rate() -> f64 {
    0.05
}

/// How many pairs gave the first player 0, 0.5, 1, 1.5 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// None where it is unbounded, as after a clean sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Elo {
    pub estimate: Option<f64>,
    pub lower: Option<f64>,
    pub upper: Option<f64>,
}

fn elo_of(score: f64) -> Option<f64> {
    // Adding zero turns a negative zero into the ordinary one.
    (1e-12 < score && score < 1.0 - 1e-12).then(|| -400.0 * (1.0 / score - 1.0).log10() + 0.0)
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The count, mean and variance of pair scores from 0 to 1.
fn moments(counts: [f64; 5]) -> (f64, f64, f64) {
    let total: f64 = counts.iter().sum();
    let scores = || (0..5).map(|points| f64::from(points) / 4.0).zip(counts);
    let mean = scores().map(|(score, count)| score * count).sum::<f64>() / total;
    (
        total,
        mean,
        scores().map(|(score, count)| (score - mean).powi(2) * count).sum::<f64>() / total,
    )
}

impl Pentanomial {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// With one imagined pair, half lost and half won. A run of equal results would otherwise
    /// have no variance, and claim a certainty that it has not earned.
    fn regularised_moments(&self) -> (f64, f64, f64) {
        let mut counts = self.0.map(|count| count as f64);
        counts[0] += 0.5;
        counts[4] += 0.5;
        moments(counts)
    }

    /// The first player's lead, with Wilson's 95% interval at the sample size that would give
    /// coin tosses the same variance.
    pub fn elo(&self) -> Elo {
        if self.count() == 0 {
            return Elo::default();
        }
        let (pairs, score, _) = moments(self.0.map(|count| count as f64));
        let (_, mean, variance) = self.regularised_moments();
        let pull = Z * Z * variance / (pairs * mean * (1.0 - mean));
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let reach = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Elo {
            estimate: elo_of(score),
            lower: elo_of(centre - reach),
            upper: elo_of(centre + reach),
        }
    }
}

/// A test of H0, that the first player leads by `elo0`, against H1, that it leads by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The risk of accepting H1 when H0 is true.
    #[serde(default = "default_error_rate")]
    pub alpha: f64,
    /// The risk of accepting H0 when H1 is true.
    #[serde(default = "default_error_rate")]
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// How a test stands.
#[derive(Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    /// Another name for `upper`, which scripts rely on.
    pub bound: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub const fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: default_error_rate(), beta: default_error_rate() }
    }

    pub(crate) fn check(&self) -> Result<(), HostError> {
        [("alpha", self.alpha), ("beta", self.beta)].into_iter().try_for_each(|(name, rate)| {
            require(
                0.0 < rate && rate < 0.5,
                format_args!("{name}: use a risk above 0 and below 0.5"),
            )
        })
    }

    /// Wald's bounds: the test ends when the log-likelihood ratio passes either.
    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        let (_, mean, variance) = pairs.regularised_moments();
        let (low, high) = (score_of(self.elo0), score_of(self.elo1));
        pairs.count() as f64 * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    pub fn accepted(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0))
    }
}

/// Reads `ELO0,ELO1`.
impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let number = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let elos = text.split_once(',').and_then(|(elo0, elo1)| number(elo0).zip(number(elo1)));
        let sprt =
            elos.filter(|(elo0, elo1)| elo0 < elo1).map(|(elo0, elo1)| Self::new(elo0, elo1));
        sprt.ok_or("write two rising Elo differences within 1000, such as 0,10")
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[track_caller]
    fn assert_near(value: Option<f64>, expected: f64) {
        assert!((value.unwrap() - expected).abs() < 1e-3, "{value:?} is not {expected}");
    }

    /// The intervals are statsmodels' `proportion_confint(method="wilson")`, and the ratios are
    /// differences of SciPy's `norm.logpdf`, both on moments computed by NumPy.
    #[test]
    fn figures_match_independent_ones() {
        for (counts, [estimate, lower, upper], llr) in [
            ([0, 0, 1, 0, 0], [0.0000, -392.5193, 392.5193], -0.0008),
            ([10, 20, 40, 25, 15], [23.7256, -13.7301, 61.1813], 0.5085),
            ([300, 41, 1102, 35, 262], [-8.1882, -17.6231, 1.2467], -5.6913),
        ] {
            let elo = Pentanomial(counts).elo();
            assert_near(elo.estimate, estimate);
            assert_near(elo.lower, lower);
            assert_near(elo.upper, upper);
            assert_near(Some(Sprt::new(0.0, 10.0).llr(&Pentanomial(counts))), llr);
        }
        for (beta, expected) in [(0.05, [-2.9444, 2.9444]), (0.1, [-2.2513, 2.8904])] {
            let bounds = Sprt { beta, ..Sprt::new(0.0, 10.0) }.bounds();
            bounds.into_iter().zip(expected).for_each(|(bound, it)| assert_near(Some(bound), it));
        }
    }

    #[test]
    fn a_sweep_has_one_bound_and_decides_no_test() {
        let sweep = Pentanomial([0, 0, 0, 0, 1]);
        assert_eq!((sweep.elo().estimate, sweep.elo().upper), (None, None));
        assert!(sweep.elo().lower.unwrap() < 0.0);
        assert_eq!(Sprt::new(0.0, 10.0).accepted(&sweep), None);
    }

    #[test]
    fn simulated_matches_err_about_as_often_as_promised() {
        let (mut random, sprt) = (ChaCha8Rng::seed_from_u64(1), Sprt::new(0.0, 40.0));
        let mut play = |pairs: &mut Pentanomial| {
            pairs.0[2
                * (usize::from(random.random_bool(0.5)) + usize::from(random.random_bool(0.5)))] +=
                1;
        };
        let (mut false_alarms, mut misses) = (0, 0);
        for _ in 0..2000 {
            let (mut tested, mut fixed) = (Pentanomial::default(), Pentanomial::default());
            while sprt.accepted(&tested).is_none() {
                play(&mut tested);
            }
            (0..100).for_each(|_| play(&mut fixed));
            false_alarms += u32::from(sprt.accepted(&tested) == Some(Hypothesis::H1));
            misses +=
                u32::from(fixed.elo().lower.unwrap() > 0.0 || fixed.elo().upper.unwrap() < 0.0);
        }
        assert!((60..=130).contains(&false_alarms), "{false_alarms}");
        assert!((60..=130).contains(&misses), "{misses}");
    }
}
