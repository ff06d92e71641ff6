//! Kotlin, as whole programs for the JVM.

use super::java::java;
use crate::build::{BuildError, Command, Language, Project, Result, Symptom};
use crate::outline::{Outline, Syntax};

#[derive(Debug)]
pub struct Kotlin;

impl Syntax for Kotlin {}

impl Language for Kotlin {
    fn name(&self) -> &'static str {
        "Kotlin"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["kt"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("ReadAfterEOFException", Symptom::EndOfInput),
            ("unresolved reference: readln", Symptom::NeedsLaterVersion),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        if !Outline::new(project.text, &Self).mentions(&["main"]) {
            return Err(BuildError::without_main(self));
        }
        let archive = project.folder.join("program.jar");
        let compiler = project.tool(&["kotlinc"], "the Kotlin compiler from kotlinlang.org")?;
        let compiler =
            compiler.arg(project.file()?).args(["-nowarn", "-include-runtime", "-d"]).arg(&archive);
        project.host.cached(project, &compiler, "-version", &|| {
            project.compile(&compiler).map(|()| Some(vec![]))
        })?;
        Ok(java(project).arg("-jar").arg(archive))
    }
}
