//! Making sure that the reference gave an answer, before another is called wrong on its word.

use std::collections::HashSet;
use std::time::Duration;

use puzzlewise_code::build::Code;
use puzzlewise_text::clipped;

use super::{Runner, Session, Stop, Subject};
use crate::judge::{Comparison, End, Expected, Fault, Input, Outcome, Output, Run, Trial, value};
use crate::report::{Conclusion, Counterexample, Doubt};
use crate::search::{Budget, Inputs, Search, Settings, Step, Timer};

/// How many simple inputs show what a reference always does, and how many at least.
pub(super) const PROBES: usize = 24;
const MIN_PROBES: usize = 4;

/// The search for a second answer of the reference.
const SECOND_ANSWER_CASES: usize = 300;
const SECOND_ANSWER_TIME: Duration = Duration::from_secs(2);

const PROMPT_WORDS: [&str; 5] = ["enter", "input", "please", "type ", "?"];

const IGNORES_INPUT: &str = "The reference gave the same answer for every input that was tried, and the \
    solution gave many. Check that the reference uses its input. If that answer is always right, the solution is wrong.";

impl<R: Runner> Session<'_, R> {
    /// What is sure to be the reference's fault is an error. What only may be is a doubt.
    pub(super) async fn check_reference(
        &self,
        found: &Counterexample,
        solution: &Subject<R>,
    ) -> Result<Option<Doubt>, Stop> {
        let Some(reference) = self.reference.as_ref().filter(|_| found.input.answer.is_none())
        else {
            return Ok(None);
        };
        let Some(answer) = self.right_answer(&found.input, self.test.settings.time_limit).await?
        else {
            return Ok(None);
        };
        let mut others = self.passes.all();
        let has_passed = !others.is_empty();
        if others.iter().all(|(_, other)| other.text == answer.text) {
            others.extend(
                self.probes(PROBES).await?.into_iter().map(|probe| (probe.input, probe.expected)),
            );
        }
        let any = |holds: &dyn Fn(&Output) -> bool| others.iter().any(|(_, other)| holds(other));
        let seems_constant = others.len() >= MIN_PROBES && !any(&|other| other.text != answer.text);
        let is_null = |output: &Output| output.is_value() && output.text == "null";
        let is_nan = |word: &str| word.trim_start_matches('-').eq_ignore_ascii_case("nan");
        let outline =
            self.test.reference.as_ref().and_then(Code::source).map(|source| source.outline());
        let function = reference.harness.call().map(|call| &call.function);
        let blame = |cause: &str| {
            Err(Fault::new(format!("the reference is at fault: it {cause}"))
                .on(&found.input.text)
                .into())
        };

        // `None` may be an empty list or tree, but not where other results are plain values.
        if is_null(&answer)
            && (seems_constant || any(&|other| !is_null(other) && !other.text.starts_with('[')))
            && outline
                .as_ref()
                .zip(function)
                .is_some_and(|(outline, it)| outline.may_run_off_end(it))
        {
            return blame("returns no value. Look for a missing `return`");
        }
        if answer.printed().split_whitespace().any(is_nan)
            && !found.input.text.contains("nan")
            && (seems_constant || any(&|other| other.text.contains(char::is_numeric)))
        {
            return blame("gives NaN, which is no number");
        }
        if function.is_none() && outline.is_some_and(|outline| outline.has_own_example()) {
            return blame("never reads its input");
        }
        if !has_passed && self.changes_nothing(reference, solution, &others) {
            return blame(
                "returns nothing, prints nothing and changes nothing. Look for a missing `return`",
            );
        }
        if !has_passed
            && let Some(prompt) = self.prompt(reference, &answer, &found.failure.got).await?
        {
            return blame(&format!(
                "prints the prompt `{}`. It must print its answer alone",
                clipped(&prompt, 60)
            ));
        }
        let is_blank = answer.text.trim().is_empty();
        if !(seems_constant && (is_blank || self.varies(solution, &others).await?))
            || self.has_second_answer(&answer).await?
        {
            return Ok(None);
        }
        if is_blank {
            return blame("prints nothing");
        }
        Ok(Some(Doubt { conclusion: Conclusion::Inconclusive, reason: IGNORES_INPUT.into() }))
    }

    /// Whether a search finds an input for which the reference does not give `answer`.
    async fn has_second_answer(&self, answer: &Output) -> Result<bool, Stop> {
        let Some(problem) = self.problem() else { return Ok(false) };
        let budget = match self.test.settings.budget {
            Budget::Cases(_) => Budget::Cases(SECOND_ANSWER_CASES),
            Budget::Time(time) => Budget::Time(time.min(SECOND_ANSWER_TIME)),
        };
        let timer = Timer::start(self.runner.clock());
        let mut search = Search::new(Inputs::Drawn(problem), Settings::new(budget), timer.clone());
        while let Step::Run(job) = search.next(timer.elapsed()) {
            let other = match job.reference_limit {
                Some(limit) => self.right_answer(&job.input, limit).await?,
                None => None,
            };
            let expected = match (job.reference_limit, other) {
                (_, Some(other)) if other.text != answer.text => return Ok(true),
                (_, Some(same)) => Expected::answer(same.text),
                (Some(_), None) => Expected::TooHard,
                (None, None) => Expected::NotAsked,
            };
            search.report(
                job,
                Trial::compared(expected, Run::printing(&answer.text), &Comparison::default()),
                timer.elapsed(),
            );
        }
        Ok(false)
    }

    /// Whether the solution has three answers or more for these inputs, and seldom the reference's.
    async fn varies(&self, solution: &Subject<R>, cases: &[(Input, Output)]) -> Result<bool, Stop> {
        let mut wrong = Vec::new();
        for (input, answer) in cases {
            let answer = Some(answer.clone());
            let trial = self.try_input(&Input { answer, ..input.clone() }, None, solution).await?;
            match trial.outcome {
                Outcome::Failed(failure) if failure.end == End::Status(0) => {
                    wrong.push(failure.got)
                }
                Outcome::Failed(_) => return Ok(false),
                _ => {}
            }
        }
        Ok(2 * wrong.len() > cases.len() && HashSet::<String>::from_iter(wrong).len() >= 3)
    }

    /// Whether the reference is judged by its first argument, which it leaves as it was.
    fn changes_nothing(
        &self,
        reference: &Subject<R>,
        solution: &Subject<R>,
        cases: &[(Input, Output)],
    ) -> bool {
        let Some((call, shape)) = reference.harness.call().zip(self.shape()) else { return false };
        let is_unchanged = |(input, answer): &(Input, Output)| {
            let text = input.data.as_ref().and_then(|data| call.text(&shape.arguments(data)));
            let start = format!(
                "{}({}",
                call.function.name,
                value::source(&answer.text, call.syntax.spelling())
            );
            answer.is_value() && text.is_some_and(|text| text.starts_with(&start))
        };
        call.function.returns_nothing
            && solution.harness.call().is_none_or(|call| !call.function.returns_nothing)
            && cases.len() >= MIN_PROBES
            && cases.iter().all(is_unchanged)
    }

    /// What the reference prints before it has read anything, if that asks for input.
    async fn prompt(
        &self,
        reference: &Subject<R>,
        answer: &Output,
        got: &str,
    ) -> Result<Option<String>, Stop> {
        if reference.harness.call().is_some() {
            return Ok(None);
        }
        let run = self.runner.run(&reference.program, self.probe("")).await?;
        let shared = run.output.text.chars().zip(answer.text.chars()).take_while(|(a, b)| a == b);
        let start = String::from_iter(shared.map(|(letter, _)| letter));
        // A label such as `Case #1:` may be printed before reading too.
        let waits_on_its_line = run.end != End::Status(0)
            && start == run.output.text
            && !start.ends_with('\n')
            && !start.contains(char::is_numeric);
        let asks = PROMPT_WORDS.iter().any(|word| start.to_lowercase().contains(word));
        let is_prompt = (waits_on_its_line || asks)
            && !start.trim().is_empty()
            && !got.starts_with(start.trim());
        Ok(is_prompt.then(|| start.trim().into()))
    }
}
