//! Where the inputs of a test come from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use puzzlewise_catalog::{Entry, OptionValues};
use puzzlewise_shape::Problem;
use puzzlewise_statement::{Limits, Sample, read_companion};
use puzzlewise_stress::{Budget, Input, Origin, Timer};
use puzzlewise_text::{Advice, Source};

use super::programs;
use super::samples::{self, SampleFiles, name};
use crate::commands::problem;
use crate::tester::{bytes, wall_clock};
use crate::{files, output};

/// A puzzle's id, a shape, samples, or a generator. `shape` is the text of `name`, if that has been read.
pub fn origin(
    name: &Path,
    shape: Option<&Source>,
    solver: Option<&'static Entry>,
    options: OptionValues,
    budget: Budget,
) -> Result<Origin> {
    if holds_samples(name) {
        return Ok(Origin::OnlyGiven);
    }
    if let Some(source) = programs::open_source(name)? {
        return Ok(Origin::Generator(source));
    }
    // On some drives every file is executable, so a file is a shape unless it cannot be one.
    let is_program = || {
        fs::read(name).is_ok_and(|bytes| {
            bytes.starts_with(b"#!") || bytes.iter().take(64).any(|&byte| byte == 0)
        })
    };
    match problem::open(name, shape, solver, options, budget.for_minor_job()) {
        Ok((problem, _)) => Ok(Origin::Problem(problem.into())),
        Err(error) if name.extension().is_some_and(|kind| kind == "shape") || !is_program() => {
            Err(error)
        }
        Err(_) => programs::open(name).map(Origin::Generator),
    }
}

pub fn holds_samples(name: &Path) -> bool {
    let is_puzzle = puzzlewise_catalog::find(&name.to_string_lossy()).is_ok();
    let is_json = name.extension().is_some_and(|kind| kind == "json" || kind == "prob");
    !is_puzzle && (name.is_dir() || is_json)
}

/// An input that the user gave, before it is held to a shape.
pub struct Given {
    pub files: SampleFiles,
    pub sample: Sample,
    /// What messages call it.
    name: String,
}

/// The samples that `paths` name, and the limits that come with them.
pub fn list<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    notes: &mut Vec<Advice>,
) -> Result<(Vec<Given>, Limits)> {
    let (mut all, mut limits) = (Vec::new(), Limits::default());
    for path in paths {
        for files in if path.is_dir() {
            samples::in_folder(path, notes)?
        } else {
            vec![samples::of_file(path)]
        } {
            let source = read_exactly(&files.input)?;
            let Some(problem) = read_companion(source.text()) else {
                let answer = files.answer.as_deref().map(read_exactly).transpose()?;
                let sample = Sample {
                    input: source.text().into(),
                    answer: answer.map(|it| it.text().into()),
                };
                all.push(Given { name: output::name_of(&files.input), files, sample });
                continue;
            };
            let samples;
            (samples, limits) = problem.map_err(|error| output::located(&source, error))?;
            all.extend((1..).zip(samples).map(|(number, sample)| Given {
                name: format!("test {number} of {}", name(path)),
                files: SampleFiles { input: path.clone(), answer: Some(path.clone()) },
                sample,
            }));
        }
    }
    Ok((all, limits))
}

impl Given {
    /// With a shape, the input must keep to it.
    pub fn admit(
        &self,
        problem: Option<&Problem>,
        budget: Budget,
        is_for_function: bool,
    ) -> Result<Input> {
        let admit = || Input::of_sample(&self.sample, problem, is_for_function);
        let input = match problem {
            Some(problem) => {
                Timer::start(wall_clock()).within(budget.for_preparing(), &problem.shape, admit).0
            }
            None => admit(),
        };
        let input = input.map_err(|error| {
            output::located(&Source::new(&self.name, &*self.sample.input), error)
        })?;
        let origin = match self.files.answer.as_ref() {
            Some(answer) if *answer != self.files.input => {
                Some(format!("{}, with the answer in {}", self.name, name(answer)))
            }
            answer => (problem.is_none() || answer.is_some()).then(|| self.name.clone()),
        };
        Ok(Input { origin, ..input })
    }
}

/// A program gets the file's own bytes, apart from a byte-order mark and an editor's line ends.
fn read_exactly(path: &Path) -> Result<Source> {
    let (name, content) = (output::name_of(path), files::read_bytes(path, u64::MAX)?);
    Ok(match encoding_rs::Encoding::for_bom(&content) {
        Some(_) => Source::decode(&name, content),
        None => Source::new(&name, bytes::to_text(content)),
    })
}
