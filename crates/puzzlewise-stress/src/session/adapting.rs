//! Trying a program's harnesses on simple inputs: to adapt it, or to learn that it needs that.

use std::time::Duration;

use puzzlewise_code::build::Build;
use puzzlewise_code::call::Role;
use puzzlewise_code::outline::{Outline, without_web_markup};

use super::{Launch, NotBuilt, Origin, Runner, Session, Stop, Subject};
use crate::adapt::{self, Candidate, Choice, Chooser, InputMode, Probe};
use crate::judge::{Fault, Input};
use crate::search::Timer;

/// How many simple inputs decide how to adapt a program, and whether to advise it.
const ADAPTING_PROBES: usize = 24;
const HINT_PROBES: usize = 10;

/// So many are tried however slow the reference is.
const MIN_PROBES: usize = 4;

/// A simple input needs no more time than this, and a wrong harness may well loop for ever.
const PROBE_LIMIT: Duration = Duration::from_secs(2);

/// A harness that passes this share of the simple inputs is taken to be the one that was meant.
const CONVINCING: f64 = 0.75;

impl<R: Runner> Session<'_, R> {
    /// The solution in the harness that passes most probes, and the notes that say what that does.
    pub(super) async fn adapt(&self) -> Result<(Subject<R>, Vec<String>), NotBuilt> {
        let (code, candidates) = (&self.test.solution, self.candidates().await?);
        let probes = self.probes(ADAPTING_PROBES).await?;
        let mut chooser = Chooser::new(
            &candidates,
            &self.plain_harness(),
            self.shape(),
            &probes,
            self.comparison(),
        );
        let mut programs = Vec::from_iter(candidates.iter().map(|_| None));
        let (mut not_compiled, mut not_callable) = (None, None);
        while let Some((index, input)) = chooser.next_run() {
            let build = &candidates[index].build;
            if programs[index].is_none() {
                let is_caller = matches!(build, Build::Caller { .. });
                match self.build(Role::Solution, code, build).await {
                    Ok(program) => programs[index] = Some(program),
                    Err(error @ NotBuilt::NotCompiled(_)) if is_caller => {
                        _ = not_compiled.get_or_insert(error)
                    }
                    Err(error @ NotBuilt::NotCompiled(_)) => not_compiled = Some(error),
                    Err(error @ NotBuilt::Stopped(Stop::Fault(_))) if is_caller => {
                        _ = not_callable.get_or_insert(error)
                    }
                    Err(error) => return Err(error),
                }
            }
            match &programs[index] {
                Some(program) => {
                    chooser.report(self.runner.run(program, self.probe(&input)).await?)
                }
                None => chooser.drop_candidate(index),
            }
        }
        match (chooser.finish(), not_callable) {
            // A candidate that could not be built may be the one that the listing needs.
            (choice, Some(error)) if !choice.as_ref().is_some_and(is_convincing) => Err(error),
            (Some(choice), _) => {
                self.check_input_arrives(&choice)?;
                self.check_shape_suits(&choice.harness)?;
                let Choice { candidate, harness, notes, .. } = choice;
                let program = match programs.swap_remove(candidate) {
                    Some(program) => program,
                    None => self.build(Role::Solution, code, &candidates[candidate].build).await?,
                };
                Ok((Subject { program, sanitized: None, harness }, notes))
            }
            (None, _) => Err(not_compiled
                .unwrap_or_else(|| Fault::new("there is no way to run the program").into())),
        }
    }

    /// Why `solution` fails, if that is only the format of its input or output.
    pub(super) async fn mistake_in_format(
        &self,
        solution: &Subject<R>,
    ) -> Result<Option<String>, Stop> {
        let Subject { program, harness, .. } = solution;
        let candidates = match harness.call() {
            Some(_) => vec![Candidate {
                build: Build::AsItStands,
                modes: vec![(harness.mode.clone(), Vec::new())],
            }],
            None => adapt::candidates(None, None, None)?,
        };
        let probes = self.probes(HINT_PROBES).await?;
        let mut chooser =
            Chooser::new(&candidates, harness, self.shape(), &probes, self.comparison());
        while let Some((_, input)) =
            chooser.next_run().filter(|_| !chooser.best().is_some_and(is_convincing))
        {
            chooser.report(self.runner.run(program, self.probe(&input)).await?);
        }
        let choice =
            chooser.finish().filter(|choice| is_convincing(choice) && !choice.notes.is_empty());
        Ok(choice.map(|choice| adapt::cause_of(&choice.harness)))
    }

    /// Refuses a listing that works on its own example, whatever it is given.
    fn check_input_arrives(&self, choice: &Choice) -> Result<(), Fault> {
        let Some(source) = self.test.solution.source().filter(|_| !is_convincing(choice)) else {
            return Ok(());
        };
        let cleaned = without_web_markup(&source.text);
        let outline = Outline::new(&cleaned, source.language.syntax());
        let function =
            choice.harness.call().map(|call| &call.function).filter(|it| !it.name.is_empty());
        let cause = match function.map(|function| (function, outline.global_example(function))) {
            Some((function, Some(name))) => {
                format!("`{}` reads `{name}`, which is the example in the file", function.name)
            }
            None if outline.has_own_example()
                && !choice.has_varied()
                && self.shape().is_some()
                && source.language.caller().is_some() =>
            {
                "the file reads no input, and has no function or variable that takes it".into()
            }
            _ => return Ok(()),
        };
        Err(Fault::new(format!("the input never reaches the code: {cause}"))
            .help("put the work into a function that takes the input as its parameters"))
    }

    async fn candidates(&self) -> Result<Vec<Candidate>, NotBuilt> {
        let code = &self.test.solution;
        let Some(source) = code.source() else { return Ok(adapt::candidates(None, None, None)?) };
        let cleaned = without_web_markup(&source.text);
        let outline = Outline::new(&cleaned, source.language.syntax());
        let candidates = self.function_in(source, &outline, Role::Solution).and_then(|function| {
            let model =
                function.as_ref().and_then(|function| self.like_reference(&outline, function));
            let mut candidates = adapt::candidates(
                Some(source),
                model.as_ref().map(|call| &call.function).or(function.as_ref()),
                self.sample.as_deref(),
            )?;
            if let Some(model) = model {
                candidates.truncate(1);
                candidates.iter_mut().for_each(|candidate| {
                    candidate.modes = vec![(InputMode::Call(model.clone().into()), Vec::new())]
                });
            }
            Ok(candidates)
        });
        self.unless_not_compiled(candidates, Role::Solution, code, &Build::Cleaned(cleaned)).await
    }

    /// Those of `count` simple inputs whose answers are quickly known.
    pub(super) async fn probes(&self, count: usize) -> Result<Vec<Probe>, Stop> {
        let (timer, budget) = (Timer::start(self.runner.clock()), self.test.settings.budget);
        let is_late = || budget.for_preparing().is_some_and(|limit| timer.elapsed() >= limit);
        let mut inputs = Vec::new();
        match &self.test.origin {
            Origin::Problem(problem) => {
                let simple = || problem.simple_cases(count);
                let (cases, _) = timer.within(budget.for_minor_job(), &problem.shape, simple);
                inputs.extend(cases.into_iter().map(Input::from))
            }
            Origin::OnlyGiven => {
                inputs.extend(self.test.settings.given.iter().take(count).cloned())
            }
            Origin::Generator(_) => {
                for seed in (1..=count as u64).take_while(|_| !is_late()) {
                    inputs.push(Input { text: self.generate(seed).await?, ..Input::default() });
                }
            }
        }
        let (mut probes, examples) =
            (Vec::new(), self.problem().map_or(0, |problem| problem.examples.len()));
        for (index, input) in inputs.into_iter().enumerate() {
            if index >= MIN_PROBES && is_late() {
                break;
            }
            let (expected, is_example) =
                (self.right_answer(&input, PROBE_LIMIT / 4).await?, index < examples);
            probes.extend(expected.map(|expected| Probe { input, expected, is_example }));
        }
        Ok(probes)
    }

    pub(super) fn probe<'i>(&'i self, input: &'i str) -> Launch<'i> {
        self.launch(input, self.test.settings.time_limit.min(PROBE_LIMIT))
    }
}

fn is_convincing(choice: &Choice) -> bool {
    choice.success >= CONVINCING
}
