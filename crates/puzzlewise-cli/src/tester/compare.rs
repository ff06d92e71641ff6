//! Whether an output is right.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::program::{End, Program};
use super::report::block;
use crate::text::clipped;

const CHECKER_LIMIT: Duration = Duration::from_secs(10);

pub enum Comparison {
    /// Token by token.
    Tokens { ignores_case: bool, tolerance: Option<f64> },
    /// Called as `checker INPUT OUTPUT ANSWER`, on files in `folder`.
    Checker { program: Program, folder: PathBuf },
}

impl Comparison {
    /// `None` if `got` is right, and otherwise what there is to say about it.
    pub fn objection(&self, input: &str, got: &str, expected: &str) -> Result<Option<String>> {
        let (program, folder) = match self {
            Self::Checker { program, folder } => (program, folder),
            Self::Tokens { ignores_case, tolerance } => {
                let is_same = |got: &str, expected: &str| {
                    got == expected
                        || (*ignores_case && got.eq_ignore_ascii_case(expected))
                        || tolerance.is_some_and(|tolerance| is_near(got, expected, tolerance))
                };
                return Ok(first_difference(got, expected, is_same));
            }
        };
        let objection = check(program, folder, [input, got, expected])?;
        // A checker that crashes also ends with status 1.
        if objection.is_some()
            && let Some(said) = check(program, folder, [input, expected, expected])?
        {
            bail!(
                "the checker or the reference is at fault: the checker rejects the reference's own answer, and says: {said}\n{}",
                block("on the input", input)
            );
        }
        Ok(objection.map(|said| format!("The checker rejects it, and says: {said}")))
    }
}

/// What the checker says if it rejects the output. `texts` are the input, the output and the answer.
fn check(checker: &Program, folder: &Path, texts: [&str; 3]) -> Result<Option<String>> {
    let folder = tempfile::tempdir_in(folder)?;
    let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
    paths.iter().zip(texts).try_for_each(|(path, text)| std::fs::write(path, text))?;
    let run = checker.run(&paths.each_ref().map(PathBuf::as_path), "", CHECKER_LIMIT)?;
    let said =
        clipped(run.errors.lines().chain(run.output.lines()).next_back().unwrap_or("nothing"), 200);
    match run.end {
        End::Status(0) => Ok(None),
        // With status 3, testlib says that the checker or the reference has failed.
        End::Status(status) if status != 3 => Ok(Some(said)),
        end => bail!(
            "the checker is at fault: it {}, and said: {said}\n{}",
            end.describe(),
            block("on the input", texts[0])
        ),
    }
}

/// Says where a long output goes wrong. In a short one, that is plain to see.
fn first_difference(
    got: &str,
    expected: &str,
    is_same: impl Fn(&str, &str) -> bool,
) -> Option<String> {
    let (mut got, mut wanted) =
        (got.trim_start_matches('\u{feff}').split_whitespace(), expected.split_whitespace());
    let mut pairs = (1..)
        .map(|number| (number, got.next(), wanted.next()))
        .take_while(|(_, a, b)| a.or(*b).is_some());
    let (number, got, wanted) =
        pairs.find(|(_, a, b)| !a.zip(*b).is_some_and(|(a, b)| is_same(a, b)))?;
    let [got, wanted] = [got, wanted]
        .map(|token| token.map_or("the end".into(), |token| format!("`{}`", clipped(token, 40))));
    Some(if number > 3 {
        format!("The first difference is at token {number}: expected {wanted}, got {got}.")
    } else {
        String::new()
    })
}

/// By absolute or relative error. Two integers must be equal.
fn is_near(got: &str, expected: &str, tolerance: f64) -> bool {
    let is_integer = |token: &str| token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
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
        ("0.5000001", "0.5", false, Some(1e-6), true),
        ("1000000.5", "1000000", false, Some(1e-6), true),
        ("1000001", "1000000", false, Some(1e-6), false),
        ("0.50001", "0.5", false, Some(1e-6), false),
        ("nan", "0.5", false, Some(1e-6), false),
    ] {
        let objection = Comparison::Tokens { ignores_case, tolerance }.objection("", got, expected);
        assert_eq!(objection.unwrap().is_none(), is_right, "{got}");
    }
}
