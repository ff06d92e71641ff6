mod syntax;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use puzzlewise_text::visible;

use crate::build::{
    BuildError, Caller, Command, Host, Language, Lifetime, Project, Result, Symptom,
};
use crate::call::Call;
use crate::outline::{Syntax, Tokens};

const CALLER: &str = include_str!("call_function.py");
const SERVER: &str = include_str!("serve.py");
const LARGE_STACK: &str = include_str!("large_stack.py");

/// On Windows, `python3` and `python` may be stubs that only open a shop.
const NAMES: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };

/// All runs of one server have the same seed for the hashes of strings.
const LIFETIME: Lifetime = Lifetime::GrowingTo(400);

const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')";

/// LeetCode calls that language "Python".
const PYTHON_2: &str = "This is Python 2, but it is run as Python 3. Use `range` and `input`, and write `//` to divide integers.";

#[derive(Debug)]
pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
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
            ("invalid literal for int()", Symptom::MisreadLine),
            ("values to unpack", Symptom::MisreadLine),
            ("could not convert string to float", Symptom::MisreadLine),
            ("FileNotFoundError", Symptom::MissingFile),
            ("ModuleNotFoundError", Symptom::MissingPackage),
            ("'batched'", Symptom::NeedsLaterVersion),
            ("'sumprod'", Symptom::NeedsLaterVersion),
            ("'heappush_max'", Symptom::NeedsLaterVersion),
            ("'heappop_max'", Symptom::NeedsLaterVersion),
            ("'heapify_max'", Symptom::NeedsLaterVersion),
            ("f-string: unmatched '['", Symptom::NeedsLaterVersion),
            ("f-string: unmatched '('", Symptom::NeedsLaterVersion),
            ("f-string expression part cannot", Symptom::NeedsLaterVersion),
            ("RecursionError", Symptom::FullStack),
            ("MemoryError", Symptom::FullMemory),
            ("into an index-sized integer", Symptom::FullMemory),
            ("Exception in thread ", Symptom::DeadThread),
            ("Exception ignored in thread ", Symptom::DeadThread),
            ("EOFError", Symptom::EndOfInput),
            ("name 'xrange' is not defined", Symptom::Known(PYTHON_2)),
            ("name 'raw_input' is not defined", Symptom::Known(PYTHON_2)),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        let file = checked(project)?;
        // A copy must still find the modules beside the original.
        let python = if project.is_edited {
            interpreter(project)?.env("PYTHONPATH", project.absolute.with_file_name("."))
        } else {
            interpreter(project)?
        };
        program(python, vec![file], project)
    }
}

impl Caller for Python {
    fn build_caller(&self, project: &Project<'_>, _: &[Call]) -> Result<Command> {
        let mode = if project.is_listing { "listing" } else { "plain" };
        let caller = project.write("call_function.py", CALLER)?;
        let words = vec![caller, checked(project)?, project.absolute.into(), mode.into()];
        program(interpreter(project)?, words, project)
    }
}

/// `words` are a script and its arguments.
fn program(python: Command, words: Vec<PathBuf>, project: &Project<'_>) -> Result<Command> {
    let mut python = python.arg("-B");
    if cfg!(windows) {
        python = python.env("PYTHONUTF8", "1").arg(project.write("large_stack.py", LARGE_STACK)?);
    }
    let program = python.clone().args(&words);
    let server = project.server(|own| own.write("serve.py", SERVER))?;
    Ok(program.served_by(server.map(|server| python.arg(server).args(words)), LIFETIME))
}

fn checked(project: &Project<'_>) -> Result<PathBuf> {
    let file = if project.is_edited { project.file()? } else { project.absolute.into() };
    let python = interpreter(project)?.args(["-c", SYNTAX_CHECK]);
    match project.compile(&python.arg(&file).arg(project.original)) {
        Err(BuildError::NotCompiled(_))
            if syntax::has_type_parameters(&Tokens::new(project.text, &Python))
                && !is_modern(project)? =>
        {
            Err(BuildError::Failed(
                "it has type parameters, which need Python 3.12 or later".into(),
            ))
        }
        checked => checked.map(|()| file),
    }
}

fn is_modern(project: &Project<'_>) -> Result<bool> {
    Ok(project.compile(&interpreter(project)?.args(["-c", "type T = int"])).is_ok())
}

fn interpreter(project: &Project<'_>) -> Result<Command> {
    static FOUND: OnceLock<Command> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found.clone());
    }
    let start = |python: Command| without_shim(python, project.host);
    let found = match &project.options.python {
        Some(chosen) => start(Command::new(chosen))?,
        None => {
            let mut installed = NAMES.iter().filter(|name| project.host.is_installed(name)).skip(1);
            start(project.tool(NAMES, "Python 3 from python.org")?).or_else(|error| {
                installed.find_map(|name| start(Command::new(name)).ok()).ok_or(error)
            })?
        }
    };
    Ok(FOUND.get_or_init(|| found).clone())
}

/// A version manager's shim would cost ten times a run, so it is gone through only once.
pub fn without_shim(python: Command, host: &dyn Host) -> Result<Command> {
    match host.run_tool(&python.clone().args(["-c", "import sys; print(sys.executable)"])) {
        Ok(path) if host.is_file(Path::new(path.trim())) => Ok(Command::new(path.trim())),
        Err(BuildError::NotCompiled(errors)) => {
            Err(BuildError::Failed(format!("Python does not start: {}", visible(errors.trim()))))
        }
        other => other.map(|_| python),
    }
}
