//! The tags and keys that put a TIFF on the map.

use anyhow::{Result, bail};
use geotiff_core::geokeys::{
    GEOGRAPHIC_TYPE, GT_MODEL_TYPE, GT_RASTER_TYPE, PROJ_CITATION, PROJECTED_CS_TYPE,
    VERTICAL_CS_TYPE, VERTICAL_UNITS,
};
use geotiff_core::tags::{
    TAG_GEO_ASCII_PARAMS, TAG_GEO_DOUBLE_PARAMS, TAG_GEO_KEY_DIRECTORY, TAG_MODEL_PIXEL_SCALE,
    TAG_MODEL_TIEPOINT, TAG_MODEL_TRANSFORMATION,
};
use geotiff_core::{GeoKeyDirectory, GeoKeyValue, GeoTransform, ModelType, RasterType};
use tiff_core::{Tag, TagValue};
use tiff_reader::Ifd;

use super::system::{self, TEXT_PREFIX, USER_DEFINED};
use crate::place::{CoordinateSystem, Definition, Georeference, Kind, Placement, Unit};

const LOCAL: &str = r#"LOCAL_CS["local",UNIT["metre",1]]"#;

pub struct Keys<'a> {
    image: &'a Ifd,
    directory: GeoKeyDirectory,
    /// The citations, with `|` between them.
    text: &'a str,
}

impl<'a> Keys<'a> {
    pub fn of(image: &'a Ifd) -> Self {
        let value = |tag| image.tag(tag).map(|tag| &tag.value);
        let shorts = value(TAG_GEO_KEY_DIRECTORY).and_then(TagValue::as_u16_slice).unwrap_or(&[]);
        let text = value(TAG_GEO_ASCII_PARAMS).and_then(TagValue::as_str).unwrap_or("");
        let directory =
            GeoKeyDirectory::parse(shorts, &doubles(image, TAG_GEO_DOUBLE_PARAMS), text);
        Self { image, directory: directory.unwrap_or_default(), text }
    }

    /// In GDAL's order.
    pub fn transform(&self) -> Result<Option<[f64; 6]>> {
        let [scale, ties, matrix] =
            [TAG_MODEL_PIXEL_SCALE, TAG_MODEL_TIEPOINT, TAG_MODEL_TRANSFORMATION]
                .map(|tag| doubles(self.image, tag));
        let kind = RasterType::from_code(self.directory.get_short(GT_RASTER_TYPE).unwrap_or(0));
        let tied = |tie, &[width, height]: &[f64; 2]| {
            GeoTransform::from_tiepoint_and_scale_with_raster_type(tie, &[width, height, 0.0], kind)
        };
        let it = match (scale.first_chunk(), ties.first_chunk(), matrix.first_chunk()) {
            (Some(size), Some(tie), _) => tied(tie, size),
            (.., Some(matrix)) => {
                GeoTransform::from_transformation_matrix_with_raster_type(matrix, kind)
            }
            (Some(size), ..) if ties.is_empty() && matrix.is_empty() => tied(&[0.0; 6], size),
            _ if scale.is_empty() && ties.is_empty() && matrix.is_empty() => return Ok(None),
            _ => bail!(
                "it has ground control points, but no cell size\n\
                 help: make a regular grid of it with `gdalwarp`"
            ),
        };
        Ok(Some([it.origin_x, it.pixel_width, it.skew_x, it.origin_y, it.skew_y, it.pixel_height]))
    }

    /// The metres in the unit of heights, if the keys give one.
    pub fn vertical_unit(&self) -> Option<f64> {
        let of_system =
            || proj_core::lookup_vertical_epsg(self.directory.get_short(VERTICAL_CS_TYPE)?.into());
        let given = self.directory.get_short(VERTICAL_UNITS).and_then(system::metres_in);
        given.or_else(|| of_system().map(|system| system.linear_unit_to_meter()))
    }

    pub fn system(&self) -> Option<CoordinateSystem> {
        let tags = [TAG_GEO_KEY_DIRECTORY, TAG_GEO_DOUBLE_PARAMS, TAG_GEO_ASCII_PARAMS];
        let tags = tags.into_iter().filter_map(|tag| self.image.tag(tag).cloned());
        let definition = Definition::GeoKeys(tags.collect());
        Some(CoordinateSystem { definition, ..system::read(&self.directory, self.text)? })
    }
}

fn doubles(image: &Ifd, tag: u16) -> Vec<f64> {
    image.tag(tag).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

/// The tags that put a new file in the same place.
pub fn tags(georeference: &Georeference) -> Result<Vec<Tag>> {
    let Georeference { placement, system } = georeference;
    let mut tags = match &system.definition {
        Definition::GeoKeys(tags) => tags.iter().cloned().map(as_pixel_is_area).collect(),
        Definition::Text(text) => tags_of_text(system, text)?,
        Definition::None if matches!(system.kind, Kind::Local(_)) => tags_of_text(system, LOCAL)?,
        Definition::None if system.code.is_some() => tags_of_text(system, &system.name)?,
        Definition::None => Vec::new(),
    };
    let Some(Placement { origin, step }) = placement else { return Ok(tags) };
    let transform = GeoTransform::from_origin_and_pixel_size(origin.x, origin.y, step.x, step.y);
    let tag = |tag, values: &[f64]| Tag::new(tag, TagValue::Double(values.into()));
    match transform.to_tiepoint_and_scale() {
        Some((tie, size)) => {
            tags.extend([tag(TAG_MODEL_PIXEL_SCALE, &size), tag(TAG_MODEL_TIEPOINT, &tie)]);
        }
        None => tags.push(tag(TAG_MODEL_TRANSFORMATION, &transform.to_transformation_matrix())),
    }
    Ok(tags)
}

/// A placement gives the corner of a cell, whatever the input gave.
///
/// The input's tags are edited in place, because `geotiff-core` cannot write a citation that
/// holds `|`, as GDAL's do for a user-defined system. A key is four numbers: its id comes first,
/// and its value last.
fn as_pixel_is_area(mut tag: Tag) -> Tag {
    if let (TAG_GEO_KEY_DIRECTORY, TagValue::Short(directory)) = (tag.code, &mut tag.value) {
        for key in directory.chunks_exact_mut(4).filter(|key| key[0] == GT_RASTER_TYPE) {
            key[3] = RasterType::PixelIsArea.code();
        }
    }
    tag
}

fn tags_of_text(system: &CoordinateSystem, text: &str) -> Result<Vec<Tag>> {
    use GeoKeyValue::{Ascii, Short};
    let code = system.code.and_then(|code| u16::try_from(code).ok());
    let (model, key, value) = match (code.filter(|&code| code < USER_DEFINED), system.unit()) {
        (Some(code), Some(Unit::Metres(_))) => {
            (ModelType::Projected.code(), PROJECTED_CS_TYPE, Short(code))
        }
        (Some(code), Some(Unit::Degrees(_))) => {
            (ModelType::Geographic.code(), GEOGRAPHIC_TYPE, Short(code))
        }
        _ => {
            let text = text.replace(|c: char| !c.is_ascii() || c.is_control() || c == '|', " ");
            (USER_DEFINED, PROJ_CITATION, Ascii(format!("{TEXT_PREFIX}{text}")))
        }
    };
    let mut directory = GeoKeyDirectory { minor_revision: 0, ..GeoKeyDirectory::new() };
    directory.set(GT_MODEL_TYPE, Short(model));
    directory.set(GT_RASTER_TYPE, Short(RasterType::PixelIsArea.code()));
    directory.set(key, value);
    let (shorts, _, text) = directory.serialize()?;
    let text = (!text.is_empty()).then(|| Tag::new(TAG_GEO_ASCII_PARAMS, TagValue::Ascii(text)));
    Ok([Tag::new(TAG_GEO_KEY_DIRECTORY, TagValue::Short(shorts))].into_iter().chain(text).collect())
}
