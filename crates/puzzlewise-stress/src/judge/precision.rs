//! How many digits a reference prints, where those may be too few for the tolerance.

use super::compare::Comparison;

/// What `cout` and `%g` print unless they are told otherwise.
const DEFAULT_DIGITS: usize = 6;

/// With one place, as in `2.5`, a number is more likely exact than rounded.
const FEWEST_PLACES: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Precision {
    SignificantDigits(usize),
    DecimalPlaces(usize),
}

impl Precision {
    /// One that fits `expected` and the reference's `other` answers, and to which `got` is right.
    pub fn find<'a>(
        got: &str,
        expected: &'a str,
        other: impl Iterator<Item = &'a str>,
        comparison: Comparison,
    ) -> Option<Self> {
        let tokens = other.chain([expected]).flat_map(str::split_whitespace);
        let mut shown = Self::shown_by(&Vec::from_iter(tokens.filter(|token| is_decimal(token))));
        shown.find(|&precision| {
            let rounding = Comparison { precision: Some(precision), ..comparison };
            rounding.objection(&got.into(), &expected.into()).is_none()
        })
    }

    fn shown_by(decimals: &[&str]) -> impl Iterator<Item = Self> + use<> {
        let digits = |token: &&str| {
            let mantissa = token.trim_start_matches(['-', '0', '.']).bytes();
            mantissa.take_while(|byte| !b"eE".contains(byte)).filter(u8::is_ascii_digit).count()
        };
        let places = |token: &&str| {
            Some(token.split_once('.').filter(|_| !token.contains(['e', 'E']))?.1.len())
        };
        let most_digits = decimals.iter().map(digits).max().filter(|&most| most == DEFAULT_DIGITS);
        let same_places = decimals.first().and_then(places).filter(|&first| {
            first >= FEWEST_PLACES && decimals.iter().all(|token| places(token) == Some(first))
        });
        same_places
            .map(Self::DecimalPlaces)
            .into_iter()
            .chain(most_digits.map(Self::SignificantDigits))
    }

    pub(super) fn round(self, value: f64) -> String {
        match self {
            Self::SignificantDigits(digits) => format!("{value:.*e}", digits - 1),
            Self::DecimalPlaces(places) => format!("{value:.places$}"),
        }
    }
}

fn is_decimal(token: &str) -> bool {
    token.contains(['.', 'e', 'E']) && token.parse::<f64>().is_ok()
}

#[test]
fn only_a_precision_that_fits_every_answer_excuses_a_difference() {
    use Precision::{DecimalPlaces, SignificantDigits};
    for (got, expected, other, precision) in [
        ("14.966629547", "14.9666", "4 5.65685", Some(SignificantDigits(6))),
        ("14.96004", "14.96", "5.65685", Some(SignificantDigits(6))),
        ("1234567", "1.23457e+06", "2", Some(SignificantDigits(6))),
        ("area 2.504", "area 2.50", "area 0.00", Some(DecimalPlaces(2))),
        ("14.96668", "14.9666", "5.65685", None),
        ("14.966629547", "14.9666", "5.656854249", None),
        ("1234567 0.333333333", "1234568 0.333333", "", None),
        ("2.504", "2.50", "0.5", None),
        ("0.54", "0.5", "1.5", None),
        ("2.504 1", "2.50", "0.00", None),
    ] {
        let comparison = Comparison { tolerance: Some(1e-6), ..Comparison::default() };
        assert_eq!(
            Precision::find(got, expected, [other].into_iter(), comparison),
            precision,
            "{got}"
        );
    }
}
