//! Whether an output is right: token by token, or as values if both programs are functions.

use puzzlewise_shape::{AnswerOrder, AnswerRules};
use puzzlewise_text::{Numeral, clipped};

use super::precision::Precision;
use super::run::{Form, Output};
use super::value::{self, Piece};
use puzzlewise_code::outline::Spelling;

/// Two functions' floating-point results may differ by this much, as on the sites that they come from.
const VALUE_TOLERANCE: f64 = 1e-5;

#[derive(Debug, Clone, Copy, Default)]
pub struct Comparison {
    pub ignores_case: bool,
    pub tolerance: Option<f64>,
    /// If the reference prints too few digits for the tolerance: a number is right if it is so once rounded.
    pub precision: Option<Precision>,
    pub order: AnswerOrder,
    /// Whether an answer may be a count, and then so many items of an argument.
    pub is_in_place: bool,
    /// Whether a function's answer is the results of a class's operations.
    pub has_operations: bool,
}

impl Comparison {
    /// With the rules of a shape, where it has none of its own.
    pub fn or(self, rules: &AnswerRules) -> Self {
        Self {
            ignores_case: self.ignores_case || rules.ignores_case,
            tolerance: self.tolerance.or(rules.tolerance),
            order: self.order.max(rules.order),
            is_in_place: rules.argument.is_some(),
            ..self
        }
    }

    /// `None` if `got` is right, and otherwise what there is to say about it.
    pub fn objection(&self, got: &Output, expected: &Output) -> Option<String> {
        let objection = self.objection_in_order(got, expected)?;
        if self.has_operations && got.is_value() && expected.is_value() {
            return self.objection_to_results(got, expected);
        }
        // A reference may shorten its list, and need no count.
        if self.is_in_place
            && expected.is_value()
            && expected.without_count().is_none()
            && let Some(list) = got.without_count()
        {
            return Self { is_in_place: false, ..*self }.objection(&list, expected);
        }
        match self.order {
            AnswerOrder::Fixed => Some(objection),
            _ => self.objection_in_any_order(got, expected),
        }
    }

    fn objection_in_order(&self, got: &Output, expected: &Output) -> Option<String> {
        let (mut printed, mut right) = (pieces(got, expected), pieces(expected, got));
        let pairs = (1..).map(|number| (number, printed.next(), right.next()));
        let (number, got, right) = pairs
            .take_while(|(_, got, right)| got.is_some() || right.is_some())
            .find(|(_, got, right)| {
                !got.as_ref()
                    .zip(right.as_ref())
                    .is_some_and(|(got, right)| self.is_same(got, right))
            })?;
        let [got, right] = [got, right].map(|piece| {
            piece.map_or("the end".into(), |piece| {
                format!("`{}`", clipped(&piece.source(&Spelling::JSON), 40))
            })
        });
        // In a short output, the place is plain to see.
        Some(if number > 3 {
            format!("The first difference is at token {number}: expected {right}, got {got}.")
        } else {
            String::new()
        })
    }

    fn is_within_tolerance(&self, got: &str, right: &str) -> bool {
        let Some(tolerance) = self.tolerance else { return false };
        let precision = self.precision.filter(|_| !(is_integer(got) && is_integer(right)));
        let rounded = precision.and_then(|precision| Some(precision.round(got.parse().ok()?)));
        is_near(got, right, tolerance) || rounded.is_some_and(|got| is_near(&got, right, tolerance))
    }

    pub(super) fn is_same(&self, got: &Piece<'_>, right: &Piece<'_>) -> bool {
        use Piece::{Boolean, Null, Number, Text, Word};
        let is_same_text = |got: &str, right: &str| {
            got == right || (self.ignores_case && got.eq_ignore_ascii_case(right))
        };
        let is_near = |got, right| self.is_within_tolerance(got, right);
        match (got, right) {
            (Word(got), Word(right)) => is_same_text(got, right) || is_near(got, right),
            (Text(got), Text(right)) => is_same_text(got, right),
            (Text(got), Word(right)) => is_same_text(got, right) || is_near(got, right),
            (Word(got), Text(right)) => is_same_text(got, right) || is_near(got, right),
            (Number(got), Number(right)) if self.tolerance.is_none() => {
                is_equal_number(got, right) || is_near_value(got, right)
            }
            (Number(got) | Word(got), Number(right) | Word(right)) => {
                is_equal_number(got, right) || is_near(got, right)
            }
            (Boolean(value), Number(text) | Word(text))
            | (Number(text) | Word(text), Boolean(value)) => {
                text.eq_ignore_ascii_case(&value.to_string())
                    || *text == u8::from(*value).to_string()
            }
            (Null, Word("null")) | (Word("null"), Null) => true,
            _ => got == right,
        }
    }
}

/// The pieces of `output`, in the form that it shares with `other`.
fn pieces<'a>(output: &'a Output, other: &Output) -> Box<dyn Iterator<Item = Piece<'a>> + 'a> {
    match (output.form, other.form) {
        (Form::Text, _) => {
            Box::new(output.text.trim_start_matches('\u{feff}').split_whitespace().map(Piece::Word))
        }
        (Form::Value(_), Form::Text) => {
            Box::new(value::printed_pieces(&output.text, other.text.contains("null")))
        }
        (Form::Value(_), Form::Value(_)) => Box::new(value::pieces(&output.text)),
    }
}

fn is_integer(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

/// `2.0` is `2`, but `02` is not.
fn is_equal_number(a: &str, b: &str) -> bool {
    let is_infinite = |text: &str| {
        text.parse::<f64>().ok().filter(|value| value.is_infinite() && !is_integer(text))
    };
    let is_equal = match (Numeral::parse(a), Numeral::parse(b)) {
        (Some(a), Some(b)) => a == b && !matches!(a, Numeral::Huge(_)),
        _ => is_infinite(a).is_some() && is_infinite(a) == is_infinite(b),
    };
    a == b || (is_equal && !(is_integer(a) && is_integer(b)))
}

/// A relative error would hide a wrong integer that happens to be held in a float.
fn is_near_value(got: &str, right: &str) -> bool {
    let (Ok(a), Ok(b)) = (got.parse::<f64>(), right.parse::<f64>()) else { return false };
    match is_integer(right) || (is_integer(got) && b.fract() == 0.0) {
        true => {
            !(is_integer(got) && is_integer(right))
                && b.abs() < 2_f64.powi(53)
                && (a - b).abs() <= VALUE_TOLERANCE
        }
        false => is_near(got, right, VALUE_TOLERANCE),
    }
}

/// By absolute or relative error. Two integers must be equal.
fn is_near(got: &str, expected: &str, tolerance: f64) -> bool {
    let (Ok(a), Ok(b)) = (got.parse::<f64>(), expected.parse::<f64>()) else { return false };
    // The slack keeps an error of exactly the tolerance from failing by a rounding.
    !(is_integer(got) && is_integer(expected))
        && b.is_finite()
        && (a - b).abs() <= (tolerance + 1e-15) * b.abs().max(1.0)
}

#[test]
fn tokens_are_compared_as_judges_do() {
    for (got, expected, ignores_case, tolerance, is_right) in [
        ("1  2\r\n3", "1 2 3\n", false, None, true),
        ("1 2", "1 2 3", false, None, false),
        ("1 2 3 4", "1 2 3", false, None, false),
        ("WHITE", "White", true, None, true),
        ("WHITE", "White", false, None, false),
        ("2.0", "2", false, None, false),
        ("0.5000001", "0.5", false, Some(1e-6), true),
        ("1000000.5", "1000000", false, Some(1e-6), true),
        ("1000001", "1000000", false, Some(1e-6), false),
        ("0.50001", "0.5", false, Some(1e-6), false),
        ("nan", "0.5", false, Some(1e-6), false),
    ] {
        let objection = Comparison { ignores_case, tolerance, ..Comparison::default() }
            .objection(&got.into(), &expected.into());
        assert_eq!(objection.is_none(), is_right, "{got}");
    }
}

#[test]
fn results_are_compared_as_values() {
    let value = |json: &str| Output { text: json.into(), form: Form::Value(&Spelling::JSON) };
    for (got, expected, is_right) in [
        ("[[1], [2]]", value("[[1, 2]]"), false),
        ("[[1], [2]]", "1 2".into(), true),
        ("[\"a b\"]", value("[\"a\", \"b\"]"), false),
        ("[\"\"]", value("[]"), false),
        ("\"\\u00e9\\\"\"", value("\"é\\\"\""), true),
        ("\"1\"", value("1"), false),
        ("null", value("[]"), true),
        ("[1, null, 2]", value("[1, 2]"), false),
        ("true", "True".into(), true),
        ("true", value("false"), false),
        ("2.0", "2".into(), true),
        ("7", "07".into(), false),
        ("0.30000000000000004", value("0.3"), true),
        ("1000000.5", value("1000000"), false),
        ("1000000000", value("1000000005.0"), false),
        ("9007199254740992.0", value("9007199254740993"), false),
        ("Infinity", "inf".into(), true),
    ] {
        assert_eq!(
            Comparison::default().objection(&value(got), &expected).is_none(),
            is_right,
            "{got}"
        );
    }
}
