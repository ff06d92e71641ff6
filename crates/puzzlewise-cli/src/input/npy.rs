//! NumPy's `.npy` format: a header that is a Python dictionary, then the raw cells.
//!
//! The header's three keys are picked out directly, so that nothing it claims is trusted or
//! multiplied before it has been checked against the file's length.

use std::io::{self, Read};

use bytemuck::Pod;

use super::grid::MAX_CELLS;
use super::raster::{Cells, Raster};
use crate::output;
use crate::text::{Fault, clipped};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// That of a plain array is about a hundred bytes.
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// How many columns of a file in Fortran order are turned into rows at once.
const COLUMNS_AT_ONCE: usize = 32;

struct Header {
    /// Such as `i4`, without the byte order.
    kind: String,
    is_swapped: bool,
    is_by_columns: bool,
    rows: usize,
    columns: usize,
    /// How many bytes follow the header.
    data_length: u64,
}

/// `length` is that of the whole file.
pub fn read(file: &mut dyn Read, length: u64) -> Result<Raster, Fault> {
    let header = Header::read(file, length)?;
    let cells = match &*header.kind {
        "u1" | "b1" => header.cells::<u8>(file),
        "u2" => header.cells::<u16>(file),
        "u4" => header.cells::<u32>(file),
        "u8" => header.cells::<u64>(file),
        "i1" => header.cells::<i8>(file),
        "i2" => header.cells::<i16>(file),
        "i4" => header.cells::<i32>(file),
        "i8" => header.cells::<i64>(file),
        "f4" => header.cells::<f32>(file),
        "f8" => header.cells::<f64>(file),
        other => Err(unsupported(other)),
    }?;
    Raster::new(cells, header.rows, header.columns, Vec::new())
        .map_err(|error| Fault::new(error.to_string()))
}

fn unsupported(kind: &str) -> Fault {
    Fault::new(format!(
        "expected an array of integers, float32 or float64, found dtype `{}`",
        clipped(kind, 30)
    ))
    .help("convert it with `.astype(float)`")
}

fn unreadable(error: io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Fault::new("this .npy file is truncated"),
        _ => Fault::new(format!("cannot read this .npy file: {error}")),
    }
}

impl Header {
    fn read(file: &mut dyn Read, length: u64) -> Result<Self, Fault> {
        let damaged = || Fault::new("the header of this .npy file is damaged");
        let (mut start, mut size) = ([0; 8], [0; 4]);
        file.read_exact(&mut start).map_err(unreadable)?;
        let size_bytes = match start[MAGIC.len()] {
            1 => 2,
            2 | 3 => 4,
            version => {
                return Err(Fault::new(format!("version {version} of the .npy format is unknown")));
            }
        };
        file.read_exact(&mut size[..size_bytes]).map_err(unreadable)?;
        let size = u64::from(u32::from_le_bytes(size));
        if size > MAX_HEADER_BYTES {
            return Err(damaged());
        }
        let mut text = vec![0; size as usize];
        file.read_exact(&mut text).map_err(unreadable)?;
        let text =
            String::from_utf8_lossy(&text).replace('"', "'").replace(char::is_whitespace, "");
        let value =
            |key| text.split_once(&format!("'{key}':")).map(|(_, rest)| rest).ok_or_else(damaged);

        let kind =
            value("descr")?.strip_prefix('\'').ok_or_else(|| unsupported("with named fields"))?;
        let kind = kind.split('\'').next().unwrap_or_default();
        let is_by_columns = match value("fortran_order")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let (shape, _) = value("shape")?
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .ok_or_else(damaged)?;
        let sides = shape.split_terminator(',').map(|side| side.trim_end_matches('L').parse());
        let [rows, columns] = sides.collect::<Result<Vec<usize>, _>>().map_err(|_| damaged())?[..]
        else {
            return Err(Fault::new(format!(
                "expected a 2-D array, found one of shape ({})",
                clipped(shape, 40)
            ))
            .help("pick or reshape it to rows and columns"));
        };
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Fault::new(format!(
                "the header declares {rows}x{columns} cells, but a grid may have at most 10^9"
            )));
        }
        Ok(Self {
            kind: kind.trim_start_matches(['<', '>', '|', '=']).into(),
            is_swapped: kind.starts_with(if cfg!(target_endian = "little") { '>' } else { '<' }),
            is_by_columns,
            rows,
            columns,
            data_length: length.saturating_sub(size + 8 + size_bytes as u64),
        })
    }

    fn cells<T: Pod>(&self, file: &mut dyn Read) -> Result<Cells, Fault>
    where
        Vec<T>: Into<Cells>,
    {
        let Self { rows, columns, data_length, .. } = *self;
        let needed = (rows * columns) as u64 * size_of::<T>() as u64;
        if data_length != needed {
            let flaw = if data_length < needed {
                "is truncated"
            } else {
                "is longer than its header says"
            };
            return Err(Fault::new(format!(
                "this .npy file {flaw}: {rows}x{columns} cells take {needed} bytes, but it holds {data_length}"
            )));
        }
        let progress = output::byte_progress("Reading", needed);
        let mut fill = |part: &mut [T]| {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(part);
            file.read_exact(bytes).map_err(unreadable)?;
            if self.is_swapped {
                bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
            }
            progress.inc(bytes.len() as u64);
            Ok(())
        };
        let mut cells = bytemuck::try_zeroed_vec(rows * columns)
            .map_err(|()| Fault::new("there is not enough memory for this grid"))?;
        if !self.is_by_columns || cells.is_empty() {
            cells.chunks_mut(1 << 20).try_for_each(fill)?;
            return Ok(cells.into());
        }
        let band_width = (columns / 16).clamp(1, COLUMNS_AT_ONCE);
        let mut band = vec![T::zeroed(); rows * band_width];
        for left in (0..columns).step_by(band_width) {
            let width = band_width.min(columns - left);
            fill(&mut band[..rows * width])?;
            for (row, line) in cells.chunks_exact_mut(columns).enumerate() {
                for (column, cell) in line[left..left + width].iter_mut().enumerate() {
                    *cell = band[column * rows + row];
                }
            }
        }
        Ok(cells.into())
    }
}
