//! Running a test's programs in processes, on threads, by the real clock.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use puzzlewise_code::build::{Build, BuildError, BuildOptions, Code, Command, Host};
use puzzlewise_code::call::Role;
use puzzlewise_code::languages::without_shim;
use puzzlewise_stress::{
    Activity, Argument, Clock, End, Fault, Files, Launch, Run, Runner, Start, Stop,
};

use super::program::{Folder, Program};
use super::warm::WarmRuns;
use super::{Interrupted, Workspace, bytes, wall_clock};
use crate::output;

/// The length of the progress bar, in its own units.
const BAR_STEPS: u64 = 1000;

pub struct Processes {
    workspace: Workspace,
    jobs: usize,
    clock: Arc<dyn Clock>,
    progress: ProgressBar,
}

pub struct Built {
    pub role: Role,
    program: Program,
    warm: WarmRuns,
}

impl Processes {
    /// Up to `jobs` programs run at once.
    pub fn new(workspace: Workspace, jobs: usize) -> Self {
        let progress = output::progress(BAR_STEPS, "{bar:30} {msg}");
        Self { workspace, jobs, clock: wall_clock(), progress }
    }

    fn run_with_files(&self, program: &Program, launch: Launch<'_>) -> Result<Run> {
        let cannot_write = || format!("cannot write to {}", self.workspace.path().display());
        let folder = tempfile::tempdir_in(self.workspace.path()).with_context(cannot_write)?;
        let word = |(index, argument): (usize, &Argument<'_>)| -> Result<OsString> {
            let path = folder.path().join(index.to_string());
            Ok(match *argument {
                Argument::Word(word) => word.into(),
                Argument::File(text) => fs::write(&path, bytes::from_text(text))
                    .map(|()| path.into())
                    .with_context(cannot_write)?,
                // The format of ICPC packages promises a slash at the end.
                Argument::Folder(_) => folder.path().join("").into(),
            })
        };
        let words: Vec<_> = launch.arguments.iter().enumerate().map(word).collect::<Result<_>>()?;
        let mut program = program.clone();
        if launch.files != Files::default() {
            let path = |name: Option<&str>| name.map(|name| folder.path().join(name));
            program = Program {
                output_file: path(launch.files.output),
                ..program.moved_to(Folder::Own(folder.path().into()))
            };
            path(launch.files.input)
                .map(|path| fs::write(path, bytes::from_text(launch.input)))
                .transpose()
                .with_context(cannot_write)?;
        }
        let mut run = program.run(&words, launch.input, launch.limit)?;
        for argument in launch.arguments {
            if let Argument::Folder(name) = argument
                && let Ok(text) = fs::read_to_string(folder.path().join(name))
            {
                run.output.text.extend(text.lines().flat_map(|line| ["\n", line]));
            }
        }
        Ok(run)
    }
}

impl Runner for Processes {
    type Program = Built;

    async fn build(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
        options: &BuildOptions,
    ) -> Result<Self::Program, BuildError> {
        let options = BuildOptions {
            is_warm: options.is_warm && cfg!(target_os = "linux"),
            ..options.clone()
        };
        let command = match code {
            Code::Source(source) => source.build(build, &options, &self.workspace)?,
            Code::Command(words) if words[0] == "python" || words[0] == "python3" => {
                without_shim(Command::new(&words[0]), &self.workspace)?.args(&words[1..])
            }
            Code::Command(words) => Command::new(&words[0]).args(&words[1..]),
        };
        let answers = matches!(role, Role::Solution | Role::Reference)
            || matches!(build, Build::Caller { .. });
        let output_folder = answers.then(|| self.workspace.path().into());
        let program =
            Program { output_folder, memory_limit: options.memory_limit, ..Program::new(command) };
        let program = match code {
            Code::Source(_) if answers => {
                Program { folder: Folder::Scratch(self.workspace.new_folder()?), ..program }
            }
            // A command of several words may need the user's folder, as `java Main` does.
            Code::Command(words) if answers && words.len() == 1 => {
                program.moved_to(Folder::Scratch(self.workspace.new_folder()?))
            }
            _ => program,
        };
        Ok(Built { role, program, warm: WarmRuns::default() })
    }

    async fn run(&self, built: &Built, launch: Launch<'_>) -> Result<Run, Stop> {
        let (Built { role, program, warm }, Launch { input, limit, .. }) = (built, launch);
        let run = match (launch.start, launch.arguments) {
            _ if launch.files != Files::default() => self.run_with_files(program, launch),
            (Start::MayBeWarm, _) => warm.run(program, input, limit),
            (Start::Confirming(run), _) => warm.confirm(program, input, limit, run),
            (Start::Cold, []) => program.run(&[], input, limit),
            (Start::Cold, [Argument::Word(word)]) => program.run(&[word.into()], input, limit),
            (Start::Cold, _) => self.run_with_files(program, launch),
        };
        let run = run.and_then(|run| {
            // Windows tells a full stack by itself.
            let is_in_doubt = cfg!(unix)
                && *role == Role::Reference
                && matches!(run.end, End::Signal { name: "SIGSEGV" | "SIGBUS", .. });
            Ok(if is_in_doubt && program.fills_stack(input, 2 * limit)? {
                Run { end: End::FullStack, ..run }
            } else {
                run
            })
        });
        run.map_err(|error| match error.is::<Interrupted>() {
            true => Stop::Interrupted,
            false => Fault::new(format!("{error:#}")).into(),
        })
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.clock.clone()
    }

    fn show(&self, activity: impl FnOnce() -> Activity) {
        match (!self.progress.is_hidden()).then(activity) {
            Some(Activity::Searching { cases, progress }) => {
                self.progress.set_message(format!("Searching: {cases} cases"));
                self.progress.set_position((progress * BAR_STEPS as f64) as u64);
            }
            Some(Activity::Shrinking { tokens }) => {
                self.progress.set_message(format!("Shrinking: {tokens} tokens"))
            }
            Some(Activity::Preparing) | None => {}
        }
    }

    async fn in_parallel(&self, work: impl AsyncFn() + Sync) {
        std::thread::scope(|scope| {
            (1..self.jobs).for_each(|_| _ = scope.spawn(|| pollster::block_on(work())));
            pollster::block_on(work());
        });
    }
}
