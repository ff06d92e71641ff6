//! The binary, run as a user runs it.

mod adapting;
mod blame;
mod cache;
mod cases;
mod desk;
mod explain;
mod functions;
mod generate;
mod ground;
mod json_keys;
mod manual;
mod many;
mod maps;
mod mistakes;
mod options;
mod places;
mod rasters;
mod rewording;
mod running;
mod samples;
mod shapes;
mod solve;
mod starters;
mod statements;
mod tables;
mod verdicts;
mod warm;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_puzzlewise");

/// A time limit that no right program reaches, even on a slow machine.
const AMPLE_TIME: &str = "--time-limit=30";

/// Keeps the builds of the tests out of the user's own cache.
const CACHE: (&str, &str) = ("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}

fn run(arguments: &[&str]) -> Run {
    run_with(arguments, b"")
}

fn run_with(arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(BINARY);
    command.env(CACHE.0, CACHE.1);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap().into()
}

fn ids() -> Vec<String> {
    let list = run(&["list", "--json"]).json();
    list.as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().into()).collect()
}

/// A folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap().into()
    }
}
