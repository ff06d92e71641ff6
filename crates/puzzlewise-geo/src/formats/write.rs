//! Writing a raster, in the format that its name gives.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{asc, geotiff, npy};
use crate::host::{Host, extension_of, name_of};
use crate::place::{CoordinateSystem, Definition};
use crate::raster::sidecars::{AUXILIARY, MASK, with_suffix};
use crate::raster::{Layer, Sample};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    GeoTiff,
    Ascii,
    NumPy,
}

/// A raster to write, whose name gives its format.
#[derive(Clone)]
pub struct RasterFile {
    pub path: PathBuf,
    format: Format,
}

impl RasterFile {
    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let format = match &*extension_of(Path::new(name)) {
            "tif" | "tiff" => Format::GeoTiff,
            "asc" => Format::Ascii,
            "npy" => Format::NumPy,
            _ => return Err("the name must end in .tif, .asc or .npy"),
        };
        Ok(Self { path: name.into(), format })
    }

    pub fn write<T: Sample>(
        &self,
        out: &mut (impl Write + Seek),
        layer: &Layer<'_, T>,
        host: &dyn Host,
    ) -> Result<()> {
        match self.format {
            Format::GeoTiff => geotiff::write(out, layer, host),
            Format::Ascii => asc::write(out, layer, host),
            Format::NumPy => npy::write(out, layer, host),
        }
    }

    /// The statistics, overviews and mask to remove, since a GIS would trust them over the new file.
    /// GDAL does the same.
    pub fn outdated(&self) -> [PathBuf; 3] {
        [AUXILIARY, ".ovr", MASK].map(|suffix| with_suffix(&self.path, suffix))
    }

    /// The `.prj` file to write beside it, if any: its path and its text.
    pub fn projection<'a>(
        &self,
        system: &'a CoordinateSystem,
        host: &dyn Host,
    ) -> Result<Option<(PathBuf, &'a str)>> {
        if self.format != Format::Ascii {
            return Ok(None);
        }
        let (name, path) = (name_of(&self.path), self.path.with_extension("prj"));
        let old = host.side_file(&path).transpose().map(|file| file?.into_text(host));
        match &system.definition {
            // It may be the input's own.
            Definition::Text(text) if matches!(&old, Some(Ok(old)) if old.text().trim() == text) => return Ok(None),
            Definition::Text(text) => {
                for owner in ["shp", "csv", "tif", "tiff"].map(|it| path.with_extension(it)) {
                    ensure!(
                        old.is_none() || host.side_file(&owner)?.is_none(),
                        "{name} would replace the .prj file of {}\nhelp: give the output another name",
                        name_of(&owner)
                    );
                }
                return Ok(Some((path, text)));
            }
            _ if system.projection().is_some() || matches!(system.definition, Definition::GeoKeys(_)) => host.note(&format!(
                "{name} cannot name its coordinate system: assign {} when you open it, or write a .tif",
                system.name
            )),
            _ => {}
        }
        // It is not removed, since a shapefile of the same name may need it.
        if old.is_some() {
            let path = name_of(&path);
            host.note(&format!("{path} was there before, and a GIS will apply it to {name}"));
        }
        Ok(None)
    }
}
