//! The search, on a fake clock, against programs that are only functions.

mod learning;

use std::cell::Cell;
use std::time::Duration;

use puzzlewise_shape::{Problem, Random, Size};

use super::{Budget, Inputs, Job, Search, Settings, Step};
use crate::judge::{Comparison, End, Expected, Fault, Input, Outcome, Run, Trial, Verdict};
use crate::report::{Report, Summary};

const LIST: &str = "n: 1..1000\na[n]: -10^9..10^9";
const TEN_SECONDS: Budget = Budget::Time(Duration::from_secs(10));

/// What a run takes on the fake clock: about that of Python.
const RUN_TIME: Duration = Duration::from_millis(40);

/// Runs up to `jobs` at once, which end in a random order. `trial` also gives each job's time.
fn drive(
    shape: &str,
    settings: Settings,
    jobs: usize,
    mut trial: impl FnMut(&Job, usize) -> (Trial, Duration),
) -> Result<Report, Fault> {
    let problem = Problem::new(shape, None).unwrap();
    let mut search = Search::new(Inputs::Drawn(&problem), settings, Default::default());
    let (mut now, mut running, mut random) = (Duration::ZERO, Vec::new(), Random::new(jobs as u64));
    loop {
        match if running.len() < jobs { search.next(now) } else { Step::Wait } {
            Step::Run(job) => running.push(job),
            Step::Generate(_) => unreachable!(),
            Step::Wait => {
                let job = running.swap_remove(random.below(running.len()));
                let (trial, time) = trial(&job, running.len());
                now += time / (running.len() as u32 + 1);
                search.report(job, trial, now);
            }
            Step::Done => {
                assert!(running.is_empty());
                return search.finish();
            }
        }
    }
}

/// A program that should print `yes`.
fn ending(verdict: Option<Verdict>) -> Trial {
    let (end, output) = match verdict {
        None => (End::Status(0), "yes"),
        Some(Verdict::WrongAnswer) => (End::Status(0), "no"),
        Some(Verdict::TimeLimit) => (End::OutOfCpuTime, ""),
        Some(_) => (End::Status(1), ""),
    };
    Trial::compared(
        Expected::answer("yes".into()),
        Run { end, ..Run::printing(output) },
        &Comparison::default(),
    )
}

fn find(
    shape: &str,
    budget: Budget,
    mut judge: impl FnMut(&[i64]) -> Trial,
) -> Result<Report, Fault> {
    drive(shape, Settings::new(budget), 2, |job, _| (judge(&numbers(job)), RUN_TIME))
}

fn summary(report: &Report) -> Summary {
    report.summary(&ToString::to_string)
}

fn numbers(job: &Job) -> Vec<i64> {
    job.input.text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn wrong_if(is_wrong: bool) -> Trial {
    ending(is_wrong.then_some(Verdict::WrongAnswer))
}

fn has_rare_pattern(numbers: &[i64]) -> bool {
    numbers[1..].windows(3).any(|run| run[0] > 1000 && run[1] < 0 && run[2] > run[0])
}

fn compared(expected: Expected, run: Run) -> Trial {
    Trial::compared(expected, run, &Default::default())
}

#[test]
fn a_failure_is_shrunk_to_its_cause() {
    let report = find(LIST, Budget::Cases(2000), |numbers| wrong_if(has_rare_pattern(numbers)));
    let found = report.unwrap().counterexample.unwrap();
    assert_eq!(
        (Size::of(&found.input.text), found.is_flaky),
        (Size { tokens: 4, length: 11 }, false)
    );
}

#[test]
fn examining_a_limit_leaves_time_for_enough_inputs() {
    let mut runs = 0;
    let report = drive(LIST, Settings::new(TEN_SECONDS), 1, |_, _| {
        runs += 1;
        match runs {
            3 => (Trial { outcome: Outcome::TooSlow, ..ending(None) }, Duration::from_secs(50)),
            _ => (ending(None), RUN_TIME),
        }
    });
    report.unwrap();
    assert!(runs > TEN_SECONDS.enough_evidence(), "{runs}");
}

#[test]
fn shrinking_keeps_the_verdict() {
    let given = vec![Problem::new(LIST, None).unwrap().admit("6\n9 8 7 6 5 4\n").unwrap().into()];
    let report = drive(LIST, Settings { given, ..Settings::new(TEN_SECONDS) }, 1, |job, _| {
        (
            ending(Some(if numbers(job)[0] >= 4 { Verdict::Crash } else { Verdict::WrongAnswer })),
            RUN_TIME,
        )
    });
    let found = report.unwrap().counterexample.unwrap();
    assert_eq!(found.input.text, "4\n0 0 0 0\n");
    assert!(found.hint.unwrap().to_string().contains("every input"));
}

#[test]
fn the_format_is_not_blamed_if_any_input_passes() {
    let report = find(LIST, TEN_SECONDS, |numbers| wrong_if(numbers[0] < 3));
    assert_eq!(report.unwrap().counterexample.unwrap().hint, None);
}

#[test]
fn complete_is_claimed_only_after_all_inputs() {
    let all = find("x: 1..64", TEN_SECONDS, |_| ending(None)).unwrap();
    assert_eq!((all.cases, all.compared, all.is_complete, all.notes.len()), (64, 64, true, 0));
    let some = find("x: 1..64", Budget::Cases(38), |_| ending(None)).unwrap();
    assert!(!some.is_complete && some.notes[0].to_string().contains("38 of the 64"), "{some:?}");
    assert!(!find(LIST, TEN_SECONDS, |_| ending(None)).unwrap().is_complete);
}

#[test]
fn the_largest_input_gets_its_turn() {
    for budget in [Budget::Time(Duration::ZERO), Budget::Cases(10)] {
        let report =
            find(LIST, budget, |numbers| ending((numbers[0] > 900).then_some(Verdict::TimeLimit)));
        assert!(report.unwrap().counterexample.unwrap().input.text.starts_with("1000\n"));
    }
}

#[test]
fn a_time_out_that_needs_other_jobs_beside_it_is_forgiven() {
    let report = drive("x: 1..99", Settings::new(Budget::Cases(200)), 3, |_, others| {
        (ending((others == 2).then_some(Verdict::TimeLimit)), RUN_TIME)
    });
    assert!(
        report.is_ok_and(|report| report.has_passed() && report.is_complete && report.cases == 99)
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let runs = Cell::new(0);
    let report = find(LIST, TEN_SECONDS, |_| {
        ending((runs.replace(runs.get() + 1) == 3).then_some(Verdict::Crash))
    });
    assert!(report.unwrap().counterexample.unwrap().is_flaky);
}

#[test]
fn comparing_nothing_is_an_error() {
    let blank = || Trial::judged(Expected::answer("\n".into()), Run::printing(""), None);
    let too_hard = || compared(Expected::TooHard, Run::printing("1"));
    for trial in [Trial::not_allowed(), too_hard(), blank()] {
        for (shape, budget) in [("x: 1..9", TEN_SECONDS), (LIST, Budget::Cases(5))] {
            assert!(
                find(shape, budget, |_| trial.clone())
                    .unwrap_err()
                    .message
                    .contains("nothing was compared")
            );
        }
    }
}

#[test]
fn skipped_inputs_are_counted_and_their_size_is_told() {
    let judge = |numbers: &[i64]| if numbers[0] > 20 { Trial::not_allowed() } else { ending(None) };
    let report = find(LIST, Budget::Cases(300), judge).unwrap();
    assert!(report.cases == 300 && report.skipped > 0 && report.largest == 21, "{report:?}");
    assert!(report.notes[0].to_string().contains("up to 1001 tokens"), "{report:?}");
}

#[test]
fn a_budget_of_cases_gives_the_same_inputs_with_any_number_of_jobs() {
    let search = |jobs, fails: fn(&[i64]) -> bool| {
        let mut inputs = Vec::new();
        let report = drive(LIST, Settings::new(Budget::Cases(400)), jobs, |job, _| {
            inputs.push((job.input.text.clone(), job.reference_limit.is_some()));
            let trial = match numbers(job) {
                numbers if numbers[0] % 7 == 3 => Trial::not_allowed(),
                _ if job.reference_limit.is_none() => {
                    compared(Expected::NotAsked, Run::printing(""))
                }
                numbers if numbers[0] > 30 => compared(Expected::TooHard, Run::printing("")),
                numbers => wrong_if(fails(&numbers)),
            };
            (trial, RUN_TIME * jobs as u32)
        });
        inputs.sort();
        (summary(&report.unwrap()), inputs)
    };
    let (passing, failing) = (search(1, |_| false), search(1, has_rare_pattern).0);
    assert_eq!((passing.0.cases, failing.got.as_deref()), (400, Some("no")));
    for jobs in [2, 5, 40] {
        assert!(search(jobs, |_| false) == passing, "{jobs}");
        assert_eq!(search(jobs, has_rare_pattern).0, failing);
    }
}

/// A search with a reference that takes `seconds` on each input, and the time that it wasted.
fn with_slow_reference(
    shape: &str,
    seed: u64,
    seconds: fn(&[i64]) -> f64,
    fails: fn(&[i64]) -> bool,
) -> (Report, Duration) {
    let mut wasted = Duration::ZERO;
    let report = drive(shape, Settings { seed, ..Settings::new(TEN_SECONDS) }, 2, |job, _| {
        let numbers = numbers(job);
        let needed = Duration::from_secs_f64(seconds(&numbers).min(1e6));
        match job.reference_limit {
            Some(limit) if needed <= limit => (wrong_if(fails(&numbers)), RUN_TIME + needed),
            Some(limit) => {
                wasted += limit;
                (compared(Expected::TooHard, Run::printing("")), RUN_TIME + limit)
            }
            None => (compared(Expected::NotAsked, Run::printing("")), RUN_TIME),
        }
    });
    (report.unwrap(), wasted)
}

#[test]
fn a_slow_reference_still_answers_all_that_it_can() {
    let fibonacci = |numbers: &[i64]| 1.62_f64.powi(numbers[0] as i32) * 1e-7;
    for seed in 0..20 {
        let (report, _) =
            with_slow_reference("n: 1..90", seed, fibonacci, |numbers| numbers[0] >= 27);
        assert_eq!(report.counterexample.unwrap().input.text, "27\n");
        let fails = |numbers: &[i64]| numbers[0] >= 17 && numbers[1] > 1000;
        assert!(
            !with_slow_reference("n: 1..90, m: 1..10^9", seed, fibonacci, fails).0.has_passed()
        );
        let hangs_on_one = |numbers: &[i64]| if numbers[0] == 2 { 1e6 } else { 0.0 };
        assert!(
            !with_slow_reference("n: 1..10^6", seed, hangs_on_one, |numbers| numbers[0] > 40)
                .0
                .has_passed()
        );
    }
}

#[test]
fn a_slow_reference_wastes_little_of_the_budget() {
    for seconds in [
        |numbers: &[i64]| 2_f64.powi(numbers[0] as i32) * 1e-6,
        |numbers: &[i64]| numbers[0].pow(3) as f64 * 1e-6,
    ] {
        let (report, wasted) = with_slow_reference(LIST, 0, seconds, |_| false);
        assert!(wasted < Duration::from_secs(7), "{wasted:?} of two workers' 20 s");
        assert!(
            report.compared < report.cases && report.notes[0].to_string().contains("too slow"),
            "{report:?}"
        );
    }
}

#[test]
fn time_outs_can_be_set_aside() {
    let settings = || Settings { ignores_time_from: Some(0), ..Settings::new(TEN_SECONDS) };
    let slow_from_9 = |job: &Job, is_wrong| match numbers(job)[0] {
        9.. => (ending(Some(Verdict::TimeLimit)), Duration::from_secs(2)),
        _ => (wrong_if(is_wrong), RUN_TIME),
    };
    let passed = drive(LIST, settings(), 2, |job, _| slow_from_9(job, false)).unwrap();
    assert!(
        passed.has_passed()
            && passed.compared > 100
            && passed.notes[0].to_string().contains("set aside"),
        "{passed:?}"
    );
    let failed =
        drive(LIST, settings(), 2, |job, _| slow_from_9(job, numbers(job)[0] == 6)).unwrap();
    assert_eq!(failed.counterexample.unwrap().failure.verdict, Verdict::WrongAnswer);
}

#[test]
fn of_a_generators_inputs_the_smallest_that_fails_is_reported() {
    for budget in [TEN_SECONDS, Budget::Cases(300)] {
        let (mut search, mut now) = (
            Search::new(Inputs::Generated, Settings::new(budget), Default::default()),
            Duration::ZERO,
        );
        loop {
            now += RUN_TIME / 4;
            match search.next(now) {
                Step::Generate(seed) => {
                    search.supply(seed, "7 ".repeat(30 - seed as usize * 7 % 30))
                }
                Step::Run(job) => {
                    let trial = wrong_if(numbers(&job).len() >= 5);
                    search.report(job, trial, now);
                }
                Step::Wait => unreachable!(),
                Step::Done => break,
            }
        }
        let report = search.finish().unwrap();
        assert!(report.notes[0].to_string().contains("seed"));
        assert_eq!(report.counterexample.unwrap().input.text, "7 ".repeat(5));
    }
}

#[test]
fn a_function_gets_every_reading_of_a_text() {
    let shape = "a[1..2]: 1..1, b[1..2]: 1..1";
    for (calls_function, cases, compared, is_complete) in
        [(false, 9, 3, true), (true, 9, 4, true), (true, 3, 3, false)]
    {
        let settings = Settings { calls_function, ..Settings::new(Budget::Cases(cases)) };
        let report = drive(shape, settings, 2, |_, _| (ending(None), RUN_TIME)).unwrap();
        assert_eq!((report.compared, report.is_complete), (compared, is_complete));
    }
}

#[test]
fn a_sample_that_is_given_twice_stands_for_one_input() {
    let case = Problem::new("x: 1..3", None).unwrap().admit("1\n").unwrap();
    let given = vec![Input { answer: Some("yes".into()), ..case.into() }; 2];
    let settings = Settings { given, ..Settings::new(Budget::Cases(3)) };
    let report = drive("x: 1..3", settings, 1, |_, _| (ending(None), RUN_TIME)).unwrap();
    assert!(
        !report.is_complete && report.notes[0].to_string().contains("2 of the 3"),
        "{report:?}"
    );
}

#[test]
fn inputs_that_only_seemed_too_hard_are_compared_in_the_end() {
    for seed in 0..20 {
        let hangs_on_one = |numbers: &[i64]| if numbers[0] == 4 { 1e6 } else { 0.0 };
        let (report, _) = with_slow_reference("n: 1..60", seed, hangs_on_one, |_| false);
        assert_eq!((report.cases, report.compared), (60, 59), "{seed}");
    }
}

/// The program crashes from 200 values on. The reference answers up to 20, and may refuse one size.
fn crash_beyond_the_reference(refused: Option<i64>) -> (Report, usize) {
    let mut time_outs = 0;
    let report = drive(LIST, Settings::new(Budget::Cases(300)), 1, |job, _| {
        let count = numbers(job)[0];
        let expected = match job.reference_limit {
            None => Expected::NotAsked,
            Some(_) if Some(count) == refused => Expected::NotAllowed,
            Some(_) if count <= 20 => Expected::answer("yes".into()),
            Some(_) => Expected::TooHard,
        };
        time_outs += usize::from(matches!(expected, Expected::TooHard));
        let run = Run { end: End::Status((count >= 200).into()), ..Run::printing("yes") };
        (compared(expected, run), RUN_TIME)
    });
    (report.unwrap(), time_outs)
}

#[test]
fn shrinking_a_crash_does_not_wait_for_a_slow_reference() {
    let (report, time_outs) = crash_beyond_the_reference(None);
    assert!(report.counterexample.unwrap().input.text.starts_with("200\n"));
    assert!(time_outs < 40, "{time_outs}");
    let (report, time_outs) = crash_beyond_the_reference(Some(1));
    assert!(
        report.notes.iter().any(|note| note.to_string().contains("keeps the rules")),
        "{report:?}"
    );
    assert!(time_outs < 100, "{time_outs}");
}
