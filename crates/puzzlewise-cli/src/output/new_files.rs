//! Files that are written whole or not at all.
//!
//! Each is written under a temporary name in its own folder. They all get their real names at the
//! end, so an error or Ctrl-C before then changes nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::name_of;

/// The status that shells report after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// The names that Ctrl-C must remove. Holding the lock makes it wait.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C, a request to terminate, or a terminal that closes, end the program at once.
pub fn clean_up_on_interrupt() {
    // This fails if we were told to ignore one of those signals, as by `nohup` or a script's `&`.
    if ctrlc::try_set_handler(clean_up_and_exit).is_err() {
        #[cfg(target_os = "linux")]
        clean_up_on_termination();
    }
}

/// Must be called before there are other threads, which inherit the blocking of the signal.
#[cfg(target_os = "linux")]
fn clean_up_on_termination() {
    use nix::sys::signal::{SigSet, Signal};
    let request = SigSet::from(Signal::SIGTERM);
    if request.thread_block().is_ok() {
        std::thread::spawn(move || request.wait().map(|_| clean_up_and_exit()));
    }
}

fn clean_up_and_exit() {
    remove_and_exit(&temporary_files(), INTERRUPTED)
}

/// Ends the program from anywhere, even while this thread holds the list of files.
pub fn abandon_files(status: u8) -> ! {
    remove_and_exit(TEMPORARY_FILES.try_lock().as_deref().map_or(&[], Vec::as_slice), status)
}

fn remove_and_exit(files: &[PathBuf], status: u8) -> ! {
    files.iter().for_each(|file| _ = fs::remove_file(file));
    std::process::exit(status.into())
}

/// Refuses, before any long work, outputs that have no folder, or would replace an input or each other.
pub fn check_destinations(outputs: &[PathBuf], inputs: &[&Path]) -> Result<()> {
    let inputs = Vec::from_iter(inputs.iter().filter_map(|input| input.canonicalize().ok()));
    let mut taken = Vec::new();
    for output in outputs {
        let name = name_of(output);
        let place = real_path(output).with_context(|| format!("cannot write {name}"))?;
        ensure!(
            !inputs.contains(&place),
            "{name} is an input, so it cannot be an output\nhelp: give the output another name"
        );
        ensure!(!taken.contains(&place), "two outputs cannot both be written to {name}");
        taken.push(place);
    }
    Ok(())
}

fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = follow_links(path)?;
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    })
}

/// Files that are removed again unless they are committed.
#[derive(Default)]
pub struct NewFiles {
    /// Each with the place where it belongs.
    written: Vec<(TempPath, PathBuf)>,
    /// To be removed when the others are committed.
    outdated: Vec<PathBuf>,
}

impl NewFiles {
    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let attempt = || {
            let mut out = BufWriter::new(self.create(path)?);
            write(&mut out)?;
            anyhow::Ok(out.flush()?)
        };
        attempt().with_context(|| format!("cannot write {}", name_of(path)))
    }

    pub fn write_text(&mut self, path: &Path, text: &str) -> Result<()> {
        self.write(path, |out| Ok(out.write_all(text.as_bytes())?))
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.outdated.push(path);
    }

    pub fn commit(self) -> Result<()> {
        let _uninterrupted = temporary_files();
        for path in &self.outdated {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", name_of(path)))?;
        }
        self.written.into_iter().try_for_each(|(temporary, path)| {
            let renamed = temporary.persist(&path).map_err(|failure| failure.error);
            renamed.with_context(|| format!("cannot write {}", name_of(&path)))
        })
    }

    fn create(&mut self, path: &Path) -> io::Result<File> {
        // Opening it first refuses a file that is read-only, which a rename would replace.
        let (path, permissions) = match File::options().write(true).open(path) {
            Ok(device) if !device.metadata()?.is_file() => return Ok(device),
            Ok(file) => (path.canonicalize()?, Some(file.metadata()?.permissions())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (follow_links(path)?, None),
            Err(error) => return Err(error),
        };
        let folder = path.parent().unwrap_or(&path);
        let mut names = temporary_files();
        // Not hidden, so that one left by a crash is found.
        let made = (tempfile::Builder::new().prefix("puzzlewise-").suffix(".part"))
            .make_in(folder, |name| File::create_new(name));
        let (file, temporary) = made?.into_parts();
        names.push(temporary.to_path_buf());
        self.written.push((temporary, path));
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(file)
    }
}

/// Where a new file at `path` belongs. A symbolic link may point to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// Linux's own limit.
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        // A relative target starts from the link's folder.
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
