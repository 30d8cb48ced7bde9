//! A value as the protocols send it.

use outflank_engine::hundredths;

pub fn discs(value: f32) -> String {
    format!("{:.2}", hundredths(value))
}

#[cfg(test)]
mod tests {
    use super::discs;

    #[test]
    fn a_half_goes_away_from_zero() {
        assert_eq!([-6.625, 0.125, 0.375, 2.0].map(discs), ["-6.63", "0.13", "0.38", "2.00"]);
    }
}
