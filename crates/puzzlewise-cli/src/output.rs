//! Where results, notes and errors go.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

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
