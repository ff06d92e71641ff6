//! A statement in a file or on standard input.

use std::path::Path;

use anyhow::Result;
use puzzlewise_shape::Shape;
use puzzlewise_statement::{MAX_BYTES, Sample, Signature, Statement};
use puzzlewise_text::Source;

use crate::files;
use crate::output::{self, name_of};

const EXTENSIONS: [&str; 6] = ["txt", "md", "markdown", "html", "htm", "tex"];

/// A file whose name allows both.
pub enum Text {
    Shape(Source),
    Statement(Statement),
}

impl Text {
    pub fn shape(&self) -> Source {
        match self {
            Self::Shape(source) => source.clone(),
            Self::Statement(statement) => Source::new("the statement's shape", &*statement.shape),
        }
    }
}

pub fn may_be_statement(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path == Path::new("-") || EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// `inputs` are the samples that were given beside it.
pub fn open(path: &Path, signature: &Signature, inputs: &[Sample]) -> Result<Text> {
    // Enough for the reader to refuse it, even in UTF-16.
    let bytes = files::read_bytes(path, 2 * MAX_BYTES as u64 + 4)?;
    let source = Source::decode(&name_of(path), bytes);
    if Shape::parse(source.text()).is_ok() {
        return Ok(Text::Shape(source));
    }
    match Statement::read(source.text(), signature, inputs) {
        Ok(mut statement) => {
            if let Some(rule) = rule_of_package(path).filter(|rule| !statement.shape.contains(rule))
            {
                statement.shape += rule;
            }
            Ok(Text::Statement(statement))
        }
        Err(_) if starts_as_shape(source.text()) => Ok(Text::Shape(source)),
        Err(error) => Err(output::located(&source, error)),
    }
}

/// What a problem package says of its answers, though its statement may not.
fn rule_of_package(statement: &Path) -> Option<&'static str> {
    let folder = std::path::absolute(statement).ok()?.parent()?.to_owned();
    let package = folder
        .parent()
        .filter(|_| folder.ends_with("problem_statement") || folder.ends_with("statement"))?;
    let settings = std::fs::read_to_string(package.join("problem.yaml")).ok()?;
    if ["output_validators", "output_validator"].iter().any(|it| package.join(it).is_dir()) {
        return Some("answer not unique\n");
    }
    (!settings.contains("case_sensitive")).then_some("answer any case\n")
}

/// Then it is a shape with a mistake, which has the better message.
fn starts_as_shape(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    let name = first.and_then(|line| Some(line.split_once(':')?.0));
    name.is_some_and(|name| !name.trim().contains(' ') && text.contains(".."))
}
