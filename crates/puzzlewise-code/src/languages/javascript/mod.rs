mod syntax;

use std::path::{Path, PathBuf};

use crate::build::{BuildError, Caller, Command, Language, Lifetime, Project, Result, Symptom};
use crate::call::Call;
use crate::outline::Syntax;

const RUN_SCRIPT: &str = include_str!("run_script.cjs");
const CALLER: &str = include_str!("call_function.cjs");
const SITE_CLASSES: &str = include_str!("site_classes.cjs");
const DEV_STDIN: &str = include_str!("dev_stdin.cjs");
const DOCUMENT: &str = include_str!("document.cjs");
const SERVER: &str = include_str!("serve.cjs");

/// Node does not free all of a context.
const LIFETIME: Lifetime = Lifetime::Fixed(2000);

#[derive(Debug)]
pub struct JavaScript;

enum Kind {
    Script(PathBuf),
    Module(PathBuf),
}

impl Language for JavaScript {
    fn name(&self) -> &'static str {
        "JavaScript"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn caller(&self) -> Option<&dyn Caller> {
        Some(self)
    }

    fn starter(&self) -> Option<&'static str> {
        Some(include_str!("starter.template"))
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("ENOENT", Symptom::MissingFile),
            ("Cannot find module", Symptom::MissingPackage),
            ("Cannot find package", Symptom::MissingPackage),
            (".groupBy is not a function", Symptom::NeedsLaterVersion),
            (".union is not a function", Symptom::NeedsLaterVersion),
            (".intersection is not a function", Symptom::NeedsLaterVersion),
            (".difference is not a function", Symptom::NeedsLaterVersion),
            (".isSubsetOf is not a function", Symptom::NeedsLaterVersion),
            (".withResolvers is not a function", Symptom::NeedsLaterVersion),
            (".toArray is not a function", Symptom::NeedsLaterVersion),
            ("values(...).map is not a function", Symptom::NeedsLaterVersion),
            ("values(...).filter is not a function", Symptom::NeedsLaterVersion),
            ("values(...).reduce is not a function", Symptom::NeedsLaterVersion),
            ("keys(...).map is not a function", Symptom::NeedsLaterVersion),
            ("Maximum call stack size", Symptom::FullStack),
            ("too much recursion", Symptom::FullStack),
            ("out of memory", Symptom::FullMemory),
            ("Invalid array length", Symptom::FullMemory),
            ("Invalid typed array length", Symptom::FullMemory),
            ("Invalid string length", Symptom::FullMemory),
            ("invalid size error", Symptom::FullMemory),
            ("allocation failed", Symptom::FullMemory),
            ("maximum size exceeded", Symptom::FullMemory),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        let module = match checked_copy(project)? {
            Kind::Script(copy) => {
                let driver = project.write("run_script.cjs", RUN_SCRIPT)?;
                return script(vec![driver, copy, project.absolute.into()], project);
            }
            // Only in its own place does a module find the files and packages that it imports.
            Kind::Module(_) if !project.is_edited && check(project, project.original).is_ok() => {
                project.absolute.into()
            }
            Kind::Module(copy) => copy,
        };
        Ok(node(project).args(setup(project)?).arg(module))
    }
}

impl Caller for JavaScript {
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command> {
        let Kind::Script(copy) = checked_copy(project)? else {
            return Err(BuildError::Failed(format!(
                "cannot call `{}` in a module\nhelp: leave out `import`",
                calls[0].function.signature()
            )));
        };
        project.write("run_script.cjs", RUN_SCRIPT)?;
        project.write("site_classes.cjs", SITE_CLASSES)?;
        let mode = if project.is_listing { "listing" } else { "plain" };
        let driver = project.write("call_function.cjs", CALLER)?;
        script(vec![driver, copy, project.absolute.into(), mode.into()], project)
    }
}

/// `words` are a driver and its arguments.
fn script(words: Vec<PathBuf>, project: &Project<'_>) -> Result<Command> {
    let words = [setup(project)?, words].concat();
    let program = node(project).args(&words);
    let server = project.server(|own| own.write("serve.cjs", SERVER))?;
    Ok(program.served_by(server.map(|server| node(project).arg(server).args(words)), LIFETIME))
}

fn node(project: &Project<'_>) -> Command {
    // Half of the real stack, in KiB, so that Node notices an overflow before the system does.
    let node =
        Command::new("node").arg(format!("--stack-size={}", project.host.stack_bytes() / 2 / 1024));
    // Node parses these certificates at every start, which can take most of a run.
    node.env("NODE_EXTRA_CA_CERTS", "").args(
        project.options.memory_limit.map(|bytes| format!("--max-old-space-size={}", bytes >> 20)),
    )
}

/// The arguments that prepare Node for a listing from a web page, and for Windows.
fn setup(project: &Project<'_>) -> Result<Vec<PathBuf>> {
    let scripts = [
        (project.is_listing, "document.cjs", DOCUMENT),
        (cfg!(windows), "dev_stdin.cjs", DEV_STDIN),
    ];
    let mut words = Vec::new();
    for (_, name, text) in scripts.into_iter().filter(|(is_needed, ..)| *is_needed) {
        words.extend(["--require".into(), project.write(name, text)?]);
    }
    Ok(words)
}

fn check(project: &Project<'_>, file: &Path) -> Result<()> {
    project.compile(&project.tool(&["node"], "Node.js from nodejs.org")?.arg("--check").arg(file))
}

/// A file is a script if it reads as one, and else a module.
fn checked_copy(project: &Project<'_>) -> Result<Kind> {
    let (script, module) =
        (project.write("program.cjs", project.text)?, project.write("program.mjs", project.text)?);
    let is_module =
        project.original.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("mjs"));
    let first = if is_module { &module } else { &script };
    match check(project, first) {
        Ok(()) if !is_module => Ok(Kind::Script(script)),
        Err(BuildError::NotCompiled(messages)) if is_module || check(project, &module).is_err() => {
            let copy = first.file_name().unwrap_or_default().to_string_lossy();
            Err(BuildError::NotCompiled(
                messages.replace(&*copy, &project.original.to_string_lossy()),
            ))
        }
        Ok(()) | Err(BuildError::NotCompiled(_)) => Ok(Kind::Module(module)),
        Err(error) => Err(error),
    }
}
