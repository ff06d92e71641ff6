//! Programs: made ready once from a source or a command, and then run many times.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::process;
use crate::text::visible;

pub(super) const MAX_OUTPUT_BYTES: usize = 64 << 20;
pub(super) const STACK_BYTES: u64 = 512 << 20;
const COMPILE_LIMIT: Duration = Duration::from_secs(60);

/// Passes the arguments to a user's function, and prints what it returns.
const CALLER: &str = include_str!("call_function.py");

/// The caller's exit status if the file has no such function.
const NO_SUCH_FUNCTION: i32 = 42;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum End {
    Status(i32),
    Signal(String),
    OutOfTime { was_idle: bool },
    TooMuchOutput,
}

pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub cpu_time: Duration,
}

/// Holds what the compiler said.
#[derive(Debug, thiserror::Error)]
#[error("it does not compile:\n{}", self.0.lines().take(30).map(visible).collect::<Vec<_>>().join("\n"))]
pub struct NotCompiled(pub String);

#[derive(Debug, Clone)]
pub struct Program {
    words: Vec<OsString>,
}

/// A temporary folder in which programs are built. Dropping it removes every trace of them.
pub struct Workshop {
    /// Comes first, so that no process is left to write to the folder.
    _processes: process::Guard,
    folder: TempDir,
    python: OnceLock<OsString>,
}

impl End {
    pub fn describe(&self) -> String {
        match self {
            Self::Status(status) => format!("ended with exit status {status}"),
            Self::Signal(signal) => format!("was ended by {signal}"),
            Self::OutOfTime { was_idle: false } => "ran out of CPU time".into(),
            Self::OutOfTime { was_idle: true } => "ran out of time on the wall clock".into(),
            Self::TooMuchOutput => format!("printed over {} MiB", MAX_OUTPUT_BYTES >> 20),
        }
    }
}

impl Program {
    fn new(words: &[&dyn AsRef<OsStr>]) -> Self {
        Self { words: words.iter().map(|word| word.as_ref().into()).collect() }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    pub fn run(&self, arguments: &[&Path], input: &str, limit: Duration) -> Result<Run> {
        self.start(self.command().args(arguments), input, limit)
    }

    fn start(&self, command: &mut Command, input: &str, limit: Duration) -> Result<Run> {
        process::run(command, input, limit).map_err(|error| {
            let name = visible(&self.words[0].to_string_lossy());
            match error.downcast_ref::<std::io::Error>().map(std::io::Error::kind) {
                Some(ErrorKind::NotFound) => {
                    anyhow!("cannot find `{name}`\nhelp: install it, or put it on the PATH")
                }
                Some(_) => error.context(format!("cannot run `{name}`")),
                None => error,
            }
        })
    }
}

impl Workshop {
    pub fn new() -> Result<Self> {
        let guard = process::prepare()?;
        let folder =
            TempDir::with_prefix("puzzlewise-").context("cannot make a temporary folder")?;
        Ok(Self { _processes: guard, folder, python: OnceLock::new() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, mut words: Vec<OsString>) -> Result<Program> {
        if words[0] == "python" || words[0] == "python3" {
            words[0] = self.real_python(&words[0])?;
        }
        Ok(Program { words })
    }

    /// Fails with [`NotCompiled`] if the fault is the source's.
    pub fn build(&self, source: &Path) -> Result<Program> {
        let name = visible(&source.to_string_lossy());
        fs::read(source).with_context(|| format!("cannot read {name}"))?;
        // A name that starts with a dash would pass for an option.
        let source =
            &if name.starts_with('-') { Path::new(".").join(source) } else { source.into() };
        let folder = tempfile::tempdir_in(self.path())?.keep();
        let binary = folder.join("program");
        let native = |compiler: &[&dyn AsRef<OsStr>]| {
            self.compile(&[compiler, &[&"-o", &binary]].concat()).map(|()| Program::new(&[&binary]))
        };
        match &*source.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "cpp" | "cc" | "cxx" => native(&[
                &compiler("g++", "clang++"),
                &"-O2",
                &"-std=gnu++20",
                &"-DONLINE_JUDGE",
                source,
            ]),
            "c" => native(&[&compiler("gcc", "clang"), &"-O2", &"-DONLINE_JUDGE", source, &"-lm"]),
            "rs" => native(&[&"rustc", &"-O", &"--edition=2021", &"--crate-name=program", source]),
            "java" => self.build_java(source, &folder),
            "js" | "mjs" | "cjs" => {
                self.compile(&[&"node", &"--check", source])?;
                Ok(Program::new(&[&"node", &format!("--stack-size={}", STACK_BYTES >> 11), source]))
            }
            "py" => {
                let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
                self.compile(&[&self.python()?, &"-c", &check, source])?;
                Ok(Program::new(&[&self.python()?, &"-B", source]))
            }
            _ => bail!(
                "cannot tell the language of {name}: expected .py, .cpp, .cc, .c, .rs, .java or .js\n\
                 help: any other program can be given as a command, after `--`"
            ),
        }
    }

    /// A program that reads arguments as JSON, and prints `nothing` for `None` or an empty list.
    pub fn function(&self, source: &Path, name: &str, nothing: &str) -> Result<Program> {
        ensure!(
            source.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("py")),
            "--function needs a Python file"
        );
        self.build(source)?;
        let caller = self.path().join("call_function.py");
        fs::write(&caller, CALLER)?;
        let program = Program::new(&[&self.python()?, &"-B", &caller, &source, &name, &nothing]);
        let trial = program.run(&[], "", Duration::from_secs(5))?;
        ensure!(
            trial.end != End::Status(NO_SUCH_FUNCTION),
            "{}",
            visible(trial.errors.lines().last().unwrap_or_default())
        );
        Ok(program)
    }

    fn compile(&self, words: &[&dyn AsRef<OsStr>]) -> Result<()> {
        let compiler = Program::new(words);
        let run =
            compiler.start(compiler.command().env("TMPDIR", self.path()), "", COMPILE_LIMIT)?;
        match run.end {
            End::Status(0) => Ok(()),
            End::Status(_) => Err(NotCompiled(run.errors + &run.output).into()),
            end => Err(NotCompiled(format!("the compiler {}", end.describe())).into()),
        }
    }

    fn python(&self) -> Result<OsString> {
        if let Some(known) = self.python.get() {
            return Ok(known.clone());
        }
        let found = self.real_python(compiler("python3", "python").as_ref())?;
        Ok(self.python.get_or_init(|| found).clone())
    }

    /// A version manager's shim would cost ten times a run, so it is gone through only once.
    fn real_python(&self, name: &OsStr) -> Result<OsString> {
        let run = Program::new(&[&name, &"-c", &"import sys; print(sys.executable)"]).run(
            &[],
            "",
            COMPILE_LIMIT,
        )?;
        ensure!(
            run.end == End::Status(0),
            "{} does not start: {}",
            name.display(),
            visible(run.errors.trim())
        );
        Ok(Some(run.output.trim())
            .filter(|path| Path::new(path).is_file())
            .map_or(name.into(), OsString::from))
    }

    /// The file may have any name, as on a judge, though Java wants that of its public class.
    fn build_java(&self, source: &Path, folder: &Path) -> Result<Program> {
        let text = fs::read(source)?;
        let readable = String::from_utf8_lossy(&text);
        let public_class = readable.lines().find_map(|line| {
            let mut words = line
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            let mut declared = words
                .by_ref()
                .skip_while(|&word| word != "public")
                .skip(1)
                .skip_while(|&word| word == "final");
            let is_comment = line.trim_start().starts_with(['/', '*']);
            (declared.next() == Some("class") && !is_comment).then(|| declared.next()).flatten()
        });
        let copy = folder.join(format!("{}.java", public_class.unwrap_or("Main")));
        fs::write(&copy, text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text))?;
        self.compile(&[
            &"javac",
            &"-J-XX:-UsePerfData",
            &"-encoding",
            &"UTF-8",
            &"-d",
            &folder,
            &copy,
        ])?;

        let mut classes = classes_with_main(folder)?;
        classes.sort_by_key(|class| class.file_stem() != copy.file_stem());
        let main =
            classes.first().ok_or_else(|| NotCompiled("no class has a `main` method".into()))?;
        let main =
            main.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('/', ".");
        let stack = format!("-Xss{}", STACK_BYTES / 2);
        Ok(Program::new(&[
            &"java",
            &stack,
            &"-XX:+UseSerialGC",
            &"-XX:-UsePerfData",
            &"-cp",
            &folder,
            &main,
        ]))
    }
}

/// `usual`, unless only `other` is installed.
fn compiler(usual: &'static str, other: &'static str) -> &'static str {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |name| std::env::split_paths(&path).any(|folder| folder.join(name).is_file());
    if !is_installed(usual) && is_installed(other) { other } else { usual }
}

fn classes_with_main(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(classes_with_main(&path)?);
        } else if path.extension().is_some_and(|kind| kind == "class") {
            // A class lists each of its methods' names after the length of that name.
            let class = fs::read(&path)?;
            found.extend(memchr::memmem::find(&class, b"\x00\x04main").map(|_| path));
        }
    }
    Ok(found)
}
