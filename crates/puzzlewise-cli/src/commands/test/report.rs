//! What a test found, for people.

use anstyle::{AnsiColor, Style};
use anyhow::anyhow;
use puzzlewise_catalog::render::lines_of;
use puzzlewise_shape::{BuiltIn, Size};
use puzzlewise_stress::{
    CompileError, Conclusion, Counterexample, Doubt, Failure, Fault, Growth, Report, Verdict,
};
use puzzlewise_text::{Advice, Excerpt, clipped, counted, shell_word};

use crate::output;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
const HEADING: Style = Style::new().bold();
const WIDTH: usize = 78;

/// An input of up to this many bytes is written into the command that repeats it.
const SHORT_INPUT: usize = 400;

/// Smaller inputs than these few take too little time to tell anything.
const TIMES_SHOWN: usize = 4;

pub struct TextReport<'a> {
    /// It explains the right answer.
    pub puzzle: Option<&'a dyn BuiltIn>,
    pub has_only_samples: bool,
    pub report: &'a Report,
    pub words: &'a dyn Fn(&Advice) -> String,
    /// The command that ran the test, before and after the place for more options.
    pub command: [String; 2],
    /// The options that make the same search again.
    pub search_options: String,
    /// A file that holds the failing input, as a word for a shell.
    pub saved: Option<String>,
    /// The one that was read from a statement.
    pub shape: Option<&'a str>,
}

impl TextReport<'_> {
    pub fn text(&self) -> String {
        match (&self.report.compile_error, &self.report.counterexample) {
            (Some(CompileError { messages, hint }), _) => {
                let hint = self
                    .hint(hint)
                    .map(|hint| format!("\n{}", paragraph(&hint)))
                    .unwrap_or_default();
                format!(
                    "{BAD}compile-error{BAD:#}\n\n{}{hint}",
                    block("The compiler says", messages)
                )
            }
            (None, found) => {
                let doubt = self.report.doubt.as_ref().map(|Doubt { conclusion, reason }| {
                    format!("{UNSURE}{conclusion}{UNSURE:#}\n{}", paragraph(&(self.words)(reason)))
                });
                match (doubt, found) {
                    (Some(doubt), Some(found)) => {
                        format!("{doubt}\nOtherwise: {}", self.failed(found))
                    }
                    (Some(doubt), None) => doubt + &self.details(),
                    (None, Some(found)) => self.failed(found),
                    (None, None) => self.passed() + &self.details(),
                }
            }
        }
    }

    fn passed(&self) -> String {
        let Report { cases, compared, largest, is_complete, .. } = self.report;
        let reading = self.reading();
        match is_complete {
            _ if self.has_only_samples => {
                format!("{GOOD}passed{GOOD:#} {}{reading}\n", counted(compared, "sample"))
            }
            true => format!("{GOOD}passed{GOOD:#} on all inputs: there are {compared}{reading}\n"),
            false => format!(
                "{GOOD}passed{GOOD:#} {}: {compared} compared, the largest with {}{reading}.\n\
                 That is evidence, not proof: more --seconds or --cases searches longer.\n",
                counted(cases, "case"),
                counted(largest, "token"),
            ),
        }
    }

    fn reading(&self) -> String {
        self.report.reading.as_ref().map(|pairs| format!(", reading {pairs}")).unwrap_or_default()
    }

    fn details(&self) -> String {
        String::from_iter(self.notes().map(|note| paragraph(&note))) + &self.usage()
    }

    fn failed(&self, found: &Counterexample) -> String {
        let (input, Failure { verdict, expected, got, errors, .. }) =
            (&found.input.text, &*found.failure);
        let (tokens, first) = (Size::of(input).tokens, found.first_size.tokens);
        let shrunk = if first > tokens { format!(", shrunk from {first}") } else { String::new() };
        let flaky = if found.is_flaky { ", but only sometimes" } else { "" };
        let mut parts = vec![
            format!(
                "{BAD}{}{BAD:#} on an input of {}{shrunk}{flaky}{}\n",
                Conclusion::Failed(*verdict),
                counted(tokens, "token"),
                self.reading()
            ),
            block("Input", input)
                + &found.call.as_ref().map(|call| block("Call", call)).unwrap_or_default()
                + &found
                    .test_box
                    .as_ref()
                    .map(|text| block("For LeetCode's test box", text))
                    .unwrap_or_default()
                + &expected.as_ref().map(|text| block("Expected", text)).unwrap_or_default()
                + &block("Got", got)
                + &found
                    .alone
                    .as_ref()
                    .map(|text| block("That test case alone", text))
                    .unwrap_or_default(),
        ];
        parts.extend((!errors.trim().is_empty()).then(|| block("Standard error", errors)));
        parts.extend(found.growth.as_ref().map(|growth| block("Time by size", &times(growth))));
        let remarks =
            [found.detail.clone()].into_iter().chain(self.notes()).chain(self.hint(&found.hint));
        parts.extend(remarks.filter(|remark| !remark.is_empty()).map(|remark| paragraph(&remark)));
        let puzzle = self.puzzle.filter(|_| *verdict == Verdict::WrongAnswer);
        parts.extend(
            puzzle.map(|puzzle| format!("{HEADING}Why{HEADING:#}\n{}", puzzle.explanation(input))),
        );
        parts.extend(
            self.shape.map(|shape| block("The input, as it was read from the statement", shape)),
        );
        parts.push(format!(
            "{HEADING}To repeat it{HEADING:#}\n  {}\n\nThe search tried {}, and compared {}.\n{}",
            self.repeat(input),
            counted(self.report.cases, "case"),
            self.report.compared,
            self.usage(),
        ));
        parts.join("\n")
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        self.report.notes.iter().map(self.words)
    }

    fn hint(&self, hint: &Option<Advice>) -> Option<String> {
        hint.as_ref().map(|hint| format!("Hint: {}", (self.words)(hint)))
    }

    fn usage(&self) -> String {
        let (seconds, bytes) =
            (self.report.worst.cpu_time.as_secs_f64(), self.report.worst.peak_memory);
        let memory = if bytes > 0 {
            format!("{} MB", bytes.div_ceil(1 << 20))
        } else {
            "too little memory to measure".into()
        };
        format!("At worst, a run took {seconds:.2} s and {memory}.\n")
    }

    fn repeat(&self, input: &str) -> String {
        let [before, after] = &self.command;
        let found = self
            .report
            .counterexample
            .as_ref()
            .filter(|_| self.shape.is_some() && self.saved.is_none());
        let is_of_statement = found.is_some_and(|found| found.input.origin.is_some());
        match &self.saved {
            _ if self.has_only_samples || is_of_statement => format!("{before}{after}"),
            Some(file) => format!("{before} -i {file}{after}"),
            None if input.len() <= SHORT_INPUT && cfg!(unix) => {
                let format = input.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n");
                let dashes = if format.starts_with('-') { "-- " } else { "" };
                format!("printf {dashes}{} | {before} -i -{after}", shell_word(&format))
            }
            None => format!("{before} {} --save failing.txt{after}", self.search_options),
        }
    }
}

pub fn describe_fault(fault: Fault) -> anyhow::Error {
    let input = fault.input.map(|input| block("on the input", &input)).unwrap_or_default();
    let errors = if fault.errors.trim().is_empty() {
        String::new()
    } else {
        block("standard error", &fault.errors)
    };
    let help = fault
        .help
        .map(|help| format!("help: {}", help.worded(output::in_flags)))
        .unwrap_or_default();
    anyhow!("{}", format!("{}\n{input}{errors}{help}", fault.message).trim_end())
}

/// A line for each of the largest inputs that passed, and one for the time-out.
fn times(growth: &Growth) -> String {
    let shown = &growth.passed[growth.passed.len().saturating_sub(TIMES_SHOWN)..];
    let rows = shown.iter().map(|run| (run.values, format!("{:.2} s", run.time.as_secs_f64())));
    let width = counted(growth.timed_out, "value").len();
    (rows.chain([(growth.timed_out, "over the limit".into())]))
        .map(|(values, time)| format!("{:>width$}  {time}\n", counted(values, "value")))
        .collect()
}

/// A second line is a command, which must stay in one piece.
pub fn paragraph(text: &str) -> String {
    if let Some((words, command)) = text.split_once('\n') {
        return format!("{}  {command}\n", paragraph(words));
    }
    textwrap::fill(text, lines_of(WIDTH)) + "\n"
}

/// A heading above `text`, which is set in, made safe to show, and cut down if it is long.
pub fn block(heading: &str, text: &str) -> String {
    let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
    let lines = Excerpt::of(text.lines(), 20, 8)
        .show(|line| clipped(line, 200), |count| format!("... {count} lines left out"));
    format!("{HEADING}{heading}{HEADING:#}\n{}\n", textwrap::indent(&lines.join("\n"), "  "))
}
