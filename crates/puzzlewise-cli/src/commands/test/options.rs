use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use puzzlewise_catalog::{Entry, whole};
use puzzlewise_code::languages;
use puzzlewise_shape::Problem;
use puzzlewise_statement::Limits;
use puzzlewise_text::{shell_word, visible};
use walkdir::WalkDir;

use super::inputs::Given;
use super::programs;
use super::rules::Rules;
use crate::commands::statement::{Text, may_be_statement};

const OWN_PROBLEM: &str = "For a problem of your own";
const COMPILED: &str = "For C and C++";

/// The words of one `--flags`. Under its own name, clap does not take it for a list of values.
type Flags = Vec<String>;

#[derive(Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  puzzlewise test statement.txt mine.cpp
  puzzlewise test statement.txt mine.cpp --reference brute.py
  puzzlewise test board-cutting mine.py
  puzzlewise test board-cutting mine.py --function min_cost
  puzzlewise test board-cutting from-a-tutorial.cpp --adapt
  puzzlewise test bishop -- ruby mine.rb
  puzzlewise test problem.shape --reference brute.py mine.cpp
  puzzlewise test samples/ mine.cpp
  puzzlewise test max-cuts submissions/ --csv marks.csv

This is no sandbox: the programs run with all your rights."
)]
pub struct Test {
    /// A problem's statement, or an id from `puzzlewise list`; or a shape file, samples, or a generator that takes a seed
    #[arg(value_name = "INPUTS")]
    pub(super) problem: PathBuf,

    #[arg(required_unless_present = "command", conflicts_with = "command", value_name = "SOURCE", help = format!("The program to test: {} or an executable. Several, or a folder, give a table", programs::extensions()))]
    pub(super) sources: Vec<PathBuf>,

    /// Or any command that reads the input and prints the answer
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,

    /// Call this function or method with the input's fields. A class Solution is called without this
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    pub(super) function: Option<String>,

    /// Work out how to run code from a tutorial, or for another judge
    #[arg(long)]
    pub(super) adapt: bool,

    /// How long to search. Shrinking may take as long again
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    pub(super) seconds: Duration,

    /// Try N inputs instead: the same ones on any machine, so that the result can be repeated
    #[arg(long, value_name = "N", value_parser = cases)]
    pub(super) cases: Option<usize>,

    /// CPU time for one run. The wall clock gets three times that [default: the statement's, or 2]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,

    /// Set slow runs aside, and keep looking for a wrong answer
    #[arg(long)]
    pub(super) ignore_time: bool,

    /// The most memory that a run may hold, in MiB
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    pub(super) memory_limit: Option<u64>,

    /// Each seed gives other random inputs
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole)]
    pub(super) seed: u64,

    /// How many runs at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(super) jobs: Option<u16>,

    /// Print the verdict, how much was compared, and any failing input, as JSON
    #[arg(long)]
    pub(super) json: bool,

    /// Write a row for each program to a file, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub(super) csv: Option<PathBuf>,
    /// The interpreter for Python, such as pypy3
    #[arg(long, value_name = "PROGRAM")]
    pub(super) python: Option<OsString>,
    /// Leave out the explanation of the right answer
    #[arg(long)]
    pub(super) no_explain: bool,

    /// Write the failing input to a file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    /// Try this input first, or this folder of samples. May be repeated
    #[arg(short, long, value_name = "FILE")]
    pub(super) input: Vec<PathBuf>,

    /// A slow but sure solution: a source, an executable or a command in quotes, or the id of a puzzle. Its exit status 43 skips an input that is not allowed
    #[arg(long, value_name = "SOURCE", help_heading = OWN_PROBLEM)]
    pub(super) reference: Option<PathBuf>,

    /// Judges where several answers are right: a function `check(FIELDS..., answer)`, or a program `checker INPUT OUTPUT ANSWER` with status 0 to accept
    #[arg(long, value_name = "SOURCE", help_heading = OWN_PROBLEM)]
    pub(super) checker: Option<PathBuf>,

    /// The same, as in ICPC packages: `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`, status 42 to accept
    #[arg(long, value_name = "SOURCE", help_heading = OWN_PROBLEM, conflicts_with = "checker")]
    pub(super) output_validator: Option<PathBuf>,

    /// Take Yes for YES
    #[arg(long, help_heading = OWN_PROBLEM)]
    pub(super) ignore_case: bool,

    /// Compare decimals within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", help_heading = OWN_PROBLEM, conflicts_with_all = ["checker", "output_validator"], value_parser = tolerance)]
    pub(super) tolerance: Option<f64>,

    /// For a judge that wants files: the programs find their input in a file with this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub(super) input_file: Option<String>,

    /// And they may write their answer to a file with this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub(super) output_file: Option<String>,

    /// More flags for the compiler
    #[arg(long, value_name = "FLAGS", help_heading = COMPILED, allow_hyphen_values = true, value_parser = flags)]
    pub(super) flags: Vec<Flags>,

    /// Check for bad memory accesses, undefined behaviour and misuse of the library
    #[arg(long, help_heading = COMPILED, conflicts_with = "memory_limit")]
    pub(super) sanitize: bool,

    #[command(flatten)]
    pub(super) rules: Rules,

    /// What `problem` holds, if it may be a statement. Standard input can be read only once.
    #[arg(skip)]
    pub(super) text: Option<Text>,

    /// Those of the statement, or of a file of samples. The options override them.
    #[arg(skip)]
    pub(super) limits: Limits,
}

impl Test {
    /// The puzzle that `--reference` names, if no file has that name.
    pub fn solver(&self) -> Option<&'static Entry> {
        let name = self.reference.as_ref().filter(|name| !name.is_file())?;
        puzzlewise_catalog::find(&name.to_string_lossy()).ok()
    }

    /// Refuses a program that is named before its inputs, and so would be taken for a generator.
    pub fn check_order(&self) -> Result<()> {
        let Some(second) = self.sources.first() else { return Ok(()) };
        let is_puzzle =
            !second.is_file() && puzzlewise_catalog::find(&second.to_string_lossy()).is_ok();
        let has_source = || {
            WalkDir::new(second)
                .into_iter()
                .flatten()
                .any(|it| languages::of_file(it.path()).is_some())
        };
        if is_puzzle
            || (second.is_dir() && !has_source())
            || second.extension().is_some_and(|kind| kind == "shape")
            || may_be_statement(second)
        {
            let (inputs, program) = (word(second), word(&self.problem));
            bail!(
                "{inputs} is not a program\nhelp: name it first: puzzlewise test {inputs} {program}"
            );
        }
        Ok(())
    }

    /// Refuses options that do not go together.
    pub fn check(&self, problem: Option<&Problem>, given: &[Given]) -> Result<()> {
        let helpers = [&self.reference, &self.checker, &self.output_validator];
        let has_own_option =
            helpers[usize::from(self.solver().is_some())..].iter().any(|helper| helper.is_some())
                || self.tolerance.is_some();
        if self.solver().is_some() && problem.is_none() {
            bail!("a puzzle can be the reference only for a shape file");
        }
        if problem.is_some_and(|problem| problem.built_in.is_some()) && has_own_option {
            bail!(
                "--reference, --checker, --output-validator and --tolerance are for a problem of your own: a puzzle has its own solver"
            );
        }
        let Some(save) = self.save.as_ref().and_then(|path| path.canonicalize().ok()) else {
            return Ok(());
        };
        // A sample would no longer match its answer.
        let samples = given
            .iter()
            .filter_map(|it| Some([it.files.input.clone(), it.files.answer.clone()?]))
            .flatten();
        let mut own_files = helpers
            .into_iter()
            .flatten()
            .chain(&self.sources)
            .chain([&self.problem])
            .cloned()
            .chain(samples);
        if own_files.any(|path| path.canonicalize().is_ok_and(|path| path == save)) {
            bail!("--save would overwrite {}, which is part of this test", word(&save));
        }
        Ok(())
    }

    /// The parts of this command that decide a verdict, before and after the place for more options.
    pub fn as_command(&self, source: Option<&Path>) -> [String; 2] {
        let time_limit = self.time_limit.map(|limit| limit.as_secs_f64().to_string());
        let flags =
            Vec::from_iter(self.flags.iter().flatten().map(|flag| shell_word(flag))).join(" ");
        let switch = |is_on: bool| is_on.then(String::new);
        let options = [
            ("--reference ", self.reference.as_ref().map(word)),
            ("", source.map(word)),
            ("--function ", self.function.as_ref().map(word)),
            ("--adapt", switch(self.adapt)),
            ("--checker ", self.checker.as_ref().map(word)),
            ("--output-validator ", self.output_validator.as_ref().map(word)),
            ("--tolerance ", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("--ignore-case", switch(self.ignore_case)),
            ("--input-file ", self.input_file.as_ref().map(word)),
            ("--output-file ", self.output_file.as_ref().map(word)),
            ("--time-limit ", time_limit),
            ("--ignore-time", switch(self.ignore_time)),
            ("--memory-limit ", self.memory_limit.map(|limit| limit.to_string())),
            ("--flags=", (!flags.is_empty()).then(|| word(flags))),
            ("--python ", self.python.as_ref().map(word)),
            ("--sanitize", switch(self.sanitize)),
            ("--no-explain", switch(self.no_explain)),
        ];
        let options =
            options.into_iter().filter_map(|(flag, value)| Some(format!(" {flag}{}", value?)));
        let options = options.chain(self.rules.0.iter().map(|(name, value)| match &**value {
            "true" => format!(" --{name}"),
            _ => format!(" --{name} {}", word(value)),
        }));
        let command = String::from_iter(self.command.iter().map(|part| format!(" {}", word(part))));
        let dashes = if command.is_empty() { "" } else { " --" };
        [
            format!("puzzlewise test {}{}", word(&self.problem), String::from_iter(options)),
            format!("{dashes}{command}"),
        ]
    }
}

pub fn word(text: impl AsRef<OsStr>) -> String {
    visible(&shell_word(&text.as_ref().to_string_lossy()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 10^6")
}

fn flags(text: &str) -> Result<Flags, &'static str> {
    super::programs::split_words(text).ok_or("a quote is never closed")
}

fn cases(text: &str) -> Result<usize, &'static str> {
    let cases = whole(text).ok().filter(|cases| (1..=1_000_000_000).contains(cases));
    cases.map(|cases| cases as usize).ok_or("expected a whole number, from 1 to 10^9")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error: &f64| (0.0..1.0).contains(error))
        .ok_or("expected a number from 0 and below 1, such as 1e-6")
}

fn file_name(text: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(text).file_name() == Some(text.as_ref());
    is_plain.then(|| text.into()).ok_or("expected a name with no folder, such as input.txt")
}
