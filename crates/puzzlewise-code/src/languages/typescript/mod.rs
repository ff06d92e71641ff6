//! TypeScript is JavaScript once its types are gone. They are not checked.

use super::JavaScript;
use crate::build::{Caller, Command, Language, Project, Result, Symptom};
use crate::call::Call;
use crate::outline::Syntax;

pub struct TypeScript;

impl Language for TypeScript {
    fn name(&self) -> &'static str {
        "TypeScript"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ts", "mts", "cts"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &JavaScript
    }

    fn caller(&self) -> Option<&dyn Caller> {
        Some(self)
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        as_javascript(project, |project| JavaScript.build(project))
    }
}

impl Caller for TypeScript {
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command> {
        as_javascript(project, |project| JavaScript.build_caller(project, calls))
    }
}

fn as_javascript(
    project: &Project<'_>,
    build: impl Fn(&Project<'_>) -> Result<Command>,
) -> Result<Command> {
    let text = &project.host.strip_types(project.original, project.text)?;
    build(&Project { text, is_edited: true, folder: project.folder.clone(), ..*project })
}
