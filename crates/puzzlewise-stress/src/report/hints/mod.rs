//! The likely cause of a failure, where it can be seen from outside.

mod output;

use std::time::Duration;

use crate::judge::{End, shows, shows_exhaustion};
use crate::judge::{Failure, Verdict};
use crate::report::Counterexample;
use puzzlewise_code::build::Symptom;
use puzzlewise_code::languages::symptoms;
use puzzlewise_shape::Problem;
use puzzlewise_shape::{BUCKET_COUNTS, Size};
use puzzlewise_text::{Advice, Mention};

/// The square of a number this large overflows 32 bits.
const LARGE: u128 = 46_341;

/// An input with more characters than this is not slow by accident.
const LONG_INPUT: usize = 1000;

const LARGE_NUMBER_CAUSES: &str =
    "for a double that rounds an integer, or for an \"infinity\" that is too small.";

const FLAKY: &str = "The failure is flaky: the same input also passed. Look for uninitialised memory, \
    randomness, or the order of a set.";
const COLLISIONS: &str = "The input has many multiples of one prime, which all collide in GCC's `unordered_map` \
    and `unordered_set`. Use `map`, or a hash function of your own.";
const LARGE_TABLE: &str =
    "Look for a table that is larger than it need be, or a recursion that goes deep.";
const MISREAD: &str = "It did not find in the input what it reads. Either the program or the shape is wrong: \
    check that the shape has the statement's lines, with each value on the right one.";
const OTHER_RULE: &str =
    "This is the right answer by another judge's rule. To test by that rule, {}.";

/// What is known of a test, apart from its runs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Circumstances {
    /// Whether the solution's integers cannot overflow.
    pub has_big_integers: bool,
    /// Whether the shape already says that any order is right, at every level.
    pub takes_any_order: bool,
    /// Then the right answer is only one of several.
    pub has_checker: bool,
}

/// How the program ended, or where its output is wrong.
pub fn detail(failure: &Failure, time_limit: Duration) -> String {
    let ending = failure.end.describe();
    match failure.verdict {
        Verdict::WrongAnswer => failure.objection.clone(),
        Verdict::TimeLimit => {
            format!("The program {ending}. The limit is {time_limit:?} of CPU time.")
        }
        _ if failure.is_output_right => {
            format!("The program printed the right answer, but then {ending}.")
        }
        _ => format!("The program {ending}."),
    }
}

/// `has_passed` if the program passed on any other input.
pub fn hint(
    problem: Option<&Problem>,
    found: &Counterexample,
    has_passed: bool,
    circumstances: Circumstances,
) -> Option<Advice> {
    let (input, failure) = (&found.input.text, &*found.failure);
    let has_large = |text: &str| {
        problem.is_none_or(|problem| problem.shape.has_integers())
            && integers(text).any(|value| value.unsigned_abs() >= LARGE)
    };
    let simplest =
        || problem.and_then(|problem| Some(problem.shape.write(&problem.shape.simplest()?)));
    let facts = Facts {
        failure,
        has_passed,
        is_long: Size::of(input).length > LONG_INPUT,
        has_large_value: has_large(input) && !simplest().is_some_and(|text| has_large(&text)),
    };
    let puzzle = problem.and_then(|problem| problem.built_in.as_ref());
    let is_own = problem.is_some() && puzzle.is_none();
    let has_misread = shows(&failure.errors, Symptom::MisreadLine)
        || (shows(&failure.errors, Symptom::EndOfInput) && !failure.is_output_right);
    let specific = match failure.verdict {
        _ if found.is_flaky => Some(FLAKY.into()),
        Verdict::TimeLimit if has_collisions(input) => Some(COLLISIONS.into()),
        Verdict::TimeLimit => Some(facts.why_slow().into()),
        Verdict::MemoryLimit => Some(LARGE_TABLE.into()),
        Verdict::OutputLimit => Some("Look for a loop that prints and never ends.".into()),
        Verdict::Crash if is_own && has_misread && !has_passed => Some(MISREAD.into()),
        Verdict::Crash => facts.why_crashed().map(Advice::from),
        Verdict::WrongAnswer if shows(&failure.errors, Symptom::DeadThread) => {
            Some("One of the program's threads died. Standard error says why.".into())
        }
        Verdict::WrongAnswer if circumstances.has_checker && !failure.got.trim().is_empty() => None,
        Verdict::WrongAnswer => {
            let mut others = puzzle.iter().flat_map(|puzzle| puzzle.other_answers(input));
            let rule = others.find(|(_, answer)| answer.eq_ignore_ascii_case(failure.got.trim()));
            rule.map(|(rule, _)| Advice::new(OTHER_RULE, [rule])).or_else(|| {
                let hint =
                    output::hint(&failure.got, failure.expected.as_deref().unwrap_or_default());
                hint.filter(|hint| {
                    !(circumstances.takes_any_order && *hint == output::OTHER_ORDER.into())
                })
            })
        }
    };
    let may_overflow = failure.verdict == Verdict::WrongAnswer && !circumstances.has_big_integers;
    specific
        .or_else(|| facts.never_passed(problem?))
        .or_else(|| puzzle.filter(|_| may_overflow)?.hint(input).map(Advice::from))
        .or_else(|| problem.and(facts.needs_large_numbers(may_overflow)))
}

struct Facts<'a> {
    failure: &'a Failure,
    has_passed: bool,
    is_long: bool,
    /// Whether the input has a large number that it need not have.
    has_large_value: bool,
}

impl Facts<'_> {
    fn why_slow(&self) -> &'static str {
        match self {
            _ if self.failure.end == End::OutOfWallTime => {
                "It was waiting, not computing. Look for a sleep, a deadlock, or a thread that never ends."
            }
            Self { is_long: true, has_passed: true, .. } => {
                "It is too slow only at large sizes: smaller inputs passed. Look for a faster method, or faster reading."
            }
            Self { is_long: true, .. } => {
                "The input is large, so look for a faster method, or faster reading."
            }
            Self { has_large_value: true, .. } => {
                "The input is short, but has large numbers. Look for a loop that counts up to one of them, or that never ends."
            }
            _ => {
                "The input is small. Look for a loop that never ends, or for a method that takes exponential time."
            }
        }
    }

    fn why_crashed(&self) -> Option<&'static str> {
        let errors = &self.failure.errors;
        let known = |symptom| if let Symptom::Known(hint) = symptom { Some(hint) } else { None };
        if shows(errors, Symptom::EndOfInput) && self.failure.is_output_right {
            Some(
                "After its answer it waits for more input, but there is none. Remove that last read.",
            )
        } else if let Some(hint) = symptoms(errors).find_map(known) {
            Some(hint)
        } else if shows_exhaustion(errors) {
            Some(
                "It ran out of stack or memory. Look for a recursion that goes too deep, or a table that is too large.",
            )
        } else {
            self.failure.is_output_right.then_some(
                "A judge wants exit status 0. Look at what runs after the answer is printed.",
            )
        }
    }

    fn never_passed(&self, problem: &Problem) -> Option<Advice> {
        let advice = Advice::from(
            "It fails on every input that was tried. If the method looks right, check the format of its input and output against ",
        );
        (!self.has_passed).then(|| match &problem.built_in {
            Some(puzzle) => advice.then(Advice::new("{}.", [Mention::JudgeForm(puzzle.id())])),
            None => advice.then(
                "the shape. The shape may be wrong too: check that it has the statement's lines.",
            ),
        })
    }

    fn needs_large_numbers(&self, may_overflow: bool) -> Option<Advice> {
        let mut answers = integers(self.failure.expected.as_deref().unwrap_or_default());
        let is_large = self.has_large_value || answers.any(|value| i32::try_from(value).is_err());
        (self.failure.verdict == Verdict::WrongAnswer && !self.is_long && is_large).then(|| {
            let overflow = if may_overflow { "for overflow, " } else { "" };
            format!(
                "It seems to fail only with large numbers. Look {overflow}{LARGE_NUMBER_CAUSES}"
            )
            .into()
        })
    }
}

/// Whether there are enough different multiples of a hash table's size to make it grow to that size.
fn has_collisions(input: &str) -> bool {
    let mut values = Vec::from_iter(integers(input));
    values.sort_unstable();
    values.dedup();
    let multiples = |size: i128| values.iter().filter(|&value| value % size == 0).count();
    // Far more than one in `size` of all values, which chance would give.
    let least = |size: i128| (size as usize / 2).max(values.len() / 10);
    BUCKET_COUNTS.into_iter().any(|size| multiples(size) > least(size))
}

fn integers(text: &str) -> impl Iterator<Item = i128> {
    text.split_whitespace().filter_map(|token| token.parse().ok())
}
