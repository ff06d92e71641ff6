mod syntax;

use std::fmt::Write;
use std::path::Path;

use crate::build::{BuildError, Caller, Command, Language, Project, Result, Symptom, native};
use crate::call::Call;
use crate::outline::{Container, Function, Outline, Syntax};

const CALLER: &str = include_str!("call_function.rs.in");

/// What the file's own `main` is called beside the caller's.
const OWN_MAIN: &str = "puzzlewise_main";

/// The caller has each of these under a setting of this name: to define it, and to read and write it.
const SITE_TYPES: [&str; 3] = ["Solution", "ListNode", "TreeNode"];

#[derive(Debug)]
pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &'static str {
        "Rust"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn caller(&self) -> Option<&dyn Caller> {
        Some(self)
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("unlinked crate", Symptom::MissingPackage),
            ("undeclared crate", Symptom::MissingPackage),
            ("missing crate", Symptom::MissingPackage),
            ("can't find crate", Symptom::MissingPackage),
            ("unstable library feature", Symptom::NeedsLaterVersion),
            ("only allowed in Rust 2024", Symptom::NeedsLaterVersion),
            ("has overflowed its stack", Symptom::FullStack),
            ("memory allocation of", Symptom::FullMemory),
            ("capacity overflow", Symptom::FullMemory),
            ("' panicked at ", Symptom::DeadThread),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        compile(project, &project.file()?, Vec::new())
    }
}

impl Caller for Rust {
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command> {
        if calls[0].cycle.is_some() {
            let cause = "a list of `Box` cannot have the cycle that `pos` asks for";
            return Err(BuildError::Failed(calls[0].function.cannot_be_called(cause).message));
        }
        let outline = Outline::new(project.text, &Self);
        let mut settings = Vec::new();
        for name in SITE_TYPES.into_iter().filter(|name| outline.mentions(&[name])) {
            settings.push(format!("--cfg=uses_{name}"));
            settings.extend(
                (!outline.mentions(&["struct", name])).then(|| format!("--cfg=needs_{name}")),
            );
        }
        let trees = calls[0].function.parameters.iter().filter(|it| it.is_list_of(Container::Tree));
        settings.extend((trees.count() > 1).then(|| "--cfg=takes_node".into()));
        let arms = String::from_iter(calls.iter().map(|call| arm(call, &outline)));
        let main = format!(
            "fn main() {{ puzzlewise::serve(|path, call| match path {{\n{arms}_ => {{}} }}) }}"
        );
        // All that is added comes last, so every line keeps its number.
        let name = project.original.file_name().unwrap_or_default().to_string_lossy();
        let build = |main: &str| {
            let file = project
                .write(&format!("copy/{name}"), &format!("{}\n{CALLER}\n{main}\n", project.text))?;
            compile(project, &file, settings.clone())
        };
        build(&main).or_else(|error| match error {
            // If the source compiles without the calls, the fault is ours.
            BuildError::NotCompiled(messages) => build("fn main() {}")
                .and(Err(BuildError::not_callable(&calls[0], &messages, "error"))),
            other => Err(other),
        })
    }
}

/// The arm of a `match` that makes `call`.
fn arm(call: &Call, outline: &Outline<'_>) -> String {
    let (function, path) = (&call.function, call.function.path());
    if path.is_empty() {
        return format!("\"\" => call.run_driver({OWN_MAIN}),\n");
    }
    let shown = call
        .answer_parameter()
        .or((function.returns_nothing && !call.slots.is_empty()).then_some(0));
    let (reads, values) = arguments(function, shown);
    let mut edited = outline.functions.iter().filter(|other| other.is_same_as(function));
    let callee = match &function.class {
        Some(class) if edited.any(|it| syntax::takes_self(&outline.code, it)) => {
            format!("{class}.{}", function.name)
        }
        Some(class) if function.is_constructor && function.name == *class => {
            format!("{class}::default")
        }
        Some(class) => format!("{class}::{}", function.name),
        None => function.name.clone(),
    };
    let mut body = format!("let result = call.timed(|| {callee}({values}));");
    let _ = match (shown, call.answer_parameter()) {
        _ if call.has_operations() => {
            body = format!(
                "let mut object = {callee}({values}); call.operate(|name, call| match name {{\n"
            );
            for method in call.operations.iter().map(|operation| &operation.method) {
                let (reads, values) = arguments(method, None);
                let _ = writeln!(
                    body,
                    "{:?} => {{ {reads}call.show(&object.{}({values})) }}",
                    method.name, method.name
                );
            }
            write!(body, "_ => {{}} }});")
        }
        (Some(index), Some(_)) => write!(body, "call.show(&(result, a{index}));"),
        (Some(index), None) => write!(body, "call.show(&a{index});"),
        (None, _) => write!(body, "call.show(&result);"),
    };
    let open = if call.has_operations() { "call.take(\"[\"); " } else { "" };
    format!("{path:?} => {{ {open}{reads}{body} }}\n")
}

/// The statements that read the arguments, and those as a call takes them. The one that is `shown` is kept.
fn arguments(function: &Function, shown: Option<usize>) -> (String, String) {
    let (mut reads, mut values) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let declared = parameter.declaration.split_once(':').map_or("", |(_, kind)| kind.trim());
        let is_borrowed = declared.starts_with('&');
        // A borrowed slice or `str` needs an owner. Any other type follows from the call.
        let owner = match () {
            _ if is_borrowed && parameter.is_list_of(Container::Sequence) => "Vec<_>",
            _ if is_borrowed && declared.ends_with("str") => "String",
            _ if is_borrowed => "_",
            _ => declared,
        };
        let _ = write!(reads, "let mut a{index}: {owner} = call.read(); ");
        values.push(match is_borrowed {
            true => format!("&mut a{index}"),
            false => format!("a{index}{}", if shown == Some(index) { ".clone()" } else { "" }),
        });
    }
    (reads + "call.take(\"]\"); ", values.join(", "))
}

/// Few programs need the edition of 2024, and it refuses some that the one of 2021 takes.
fn compile(project: &Project<'_>, file: &Path, settings: Vec<String>) -> Result<Command> {
    let rustc = project.tool(&["rustc"], "Rust from rustup.rs")?.args([
        "-O",
        "--crate-name=program",
        "--cap-lints=allow",
    ]);
    let compiler = rustc
        .args(settings)
        .arg("--emit=link,dep-info")
        .arg(file)
        .arg("--out-dir")
        .arg(&project.folder);
    let binary = project.executable();
    project.host.cached(project, &compiler, "-vV", &|| {
        let in_edition = |year| project.compile(&compiler.clone().arg(format!("--edition={year}")));
        in_edition(2021).or_else(|error| match &error {
            BuildError::NotCompiled(messages) if messages.contains("2024") => in_edition(2024),
            BuildError::NotCompiled(_) => in_edition(2024).or(Err(error)),
            _ => Err(error),
        })?;
        let makefile = project.read_text(&binary.with_extension("d"))?;
        Ok(project.prerequisites(&makefile).filter(|_| !makefile.contains("# env-dep")))
    })?;
    project.host.widen_stack(&binary)?;
    native::served(Command::new(binary), project)
}
