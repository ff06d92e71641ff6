//! Input as people write it, from arguments, a file or standard input.
//!
//! Text is either a table (`table`) or has brackets or labels (`literal`). `scan` tells which, and
//! both hand their values to the same sinks. Where two readings would give different answers, the
//! text is refused.

mod cells;
mod grid;
mod heading;
pub mod judge;
mod layout;
mod lexer;
mod lines;
mod literal;
mod raster;
mod scan;
mod sizes;
mod table;
mod thousands;
mod typed;
mod words;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::text::Source;
pub use grid::{CellRules, GridRules, parse_cost};
pub use raster::Raster;
pub use typed::{ListRules, Typed};
pub use words::is_wall;

const MAX_STREAM_BYTES: u64 = 1 << 30;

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
        read_source(path).map(Self::from_source)
    }

    pub fn source(&self) -> &Source {
        match &self.content {
            Content::Values { as_line: source, .. } | Content::Text(source) => source,
        }
    }
}

/// The text of a file, or of standard input for `-`.
pub fn read_source(path: &Path) -> Result<Source> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
    let read = || {
        if is_stdin {
            read_stream(std::io::stdin().lock())
        } else if path.is_file() {
            Ok(std::fs::read(path)?)
        } else {
            read_stream(std::fs::File::open(path)?)
        }
    };
    Source::decode(&name, read().with_context(|| format!("cannot read {name}"))?)
}

/// Reads what has no known length, and so may never end.
fn read_stream(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_STREAM_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_STREAM_BYTES,
        "it is over 1 GiB: save it, and give the file with -i"
    );
    Ok(bytes)
}

#[cfg(test)]
mod tests;
