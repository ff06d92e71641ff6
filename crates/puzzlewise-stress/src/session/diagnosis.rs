//! The hints that need the solution's source, or more runs.

use puzzlewise_code::build::Symptom;
use puzzlewise_code::languages::sanitizer_finding;
use puzzlewise_text::{Advice, Mention};

use super::blame::missing_here;
use super::sanitizing::has_finding;
use super::{Runner, Session, Stop, Subject, Test};
use crate::adapt::{self, InputMode};
use crate::judge::{End, Fault, Verdict, shows};
use crate::report::{CompileError, Report};

/// A program that passed this many inputs has the right format.
const FORMAT_PROVED_AFTER: usize = 30;

/// A program that never gets its input may still pass a few by chance.
const FEW_PASSES: usize = 8;

const OTHER_JUDGE_NOTE: &str = "If it was written for a judge that allows fewer inputs, such as only smaller numbers or \
    square grids, {}.";

const COUNT_HINT: &str = "It ends if a line with `1` is put above this input, so it seems to read a count of tests \
    first. This input has none.";

const OVERFLOW_HINT: &str =
    "Use a wider type. If the value is meant to wrap around, as in a hash, use an unsigned one.";

const NO_INPUT_HINT: &str =
    "A function has no input to read. Put code that reads it under `if __name__ == \"__main__\":`.";

impl<R: Runner> Session<'_, R> {
    pub(super) fn compile_error(&self, messages: String) -> Result<Report, Stop> {
        let uncallable =
            self.test.solution.source().filter(|source| source.language.caller().is_none());
        if let Some(source) = uncallable.filter(|source| source.outline().lacks_main()) {
            let message = format!(
                "{} has no `main`, and functions in {} cannot be called",
                source.name,
                source.language.name()
            );
            return Err(Fault::new(message)
                .help("add a `main` that reads the input and prints the answer")
                .into());
        }
        if let Some(fault) = missing_here(&messages) {
            return Err(fault.into());
        }
        let source = self.test.solution.source().filter(|_| !self.test.adapts);
        let hint = source
            .and_then(|source| adapt::cause_of_compile_error(&source.text))
            .map(advise_adapting);
        Ok(Report { compile_error: Some(CompileError { messages, hint }), ..Report::default() })
    }

    pub(super) async fn diagnose(
        &self,
        report: &mut Report,
        solution: &Subject<R>,
    ) -> Result<(), Stop> {
        let Some(found) = report.counterexample.as_mut() else { return Ok(()) };
        found.input = self.as_allowed(&found.input).await?;
        if self.passes.all().len() < FEW_PASSES {
            self.check_files(&found.input, solution).await?;
        }
        if found.failure.verdict == Verdict::WrongAnswer {
            if self.explain_alone(found, solution).await? {
                return Ok(());
            }
            report.doubt = self.check_reference(found, solution).await?;
        }
        let has_option = found.hint.as_ref().is_some_and(|hint| {
            hint.has_mention(|it| matches!(it, Mention::TurnOn(_) | Mention::Set(..)))
        });
        let puzzle =
            self.problem().and_then(|problem| problem.built_in.as_ref()).filter(|_| !has_option);
        let notes = report.notes.len();
        report.notes.extend(
            puzzle.map(|puzzle| Advice::new(OTHER_JUDGE_NOTE, [Mention::Narrow(puzzle.id())])),
        );
        let (Test { build, adapts, .. }, source) = (self.test, self.test.solution.source());
        let (call, failure) = (solution.harness.call(), &found.failure);
        let arguments =
            self.shape().zip(found.input.data.as_ref()).map(|(shape, data)| shape.arguments(data));
        if let Some((call, arguments)) = call.zip(arguments) {
            found.call = call.text(&arguments);
            let is_for_site =
                source.is_some_and(|source| source.outline().is_for_site(&call.function));
            found.test_box = call.for_test_box(&arguments).filter(|_| is_for_site);
        }

        let is_sanitized = build.sanitizers.is_some() || has_finding(&failure.errors);
        let file_name = source.and_then(|source| source.path.file_name()).filter(|_| is_sanitized);
        if let Some(finding) =
            file_name.and_then(|name| sanitizer_finding(&failure.errors, &name.to_string_lossy()))
        {
            let may_wrap = shows(&failure.errors, Symptom::Overflow);
            (found.detail, found.hint) = (finding, may_wrap.then(|| OVERFLOW_HINT.into()));
            return Ok(());
        }
        let can_sanitize = source.is_some_and(|source| source.language.can_sanitize())
            && !is_sanitized
            && build.memory_limit.is_none();
        if can_sanitize && matches!(failure.end, End::Signal { name: "SIGSEGV", .. }) {
            found
                .hint
                .get_or_insert(Advice::new("To find the line, {}.", [Mention::TurnOn("sanitize")]));
        }
        if let Some(call) = call {
            if shows(&failure.errors, Symptom::EndOfInput) && !call.syntax.is_compiled() {
                found.hint = Some(NO_INPUT_HINT.into());
            } else if !adapts
                && call.answer_parameter().is_none()
                && call.function.returns_nothing
                && failure.verdict == Verdict::WrongAnswer
            {
                let may_print = solution.harness.may_print_answer(call);
                let printed = if may_print { "by what it prints, or else " } else { "" };
                report.notes.push(format!("The function returns nothing. So it is judged {printed}by its first argument afterwards.").into());
            }
        }

        if failure.verdict == Verdict::TimeLimit
            && matches!(solution.harness.mode, InputMode::Text)
            && report.compared <= FORMAT_PROVED_AFTER
            && self.passes.all().len() < FEW_PASSES
        {
            let counted = format!("1\n{}", found.input.text);
            let run = self.runner.run(&solution.program, self.probe(&counted)).await?;
            if run.end == End::Status(0)
                && self
                    .right_answer(&found.input, self.test.settings.time_limit)
                    .await?
                    .is_some_and(|right| {
                        run.output.text.split_whitespace().count()
                            == right.printed().split_whitespace().count()
                    })
            {
                found.hint =
                    Some(if *adapts { COUNT_HINT.into() } else { advise_adapting(COUNT_HINT) });
                return Ok(());
            }
        }
        let may_be_format = !self.has_class
            && report.compared <= FORMAT_PROVED_AFTER
            && !found.is_flaky
            && !failure.is_output_right
            && failure.verdict != Verdict::MemoryLimit;
        if may_be_format && !adapts && !has_option {
            let source = source.filter(|_| found.call.is_none());
            let cause = match source
                .and_then(|source| adapt::cause_in_source(source, self.shape().is_some()))
            {
                Some(cause) => Some(cause.into()),
                None => self.mistake_in_format(solution).await?,
            };
            if cause.is_some() && puzzle.is_some() {
                report.notes.remove(notes);
            }
            found.hint = cause.as_deref().map(advise_adapting).or(found.hint.take());
        }
        Ok(())
    }
}

fn advise_adapting(cause: &str) -> Advice {
    Advice::from(cause)
        .then(Advice::new(" To test it as it is written, {}.", [Mention::TurnOn("adapt")]))
}
