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
mod stream;
mod table;
mod thousands;
mod typed;
mod words;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::output;
use crate::text::{Source, visible};
pub use grid::{CellRules, GridRules, parse_cost};
pub use raster::Raster;
pub use typed::{ListRules, Typed};
pub use words::is_wall;

const MAX_STREAM_BYTES: u64 = 1 << 30;

const LARGE_BYTES: u64 = 1 << 16;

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
    /// A file that went straight into its cells. `name` has no text.
    Grid {
        raster: Cell<Option<Raster>>,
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

    /// `-` is standard input. `grid` is given if the file is to hold a grid.
    pub fn from_file(path: &Path, grid: Option<GridRules>) -> Result<Self> {
        let name = Source::new(&name_of(path), "");
        let read_array = |file: &mut dyn Read, length, rules: GridRules| {
            let raster = npy::read(file, length).map_err(|fault| name.locate(fault))?;
            anyhow::Ok(raster.with_wall(rules.cells.wall()))
        };
        let rules = grid.filter(|rules| !rules.digits);
        let mut raster = match rules.and_then(|rules| Some((rules, open_large(path)?))) {
            Some((rules, (mut file, length, true))) => Some(read_array(&mut file, length, rules)?),
            Some((rules, (file, length, false))) => stream::read(file, length, rules),
            None => None,
        };
        if raster.is_none() {
            let bytes =
                read_bytes(path).with_context(|| format!("cannot read {}", name_of(path)))?;
            let Some(rules) = rules.filter(|_| bytes.starts_with(npy::MAGIC)) else {
                return Source::decode(&name_of(path), bytes).map(Self::from_source);
            };
            raster = Some(read_array(&mut &bytes[..], bytes.len() as u64, rules)?);
        }
        Ok(Self { content: Content::Grid { raster: raster.into(), name } })
    }

    pub fn source(&self) -> &Source {
        match &self.content {
            Content::Values { as_line: source, .. }
            | Content::Text(source)
            | Content::Grid { name: source, .. } => source,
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

/// A file that is too large to be worth holding as bytes, its length, and whether it is `.npy`.
fn open_large(path: &Path) -> Option<(File, u64, bool)> {
    let facts = path.metadata().ok().filter(|facts| facts.is_file() && path != Path::new("-"))?;
    let (mut file, mut magic) = (File::open(path).ok()?, [0; npy::MAGIC.len()]);
    file.read_exact(&mut magic).and_then(|()| file.rewind()).ok()?;
    (facts.len() >= LARGE_BYTES).then_some((file, facts.len(), magic == npy::MAGIC))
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
