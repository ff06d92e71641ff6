//! What the search learns from answers and from times, and how it reports a time-out.

use super::*;
use crate::report::{Growth, Timing};

const LIMIT: Duration = Duration::from_secs(2);

/// A right program that takes `seconds`, and the time for which it runs.
fn taking(seconds: f64) -> (Trial, Duration) {
    let cpu_time = Duration::from_secs_f64(seconds).min(LIMIT);
    let end = if cpu_time == LIMIT { End::OutOfCpuTime } else { End::Status(0) };
    let run = Run { end, cpu_time, ..Run::printing("yes") };
    (Trial::judged(Expected::answer("yes".into()), run, None), cpu_time)
}

/// The answer is how many values at the start are digits of pi. It is wrong if all are.
fn digits_of_pi(job: &Job) -> Trial {
    let length = numbers(job)
        .into_iter()
        .zip([3, 1, 4, 1, 5, 9, 2, 6, 5])
        .take_while(|(a, b)| a == b)
        .count();
    let answer = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"][length];
    let run = Run::printing(if length < 9 { answer } else { "wrong" });
    Trial::compared(Expected::answer(answer.into()), run, &Comparison::default())
}

#[test]
fn rare_answers_lead_to_a_failure_that_chance_would_not_find() {
    let settings = Settings::new(Budget::Cases(300_000));
    let report = drive("a[9]: 0..9", settings, 2, |job, _| (digits_of_pi(job), RUN_TIME));
    assert!(!report.unwrap().has_passed());
}

#[test]
fn no_time_steers_a_budget_of_cases() {
    let inputs = |jobs: usize| {
        let (mut inputs, mut random) = (Vec::new(), Random::new(jobs as u64));
        let shape = "n: 1..30000\na[n]: 0..99";
        let report = drive(shape, Settings::new(Budget::Cases(1500)), jobs, |job, _| {
            inputs.push(job.input.text.clone());
            let (timed, time) = taking(random.up_to_by_magnitude(1900) as f64 / 1000.0);
            let answer = Expected::answer(numbers(job)[1].to_string());
            (Trial { usage: timed.usage, ..Trial::judged(answer, Run::printing("1"), None) }, time)
        });
        assert!(report.unwrap().has_passed());
        inputs.sort();
        inputs
    };
    assert!(inputs(1) == inputs(7));
}

#[test]
fn climbing_finds_what_is_slow_only_in_several_fields_at_once() {
    let shape = "n: 1..20000\nrepeat n { a: 0..10^6, b: 0..10^6, c: 0..10^6, d: 0..10^6 }";
    // Each field at its own end of the range makes the program four times slower.
    let seconds = |numbers: &[i64]| {
        let is_extreme = |field: &usize| {
            let mut values = numbers[1 + field..].iter().step_by(4);
            values
                .all(|&value| if field.is_multiple_of(2) { value < 1000 } else { value > 999_000 })
        };
        let factor = 4_f64.powi((0..4).filter(is_extreme).count() as i32);
        0.001 + 0.01 * factor * (numbers[0] as f64 / 20_000.0).powi(2)
    };
    let settings = Settings::new(Budget::Time(Duration::from_secs(30)));
    let report = drive(shape, settings, 2, |job, _| {
        let (trial, time) = taking(seconds(&numbers(job)));
        (trial, time + Duration::from_millis(10))
    });
    assert!(!report.unwrap().has_passed());
}

#[test]
fn a_time_out_is_made_smaller_and_its_growth_is_told() {
    for (exponent, name) in [(1, "linear"), (2, "quadratic"), (3, "cubic")] {
        let mut total = Duration::ZERO;
        let report =
            drive("n: 1..10^5\na[n]: 1..9", Settings::new(Budget::Cases(9)), 1, |job, _| {
                let (trial, time) =
                    taking(0.03 + 2.0 * (numbers(job)[0] as f64 / 7e3).powi(exponent));
                total += time;
                (trial, time)
            });
        let report = report.unwrap();
        let growth = summary(&report).growth.unwrap();
        let tokens = Size::of(&report.counterexample.unwrap().input.text).tokens;
        assert!((6900..10_000).contains(&tokens) && growth.timed_out == tokens, "{growth:?}");
        assert_eq!(growth.exponent, Some(f64::from(exponent)));
        assert!(report.notes[0].to_string().contains(name), "{:?}", report.notes);
        assert!(total < 7 * LIMIT, "{total:?}");
    }
}

#[test]
fn irregular_times_name_no_growth() {
    let growth = |millis: [u64; 5]| {
        let timing = |(step, millis): (usize, u64)| Timing {
            values: 1000 << step,
            time: Duration::from_millis(millis),
        };
        Growth { passed: millis.into_iter().enumerate().map(timing).collect(), timed_out: 32_000 }
    };
    assert_eq!(growth([10, 149, 154, 28, 1355]).summary(), None);
    assert!(growth([30, 10, 90, 330, 1290]).summary().unwrap().contains("about quadratic"));
}

#[test]
fn a_time_out_is_not_called_cut_short_once_every_size_was_tried() {
    let settings = Settings::new(Budget::Time(Duration::from_secs(3)));
    let report = drive("n: 1..10^5\na[n]: 1..9", settings, 1, |job, _| {
        taking(if numbers(job)[0] > 30_000 { 9.0 } else { 0.001 })
    });
    let report = report.unwrap();
    assert!(!report.has_passed() && report.notes.is_empty(), "{:?}", report.notes);
}

#[test]
fn a_short_time_out_is_shrunk_with_few_slow_runs() {
    let given = Problem::new(LIST, None).unwrap().admit("8\n9 8 -7 6 5 4 3 2\n").unwrap();
    let (settings, mut time_outs) = (Settings::new(Budget::Cases(9)), 0);
    let report = drive(LIST, Settings { given: vec![given.into()], ..settings }, 1, |job, _| {
        let hangs = numbers(job).iter().any(|&value| value < 0);
        time_outs += usize::from(hangs);
        taking(if hangs { 9.0 } else { 0.0 })
    });
    let found = report.unwrap().counterexample.unwrap();
    assert!(Size::of(&found.input.text).tokens == 2 && time_outs <= 5, "{found:?} {time_outs}");
}

#[test]
fn words_that_a_program_quotes_are_written_into_strings() {
    let words = vec!["pancakes".into(), "%d".into()];
    let settings = Settings { words, ..Settings::new(Budget::Cases(500)) };
    let report = drive("s[1..99]: \"a-z\"", settings, 1, |job, _| {
        (wrong_if(job.input.text.contains("pancakes")), RUN_TIME)
    });
    assert_eq!(report.unwrap().counterexample.unwrap().input.text, "pancakes\n");
}

#[test]
fn quadratic_time_on_one_structure_is_followed_to_its_time_out() {
    let settings = Settings::new(Budget::Time(Duration::from_secs(2)));
    let report = drive("n: 1..2*10^5\na[n]: 1..10^9 distinct", settings, 2, |job, _| {
        let numbers = numbers(job);
        let size = numbers[0] as f64 / 1e5;
        let work = if numbers[1..].is_sorted() { 1.9 * size * size } else { 0.0 };
        taking(0.003 + 0.01 * size + work)
    });
    assert!(summary(&report.unwrap()).growth.unwrap().timed_out < 150_000);
}

#[test]
fn numbers_beside_those_that_a_program_quotes_are_tried_as_values_and_as_sizes() {
    let fails: [fn(&[i64]) -> bool; 2] = [|all| all[1..].contains(&86_401), |all| all[0] == 777];
    for fails in fails {
        let settings =
            Settings { numbers: vec![777, 86_400], ..Settings::new(Budget::Cases(3000)) };
        let report = drive("n: 1..9999\na[n]: 1..10^9", settings, 1, |job, _| {
            (wrong_if(fails(&numbers(job))), RUN_TIME)
        });
        assert!(report.unwrap().counterexample.is_some());
    }
}

#[test]
fn a_rounding_error_is_found_where_the_answer_steps() {
    let report = drive("x: 10^16..10^18", Settings::new(Budget::Cases(3000)), 2, |job, _| {
        let x = numbers(job)[0];
        // No power of 2 or 10, which other stages try, is such a step.
        let (exact, rough) = ((3 * x + 7).isqrt(), ((3 * x + 7) as f64).sqrt() as i128);
        (compared(Expected::answer(exact.to_string()), Run::printing(&rough.to_string())), RUN_TIME)
    });
    assert!(report.unwrap().counterexample.is_some());
}
