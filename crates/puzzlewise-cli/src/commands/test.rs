use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::puzzles::whole;
use crate::tester::{
    self, Comparison, Finding, NotCompiled, Oracle, Problem, Program, ProgramJudge, Reference,
    Report, Settings, Workshop,
};
use crate::text::{shell_word, visible};
use crate::{input, output};

const DEFAULT_TIME_LIMIT: &str = "2";

#[derive(Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  puzzlewise test board-cutting mine.py
  puzzlewise test board-cutting mine.py --function min_cost
  puzzlewise test bishop -- ruby mine.rb
  puzzlewise test problem.shape --reference brute.py mine.cpp

This is no sandbox: the programs run with all your rights."
)]
pub struct Test {
    /// An id from `puzzlewise list`, or a shape file for a problem of your own
    #[arg(value_name = "PUZZLE|FILE.shape")]
    problem: PathBuf,

    /// The program to test: .py, .cpp, .cc, .c, .rs, .java or .js
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Or any command that reads the input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Call this Python function, or this method of Solution, with the input's fields but not its counts
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    function: Option<String>,

    /// How long to search. Shrinking may take as long again
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,

    /// CPU time for one run. The wall clock gets three times that
    #[arg(long, value_name = "S", default_value = DEFAULT_TIME_LIMIT, value_parser = seconds)]
    time_limit: Duration,

    /// Each seed gives other random inputs
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole)]
    seed: u64,

    /// How many runs at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// Print {"verdict", "cases"}, and on a failure "input", "expected", "got" and "hint"
    #[arg(long)]
    json: bool,

    /// Write the failing input to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Start from this input, in judge form
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// A slow but sure solution. Its exit status 43 skips an input that is not allowed
    #[arg(long, value_name = "SOURCE", help_heading = "For a shape file")]
    reference: Option<PathBuf>,

    /// Judges where several answers are right: `checker INPUT OUTPUT ANSWER`, status 0 to accept
    #[arg(long, value_name = "SOURCE", help_heading = "For a shape file")]
    checker: Option<PathBuf>,

    /// Compare decimals within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", help_heading = "For a shape file", conflicts_with = "checker", value_parser = tolerance)]
    tolerance: Option<f64>,
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        let problem = super::problem::open(&self.problem)?;
        let first = self
            .input
            .as_deref()
            .map(|path| problem.admit(&input::read_source(path)?))
            .transpose()?;
        self.check_options(&problem)?;
        tester::catch_interrupts()?;
        let finding = self.find(&problem, first.clone())?;

        let save = self.save.as_deref().zip(finding.failing_input());
        let saving = save.map(|(path, input)| output::write_file(path, input)).transpose();
        let given = self
            .input
            .as_deref()
            .filter(|path| path.is_file() && finding.failing_input() == first.as_deref());
        let saved = save.filter(|_| saving.is_ok()).map(|(path, _)| path).or(given).map(word);
        let report = Report {
            problem: &problem,
            finding: &finding,
            command: self.as_command(),
            seed: self.seed,
            saved,
        };
        // The report is printed even if the input could not be saved, and the verdict outlives a closed pipe.
        let printing =
            output::print(&if self.json { format!("{}\n", report.json()) } else { report.text() });
        saving.and(
            printing.or_else(
                |error| {
                    if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) }
                },
            ),
        )?;
        Ok(if finding.counterexample.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn check_options(&self, problem: &Problem) -> Result<()> {
        let has_shape_option =
            self.reference.is_some() || self.checker.is_some() || self.tolerance.is_some();
        if problem.solver.is_some() && has_shape_option {
            bail!(
                "--reference, --checker and --tolerance are for a shape file: a puzzle has its own solver"
            );
        }
        let Some(save) = self.save.as_ref().and_then(|path| path.canonicalize().ok()) else {
            return Ok(());
        };
        let own_files = [
            Some(&self.problem),
            self.source.as_ref(),
            self.reference.as_ref(),
            self.checker.as_ref(),
        ];
        if own_files
            .into_iter()
            .flatten()
            .any(|path| path.canonicalize().is_ok_and(|path| path == save))
        {
            bail!("--save would overwrite {}, which is part of this test", word(&save));
        }
        Ok(())
    }

    fn find(&self, problem: &Problem, first: Option<String>) -> Result<Finding> {
        let workshop = Workshop::new()?;
        let helper = |role: &str, path: &Path| {
            workshop.build(path).with_context(|| format!("the {role} is at fault"))
        };
        let oracle = match (&problem.solver, &self.reference) {
            (Some(solver), _) => Oracle::BuiltIn(&**solver),
            (None, Some(path)) => Oracle::Reference(Reference::new(
                helper("reference", path)?,
                self.time_limit.max(Duration::from_secs(2)),
            )),
            (None, None) => {
                bail!("a shape file needs --reference SOURCE: a slow but sure solution")
            }
        };
        let comparison = match &self.checker {
            Some(path) => Comparison::Checker {
                program: helper("checker", path)?,
                folder: workshop.path().into(),
            },
            None => Comparison::Tokens {
                ignores_case: problem.solver.is_some(),
                tolerance: self.tolerance,
            },
        };
        let program = match self.program(problem, &workshop) {
            Ok(program) => program,
            Err(error) => {
                return error
                    .downcast()
                    .map(|NotCompiled(messages)| Finding::not_compiled(messages));
            }
        };
        let as_arguments = self.function.is_some().then_some(&problem.shape);
        let judge =
            ProgramJudge { program, as_arguments, limit: self.time_limit, oracle, comparison };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let settings = Settings {
            budget: self.seconds,
            seed: self.seed,
            jobs: self.jobs.map_or_else(cores, usize::from),
            first,
            progress: output::progress(self.seconds.as_millis() as u64, "{bar:30} {msg}"),
        };
        tester::search(problem, &judge, &settings)
    }

    fn program(&self, problem: &Problem, workshop: &Workshop) -> Result<Program> {
        match (&self.source, &self.function) {
            (Some(source), Some(name)) => {
                workshop.function(source, name, if problem.solver.is_some() { "-1" } else { "" })
            }
            (Some(source), None) => workshop.build(source),
            (None, _) => workshop.command(self.command.clone()),
        }
    }

    /// The parts of this command that decide a verdict, before and after the place for more options.
    fn as_command(&self) -> [String; 2] {
        let time_limit = Some(self.time_limit.as_secs_f64().to_string())
            .filter(|limit| limit != DEFAULT_TIME_LIMIT);
        let options = [
            ("--reference ", self.reference.as_ref().map(word)),
            ("", self.source.as_ref().map(word)),
            ("--function ", self.function.as_ref().map(word)),
            ("--checker ", self.checker.as_ref().map(word)),
            ("--tolerance ", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("--time-limit ", time_limit),
        ];
        let options =
            options.into_iter().filter_map(|(flag, value)| Some(format!(" {flag}{}", value?)));
        let command = String::from_iter(self.command.iter().map(|part| format!(" {}", word(part))));
        let dashes = if command.is_empty() { "" } else { " --" };
        [
            format!("puzzlewise test {}{}", word(&self.problem), String::from_iter(options)),
            format!("{dashes}{command}"),
        ]
    }
}

fn word(text: impl AsRef<OsStr>) -> String {
    visible(&shell_word(&text.as_ref().to_string_lossy()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 10^6")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error: &f64| error.is_finite() && *error >= 0.0)
        .ok_or("expected a number from 0, such as 1e-6")
}
