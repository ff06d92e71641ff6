//! The search and the shrinker, against programs that are only functions.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::{Failure, Finding, Judge, Outcome, Problem, Settings, Verdict, search};
use crate::puzzles::{self, Judged, TABLE};
use crate::shape::{MAX_VALUES, Size};
use crate::text::Source;

impl<F: Fn(&str) -> Outcome + Sync> Judge for F {
    fn judge(&self, input: &str) -> Result<Outcome> {
        Ok(self(input))
    }
}

/// Long enough that only a failure or the last input ends a search.
const AMPLE: Duration = Duration::from_secs(60);

fn own(shape: &str) -> Problem {
    Problem::new(Source::new("shape", shape), None).unwrap()
}

fn find(
    problem: &Problem,
    budget: Duration,
    judge: impl Fn(&str) -> Outcome + Sync,
) -> Result<Finding> {
    search(
        problem,
        &judge,
        &Settings { budget, seed: 1, jobs: 2, first: None, progress: ProgressBar::hidden() },
    )
}

fn outcome(verdict: Verdict, fails: bool) -> Outcome {
    if fails { Outcome::Failed(Failure::new(verdict, String::new())) } else { Outcome::Passed }
}

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

const LIST: &str = "n: 1..1000\na[n]: -10^9..10^9";

#[test]
fn a_failure_is_shrunk_to_its_cause() {
    let is_odd_case = |input: &str| {
        numbers(input)[1..].windows(3).any(|run| run[0] > 1000 && run[1] < 0 && run[2] > run[0])
    };
    let finding =
        find(&own(LIST), AMPLE, |input| outcome(Verdict::WrongAnswer, is_odd_case(input))).unwrap();
    let found = finding.counterexample.unwrap();
    assert!(is_odd_case(&found.input) && !found.is_flaky);
    assert_eq!(Size::of(&found.input), Size { tokens: 4, length: 11 });
}

#[test]
fn shrinking_keeps_the_verdict() {
    let problem = own(LIST);
    let judge = |input: &str| {
        outcome(if numbers(input)[0] >= 4 { Verdict::Crash } else { Verdict::WrongAnswer }, true)
    };
    let first = Some("6\n9 8 7 6 5 4\n".into());
    let settings =
        Settings { budget: AMPLE, seed: 1, jobs: 1, first, progress: ProgressBar::hidden() };
    assert_eq!(
        search(&problem, &judge, &settings).unwrap().counterexample.unwrap().input,
        "4\n0 0 0 0\n"
    );
}

#[test]
fn all_inputs_is_claimed_only_after_all_inputs() {
    let bishop = Judged::problem(puzzles::find("bishop").unwrap()).unwrap();
    let finding = find(&bishop, AMPLE, |_| Outcome::Passed).unwrap();
    assert_eq!((finding.cases, finding.is_exhaustive), (64, true));
    assert!(
        !find(&own(LIST), Duration::from_millis(20), |_| Outcome::Passed).unwrap().is_exhaustive
    );
}

#[test]
fn the_largest_input_gets_its_turn_and_a_time_out_is_not_shrunk() {
    let finding = find(&own(LIST), Duration::ZERO, |input| {
        outcome(Verdict::TimeLimit, numbers(input)[0] > 900)
    });
    assert_eq!(numbers(&finding.unwrap().counterexample.unwrap().input)[0], 1000);
}

#[test]
fn a_time_out_that_does_not_repeat_alone_is_forgiven() {
    let runs = AtomicUsize::new(0);
    let finding = find(&own("x: 1..9"), AMPLE, |_| {
        outcome(Verdict::TimeLimit, runs.fetch_add(1, Relaxed) == 3)
    });
    assert!(finding.unwrap().counterexample.is_none());
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let runs = AtomicUsize::new(0);
    let finding =
        find(&own(LIST), AMPLE, |_| outcome(Verdict::Crash, runs.fetch_add(1, Relaxed) == 3));
    assert!(finding.unwrap().counterexample.unwrap().is_flaky);
}

#[test]
fn comparing_nothing_is_an_error() {
    assert!(find(&own("x: 1..9"), AMPLE, |_| Outcome::Skipped).is_err());
    assert!(find(&own("x: 1..9"), AMPLE, |_| Outcome::Survived).is_err());
}

#[test]
fn every_family_of_every_puzzle_keeps_to_the_judge_form() {
    for entry in &TABLE {
        let problem = Judged::problem(entry).unwrap();
        let small = problem
            .families()
            .into_iter()
            .flat_map(|family| [0, 7, 30, 200].map(|values| (family, values)));
        for (seed, (family, values)) in
            (0..).zip(small.chain(entry.families.iter().map(|&family| (family, MAX_VALUES))))
        {
            let input = problem.generate(family, values, seed).unwrap();
            let admitted = problem.admit(&Source::new(family.name, &*input)).unwrap();
            assert!(admitted == input, "{} {}", entry.about.id, family.name);
            let explanation = problem.solver.as_ref().unwrap().explanation(&input);
            let plain = anstream::adapter::strip_str(&explanation).to_string();
            assert!(
                plain.lines().count() < 200 && plain.lines().all(|line| line.chars().count() <= 80),
                "{plain}"
            );
        }
    }
}
