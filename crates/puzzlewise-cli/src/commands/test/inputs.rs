//! Where the inputs of a test come from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzlewise_catalog::{Entry, OptionValues};
use puzzlewise_shape::Problem;
use puzzlewise_stress::{Budget, Input, Origin, Output, Timer};
use puzzlewise_text::{Advice, Source};

use super::programs;
use super::samples::{self, Sample, name};
use crate::commands::problem;
use crate::output;
use crate::tester::{bytes, wall_clock};

/// A puzzle's id, a shape file, a folder of samples, or a generator.
pub fn origin(
    name: &Path,
    solver: Option<&'static Entry>,
    options: OptionValues,
    budget: Budget,
) -> Result<Origin> {
    let is_puzzle = puzzlewise_catalog::find(&name.to_string_lossy()).is_ok();
    if !is_puzzle && name.is_dir() {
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
    match problem::open(name, solver, options, budget.for_minor_job()) {
        Ok((problem, _)) => Ok(Origin::Problem(problem.into())),
        Err(error) if name.extension().is_some_and(|kind| kind == "shape") || !is_program() => {
            Err(error)
        }
        Err(_) => programs::open(name).map(Origin::Generator),
    }
}

/// The samples that `paths` name.
pub fn list<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    notes: &mut Vec<Advice>,
) -> Result<Vec<Sample>> {
    let mut all = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => all.extend(samples::in_folder(path, notes)?),
            false => all.push(samples::of_file(path)),
        }
    }
    Ok(all)
}

/// With a shape, the input must keep to it.
pub fn read(
    Sample { input: path, answer }: &Sample,
    problem: Option<&Problem>,
    budget: Budget,
    is_for_function: bool,
) -> Result<Input> {
    let mut is_call = false;
    let source = read_exactly(path)?;
    let mut input = match problem {
        Some(problem) => {
            let (timer, admit) = (Timer::start(wall_clock()), || {
                problem.admit_any_form(source.text(), is_for_function)
            });
            let (case, _) = timer.within(budget.for_preparing(), &problem.shape, admit);
            let admitted;
            (admitted, is_call) = case.map_err(|error| output::located(&source, error))?;
            admitted.into()
        }
        None => Input { text: source.text().into(), ..Input::default() },
    };
    input.origin = match answer {
        Some(answer) => Some(format!("{}, with the answer in {}", name(path), name(answer))),
        None => problem.is_none().then(|| name(path)),
    };
    let answer = answer.as_deref().map(read_exactly).transpose()?;
    // A function's answer may be JSON whatever the form of its input.
    let is_json =
        |text: &str| is_call || (is_for_function && text.trim_start().starts_with(['[', '"']));
    input.answer = answer
        .map(|it| if is_json(it.text()) { Output::of_call(it.text()) } else { it.text().into() });
    Ok(input)
}

/// A program gets the file's own bytes, apart from a byte-order mark and an editor's line ends.
fn read_exactly(path: &Path) -> Result<Source> {
    let mut content = Vec::new();
    let read = match path.as_os_str() == "-" {
        true => io::stdin().read_to_end(&mut content),
        false => File::open(path).and_then(|mut file| file.read_to_end(&mut content)),
    };
    let name = if path.as_os_str() == "-" { "standard input".into() } else { name(path) };
    read.with_context(|| format!("cannot read {name}"))?;
    Ok(match encoding_rs::Encoding::for_bom(&content) {
        Some(_) => Source::decode(&name, content),
        None => Source::new(&name, bytes::to_text(content)),
    })
}
