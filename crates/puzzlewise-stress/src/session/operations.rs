//! Leaving out the calls of a class that its statement forbids, such as `pop` on an empty stack.
//!
//! The reference tells which they are, by raising an error. It may have changed its state before
//! that, so it is asked again without them.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Runner, Session};
use crate::judge::{Expected, Fault, Input, Outcome, Output, Trial, Verdict};
use crate::report::Report;
use puzzlewise_shape::Value;
use puzzlewise_text::counted;

/// By the name of each operation.
#[derive(Default)]
pub struct CallCounts(Mutex<BTreeMap<String, Count>>);

#[derive(Default)]
struct Count {
    made: usize,
    left_out: usize,
    /// What the reference said, the first time that it raised an error.
    errors: String,
}

impl CallCounts {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Count>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Runner> Session<'_, R> {
    pub(super) fn reference_has_operations(&self) -> bool {
        self.reference
            .as_ref()
            .and_then(|it| it.harness.call())
            .is_some_and(|call| call.has_operations())
    }

    /// `input` without the calls on which the reference raised an error in `answer`, if there are any.
    pub(super) fn without_forbidden(
        &self,
        input: &Input,
        answer: &Output,
        errors: &str,
    ) -> Option<Input> {
        let (shape, data) =
            self.shape().zip(input.data.as_ref()).filter(|_| self.reference_has_operations())?;
        let Value::List(turns) = shape.arguments(data).pop()?.value else { return None };
        let (returned, mut counts) = (answer.calls_that_returned(), self.call_counts.lock());
        for (index, turn) in turns.iter().enumerate() {
            let first = if let Value::List(items) = turn { &items[0] } else { turn };
            let Value::Word(word) = first else { continue };
            let count = counts.entry(word.clone()).or_default();
            match &returned {
                None => count.made += 1,
                Some(returned) if returned.get(index) == Some(&false) => {
                    count.left_out += 1;
                    if count.errors.is_empty() {
                        count.errors = errors.into();
                    }
                }
                Some(_) => {}
            }
        }
        Some(shape.case(shape.keeping_turns(data, &returned?)).into())
    }

    /// With no word from the reference, a crash may come from a call that is forbidden.
    pub(super) fn excuse_forbidden(&self, trial: Trial, expected: &Expected) -> Trial {
        let is_crash =
            matches!(&trial.outcome, Outcome::Failed(failure) if failure.verdict == Verdict::Crash);
        let may_be_forbidden = || self.call_counts.lock().values().any(|count| count.left_out > 0);
        match is_crash && matches!(expected, Expected::TooHard) && may_be_forbidden() {
            true => Trial { outcome: Outcome::Uncompared, ..trial },
            false => trial,
        }
    }

    /// An operation that the reference never allows has not been tested, so a pass would be false.
    pub(super) fn note_forbidden(&self, report: &mut Report) -> Result<(), Fault> {
        let counts = self.call_counts.lock();
        let forbidden = Vec::from_iter(counts.iter().filter(|(_, count)| count.left_out > 0));
        if let Some((name, count)) =
            forbidden.iter().find(|(_, count)| count.made == 0 && report.counterexample.is_none())
        {
            let fault = Fault::new(format!(
                "the reference is at fault: it raises an error on every call of `{name}`"
            ));
            return Err(Fault { errors: count.errors.clone(), ..fault });
        }
        let parts = forbidden
            .iter()
            .map(|(name, count)| format!("{} of `{name}`", counted(count.left_out, "call")));
        let parts = Vec::from_iter(parts).join(", ");
        report.notes.extend(
            (!parts.is_empty()).then(|| {
                format!("Left out {parts}, on which the reference raised an error.").into()
            }),
        );
        Ok(())
    }
}
