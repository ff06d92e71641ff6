//! Where results, notes and errors go.

use std::fs::File;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::visible;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// Standard output, for results that are never coloured and may be very long.
pub type Plain = BufWriter<StdoutLock<'static>>;

pub fn write_plain(write: impl FnOnce(&mut Plain) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Prints text whose styles are dropped unless standard output is a terminal that wants them.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .context("cannot write to standard output")
}

/// Writes the whole of `text`, or leaves whatever is at `path` as it was.
pub fn write_file(path: &Path, text: &str) -> Result<()> {
    let name = visible(&path.to_string_lossy());
    replace(path, text).with_context(|| format!("cannot write {name}"))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Opening it first refuses a file that is read-only, which a rename would replace.
    let (path, permissions) = match File::options().write(true).open(path) {
        Ok(mut device) if !device.metadata()?.is_file() => {
            return device.write_all(text.as_bytes());
        }
        Ok(file) => (path.canonicalize()?, Some(file.metadata()?.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error),
    };
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// A bar on standard error, shown only on a terminal and for enough bytes to take a while.
pub fn byte_progress(verb: &'static str, bytes: u64) -> ProgressBar {
    if bytes < 32 << 20 {
        return ProgressBar::hidden();
    }
    progress(bytes, "{msg} {wide_bar} {bytes} of {total_bytes}").with_message(verb)
}

/// A line on standard error, shown only on a terminal, that is wiped when it is dropped.
pub fn progress(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn note(message: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{NOTE}note:{NOTE:#} {message}");
}

pub fn error(error: &anyhow::Error) {
    let _ = writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {error:#}");
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
