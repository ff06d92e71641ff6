//! The results of many submissions: as a table, as JSON and as CSV.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use puzzlewise_stress::{Conclusion, Summary};
use puzzlewise_text::{as_cell, clipped, counted};
use serde_json::json;

use super::report::{BAD, GOOD, UNSURE, block, paragraph};
use super::samples::name;

/// The verdict of a submission that could not be tested.
const UNTESTED: &str = "untested";

/// A spreadsheet takes 32,767, but nobody reads so many.
const MAX_CELL_CHARACTERS: usize = 2000;

#[derive(Clone)]
pub struct Mark {
    pub source: PathBuf,
    /// The error is why it could not be tested.
    pub outcome: Result<Summary, String>,
}

impl Mark {
    pub fn has_passed(&self) -> bool {
        self.is(Conclusion::Passed) || self.is(Conclusion::Unchecked)
    }

    fn is(&self, verdict: Conclusion) -> bool {
        self.outcome.as_ref().is_ok_and(|summary| summary.verdict == verdict)
    }

    fn verdict(&self) -> String {
        self.outcome.as_ref().map_or(UNTESTED.into(), |summary| summary.verdict.to_string())
    }

    fn failure(&self) -> Option<&Summary> {
        self.outcome
            .as_ref()
            .ok()
            .filter(|summary| matches!(summary.verdict, Conclusion::Failed(_)))
    }

    /// The one thing most worth saying.
    fn remark(&self) -> String {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        match &self.outcome {
            Err(error) => error.clone(),
            Ok(summary) => match summary.verdict {
                Conclusion::Passed => format!("{} compared", counted(summary.compared, "input")),
                Conclusion::CompileError => {
                    let messages = text(&summary.got);
                    messages
                        .lines()
                        .find(|line| line.to_lowercase().contains("error"))
                        .unwrap_or(&messages)
                        .trim()
                        .into()
                }
                Conclusion::Failed(_) => text(&summary.hint),
                Conclusion::Unchecked | Conclusion::Inconclusive => {
                    summary.notes.first().cloned().unwrap_or_default()
                }
            },
        }
    }
}

/// Those that fail on one input stand together, below it. `command` tests one of them.
pub fn table(marks: &[Mark], command: &str) -> String {
    let width = marks.iter().map(|mark| name(&mark.source).chars().count()).max().unwrap_or(0);
    let row = |mark: &Mark| {
        let style = match (mark.is(Conclusion::Passed), mark.failure()) {
            (true, _) => GOOD,
            (_, Some(_)) => BAD,
            _ => UNSURE,
        };
        let got = mark
            .failure()
            .and_then(|it| it.got.as_ref())
            .filter(|_| mark.verdict() == "wrong-answer");
        let remark = got.map_or_else(
            || mark.remark(),
            |got| format!("got {}", if got.is_empty() { "nothing" } else { got }),
        );
        let remark = clipped(&Vec::from_iter(remark.split_whitespace().take(60)).join(" "), 70);
        format!("{style}{:13}{style:#}  {:width$}  {remark}\n", mark.verdict(), name(&mark.source))
    };
    let mut groups = Vec::<(Option<&Summary>, Vec<&Mark>)>::new();
    for mark in marks {
        match groups
            .iter_mut()
            .find(|(first, _)| first.map(|it| &it.input) == mark.failure().map(|it| &it.input))
        {
            Some((_, members)) => members.push(mark),
            None => groups.push((mark.failure(), vec![mark])),
        }
    }
    groups.sort_by_key(|(failure, members)| (failure.is_some(), std::cmp::Reverse(members.len())));
    let mut text = String::new();
    for (failure, mut members) in groups {
        members.sort_by_key(|mark| !mark.has_passed());
        if let Some(Summary { input, expected, .. }) = failure {
            text += &block("Input", input.as_deref().unwrap_or_default());
            text.extend(
                expected.iter().filter(|it| !it.is_empty()).map(|it| block("Expected", it)),
            );
        }
        let _ = writeln!(text, "{}", String::from_iter(members.into_iter().map(row)));
    }
    let with = |verdict: Conclusion| Vec::from_iter(marks.iter().filter(|mark| mark.is(verdict)));
    let _ = writeln!(text, "{} of {} passed.", with(Conclusion::Passed).len(), marks.len());
    for verdict in [Conclusion::Unchecked, Conclusion::Inconclusive] {
        if let all @ [first, ..] = &with(verdict)[..] {
            let reason = format!(
                "{} {verdict}, such as {}: {}",
                all.len(),
                name(&first.source),
                first.remark()
            );
            text += &paragraph(&reason);
        }
    }
    let _ = writeln!(text, "For the whole report of one:\n  {command}");
    text
}

pub fn json(marks: &[Mark]) -> Result<String> {
    let result = |mark: &Mark| {
        let mut report = serde_json::to_value(
            mark.outcome
                .clone()
                .unwrap_or_else(|error| Summary { notes: vec![error], ..Summary::default() }),
        )?;
        (report["source"], report["verdict"]) =
            (mark.source.to_string_lossy().into(), mark.verdict().into());
        Ok(report)
    };
    Ok(format!("{}\n", json!({ "results": marks.iter().map(result).collect::<Result<Vec<_>>>()? })))
}

pub fn csv(marks: &[Mark]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["source", "verdict", "cases", "input", "expected", "got", "remark"])?;
    for mark in marks {
        let cases =
            mark.outcome.as_ref().map(|summary| summary.cases.to_string()).unwrap_or_default();
        let failure = mark.failure().map(|it| {
            [&it.input, &it.expected, &it.got].map(|text| text.clone().unwrap_or_default())
        });
        let cells = [name(&mark.source), mark.verdict(), cases]
            .into_iter()
            .chain(failure.unwrap_or_default())
            .chain([mark.remark()]);
        writer.write_record(cells.map(|cell| {
            as_cell(&String::from_iter(cell.trim().chars().take(MAX_CELL_CHARACTERS)))
        }))?;
    }
    Ok(writer.into_inner()?)
}
