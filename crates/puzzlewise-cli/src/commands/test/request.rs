//! The test that the options ask for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use puzzlewise_code::build::{BuildOptions, Code, Language, Sanitizers};
use puzzlewise_code::languages::LANGUAGES;
use puzzlewise_statement::Statement;
use puzzlewise_stress::statement::time_limit;
use puzzlewise_stress::{
    self as stress, Budget, Checker, CheckerKind, Comparison, Input, Origin, Settings,
};

use super::inputs;
use super::{Test, programs};
use crate::commands::statement::Text;

impl Test {
    pub(super) fn budget(&self) -> Budget {
        self.cases.map_or(Budget::Time(self.seconds), Budget::Cases)
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }

    pub(super) fn statement(&self) -> Option<&Statement> {
        if let Some(Text::Statement(statement)) = &self.text { Some(statement) } else { None }
    }

    pub(super) fn origin(&self) -> Result<Origin> {
        let puzzle =
            puzzlewise_catalog::find(&self.problem.to_string_lossy()).ok().or(self.solver());
        let shape = self.text.as_ref().map(Text::shape);
        inputs::origin(
            &self.problem,
            shape.as_ref(),
            self.solver(),
            self.rules.of(puzzle)?,
            self.budget(),
        )
    }

    /// Without a `source`, the solution is the command.
    pub(super) fn request(
        &self,
        source: Option<&Path>,
        origin: Origin,
        given: Vec<Input>,
    ) -> Result<stress::Test> {
        let command = || Ok(Code::Command(self.command.clone()));
        let solution = source.map_or_else(command, programs::open)?;
        require(self.sanitize, "--sanitize", &solution, |language| language.can_sanitize())?;
        require(self.function.is_some(), "--function", &solution, |it| it.caller().is_some())?;
        if self.reference.is_none() && matches!(origin, Origin::OnlyGiven) {
            check_answers(&given)?;
        }
        let stated = self.statement().and_then(|statement| time_limit(statement, &solution));
        let defaults = Settings::new(self.budget());
        let at_fault = |role: &str| format!("the {role} is at fault");
        let reference = self.reference.as_deref().filter(|_| self.solver().is_none());
        let (kind, checker) = match self.output_validator {
            Some(_) => (CheckerKind::Validator, &self.output_validator),
            None => (CheckerKind::Testlib, &self.checker),
        };
        let open_checker = |path: &PathBuf| {
            let (code, flags) = match kind {
                CheckerKind::Validator => programs::open_with_flags(path)?,
                CheckerKind::Testlib => (programs::open(path)?, Vec::new()),
            };
            anyhow::Ok(Checker { kind, code, flags })
        };
        Ok(stress::Test {
            origin,
            solution,
            reference: reference.map(programs::open).transpose().context(at_fault("reference"))?,
            checker: checker
                .as_ref()
                .map(open_checker)
                .transpose()
                .context(at_fault(kind.name()))?,
            function: self.function.clone(),
            adapts: self.adapt,
            comparison: Comparison {
                ignores_case: self.ignore_case,
                tolerance: self.tolerance,
                ..Comparison::default()
            },
            build: BuildOptions {
                flags: self.flags.concat(),
                sanitizers: self.sanitize.then_some(Sanitizers::All),
                python: self.python.clone(),
                memory_limit: self
                    .memory_limit
                    .or(self.limits.memory.filter(|_| !self.sanitize))
                    .map(|megabytes| megabytes << 20),
                ..BuildOptions::default()
            },
            input_file: self.input_file.clone().or(self.limits.input_file.clone()),
            output_file: self.output_file.clone().or(self.limits.output_file.clone()),
            settings: Settings {
                seed: self.seed,
                time_limit: self
                    .time_limit
                    .or(stated)
                    .or(self.limits.time)
                    .unwrap_or(defaults.time_limit),
                ignores_time_from: self.ignore_time.then_some(0),
                given,
                ..defaults
            },
        })
    }
}

/// Refuses a flag that is given for a program in a language that it does not suit.
fn require(
    is_given: bool,
    flag: &str,
    code: &Code,
    suits: fn(&dyn Language) -> bool,
) -> Result<()> {
    if is_given && !code.source().is_some_and(|source| suits(source.language)) {
        let names = LANGUAGES.iter().filter(|language| suits(**language)).map(|it| it.name());
        bail!("{flag} needs a source file in {}", Vec::from_iter(names).join(" or "));
    }
    Ok(())
}

/// Refuses a sample whose answer only a reference could give.
fn check_answers(given: &[Input]) -> Result<()> {
    match given.iter().find(|input| input.answer.is_none()) {
        Some(input) => bail!(
            "{} has no answer beside it\nhelp: add its answer, which for a file NAME.in is in NAME.out or NAME.ans; or give --reference SOURCE",
            input.origin.as_deref().unwrap_or_default()
        ),
        None => Ok(()),
    }
}
