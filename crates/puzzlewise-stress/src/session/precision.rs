//! Failures that may come only from a reference that prints too few digits.

use super::reference::PROBES;
use super::{Runner, Session, Stop, Subject};
use crate::judge::{Precision, Verdict};
use crate::report::{Conclusion, Counterexample, Doubt, Report};

impl<R: Runner> Session<'_, R> {
    /// If rounding explains the failure in `report`, searches again for one that it does not explain.
    /// Without one, the first failure is in doubt.
    pub(super) async fn look_past_rounding(
        &self,
        report: &mut Report,
        solution: &Subject<R>,
    ) -> Result<(), Stop> {
        let Some(found) = &mut report.counterexample else { return Ok(()) };
        let Some(precision) = self.precision_that_explains(found).await? else { return Ok(()) };
        _ = self.precision.set(precision);
        let second =
            self.search(self.new_search(solution, &self.test.settings.given), solution).await?;
        match second.counterexample {
            Some(_) => *report = second,
            None => (found.hint, report.doubt) = (None, Some(too_few_digits(precision))),
        }
        Ok(())
    }

    async fn precision_that_explains(
        &self,
        found: &Counterexample,
    ) -> Result<Option<Precision>, Stop> {
        let (comparison, failure) = (self.comparison(), &found.failure);
        let is_printed = self.reference.as_ref().is_some_and(|it| it.harness.call().is_none());
        let is_compared = failure.verdict == Verdict::WrongAnswer && self.checker.is_none();
        let may_round = is_printed
            && is_compared
            && comparison.tolerance.is_some()
            && found.input.answer.is_none();
        let Some(expected) = failure.expected.as_ref().filter(|_| may_round) else {
            return Ok(None);
        };
        let (passes, probes) = (self.passes.all(), self.probes(PROBES).await?);
        let others = passes
            .iter()
            .map(|(_, answer)| answer)
            .chain(probes.iter().map(|probe| &probe.expected));
        Ok(Precision::find(&failure.got, expected, others.map(|answer| &*answer.text), comparison))
    }
}

fn too_few_digits(precision: Precision) -> Doubt {
    let digits = match precision {
        Precision::SignificantDigits(digits) => format!("{digits} digits"),
        Precision::DecimalPlaces(places) => format!("{places} decimal places"),
    };
    let reason = format!(
        "The reference prints only {digits}, which is too few for the tolerance, and the solution's answers \
         round to the reference's. Let the reference print more. If its answer is exact, the solution is wrong."
    );
    Doubt { conclusion: Conclusion::Inconclusive, reason: reason.into() }
}
