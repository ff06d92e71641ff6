//! ESRI ASCII rasters: a header of keys and values, then the cells, row by row from the top.

use super::grid::{GridBuilder, MAX_CELLS, parse_cost};
use super::lines::Lines;
use super::raster::Raster;
use super::scan::Sink;
use super::{plain, words};
use crate::text::{Fault, Token, counted};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "nodata_value",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
];

pub fn is_asc(text: &str) -> bool {
    Lines::new(text).peek().and_then(header_entry).is_some()
}

/// The key, as it stands in [`KEYS`], and its value.
fn header_entry(line: Token<'_>) -> Option<(&'static str, Token<'_>)> {
    let mut words = line.text.split_whitespace();
    let (key, value) = (words.next()?, words.next()?);
    let key = KEYS.into_iter().find(|known| key.eq_ignore_ascii_case(known))?;
    words.next().is_none().then_some((key, line.part(value)))
}

pub fn read(text: &str, builder: GridBuilder) -> Result<Raster, Fault> {
    let (mut lines, mut header) = (Lines::new(text), Vec::new());
    while let Some((key, value)) = lines.peek().and_then(header_entry) {
        if header.iter().any(|(earlier, _)| *earlier == key) {
            return Err(value.fault(format!("the header gives `{key}` twice")));
        }
        header.push((key, value));
        lines.next();
    }
    let entry = |name| header.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
    let side = |name| {
        let value = entry(name)
            .ok_or_else(|| Fault::at(0..0, format!("this ESRI ASCII header lacks `{name}`")))?;
        let side = value.integer::<u64>().ok().and_then(|side| usize::try_from(side).ok());
        Ok((
            side.filter(|&side| side > 0).ok_or_else(|| value.expected("a size of at least 1"))?,
            value,
        ))
    };
    let ((rows, place), (columns, _)) = (side("nrows")?, side("ncols")?);
    let mismatch = |cause: String| {
        place.fault(format!("the header declares {rows} rows of {columns} cells, but {cause}"))
    };
    let declared = rows.saturating_mul(columns);
    if declared > MAX_CELLS {
        return Err(mismatch("a grid may have at most 10^9".into()));
    }
    if declared > text.len() / 2 {
        return Err(mismatch("the file is too short to hold them".into()));
    }
    let no_data = entry("nodata_value").filter(|value| !words::is_wall(value.text));
    let no_data = no_data
        .map(|value| parse_cost(value.text).ok_or_else(|| value.expected("a number")))
        .transpose()?;

    let mut builder = builder.with_size(rows, columns).with_no_data(no_data);
    // Rows may be wrapped anywhere. But lines all as long as a column mean that the sides are swapped.
    let (mut count, mut is_transposed) = (0, rows != columns && rows > 1 && columns > 1);
    for line in lines {
        let length = scan_line(line, &mut builder)?;
        is_transposed &= length == rows;
        count += length;
        builder.progress.set_position(line.span().end as u64);
    }
    if count != declared {
        return Err(mismatch(format!("the file holds {}", counted(count, "cell"))));
    }
    if is_transposed {
        return Err(mismatch(format!("the file has {columns} lines of {rows}")));
    }
    builder.finish()
}

/// Only spaces part the cells: a comma is a decimal mark.
fn scan_line(line: Token<'_>, builder: &mut GridBuilder) -> Result<usize, Fault> {
    if !line.text.contains(',') {
        return plain::scan(line, builder);
    }
    line.text
        .split_whitespace()
        .try_fold(0, |count, cell| builder.value(line.part(cell)).map(|()| count + 1))
}
