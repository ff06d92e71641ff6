mod syntax;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use crate::build::{BuildError, Caller, Command, Language, Project, Result, Symptom};
use crate::call::Call;
use crate::outline::{Function, Outline, Syntax};

const CALLER: &str = include_str!("call_function.go");

/// What the file's own `main` is called beside the caller's.
const OWN_MAIN: &str = "puzzlewiseMain";

/// LeetCode imports these by itself. Each comes with a name that it has, to keep an import in use.
#[rustfmt::skip]
const SITE_PACKAGES: [(&str, &str); 22] = [
    ("bufio", "NewReader"), ("bytes", "Equal"), ("cmp", "Less[int]"), ("container/heap", "Init"),
    ("container/list", "New"), ("container/ring", "New"), ("errors", "New"), ("fmt", "Sprint"),
    ("index/suffixarray", "New"), ("maps", "Clone[map[int]int]"), ("math", "Abs"), ("math/big", "NewInt"),
    ("math/bits", "Len"), ("math/rand", "Int"), ("reflect", "TypeOf"), ("regexp", "Compile"),
    ("slices", "Reverse[[]int]"), ("sort", "Ints"), ("strconv", "Itoa"), ("strings", "Join"), ("time", "Now"),
    ("unicode", "IsDigit"),
];

const SITE_TYPES: [(&str, &str); 2] = [
    ("ListNode", "struct { Val int; Next *ListNode }"),
    ("TreeNode", "struct { Val int; Left, Right *TreeNode }"),
];

#[derive(Debug)]
pub struct Go;

impl Language for Go {
    fn name(&self) -> &'static str {
        "Go"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["go"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn caller(&self) -> Option<&dyn Caller> {
        Some(self)
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("no required module provides package", Symptom::MissingPackage),
            ("cannot find module providing package", Symptom::MissingPackage),
            (" is not in GOROOT", Symptom::NeedsLaterVersion),
            (" is not in std", Symptom::NeedsLaterVersion),
            (" requires go1.", Symptom::NeedsLaterVersion),
            ("undefined: min\n", Symptom::NeedsLaterVersion),
            ("undefined: max\n", Symptom::NeedsLaterVersion),
            ("undefined: clear\n", Symptom::NeedsLaterVersion),
            ("goroutine stack exceeds", Symptom::FullStack),
            ("makeslice: len out of range", Symptom::FullMemory),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        compile(project, vec![project.write("program.go", &numbered(project))?])
    }
}

impl Caller for Go {
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command> {
        let outline = Outline::new(project.text, &Self);
        let declares = |name: &str| {
            outline.code.places(name, outline.code.everything()).any(|at| {
                outline.code.parent(at).is_none()
                    && matches!(outline.code.before(at, 1), "type" | "var" | "func" | "const")
            })
        };
        let is_imported = |name: &str| {
            outline.code.all.iter().any(|token| {
                token
                    .text
                    .strip_suffix(&format!("{name}\""))
                    .is_some_and(|it| it.ends_with(['"', '/']))
            }) && outline.mentions(&["import"])
        };
        let needs =
            |name: &str| outline.mentions(&[name, "."]) && !declares(name) && !is_imported(name);
        let (mut imports, mut after) = (String::new(), String::new());
        for (path, member) in SITE_PACKAGES {
            let name = path.rsplit('/').next().unwrap_or(path);
            if needs(name) {
                let _ = write!(imports, "import {path:?}; ");
                let _ = writeln!(after, "var _ = {name}.{member}");
            }
        }
        for (name, definition) in SITE_TYPES.iter().filter(|(name, _)| !declares(name)) {
            let _ = writeln!(after, "type {name} {definition}");
        }
        let source = format!(
            "package main; {imports}\n{}\n//line call:1\n{after}var puzzlewiseFunctions = map[string]interface{{}}{{\n{}}}\n",
            numbered(project),
            table(calls, &outline)
        );
        let files =
            vec![project.write("program.go", &source)?, project.write("call_function.go", CALLER)?];
        compile(project, files).map_err(|error| match error {
            // A brace that is never closed shows only in what we have added.
            BuildError::NotCompiled(messages) if messages.contains("syntax error") => {
                let alone =
                    project.write("program.go", &format!("package main\n{}", numbered(project)));
                alone
                    .and_then(|file| compile(project, vec![file]))
                    .err()
                    .unwrap_or(BuildError::NotCompiled(messages))
            }
            BuildError::NotCompiled(messages)
                if !messages.contains(&*project.original.to_string_lossy())
                    && messages.contains("call:") =>
            {
                BuildError::not_callable(&calls[0], &messages, "call:")
            }
            other => other,
        })
    }
}

/// The source, with the user's name for it in messages.
fn numbered(project: &Project<'_>) -> String {
    let name = project.original.to_string_lossy().replace(['\n', '\r'], " ");
    format!("//line {name}:1:1\n{}", project.text)
}

/// An entry of a map for each function that the caller may be asked for.
fn table(calls: &[Call], outline: &Outline<'_>) -> String {
    let mut entries = BTreeMap::from([(String::new(), OWN_MAIN.to_owned())]);
    entries.retain(|_, name| outline.mentions(&[name]));
    for call @ Call { function, .. } in calls.iter().filter(|call| !call.function.name.is_empty()) {
        let Function { name, class, is_constructor, .. } = function;
        let value = match class {
            Some(class) if *is_constructor && name == class => {
                format!("func() *{class} {{ return new({class}) }}")
            }
            Some(class) if !is_constructor => format!("new({class}).{name}"),
            _ => name.clone(),
        };
        entries.insert(function.path(), value);
        for method in call.operations.iter().map(|operation| &operation.method) {
            entries.insert(method.path(), format!("(*{}).{}", function.path(), method.name));
        }
    }
    entries.iter().map(|(path, value)| format!("{path:?}: {value},\n")).collect()
}

fn compile(project: &Project<'_>, files: Vec<PathBuf>) -> Result<Command> {
    let binary = project.executable();
    let go = project
        .tool(&["go"], "Go from go.dev")?
        .env("CGO_ENABLED", "0")
        .env("GOTOOLCHAIN", "local");
    let compiler = go
        .env("GOWORK", "off")
        .env("GOPROXY", "off")
        .args(["build", "-o"])
        .arg(&binary)
        .args(files);
    project.host.cached(project, &compiler, "version", &|| {
        project.compile(&compiler).map(|()| Some(vec![]))
    })?;
    let limit = project.options.memory_limit;
    Ok(limit.into_iter().fold(Command::new(binary), |program, bytes| {
        program.env("GOMEMLIMIT", (bytes / 4 * 3).to_string())
    }))
}
