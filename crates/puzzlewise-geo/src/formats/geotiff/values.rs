//! From the numbers that a band stores to costs: no-data, scale and offset.

use anyhow::{Context, Result};
use geotiff_core::tags::TAG_GDAL_NODATA;
use puzzlewise::{Element, Number};
use puzzlewise_catalog::input::{Cells, Raster, parse_cost};
use puzzlewise_text::{Numeral, clipped};
use tiff_core::SampleFormat::{Float, Int, Uint};
use tiff_reader::Ifd;

use super::band::Band;
use super::tiff::rare_type;
use crate::raster::Scaling;
use crate::raster::no_data::is_same_extreme;
use crate::raster::sidecars::Auxiliary;

const TAG_GDAL_METADATA: u16 = 42112;

pub struct Meaning {
    /// As it is stored, before scaling.
    no_data: Option<Numeral>,
    pub scaling: Scaling,
    pub unit: Option<String>,
}

impl Meaning {
    /// `band` counts from 0.
    pub fn of(image: &Ifd, band: usize, auxiliary: &Auxiliary) -> Result<Self> {
        let text = |tag| Some(image.tag(tag)?.value.as_str()?.trim_end_matches('\0').trim());
        let no_data = auxiliary.property(band, "NoDataValue").or(text(TAG_GDAL_NODATA));
        // Other programs write what is not XML, which matters only if it may hold a scale.
        let metadata = text(TAG_GDAL_METADATA).filter(|text| text.contains("role="));
        let metadata = metadata.map(roxmltree::Document::parse).transpose();
        let metadata = metadata.context("its GDAL metadata is damaged")?;
        let text_of = |role: &str| {
            let item = metadata.iter().flat_map(|it| it.descendants()).find(|item| {
                item.attribute("role") == Some(role)
                    && item.attribute("sample") == Some(&band.to_string())
            });
            auxiliary.property(band, role).or(item.and_then(|it| it.text()))
        };
        Ok(Self {
            no_data: no_data.filter(|text| !text.is_empty()).map(parse_no_data).transpose()?,
            scaling: Scaling::read(text_of)?,
            unit: text_of("unittype").map(String::from),
        })
    }

    pub fn has_no_data(&self) -> bool {
        self.no_data.is_some()
    }

    /// The stored numbers. `mask` may be empty.
    pub fn read(&self, band: &Band<'_>, mask: Vec<bool>) -> Result<Raster> {
        match band.sample_type() {
            (Some(Uint), 1) => self.apply(band.read::<u8>()?, band, mask),
            (Some(Uint), 2) => self.apply(band.read::<u16>()?, band, mask),
            (Some(Uint), 4) => self.apply(band.read::<u32>()?, band, mask),
            (Some(Uint), 8) => self.apply(band.read::<u64>()?, band, mask),
            (Some(Int), 1) => self.apply(band.read::<i8>()?, band, mask),
            (Some(Int), 2) => self.apply(band.read::<i16>()?, band, mask),
            (Some(Int), 4) => self.apply(band.read::<i32>()?, band, mask),
            (Some(Int), 8) => self.apply(band.read::<i64>()?, band, mask),
            (Some(Float), 4) => self.apply(band.read::<f32>()?, band, mask),
            (Some(Float), 8) => self.apply(band.read::<f64>()?, band, mask),
            (_, bytes) => Err(rare_type(8 * bytes)),
        }
    }

    fn apply<T: Element>(
        &self,
        stored: Vec<T>,
        band: &Band<'_>,
        mut mask: Vec<bool>,
    ) -> Result<Raster>
    where
        Cells: From<Vec<T>>,
    {
        let (rows, columns) = band.size();
        if let Some(no_data) = self.no_data {
            mask.resize(stored.len(), false);
            mark_no_data(&stored, no_data, &mut mask);
            for (block_rows, block_columns) in band.sparse_blocks() {
                block_rows.for_each(|row| mask[row * columns..][block_columns.clone()].fill(true));
            }
        }
        // A search is faster without a mask.
        if !mask.contains(&true) {
            mask = Vec::new();
        }
        Ok(Raster::new(stored.into(), rows, columns, mask)?)
    }
}

fn parse_no_data(text: &str) -> Result<Numeral> {
    // `1.#QNAN` and `-1.#INF` are from programs for Windows.
    let special = || match text.to_lowercase().replace("1.#", "").trim_end_matches('0') {
        "qnan" | "-qnan" | "ind" | "-ind" => Some(f64::NAN),
        other => other.parse().ok(),
    };
    (parse_cost(text).or_else(|| special().map(Numeral::Huge)))
        .with_context(|| format!("its no-data value is `{}`, not a number", clipped(text, 40)))
}

fn mark_no_data<T: Element>(cells: &[T], no_data: Numeral, mask: &mut [bool]) {
    let exact = no_data.to_f64();
    // The header has the value as text, and the cells have it in their own type.
    let rounded = if size_of::<T>() == size_of::<f32>() { f64::from(exact as f32) } else { exact };
    for (is_masked, &cell) in mask.iter_mut().zip(cells) {
        *is_masked |= match cell.into() {
            Number::Integer(cell) => Numeral::Whole(cell) == no_data,
            Number::Float(cell) => cell == rounded || is_same_extreme(cell, exact),
        };
    }
}
