//! A report as JSON. Its keys are in the manual, and stay.

use std::fmt;
use std::time::Duration;

use puzzlewise_text::Advice;
use serde::Serialize;

use super::{Counterexample, Report};
use crate::judge::{Failure, Verdict};

/// Of a flood of output, so many characters are kept.
const FLOOD_SAMPLE: usize = 4096;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Summary {
    pub verdict: Conclusion,
    pub cases: usize,
    pub compared: usize,
    pub skipped: usize,
    pub largest: usize,
    pub complete: bool,
    pub notes: Vec<String>,
    pub worst_seconds: f64,
    pub worst_megabytes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub got: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test_box: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alone: Option<String>,
    /// That of a statement, with a failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<GrowthSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flaky: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    #[default]
    Passed,
    /// Nothing failed, but no answer was checked.
    Unchecked,
    Inconclusive,
    CompileError,
    #[serde(untagged)]
    Failed(Verdict),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GrowthSummary {
    pub passed: Vec<TimingSummary>,
    pub timed_out: usize,
    pub exponent: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TimingSummary {
    values: usize,
    seconds: f64,
}

impl Report {
    /// `words` puts advice as the face that shows it would.
    pub fn summary(&self, words: &dyn Fn(&Advice) -> String) -> Summary {
        let summary = Summary {
            verdict: self.conclusion(),
            reading: self.reading.clone(),
            cases: self.cases,
            compared: self.compared,
            skipped: self.skipped,
            largest: self.largest,
            complete: self.is_complete,
            notes: self
                .doubt
                .iter()
                .map(|doubt| &doubt.reason)
                .chain(&self.notes)
                .map(words)
                .collect(),
            worst_seconds: seconds(self.worst.cpu_time),
            worst_megabytes: self.worst.peak_memory.div_ceil(1 << 20) as u32,
            ..Summary::default()
        };
        let hint = |hint: &Option<Advice>| hint.as_ref().map(words).unwrap_or_default();
        match (&self.compile_error, &self.counterexample) {
            (Some(error), _) => summary.failed(["", "", &error.messages, "", &hint(&error.hint)]),
            (_, Some(found)) => summary.with_counterexample(found, &hint(&found.hint)),
            _ => summary,
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Summary {
    fn failed(self, [input, texts @ ..]: [&str; 5]) -> Self {
        let [expected, got, errors, hint] = texts.map(|text| Some(text.trim_end().into()));
        Self { input: Some(input.into()), expected, got, errors, hint, ..self }
    }

    fn with_counterexample(self, found: &Counterexample, hint: &str) -> Self {
        let Failure { verdict, expected, got, errors, .. } = &*found.failure;
        let end = got.char_indices().nth(FLOOD_SAMPLE).filter(|_| *verdict == Verdict::OutputLimit);
        let (got, hint) =
            (end.map_or(&**got, |(end, _)| &got[..end]), [&found.detail, hint].join(" "));
        let texts =
            [&found.input.text, expected.as_deref().unwrap_or_default(), got, errors, hint.trim()];
        let growth = found.growth.as_ref().map(|growth| GrowthSummary {
            passed: Vec::from_iter(
                growth
                    .passed
                    .iter()
                    .map(|run| TimingSummary { values: run.values, seconds: seconds(run.time) }),
            ),
            timed_out: growth.timed_out,
            exponent: growth.exponent().map(|exponent| (10.0 * exponent).round() / 10.0),
        });
        let (call, flaky) = (found.call.clone(), found.is_flaky.then_some(true));
        let (test_box, alone) = (found.test_box.clone(), found.alone.clone());
        Self { call, test_box, alone, growth, flaky, ..self.failed(texts) }
    }
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
