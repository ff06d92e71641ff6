//! The likely cause of a failure, where it can be seen from outside.

use super::search::Counterexample;
use super::{Problem, Verdict};
use crate::shape::Size;

/// The square of a number this large overflows 32 bits.
const LARGE: u128 = 46_341;

/// An input with more characters than this is not slow by accident.
const LONG_INPUT: usize = 1000;

/// `passed` inputs came before this one.
pub fn hint(problem: &Problem, found: &Counterexample, passed: usize) -> Option<String> {
    let Counterexample { input, failure, .. } = found;
    let (got, expected) = (&failure.got, failure.expected.as_deref().unwrap_or_default());
    let has_large = |text: &str| {
        problem.shape.has_integers() && integers(text).any(|value| value.unsigned_abs() >= LARGE)
    };
    let has_large_value =
        has_large(input) && !problem.plainest_input().is_some_and(|plainest| has_large(&plainest));
    let is_long = Size::of(input).length > LONG_INPUT;
    let fixed = |hint: &str| Some(hint.to_owned());
    let seen = match failure.verdict {
        _ if found.is_flaky => fixed(
            "The failure is flaky: the same input also passed. Look for uninitialised memory, randomness, or the order of a set.",
        ),
        Verdict::TimeLimit if is_long && passed > 0 => fixed(
            "It is too slow only at large sizes: smaller inputs passed. Look for a faster method, or faster reading.",
        ),
        Verdict::TimeLimit if is_long => {
            fixed("The input is large, so look for a faster method, or faster reading.")
        }
        Verdict::TimeLimit if has_large_value => fixed(
            "The input is short, but has large numbers. Look for a loop that is too slow because it counts up to one, or that never ends.",
        ),
        Verdict::Crash
            if failure.errors.contains("EOFError")
                && failure.errors.contains("call_function.py") =>
        {
            fixed(
                "With --function there is no input to read. Put code that reads it under `if __name__ == \"__main__\":`.",
            )
        }
        Verdict::TimeLimit => fixed(
            "The input is small, so look for a loop that never ends, or a wait for more input.",
        ),
        Verdict::OutputLimit => fixed("Look for a loop that prints and never ends."),
        Verdict::WrongAnswer => from_output(got, expected),
        Verdict::Crash | Verdict::CompileError => None,
    };
    let is_wrong = failure.verdict == Verdict::WrongAnswer;
    let after_shrinking = || {
        let own =
            problem.solver.as_ref().and_then(|solver| solver.hint(input)).filter(|_| is_wrong);
        let has_large_answer = integers(expected).any(|value| i32::try_from(value).is_err());
        own.or_else(|| {
            (is_wrong && !is_long && (has_large_value || has_large_answer)).then_some(
                "It seems to fail only with large numbers. Look for overflow, for a double that rounds an integer, or for an \"infinity\" that is too small.".into(),
            )
        })
    };
    let on_example = "It fails on the very first example. If the method looks right, check the format of its input and output against `puzzlewise show`.";
    seen.or_else(|| found.is_first_example.then(|| on_example.into())).or_else(after_shrinking)
}

fn integers(text: &str) -> impl Iterator<Item = i128> {
    text.split_whitespace().filter_map(|token| token.parse().ok())
}

fn from_output(got: &str, expected: &str) -> Option<String> {
    let [got_tokens, tokens] = [got, expected].map(|text| Vec::from_iter(text.split_whitespace()));
    if got_tokens.is_empty() {
        return Some(
            "The program printed nothing. Every input needs an answer, on standard output.".into(),
        );
    }
    if got_tokens.len() == tokens.len()
        && let Some(hint) = got_tokens
            .iter()
            .zip(&tokens)
            .find(|(a, b)| a != b)
            .and_then(|(got, right)| from_number(got, right))
    {
        return Some(hint);
    }
    // The answer stands at either end, and the rest is not just more numbers.
    let words = |text: &str| -> Vec<String> {
        let words =
            text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let (printed, right) = (words(got), words(expected));
    let has_text = got_tokens.iter().any(|token| token.parse::<f64>().is_err())
        || (tokens.len() == 1 && got.trim().contains('\n'));
    (!right.is_empty() && has_text && (printed.ends_with(&right) || printed.starts_with(&right)) && got.trim().len() > expected.trim().len()).then(|| {
        "The right answer is there, with a prompt or debug text around it. Print the answer alone; the rest can go to standard error.".into()
    })
}

fn from_number(got: &str, right: &str) -> Option<String> {
    let exact: i128 = right.parse().ok()?;
    if let Ok(printed) = got.parse::<i128>() {
        let is_wrapped = |bits: u32| {
            printed != exact
                && printed.wrapping_sub(exact) % (1 << bits) == 0
                && printed.unsigned_abs() < 1 << bits
        };
        if let Some(bits) = [64, 32].into_iter().find(|&bits| is_wrapped(bits)) {
            return Some(format!(
                "This is the right answer wrapped to {bits} bits: an integer overflow. Use a wider type."
            ));
        }
    }
    let printed: f64 = got.parse().ok()?;
    let is_written_as_float = got.contains(['.', 'e', 'E']);
    let error = (printed - exact as f64).abs() / (exact as f64).abs().max(1.0);
    let is_rounded = (exact.unsigned_abs() > 1 << 53 && error < 1e-15)
        || (got.contains(['e', 'E']) && error < 1e-5);
    match is_rounded {
        true => Some("This is the right answer rounded to a double, a floating-point number. Keep to integers.".into()),
        false => (is_written_as_float && error == 0.0).then(|| "The value is right, but it is printed as a floating-point number. Print an integer.".into()),
    }
}

#[test]
fn the_output_shows_some_causes() {
    for (got, expected, cause) in [
        ("-2147479015", "2147488281", Some("32 bits")),
        ("-9223372036854775808", "9223372036854775808", Some("64 bits")),
        ("9007199254740992", "9007199254740993", Some("double")),
        ("1e+06", "1000001", Some("double")),
        ("50.0", "50", Some("floating")),
        ("Enter the square: 50", "50", Some("prompt")),
        ("answer=50\n", "50", Some("prompt")),
        ("", "50", Some("nothing")),
        ("51", "50", None),
        ("6 8 12", "6 8", None),
        ("150", "50", None),
    ] {
        let hint = from_output(got, expected);
        assert_eq!(hint.is_some(), cause.is_some(), "{got}");
        assert!(hint.unwrap_or_default().contains(cause.unwrap_or_default()), "{got}");
    }
}
