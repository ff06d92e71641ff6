//! Decoding one band, with no trust in the size that the header declares.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Pod;
use puzzlewise_catalog::input::MAX_CELLS;
use tiff_core::SampleFormat;
use tiff_reader::{Ifd, RasterLayout, TiffFile};

use super::tiff::explained;
use crate::host::{Host, NO_MEMORY, Work, parallel_map};

/// Threads share out about this many runs of rows.
const RUNS: usize = 256;

/// A tile may be larger than its image, but not larger than both that and this.
const LARGE_TILE_CELLS: usize = 1 << 26;

const PLANAR: u16 = 2;

pub struct Band<'a> {
    file: &'a TiffFile,
    image: &'a Ifd,
    host: &'a dyn Host,
    /// From 0.
    index: usize,
    layout: RasterLayout,
    block_rows: usize,
    block_columns: usize,
    /// For each of this band's blocks. A sparse file leaves out those that hold no data.
    is_stored: Vec<bool>,
}

impl<'a> Band<'a> {
    /// Checks that the file can hold what the header declares, before memory is taken for it.
    pub fn new(
        file: &'a TiffFile,
        image: &'a Ifd,
        index: usize,
        host: &'a dyn Host,
    ) -> Result<Self> {
        let (rows, columns) = (image.height() as usize, image.width() as usize);
        ensure!(
            rows.saturating_mul(columns) <= MAX_CELLS,
            "the header declares {rows}x{columns} cells, but a grid may have at most 10^9\n\
             help: cut out a part with `gdal_translate -projwin`"
        );
        ensure!(rows * columns > 0, "the header declares {rows}x{columns} cells");
        let formats = image.sample_format().map_err(explained)?;
        ensure!(!matches!(formats[..], [5 | 6, ..]), "its cells are complex numbers");
        let layout = image.raster_layout().map_err(explained)?;
        let (block_rows, block_columns, offsets, lengths) = if image.is_tiled() {
            let [rows, columns] =
                [image.tile_height(), image.tile_width()].map(|side| side.unwrap_or(0) as usize);
            (rows, columns, image.tile_offsets(), image.tile_byte_counts())
        } else {
            let rows = rows.min(image.rows_per_strip() as usize);
            (rows, columns, image.strip_offsets(), image.strip_byte_counts())
        };
        let block_cells = block_rows.saturating_mul(block_columns);
        ensure!(
            (1..=LARGE_TILE_CELLS.max(rows * columns)).contains(&block_cells),
            "the header declares {rows}x{columns} cells in blocks of {block_rows}x{block_columns}"
        );
        let (offsets, lengths) =
            offsets.zip(lengths).context("the header does not say where the cells are")?;

        let (planes, plane) = match layout.planar_configuration {
            PLANAR => (layout.samples_per_pixel, index),
            _ => (1, 0),
        };
        let count = rows.div_ceil(block_rows) * columns.div_ceil(block_columns);
        ensure!(
            offsets.len() == count.saturating_mul(planes) && lengths.len() == offsets.len(),
            "the header declares {rows}x{columns} cells, which need {} blocks, but it lists {}",
            count.saturating_mul(planes),
            offsets.len().min(lengths.len())
        );
        let blocks = offsets.into_iter().zip(lengths).skip(plane * count).take(count);
        let end = blocks.clone().map(|(offset, length)| offset.saturating_add(length)).max();
        let (needed, length) = (end.unwrap_or(0), file.source().len());
        ensure!(needed <= length, "it is truncated: it needs {needed} bytes, but has {length}");

        let is_stored = blocks.map(|(offset, length)| offset != 0 && length != 0).collect();
        let band = Self { file, image, host, index, layout, block_rows, block_columns, is_stored };
        band.try_one_block()?;
        Ok(band)
    }

    /// Decompression takes memory only as it yields cells, so this is cheap if the header lies.
    fn try_one_block(&self) -> Result<()> {
        let Some(first) = self.is_stored.iter().position(|&is_stored| is_stored) else {
            return Ok(());
        };
        let (rows, columns) = self.block(first);
        self.decode(rows.start..rows.start + 1, columns.start..columns.start + 1).map(drop)
    }

    pub fn is_empty(&self) -> bool {
        !self.is_stored.contains(&true)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.layout.height, self.layout.width)
    }

    /// The kind of number in a cell, and the bytes that it has once decoded.
    pub fn sample_type(&self) -> (Option<SampleFormat>, usize) {
        (SampleFormat::from_code(self.layout.sample_format), self.layout.bytes_per_sample)
    }

    /// The rows and the columns of each block that the file leaves out. They are read as 0.
    pub fn sparse_blocks(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let blocks = self.is_stored.iter().enumerate();
        blocks.filter(|&(_, is_stored)| !is_stored).map(|(index, _)| self.block(index))
    }

    /// `T` must have the size that [`Self::sample_type`] gives.
    pub fn read<T: Pod + Send>(&self) -> Result<Vec<T>> {
        let (rows, columns) = self.size();
        // The system gives zeroed memory only as it is written.
        let mut cells = bytemuck::try_zeroed_vec(rows * columns).ok().context(NO_MEMORY)?;
        let run = rows.div_ceil(RUNS).next_multiple_of(self.block_rows).min(rows);
        let progress = self.host.progress("Reading", Work::Cells(cells.len()));
        let done = AtomicU64::new(0);
        parallel_map(cells.chunks_mut(run * columns).enumerate(), |(index, part)| {
            let (first, count) = (index * run, part.len());
            let bytes = self.decode(first..first + count / columns, 0..columns)?;
            bytemuck::cast_slice_mut(part).copy_from_slice(&bytes);
            progress(done.fetch_add(count as u64, Ordering::Relaxed) + count as u64);
            Ok(())
        })?;
        Ok(cells)
    }

    /// Which cells are 0.
    pub fn zeros(&self) -> Result<Vec<bool>> {
        match self.layout.bytes_per_sample {
            1 => self.zeros_of::<u8>(),
            2 => self.zeros_of::<u16>(),
            4 => self.zeros_of::<u32>(),
            8 => self.zeros_of::<u64>(),
            bytes => bail!("its mask has {bytes} bytes for each cell"),
        }
    }

    fn zeros_of<T: Pod + Send + PartialEq>(&self) -> Result<Vec<bool>> {
        Ok(self.read::<T>()?.into_iter().map(|cell| cell == T::zeroed()).collect())
    }

    fn block(&self, index: usize) -> (Range<usize>, Range<usize>) {
        let (rows, columns) = self.size();
        let across = columns.div_ceil(self.block_columns);
        let (top, left) = (index / across * self.block_rows, index % across * self.block_columns);
        (top..rows.min(top + self.block_rows), left..columns.min(left + self.block_columns))
    }

    fn decode(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Vec<u8>> {
        let (top, left, height, width) = (rows.start, columns.start, rows.len(), columns.len());
        let Self { file, image, index, .. } = *self;
        // A band is picked out cell by cell, even if it is the only one.
        match self.layout.samples_per_pixel {
            1 => file.read_window_bytes_from_ifd(image, top, left, height, width),
            _ => file.read_band_window_bytes_from_ifd(image, index, top, left, height, width),
        }
        .map_err(explained)
    }
}
