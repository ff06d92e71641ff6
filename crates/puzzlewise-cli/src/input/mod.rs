//! Input as people write it, from arguments, a file or standard input.
//!
//! Text is either a table (`table`) or has brackets or labels (`literal`). `scan` tells which, and
//! both hand their values to the same sinks. Where two readings would give different answers, the
//! text is refused.

mod asc;
mod cells;
mod grid;
mod heading;
pub mod judge;
mod layout;
mod lexer;
mod lines;
mod literal;
mod npy;
mod plain;
mod raster;
mod scan;
mod sizes;
mod table;
mod thousands;
mod typed;
mod words;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::output;
use crate::text::{Fault, Source, visible};
pub use grid::{CellRules, GridRules, parse_cost};
pub use raster::Raster;
pub use typed::{ListRules, Typed};
pub use words::is_wall;

const MAX_STREAM_BYTES: u64 = 1 << 30;

/// How much is read between updates of the progress shown.
const CHUNK_BYTES: u64 = 1 << 24;

/// What a user gave, not yet read as any puzzle's input.
pub struct Input {
    content: Content,
}

enum Content {
    /// Arguments, which are one line or one line each, as the puzzle needs.
    Values {
        values: Vec<String>,
        as_line: Source,
        as_lines: Source,
    },
    Text(Source),
    /// A `.npy` file, not yet read. `name` has no text.
    Array {
        bytes: RefCell<Box<dyn Read>>,
        length: u64,
        name: Source,
    },
}

impl Input {
    pub fn from_values(mut values: Vec<String>) -> Self {
        values
            .iter_mut()
            .filter(|value| value.trim().is_empty())
            .for_each(|empty| *empty = "[]".into());
        let joined = |separator| Source::new("arguments", values.join(separator));
        let (as_line, as_lines) = (joined(" "), joined("\n"));
        Self { content: Content::Values { values, as_line, as_lines } }
    }

    pub fn from_source(source: Source) -> Self {
        Self { content: Content::Text(source) }
    }

    /// `-` is standard input.
    pub fn from_file(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let cannot_read = || format!("cannot read {name}");
        let array = |bytes: Box<dyn Read>, length| Self {
            content: Content::Array { bytes: bytes.into(), length, name: Source::new(&name, "") },
        };
        if let Some((file, length)) = open_array(path) {
            return Ok(array(Box::new(file), length));
        }
        let bytes = read_bytes(path).with_context(cannot_read)?;
        if bytes.starts_with(npy::MAGIC) {
            let length = bytes.len() as u64;
            return Ok(array(Box::new(io::Cursor::new(bytes)), length));
        }
        Source::decode(&name, bytes).map(Self::from_source)
    }

    pub fn source(&self) -> &Source {
        match &self.content {
            Content::Values { as_line: source, .. }
            | Content::Text(source)
            | Content::Array { name: source, .. } => source,
        }
    }

    pub fn require_text(&self) -> Result<(), Fault> {
        match self.content {
            Content::Array { .. } => Err(Fault::new("this is a NumPy array, not text")
                .help("only a grid can come from a .npy file, and not in judge form")),
            _ => Ok(()),
        }
    }
}

/// The text of a file, or of standard input for `-`.
pub fn read_source(path: &Path) -> Result<Source> {
    let name = name_of(path);
    Source::decode(&name, read_bytes(path).with_context(|| format!("cannot read {name}"))?)
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { visible(&path.to_string_lossy()) }
}

/// A `.npy` file and its length. It is read straight into its cells, not first into bytes.
fn open_array(path: &Path) -> Option<(File, u64)> {
    let length = path.metadata().ok().filter(|facts| facts.is_file())?.len();
    let (mut file, mut magic) = (File::open(path).ok()?, [0; npy::MAGIC.len()]);
    file.read_exact(&mut magic).and_then(|()| file.rewind()).ok()?;
    (magic == npy::MAGIC).then_some((file, length))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let stream: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        let facts = file.metadata()?;
        if facts.is_file() {
            bytes.try_reserve_exact(facts.len().try_into()?)?;
            let progress = output::byte_progress("Reading", facts.len());
            while (&file).take(CHUNK_BYTES).read_to_end(&mut bytes)? > 0 {
                progress.set_position(bytes.len() as u64);
            }
            return Ok(bytes);
        }
        Box::new(file)
    };
    // A stream may never end.
    let length = stream.take(MAX_STREAM_BYTES + 1).read_to_end(&mut bytes)? as u64;
    ensure!(length <= MAX_STREAM_BYTES, "it is over 1 GiB: save it, and give the file with -i");
    Ok(bytes)
}

#[cfg(test)]
mod tests;
