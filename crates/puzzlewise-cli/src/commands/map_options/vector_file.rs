//! Arguments that name a file of features.

use std::path::{Path, PathBuf};

use anyhow::Result;
use puzzlewise_geo::{Features, Quantity};

use crate::files::{self, Console};

#[derive(Clone)]
pub struct VectorFile {
    pub path: PathBuf,
    layer: Option<String>,
}

/// A file to lay over the raster, and the value of its cells as it was written.
#[derive(Clone)]
pub struct Burn {
    pub file: VectorFile,
    pub value: String,
}

impl VectorFile {
    /// `FILE` or `FILE.gpkg:LAYER`, if that file exists.
    pub fn find(text: &str) -> Option<Self> {
        if text == "-" || Path::new(text).exists() {
            return Some(Self { path: text.into(), layer: None });
        }
        let (path, layer) =
            text.split_at(text.to_ascii_lowercase().find(".gpkg:")? + ".gpkg".len());
        Path::new(path).exists().then(|| Self { path: path.into(), layer: Some(layer[1..].into()) })
    }

    pub fn read(&self) -> Result<Features> {
        Features::read(files::open(&self.path)?, self.layer.as_deref(), &Console)
    }
}

impl Burn {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (file, value) =
            text.rsplit_once('=').ok_or("expected FILE=VALUE, such as rivers.shp=wall")?;
        let is_value = Quantity::Cost.cost(value.trim()).is_some() && !value.contains(',');
        match VectorFile::find(file) {
            _ if !is_value => Err(
                "after `=`, expected `wall`, or a number of 0 or more with a point for decimals",
            ),
            Some(file) => Ok(Self { file, value: value.trim().into() }),
            None => Err("there is no such file"),
        }
    }
}
