//! The JSON of Competitive Companion, which cph keeps in its `.prob` files.

use puzzlewise_text::Diagnostic;
use serde::Deserialize;

use crate::{Limits, Sample};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    tests: Vec<Test>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

/// `None` if `text` is no JSON object with tests.
pub fn read_companion(text: &str) -> Option<Result<(Vec<Sample>, Limits), Diagnostic>> {
    (text.trim_start().starts_with('{') && text.contains("\"tests\"")).then(|| {
        let problem: Problem = serde_json::from_str(text).map_err(|error| {
            Diagnostic::new(format!("this is not Competitive Companion's format: {error}"))
        })?;
        if problem.interactive == Some(true) {
            return Err(crate::interactive());
        }
        // cph adds a test with both boxes empty, and an answer may be left out.
        let filled =
            |text: String| Some(text.replace("\r\n", "\n")).filter(|it| !it.trim().is_empty());
        let sample = |test: Test| {
            let input = filled(test.input)?;
            Some(Sample {
                input: if input.ends_with('\n') { input } else { input + "\n" },
                answer: test.output.and_then(filled),
            })
        };
        let samples = Vec::from_iter(problem.tests.into_iter().filter_map(sample));
        if samples.is_empty() {
            return Err(Diagnostic::new("this file has no tests"));
        }
        let files = [problem.input, problem.output].map(|it| it?.file_name);
        Ok((
            samples,
            Limits::new(problem.time_limit.map(|it| it / 1000.0), problem.memory_limit, files),
        ))
    })
}
