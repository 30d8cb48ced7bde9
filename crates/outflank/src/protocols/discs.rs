//! A value as the protocols send it.

/// With two decimals. A half goes away from zero, as in `analyze` and a match's record, where
/// formatting alone would send it to the even digit.
pub fn discs(value: f32) -> String {
    format!("{:.2}", (f64::from(value) * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::discs;

    #[test]
    fn a_half_goes_away_from_zero() {
        assert_eq!([-6.625, 0.125, 0.375, 2.0].map(discs), ["-6.63", "0.13", "0.38", "2.00"]);
    }
}
