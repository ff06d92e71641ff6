//! Running C and C++ under sanitizers without being asked to, beside a plain build that keeps the time.

use std::time::Duration;

use puzzlewise_code::build::{Build, BuildOptions, Code, Sanitizers, Symptom};
use puzzlewise_code::call::Role;

use super::{Launch, Runner, Session, Stop, Subject};
use crate::judge::{End, Run, shows};

/// A run under the sanitizers that takes longer is made again without them, for its true time.
const QUICK: Duration = Duration::from_millis(30);

const MAX_SAMPLES: usize = 8;

const WRAPS_NOTE: &str = "It overflows on a sample that it answers rightly, as a hash may do on purpose. \
    So the sanitizers were not used.";

const MISSING_NOTE: &str =
    "It could not be built with sanitizers, so overflows and bad indices were not looked for.";

pub(super) fn has_finding(errors: &str) -> bool {
    shows(errors, Symptom::BadAccess) || shows(errors, Symptom::Overflow)
}

impl<R: Runner> Session<'_, R> {
    /// `None` also if the compiler lacks them.
    pub(super) async fn sanitized(
        &self,
        code: &Code,
        build: &Build,
        is_for_site: bool,
    ) -> Option<R::Program> {
        let own = &self.test.build;
        code.source()
            .filter(|source| source.language.can_sanitize() && own.sanitizers.is_none())?;
        let sanitizers = match () {
            _ if self.ignores_answers() => Sanitizers::Overflow,
            _ if is_for_site => Sanitizers::Address,
            _ => return None,
        };
        // Their own memory is no part of the program's.
        let options =
            BuildOptions { sanitizers: Some(sanitizers), memory_limit: None, ..own.clone() };
        self.build_with(Role::Solution, code, build, options).await.ok()
    }

    /// The run under the sanitizers, if it can stand for a plain one.
    pub(super) async fn run_sanitized(
        &self,
        subject: &Subject<R>,
        launch: Launch<'_>,
    ) -> Result<Option<Run>, Stop> {
        let Some(sanitized) = &subject.sanitized else { return Ok(None) };
        let mut run = self.runner.run(sanitized, launch).await?;
        run.peak_memory = 0;
        // The checks are slow, and need more stack and memory. So only a finding of theirs counts.
        let is_quick = run.end == End::Status(0) && run.cpu_time < QUICK.min(launch.limit);
        Ok((is_quick || has_finding(&run.errors)).then_some(run))
    }

    /// Gives up the sanitizers if they object to a program on a sample that it answers rightly.
    /// Returns a note if they are wanted and not used.
    pub(super) async fn allow_overflow(
        &self,
        solution: &mut Subject<R>,
    ) -> Result<Option<String>, Stop> {
        let can_sanitize = self.test.solution.source().is_some_and(|it| it.language.can_sanitize());
        let may_wrap =
            self.ignores_answers() && can_sanitize && self.test.build.sanitizers.is_none();
        if may_wrap && solution.sanitized.is_none() && !self.test.adapts {
            return Ok(Some(MISSING_NOTE.into()));
        }
        let samples =
            self.test.settings.given.iter().filter(|input| may_wrap && input.answer.is_some());
        for sample in samples.take(MAX_SAMPLES) {
            let Ok(text) = solution.harness.standard_input(self.shape(), sample) else { continue };
            let run = self
                .run_sanitized(solution, self.launch(&text, self.test.settings.time_limit))
                .await?;
            if run.is_some_and(|run| shows(&run.errors, Symptom::Overflow)) {
                let sanitized = solution.sanitized.take();
                if self.try_input(sample, None, solution).await?.has_passed() {
                    return Ok(Some(WRAPS_NOTE.into()));
                }
                solution.sanitized = sanitized;
                break;
            }
        }
        Ok(None)
    }
}
