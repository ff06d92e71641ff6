//! Large files of plain rows, parsed a piece at a time, so that their text is never held whole.
//!
//! Anything else, an error too, is left to the general reader, which starts again from the top.

use std::fs::File;
use std::io::{BufRead, BufReader};

use super::grid::{GridBuilder, GridRules};
use super::plain;
use super::raster::Raster;
use super::scan::Sink;
use crate::text::Token;

/// A line with this many values cannot be counts, a row of digits or a title.
const LEAST_COLUMNS: usize = 8;

pub fn read(file: File, length: u64, rules: GridRules) -> Option<Raster> {
    let mut builder = GridBuilder::new(rules, length);
    let (mut file, mut line, mut start) =
        (BufReader::with_capacity(1 << 17, file), String::new(), 0);
    while file.read_line(&mut line).ok()? > 0 {
        let row = Token { text: line.trim_end_matches(['\n', '\r']), start };
        if !row.text.is_empty() {
            if !plain::is_plain(row.text) || plain::scan(row, &mut builder).ok()? < LEAST_COLUMNS {
                return None;
            }
            builder.end_row(row).ok()?;
        }
        start += line.len();
        line.clear();
    }
    builder.finish().ok()
}
