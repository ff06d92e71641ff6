mod inputs;
mod many;
mod marks;
mod options;
pub mod programs;
mod report;
mod request;
mod rules;
mod samples;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use puzzlewise_stress::statement::signature;
use puzzlewise_stress::{self as stress, Conclusion, Input, Origin, Report, Stop, Summary};
use puzzlewise_text::{Advice, Mention};

use super::statement;
use crate::output;
use crate::tester::{self, Interrupted, Processes, Workspace};
pub use options::Test;
use options::word;
use report::{TextReport, describe_fault};

impl Test {
    pub fn run(mut self) -> Result<ExitCode> {
        let folder = inputs::holds_samples(&self.problem).then(|| self.problem.clone());
        let mut notes = Vec::new();
        let samples;
        (samples, self.limits) = inputs::list(self.input.iter().chain(&folder), &mut notes)?;
        let code = self.sources.first().and_then(|path| programs::open_source(path).ok().flatten());
        if statement::may_be_statement(&self.problem) {
            let signature = code.as_ref().map(|code| signature(code, self.function.as_deref()));
            let inputs = Vec::from_iter(samples.iter().map(|given| given.sample.clone()));
            self.text =
                Some(statement::open(&self.problem, &signature.unwrap_or_default(), &inputs)?);
        }
        if let Some(statement) = self.statement().filter(|_| self.limits == Default::default()) {
            self.limits = statement.limits.clone();
        }
        let origin = self.origin()?;
        if matches!(origin, Origin::Generator(_)) {
            self.check_order()?;
        }
        let source = self.sources.first().map(|path| &**path);
        let is_for_function =
            code.is_some_and(|code| code.source().is_some_and(|it| !it.outline().reads_input()));
        let mut given: Vec<_> = samples
            .iter()
            .map(|given| given.admit(origin.problem(), self.budget(), is_for_function))
            .collect::<Result<_>>()?;
        if let Some((statement, problem)) = self.statement().zip(origin.problem()) {
            given.extend(Input::of_statement(statement, problem).map_err(output::unlocated)?);
        }
        self.check(origin.problem(), &samples)?;
        if self.has_many() {
            notes.iter().for_each(|note| output::note(&note.worded(output::in_flags)));
            return self.run_many(given);
        }
        let test = self.request(source, origin, given)?;
        let mut report = self.search(&test)?;
        report.notes.extend(notes);

        let failing = report.counterexample.as_ref().map(|found| &*found.input.text);
        let save = self.save.as_deref().zip(failing);
        let saving = save
            .map(|(path, input)| output::write_file(path, tester::bytes::from_text(input)))
            .transpose();
        let given = samples
            .iter()
            .map(|given| &given.files.input)
            .zip(&test.settings.given)
            .find(|(path, input)| path.is_file() && failing == Some(&input.text));
        let saved = given
            .map(|(path, _)| &**path)
            .or(save.filter(|_| saving.is_ok()).map(|(path, _)| path));
        let cases = self.cases.map(|cases| format!(" --cases {cases}")).unwrap_or_default();
        let for_people = TextReport {
            report: &report,
            words: &|advice| self.words(advice, source),
            puzzle: test
                .origin
                .problem()
                .and_then(|problem| problem.built_in.as_deref())
                .filter(|_| !self.no_explain),
            has_only_samples: folder.is_some(),
            command: self.as_command(source),
            search_options: format!("--seed {}{cases}", self.seed),
            saved: saved.map(word),
            shape: self.statement().map(|statement| &*statement.shape),
        };
        // The report is printed even if the input could not be saved, and the verdict outlives a closed pipe.
        let printing = output::print(&if self.json {
            format!("{}\n", serde_json::to_value(self.summary(&report, source))?)
        } else {
            for_people.text()
        });
        saving.and(
            printing.or_else(
                |error| {
                    if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) }
                },
            ),
        )?;
        Ok(match report.conclusion() {
            Conclusion::Passed | Conclusion::Unchecked => ExitCode::SUCCESS,
            Conclusion::Inconclusive => ExitCode::from(crate::REFUSED),
            Conclusion::CompileError | Conclusion::Failed(_) => ExitCode::FAILURE,
        })
    }

    fn search(&self, test: &stress::Test) -> Result<Report> {
        tester::catch_interrupts()?;
        let runner = Processes::new(Workspace::new()?, self.jobs());
        pollster::block_on(test.run(&runner)).map_err(|stop| match stop {
            Stop::Fault(fault) => describe_fault(*fault),
            Stop::Interrupted => Interrupted.into(),
        })
    }

    fn summary(&self, report: &Report, source: Option<&Path>) -> Summary {
        let statement = self.statement().filter(|_| report.counterexample.is_some());
        let shape = statement.map(|statement| statement.shape.clone());
        Summary { shape, ..report.summary(&|advice| self.words(advice, source)) }
    }

    /// Advice to adapt is followed by the whole command.
    fn words(&self, advice: &Advice, source: Option<&Path>) -> String {
        let words = advice.worded(output::in_flags);
        if !advice.mentions(&Mention::TurnOn("adapt")) {
            return words;
        }
        let [before, after] = self.as_command(source);
        let files = self.input.iter().filter(|path| path.exists());
        let given = String::from_iter(files.map(|path| format!(" -i {}", word(path))));
        format!("{}:\n{before}{given} --adapt{after}", words.trim_end_matches('.'))
    }
}
