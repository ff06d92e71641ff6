//! What a test found, for people and as JSON.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::search::Counterexample;
use super::{Failure, Finding, Problem, Verdict, hints};
use crate::render::Excerpt;
use crate::shape::Size;
use crate::text::{clipped, counted, shell_word};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = Style::new().bold();

/// Of a flood of output, the JSON holds this many bytes.
const FLOOD_SAMPLE: usize = 4096;

/// An input of up to this many bytes is written into the command that repeats it.
const SHORT_INPUT: usize = 400;

pub struct Report<'a> {
    pub problem: &'a Problem,
    pub finding: &'a Finding,
    /// The command that ran the test, before and after the place for more options.
    pub command: [String; 2],
    pub seed: u64,
    /// A file that holds the failing input, as a word for a shell.
    pub saved: Option<String>,
}

impl Finding {
    pub fn not_compiled(messages: String) -> Self {
        let failure = Failure::new(Verdict::CompileError, messages);
        let found = Counterexample {
            input: String::new(),
            failure,
            first_size: Size::of(""),
            is_flaky: false,
            is_cut_short: false,
            is_first_example: false,
        };
        Self { counterexample: Some(found), ..Self::default() }
    }

    pub fn failing_input(&self) -> Option<&str> {
        let found = self
            .counterexample
            .as_ref()
            .filter(|found| found.failure.verdict != Verdict::CompileError);
        found.map(|found| &*found.input)
    }
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let cases = self.finding.cases;
        let Some(found) = &self.finding.counterexample else {
            return json!({"verdict": "passed", "cases": cases});
        };
        let Failure { verdict, expected, got, detail, .. } = &found.failure;
        let got = if *verdict == Verdict::OutputLimit {
            got.chars().take(FLOOD_SAMPLE).collect()
        } else {
            got.clone()
        };
        let hint = [detail.clone(), self.hint(found).unwrap_or_default()].join(" ");
        let mut report = json!({
            "verdict": verdict.to_string(),
            "cases": cases,
            "input": found.input,
            "expected": expected.as_deref().unwrap_or_default().trim_end(),
            "got": got.trim_end(),
            "hint": hint.trim(),
        });
        if found.is_flaky {
            report["flaky"] = true.into();
        }
        report
    }

    pub fn text(&self) -> String {
        let Some(found) = &self.finding.counterexample else { return self.passed() };
        let Failure { verdict, expected, got, errors, detail } = &found.failure;
        if *verdict == Verdict::CompileError {
            return format!("{BAD}{verdict}{BAD:#}\n\n{}", block("The compiler says", got));
        }
        let (tokens, first) = (Size::of(&found.input).tokens, found.first_size.tokens);
        let shrunk = if first > tokens { format!(", shrunk from {first}") } else { String::new() };
        let flaky = if found.is_flaky { ", but only sometimes" } else { "" };
        let mut parts = vec![
            format!(
                "{BAD}{verdict}{BAD:#} on an input of {}{shrunk}{flaky}\n",
                counted(tokens, "token")
            ),
            block("Input", &found.input)
                + &expected.as_ref().map(|text| block("Expected", text)).unwrap_or_default()
                + &block("Got", got),
        ];
        parts.extend((!errors.trim().is_empty()).then(|| block("Standard error", errors)));
        let is_unfinished = found.is_cut_short && tokens > 30;
        let unfinished = is_unfinished
            .then(|| "Shrinking ran out of time: more --seconds may give a smaller input.".into());
        let remarks = [
            Some(detail.clone()),
            unfinished,
            self.hint(found).map(|hint| format!("Hint: {hint}")),
        ];
        parts.extend(
            remarks
                .into_iter()
                .flatten()
                .filter(|remark| !remark.is_empty())
                .map(|remark| textwrap::fill(&remark, 78) + "\n"),
        );
        let explanation = self.problem.solver.as_ref().filter(|_| *verdict == Verdict::WrongAnswer);
        parts.extend(explanation.map(|solver| {
            format!("{HEADING}Why{HEADING:#}\n{}", solver.explanation(&found.input))
        }));
        parts.push(format!("{HEADING}To repeat it{HEADING:#}\n  {}\n", self.repeat(&found.input)));
        parts.join("\n")
    }

    fn hint(&self, found: &Counterexample) -> Option<String> {
        hints::hint(self.problem, found, self.finding.cases.saturating_sub(1))
    }

    fn passed(&self) -> String {
        let Finding { cases, uncompared, is_exhaustive, .. } = *self.finding;
        let verdict = match is_exhaustive {
            true => format!("{GOOD}passed{GOOD:#} on all inputs: there are {cases}\n"),
            false => format!(
                "{GOOD}passed{GOOD:#} {}. That is evidence, not proof: --seconds searches longer.\n",
                counted(cases, "case")
            ),
        };
        match uncompared {
            0 => verdict,
            _ => format!(
                "{verdict}The reference was too slow for {uncompared} of them, which ran for crashes and time only.\n"
            ),
        }
    }

    fn repeat(&self, input: &str) -> String {
        let [before, after] = &self.command;
        match &self.saved {
            Some(file) => format!("{before} -i {file}{after}"),
            None if input.len() <= SHORT_INPUT => {
                let format = input.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n");
                let dashes = if format.starts_with('-') { "-- " } else { "" };
                format!("printf {dashes}{} | {before} -i -{after}", shell_word(&format))
            }
            None => format!("{before} --seed {} --save failing.txt{after}", self.seed),
        }
    }
}

/// A heading above `text`, which is set in, made safe to show, and cut down if it is long.
pub fn block(heading: &str, text: &str) -> String {
    let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
    let lines = Excerpt::of(text.lines(), 20, 8)
        .show(|line| clipped(line, 200), |count| format!("... {count} lines left out"));
    format!("{HEADING}{heading}{HEADING:#}\n{}\n", textwrap::indent(&lines.join("\n"), "  "))
}
