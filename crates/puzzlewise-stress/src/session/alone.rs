//! Finding a test case whose answer depends on the cases before it. That needs no reference.

use std::sync::atomic::Ordering::Relaxed;

use super::{Launch, Runner, Session, Start, Stop, Subject};
use crate::judge::{End, Expected, Input, Output, Run, Trial};
use crate::report::Counterexample;

/// Each costs a run, and state that leaks shows within a few.
const MAX_CASES: usize = 6;
const MAX_BYTES: usize = 4096;

const HINT: &str = "A test case must not depend on those before it. Look for a global, an array or a set \
    that is not cleared, or for a case that ends before it has read all of its input.";

/// `answer` as it would read for the case with this `number`, if it starts as `Case #1:` does.
fn numbered(answer: &str, number: usize) -> String {
    let label = answer.split(char::is_numeric).next().unwrap_or_default();
    let word = label.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_label = label.ends_with('#')
        || ["case", "test", "scenario", "set"].iter().any(|it| word.ends_with(it));
    if is_label { answer.replacen('1', &number.to_string(), 1) } else { answer.into() }
}

impl<R: Runner> Session<'_, R> {
    fn cases_of(&self, input: &Input) -> Option<Vec<Input>> {
        let is_wanted =
            self.ignores_answers() && !self.is_not_unique() && input.text.len() <= MAX_BYTES;
        let cases =
            self.shape().filter(|_| is_wanted)?.test_cases(input.data.as_ref()?, MAX_CASES)?;
        Some(cases.into_iter().map(Input::from).collect())
    }

    /// The answers to `cases`, one after another. `None` if a run does not end well.
    async fn answers_alone(
        &self,
        cases: &[Input],
        solution: &Subject<R>,
        start: Start<'_>,
    ) -> Result<Option<Output>, Stop> {
        let mut all = String::new();
        for (number, case) in (1..).zip(cases) {
            let launch = Launch { start, ..self.launch(&case.text, self.test.settings.time_limit) };
            let run = self.runner.run(&solution.program, launch).await?;
            if run.end != End::Status(0) {
                return Ok(None);
            }
            all += numbered(&run.output.text, number).trim_end();
            all.push('\n');
        }
        Ok(Some(all.into()))
    }

    /// A failure, if `run` gave other answers for the cases of `input` than each gets alone.
    pub(super) async fn compare_alone(
        &self,
        input: &Input,
        run: Run,
        solution: &Subject<R>,
    ) -> Result<Option<Trial>, Stop> {
        let is_program = solution.harness.call().is_none() && !self.test.adapts;
        let Some(cases) =
            self.cases_of(input).filter(|_| is_program && !self.are_cases_linked.load(Relaxed))
        else {
            return Ok(None);
        };
        let differs = |output: &Output| self.comparison().objection(&run.output, output).is_some();
        let Some(first) =
            self.answers_alone(&cases, solution, Start::MayBeWarm).await?.filter(differs)
        else {
            return Ok(None);
        };
        // With the right answer, this shows that the turns are no test cases.
        if input.answer.is_some() {
            self.are_cases_linked.store(true, Relaxed);
            return Ok(None);
        }
        // A program that draws lots has no one answer.
        let again = self
            .answers_alone(&cases, solution, Start::Cold)
            .await?
            .filter(|it| it.text == first.text);
        let Some(output) = again else { return Ok(None) };
        let whole = self
            .runner
            .run(&solution.program, self.launch(&input.text, self.test.settings.time_limit))
            .await?;
        let is_repeated = whole.output.text == run.output.text;
        let expected = Expected::Answer { output, cpu_time: run.cpu_time };
        Ok(is_repeated.then(|| Trial::compared(expected, whole, &self.comparison())))
    }

    /// Names the case that differs, if that is how `found` failed.
    pub(super) async fn explain_alone(
        &self,
        found: &mut Counterexample,
        solution: &Subject<R>,
    ) -> Result<bool, Stop> {
        let Some(cases) = self.cases_of(&found.input).filter(|_| found.input.answer.is_none())
        else {
            return Ok(false);
        };
        let mut got = found.failure.got.split_whitespace();
        let mut culprit = cases.len() - 1;
        for (place, case) in cases.chunks(1).enumerate() {
            let answer = self.answers_alone(case, solution, Start::Cold).await?.unwrap_or_default();
            if !numbered(&answer.text, place + 1)
                .split_whitespace()
                .all(|word| got.next() == Some(word))
            {
                culprit = place;
                break;
            }
        }
        found.alone = Some(cases[culprit].text.clone());
        found.detail = format!(
            "Test case {} gets another answer alone than here, so one of the two is wrong. What is expected above is the program's own answer to each case alone.",
            culprit + 1
        );
        found.hint = Some(HINT.into());
        Ok(true)
    }
}
