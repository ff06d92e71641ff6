//! NumPy's `.npy` format: a header that is a Python dictionary, then the raw cells.
//!
//! `npyz` does not suit: it allocates whatever length the header claims, and multiplies the shape
//! unchecked while it parses, before a caller can look. So the header's three keys are picked out
//! here, and checked against the file's length.

use std::io::{self, Read, Write};

use bytemuck::Pod;
use half::f16;
use positioned_io::Cursor;
use puzzlewise_catalog::input::{Cells, MAX_CELLS, Raster};
use puzzlewise_text::{Advice, Diagnostic, Mention, Numeral, Source, clipped};

use crate::host::{Host, InputFile, NO_MEMORY, Refusal, Work};
use crate::raster::{Layer, Sample, Scaling, Walls};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// That of a plain array is about a hundred bytes.
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// How many are read or written between reports of progress.
const CELLS_AT_ONCE: usize = 1 << 20;

/// How many columns of a file in Fortran order are turned into rows at once.
const COLUMNS_AT_ONCE: usize = 32;

/// A file whose header has been read.
struct Array<'a> {
    file: &'a InputFile,
    host: &'a dyn Host,
    /// Such as `i4`, without the byte order.
    kind: String,
    is_swapped: bool,
    is_by_columns: bool,
    rows: usize,
    columns: usize,
    /// Where the cells start.
    offset: u64,
}

/// If it `has_costs`, an array of booleans needs a wall.
pub fn read(
    file: &InputFile,
    walls: &Walls,
    has_costs: bool,
    host: &dyn Host,
) -> anyhow::Result<Raster> {
    let read = Array::open(file, host).and_then(|array| {
        if array.kind == "b1" && has_costs && walls.is_empty() {
            let walls = ["0", "1"].map(|value| Mention::Set("wall", value.into()));
            let advice =
                Advice::new("if True marks the open cells, {}. If it marks the walls, {}", walls);
            return Err(Diagnostic::new("this array of booleans has no wall value").help(advice));
        }
        raster(&array, &walls.values)
    });
    walls.apply(
        read.map_err(|error| Refusal::in_file(Source::new(&file.name, ""), error))?,
        Scaling::NONE,
    )
}

fn raster(array: &Array<'_>, walls: &[Numeral]) -> Result<Raster, Diagnostic> {
    let mut mask = Vec::new();
    let cells: Cells = match &*array.kind {
        "u1" | "b1" => array.cells::<u8>()?.into(),
        "u2" => array.cells::<u16>()?.into(),
        "u4" => array.cells::<u32>()?.into(),
        "u8" => array.cells::<u64>()?.into(),
        "i1" => array.cells::<i8>()?.into(),
        "i2" => array.cells::<i16>()?.into(),
        "i4" => array.cells::<i32>()?.into(),
        "i8" => array.cells::<i64>()?.into(),
        "f2" => {
            // A wall value was rounded when it was stored.
            let walls = Vec::from_iter(walls.iter().map(|wall| f16::from_f64(wall.to_f64())));
            let cells = Vec::from_iter(array.cells::<u16>()?.into_iter().map(f16::from_bits));
            mask.extend(
                cells.iter().map(|cell| walls.contains(cell)).filter(|_| !walls.is_empty()),
            );
            Vec::from_iter(cells.into_iter().map(f16::to_f32)).into()
        }
        "f4" => array.cells::<f32>()?.into(),
        "f8" => array.cells::<f64>()?.into(),
        other => return Err(unsupported(other)),
    };
    Raster::new(cells, array.rows, array.columns, mask)
        .map_err(|error| Diagnostic::new(error.to_string()))
}

pub fn write<T: Sample>(
    out: &mut impl Write,
    layer: &Layer<'_, T>,
    host: &dyn Host,
) -> anyhow::Result<()> {
    /// The format asks that the cells start at a multiple of this.
    const ALIGNMENT: usize = 64;
    const VERSION: [u8; 2] = [1, 0];
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let (kind, rows, columns) = (T::NUMPY_TYPE, layer.rows(), layer.columns);
    let header = format!(
        "{{'descr': '{order}{kind}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}"
    );
    let start = MAGIC.len() + VERSION.len() + size_of::<u16>();
    let length = (start + header.len() + 1).next_multiple_of(ALIGNMENT) - start;
    out.write_all(&[MAGIC, &VERSION, &(length as u16).to_le_bytes()].concat())?;
    writeln!(out, "{header:0$}", length - 1)?;
    let (progress, mut done) = (host.progress("Writing", Work::Cells(layer.values.len())), 0);
    for part in layer.values.chunks(CELLS_AT_ONCE) {
        out.write_all(bytemuck::cast_slice(part))?;
        done += part.len() as u64;
        progress(done);
    }
    Ok(())
}

fn unsupported(kind: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "expected an array of integers or floats, found dtype `{}`",
        clipped(kind, 30)
    ))
    .help("convert it with `.astype(float)`")
}

fn unreadable(error: io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Diagnostic::new("this .npy file is truncated"),
        _ => Diagnostic::new(format!("cannot read this .npy file: {error}")),
    }
}

impl<'a> Array<'a> {
    fn open(file: &'a InputFile, host: &'a dyn Host) -> Result<Self, Diagnostic> {
        let damaged = || Diagnostic::new("the header of this .npy file is damaged");
        let (mut reader, mut start, mut size) = (Cursor::new(file), [0; 8], [0; 4]);
        reader.read_exact(&mut start).map_err(unreadable)?;
        let size_bytes = match start[MAGIC.len()] {
            1 => 2,
            2 | 3 => 4,
            version => {
                return Err(Diagnostic::new(format!(
                    "version {version} of the .npy format is unknown"
                )));
            }
        };
        reader.read_exact(&mut size[..size_bytes]).map_err(unreadable)?;
        let size = u64::from(u32::from_le_bytes(size));
        if size > MAX_HEADER_BYTES {
            return Err(damaged());
        }
        let mut text = vec![0; size as usize];
        reader.read_exact(&mut text).map_err(unreadable)?;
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
        // rasterio gives one band the shape (1, H, W), and image libraries give it (H, W, 1).
        let sides = sides.collect::<Result<Vec<usize>, _>>().map_err(|_| damaged())?;
        let ([rows, columns] | [1, rows, columns] | [rows, columns, 1]) = sides[..] else {
            return Err(Diagnostic::new(format!(
                "expected a 2-D array, found one of shape ({})",
                clipped(shape, 40)
            ))
            .help("pick one band, as in `array[0]` or `array[:, :, 0]`, or reshape it to rows and columns"));
        };
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Diagnostic::new(format!(
                "the header declares {rows}x{columns} cells, but a grid may have at most 10^9"
            )));
        }
        Ok(Self {
            file,
            host,
            kind: kind.trim_start_matches(['<', '>', '|', '=']).into(),
            is_swapped: kind.starts_with(if cfg!(target_endian = "little") { '>' } else { '<' }),
            is_by_columns,
            rows,
            columns,
            offset: reader.position(),
        })
    }

    fn cells<T: Pod>(&self) -> Result<Vec<T>, Diagnostic> {
        let Self { file, host, rows, columns, offset, .. } = *self;
        let data_length = file.length().saturating_sub(offset);
        let needed = (rows * columns) as u64 * size_of::<T>() as u64;
        if data_length != needed {
            let flaw = if data_length < needed {
                "is truncated"
            } else {
                "is longer than its header says"
            };
            return Err(Diagnostic::new(format!(
                "this .npy file {flaw}: {rows}x{columns} cells take {needed} bytes, but it holds {data_length}"
            )));
        }
        let progress = host.progress("Reading", Work::Bytes(needed));
        let mut reader = Cursor::new_pos(file, offset);
        let mut fill = |part: &mut [T]| {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(part);
            reader.read_exact(bytes).map_err(unreadable)?;
            if self.is_swapped {
                bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
            }
            progress(reader.position() - offset);
            Ok(())
        };
        let mut cells =
            bytemuck::try_zeroed_vec(rows * columns).map_err(|()| Diagnostic::new(NO_MEMORY))?;
        if !self.is_by_columns || cells.is_empty() {
            cells.chunks_mut(CELLS_AT_ONCE).try_for_each(fill)?;
            return Ok(cells);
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
        Ok(cells)
    }
}
