//! All work asks its watch often, and ends soon after it is told to.
//!
//! The clock is the number of terms that have been computed, which the watch knows nothing of.

use std::cell::Cell;

use super::parsed;
use super::random_shape::random_shape;
use crate::{Enumeration, Problem, Random, Shape, Shrinker, Template};

/// Some milliseconds.
const MAX_TERMS_UNASKED: u64 = 60_000;

const HARD: [&str; 6] = [
    "hn: 9..10^5\nh[i in 1..hn]: 1..hn distinct\nrequire h[h[i]] == i and h[i] != i",
    "h[i in 1..50000]: 1..10^9\nrequire prime(h[i] * h[i+1] + i)",
    "h[i in 1..30000]: 1..10^9, hk: 2..10^9\nrequire (h[i] + i) % hk == 1",
    "hx: 2..10^9, hy: 2..10^9\nrequire hx * hy == 999999937 * 999999929",
    "repeat 10^5 distinct {\nhx: 1..999, hy: 1..999\nrequire (hx * hy) % 97 == 5\n}",
    "h[i in 1..10^5]: 0..i*i%7\nrequire count(h, i % 9) == sum(h) % 1000",
];

thread_local! {
    static TERMS: Cell<u64> = const { Cell::new(0) };
}

pub fn count_term() {
    TERMS.set(TERMS.get() + 1);
}

/// Stops `work` at that question. Also returns whether it came so far.
fn watched<T>(shape: &Shape, mut questions: usize, work: impl FnOnce() -> T) -> (T, bool) {
    let check = || {
        let terms = TERMS.take();
        assert!(terms <= MAX_TERMS_UNASKED, "{terms} terms with no question");
    };
    TERMS.set(0);
    let should_stop = move || {
        check();
        questions -= 1;
        questions == 0
    };
    let outcome = shape.watch.over(should_stop, work);
    check();
    outcome
}

#[test]
fn all_work_on_a_hard_shape_can_be_stopped() {
    let mut stops = 0;
    for seed in 0..48 {
        let text = format!("{}\n{}", random_shape(seed, 30).1, HARD[seed as usize % HARD.len()]);
        println!("{text}\n");
        let Ok(problem) = Problem::new(&text, None) else { continue };
        let mut random = Random::new(seed);
        let (shape, questions) = (&problem.shape, 1 << random.below(12));
        let (family, template) =
            (random.pick(&problem.families()), Template::random(shape, &mut random));
        let (checked, is_cut) = watched(shape, questions, || problem.check_has_input());
        assert!(checked.is_ok() || !is_cut);
        let (mut cases, is_cut) = watched(shape, questions, || problem.simple_cases(3));
        stops += usize::from(is_cut);
        let (drawn, _) = watched(shape, questions, || problem.draw(family, 200_000, &mut random));
        cases.extend(drawn.ok().map(|(case, _)| case));
        let (drawn, _) = watched(shape, questions, || template.draw(shape, 200_000));
        cases.extend(drawn.map(|data| shape.case(data)));
        let Some(case) = cases.last().cloned() else { continue };

        let (mutated, _) = watched(shape, questions, || shape.mutate(&case.data, &mut random));
        cases.extend(mutated.map(|data| shape.case(data)));
        let (read, is_cut) = watched(shape, questions, || shape.read(&case.text));
        assert!(read.is_ok() || is_cut);
        let mut shrinker = Shrinker::new(shape, case);
        let candidates = || std::iter::from_fn(|| shrinker.next_candidate()).last();
        cases.extend(watched(shape, questions, candidates).0);
        assert!(cases.into_iter().all(|case| shape.checked(case.data).is_ok()));
    }
    assert!(stops >= 16, "only {stops} shapes were hard");
}

#[test]
fn an_enumeration_that_was_stopped_is_not_complete() {
    let shape = parsed("a[3]: 1..7;require sum(a) % 3 == 0");
    let all = Enumeration::new(&shape).count();
    for questions in 1.. {
        let mut enumeration = Enumeration::new(&shape);
        let (count, is_cut) = watched(&shape, questions, || enumeration.by_ref().count());
        assert_eq!((enumeration.next(), enumeration.is_complete()), (None, !is_cut));
        if !is_cut {
            return assert!(count == all && questions > 5);
        }
    }
}
