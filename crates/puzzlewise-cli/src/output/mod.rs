//! Where results, notes and errors go.

mod new_files;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzlewise_geo::{Refusal, Work};
use puzzlewise_text::{Diagnostic, Mention, Source, visible};

pub use new_files::{
    INTERRUPTED, NewFiles, abandon_files, check_destinations, clean_up_on_interrupt,
};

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

/// Writes the whole of `content`, or leaves whatever is at `path` as it was.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut files = NewFiles::default();
    files.write(path, |out| Ok(out.write_all(content.as_ref())?))?;
    files.commit()
}

/// A bar on standard error, shown only on a terminal and for enough work to take a while.
pub fn work_progress(task: &'static str, work: Work) -> ProgressBar {
    // Less than this is done before anyone could see a bar.
    const MIN_BYTES: u64 = 32 << 20;
    const MIN_CELLS: usize = 4 << 20;
    let bar = match work {
        Work::Bytes(..MIN_BYTES) | Work::Cells(..MIN_CELLS) => ProgressBar::hidden(),
        Work::Bytes(bytes) => progress(bytes, "{msg} {wide_bar} {bytes} of {total_bytes}"),
        Work::Cells(cells) => progress(cells as u64, "{msg} {wide_bar} {percent}%"),
    };
    bar.with_message(task)
}

/// A line on standard error, shown only on a terminal, that is cleared when it is dropped.
pub fn progress(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The command line's wording.
pub fn in_flags(mention: &Mention) -> String {
    match mention {
        Mention::Option(name) => format!("--{name}"),
        Mention::TurnOn(name) => format!("add --{name}"),
        Mention::Set(name, value) => format!("add --{name} {value}"),
        Mention::JudgeForm(id) => format!("`puzzlewise show {id}`"),
        Mention::Solver(id) => format!("`solve {id}`"),
        Mention::Command(name) => format!("`puzzlewise {name}`"),
        Mention::Narrow(id) => format!(
            "save `puzzlewise show {id} --shape` in a file, narrow it, and test that with --reference {id}"
        ),
        Mention::LongerSearch => "more --seconds or --cases".into(),
        Mention::PuzzleList => "`puzzlewise list`".into(),
    }
}

/// `error`, shown at its place in `source`.
pub fn located(source: &Source, error: Diagnostic) -> anyhow::Error {
    anyhow::Error::msg(source.render(&error.worded(in_flags)))
}

/// `error`, which belongs to no text.
pub fn unlocated(error: Diagnostic) -> anyhow::Error {
    anyhow::Error::msg(Refusal { error, file: None }.worded(in_flags))
}

pub fn note(message: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{NOTE}note:{NOTE:#} {message}");
}

pub fn error(error: &anyhow::Error) {
    let causes = error.chain().map(|cause| match cause.downcast_ref::<Refusal>() {
        Some(refusal) => refusal.worded(in_flags),
        None => cause.to_string(),
    });
    let message = Vec::from_iter(causes).join(": ");
    let _ = writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {message}");
}

/// What messages call the file at `path`.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { visible(&path.to_string_lossy()) }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
