//! Writing a raster, with the changes to its side files.

use std::path::PathBuf;

use anyhow::Result;
use puzzlewise_geo::{Layer, RasterFile, Sample};

use crate::files::Console;
use crate::output::NewFiles;

pub fn write_raster(
    files: &mut NewFiles,
    file: &RasterFile,
    layer: &Layer<'_, impl Sample>,
) -> Result<()> {
    files.write(&file.path, |out| file.write(out, layer, &Console))?;
    outdated(file).for_each(|path| files.remove(path));
    let projection = file.projection(&layer.georeference.system, &Console)?;
    projection.map_or(Ok(()), |(path, text)| files.write_text(&path, text))
}

/// The file itself, and those that writing it removes.
pub fn changed_with(file: &RasterFile) -> impl Iterator<Item = PathBuf> + use<> {
    outdated(file).chain([file.path.clone()])
}

fn outdated(file: &RasterFile) -> impl Iterator<Item = PathBuf> + use<> {
    file.outdated().into_iter().filter(|path| path.is_file())
}
