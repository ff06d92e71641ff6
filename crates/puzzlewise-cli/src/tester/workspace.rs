//! The temporary folder in which programs are built, by way of the cache.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use anyhow::Context;
use blake3::{Hash, Hasher};
use puzzlewise_code::build::{BuildError, Command, Dependencies, Host, Project, Result};
use puzzlewise_stress::{End, Run};
use puzzlewise_text::visible;
use tempfile::TempDir;

use super::program::Program;
use super::{Cache, Interrupted, process};

const COMPILE_LIMIT: Duration = Duration::from_secs(60);

/// What tells compilers and linkers where to look, or what to do.
const VARIABLES: [&str; 12] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SDKROOT",
    "MACOSX_DEPLOYMENT_TARGET",
    "CLASSPATH",
    "JDK_JAVAC_OPTIONS",
    "JAVA_TOOL_OPTIONS",
];

/// Dropping it removes every trace of the programs: their processes, and then their files.
pub struct Workspace {
    _processes: process::Guard,
    folder: TempDir,
    cache: Option<Cache>,
}

impl Workspace {
    pub fn new() -> anyhow::Result<Self> {
        let folder = TempDir::with_prefix("puzzlewise-")
            .with_context(|| format!("cannot make a folder in {}", env::temp_dir().display()))?;
        Ok(Self {
            _processes: process::prepare(folder.path())?,
            folder,
            cache: Cache::of_user().ok(),
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    fn run(&self, mut tool: Command) -> Result<Run> {
        // Windows itself finds only an `.exe`, and `kotlinc` is a `.bat`.
        if cfg!(windows)
            && let Ok(path) = which::which(&tool.name)
        {
            tool.name = path.into();
        }
        let run = Program::new(tool.env("TMPDIR", self.path())).run(&[], "", COMPILE_LIMIT);
        run.map_err(|error| match error.is::<Interrupted>() {
            true => BuildError::Interrupted,
            false => BuildError::Failed(format!("{error:#}")),
        })
    }

    /// Of all that a build depends on, apart from the files that it includes.
    fn key(
        &self,
        project: &Project<'_>,
        compiler: &Command,
        version_flag: &str,
        sources: &[PathBuf],
    ) -> Result<Hash> {
        let mut hasher = Hasher::new_derive_key("puzzlewise build cache 1");
        let mut add = |part: &[u8]| _ = hasher.update(&part.len().to_le_bytes()).update(part);
        let version = self.run(Command::new(&compiler.name).arg(version_flag))?;
        add((version.output.text + &version.errors + env::consts::ARCH).as_bytes());
        // The folder has another name in each test.
        let folder = project.folder.to_string_lossy();
        for word in [&compiler.name].into_iter().chain(&compiler.arguments) {
            add(word.to_string_lossy().replace(&*folder, "").as_bytes());
        }
        for variable in VARIABLES {
            add(env::var_os(variable).unwrap_or_default().as_encoded_bytes());
        }
        add(project.text.as_bytes());
        for source in sources {
            add(source.as_os_str().as_encoded_bytes());
            add(&self.read(&project.folder.join(source))?);
        }
        Ok(hasher.finalize())
    }
}

impl Host for Workspace {
    fn new_folder(&self) -> Result<PathBuf> {
        Ok(tempfile::tempdir_in(self.path()).map_err(cannot("write to", self.path()))?.keep())
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        let made = fs::create_dir_all(path.parent().unwrap_or(self.path()));
        made.and_then(|()| fs::write(path, text)).map_err(cannot("write", path))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        fs::read(path).map_err(cannot("read", path))
    }

    fn absolute(&self, path: &Path) -> Result<PathBuf> {
        std::path::absolute(path).map_err(cannot("find", path))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let entries: Vec<_> = entries
            .collect::<Result<_, _>>()
            .map_err(|error| cannot("read", folder)(error.into()))?;
        let files = entries.iter().filter(|entry| !entry.file_type().is_dir());
        Ok(files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.into())).collect())
    }

    fn is_installed(&self, program: &str) -> bool {
        which::which(program).is_ok()
    }

    fn run_tool(&self, tool: &Command) -> Result<String> {
        let run = self.run(tool.clone())?;
        match run.end {
            End::Status(0) => Ok(run.output.text),
            End::Status(_) => Err(BuildError::NotCompiled(run.errors + &run.output.text)),
            end => Err(BuildError::NotCompiled(format!("the compiler {}", end.describe()))),
        }
    }

    fn cached(
        &self,
        project: &Project<'_>,
        compiler: &Command,
        version_flag: &str,
        build: &dyn Fn() -> Result<Dependencies>,
    ) -> Result<()> {
        let Some(cache) = &self.cache else { return build().map(drop) };
        let sources = self.files_in(&project.folder)?;
        let key = self.key(project, compiler, version_flag, &sources)?;
        if cache.restore(key, &project.folder).is_ok() {
            return Ok(());
        }
        let started = SystemTime::now();
        if let Some(mut dependencies) = build()? {
            dependencies.retain(|path| !path.starts_with(self.path()));
            let mut outputs = self.files_in(&project.folder)?;
            outputs.retain(|file| !sources.contains(file));
            let _ = cache.store(key, (&project.folder, &outputs), dependencies, started);
        }
        Ok(())
    }

    fn strip_types(&self, name: &Path, source: &str) -> Result<String> {
        super::typescript::strip_types(name, source).map_err(BuildError::NotCompiled)
    }

    fn keeps_builds(&self) -> bool {
        self.cache.as_ref().is_some_and(Cache::is_writable)
    }

    fn widen_stack(&self, executable: &Path) -> Result<()> {
        process::widen_stack(executable).map_err(cannot("change", executable))
    }

    fn stack_bytes(&self) -> u64 {
        process::stack_bytes()
    }
}

fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> BuildError {
    move |error| {
        BuildError::Failed(format!("cannot {verb} {}: {error}", visible(&path.to_string_lossy())))
    }
}
