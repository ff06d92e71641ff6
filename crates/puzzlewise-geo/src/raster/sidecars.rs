//! The small files that GIS programs keep beside a raster or a shapefile, and that change what it means.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::host::{Host, InputFile, name_of};
use crate::place::CoordinateSystem;

pub const AUXILIARY: &str = ".aux.xml";
pub const MASK: &str = ".msk";

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Those of one file. The host is asked for each when it is needed.
pub struct Sidecars<'h> {
    path: PathBuf,
    host: &'h dyn Host,
}

impl<'h> Sidecars<'h> {
    pub fn of(file: &InputFile, host: &'h dyn Host) -> Self {
        Self { path: file.path.clone(), host }
    }

    pub fn mask(&self) -> Result<Option<InputFile>> {
        self.host.side_file(&with_suffix(&self.path, MASK))
    }

    pub fn projection(&self) -> Result<Option<CoordinateSystem>> {
        let Some(file) = self.with_extension(&["prj"])? else { return Ok(None) };
        Ok(Some(CoordinateSystem::from_text(file.into_text(self.host)?.text())))
    }

    /// The affine transform of a TIFF's world file, in GDAL's order.
    pub fn world_file(&self) -> Result<Option<[f64; 6]>> {
        let Some(file) = self.with_extension(&["tfw", "tifw", "tiffw", "wld"])? else {
            return Ok(None);
        };
        let damaged = format!("expected six numbers in {}", file.name);
        let text = file.into_text(self.host)?.text().replace(',', ".");
        let [x_per_column, y_per_column, x_per_row, y_per_row, x, y] =
            six_numbers(text.split_whitespace()).context(damaged)?;
        // It gives the centre of the first cell.
        let (x, y) = (x - (x_per_column + x_per_row) / 2.0, y - (y_per_column + y_per_row) / 2.0);
        Ok(Some([x, x_per_column, x_per_row, y, y_per_column, y_per_row]))
    }

    pub fn auxiliary(&self) -> Result<Auxiliary> {
        let file = self.host.side_file(&with_suffix(&self.path, AUXILIARY))?;
        file.map_or(Ok(Auxiliary::default()), |file| Auxiliary::read(file, self.host))
    }

    pub fn cannot_read(&self) -> String {
        format!("cannot read {}", name_of(&self.path))
    }

    pub fn with_extension(&self, extensions: &[&str]) -> Result<Option<InputFile>> {
        let in_both_cases = extensions.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
        let mut paths = in_both_cases.map(|extension| self.path.with_extension(extension));
        paths.find_map(|path| self.host.side_file(&path).transpose()).transpose()
    }
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Option<[f64; 6]> {
    words.map(|word| word.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// What an `.aux.xml` file says. As in GDAL, it overrides the raster's own header.
#[derive(Default)]
pub struct Auxiliary {
    pub transform: Option<[f64; 6]>,
    pub system: Option<String>,
    /// A band from 0, the name of one of its properties, and the value.
    properties: Vec<(usize, String, String)>,
}

impl Auxiliary {
    fn read(file: InputFile, host: &dyn Host) -> Result<Self> {
        let (mut auxiliary, name) = (Self::default(), file.name.clone());
        let (source, damaged) = (file.into_text(host)?, || format!("{name} is damaged"));
        let document = roxmltree::Document::parse(source.text()).with_context(damaged)?;
        let text_of = |node: roxmltree::Node| node.text().unwrap_or_default().trim().to_owned();
        for node in document.root_element().children() {
            match node.tag_name().name() {
                "SRS" => auxiliary.system = Some(text_of(node)).filter(|text| !text.is_empty()),
                "GeoTransform" => {
                    let transform = six_numbers(text_of(node).split(','));
                    auxiliary.transform = Some(transform.with_context(damaged)?);
                }
                "PAMRasterBand" => {
                    let band = node.attribute("band").and_then(|band| band.parse().ok());
                    let band = band.and_then(|band: usize| band.checked_sub(1));
                    let band = band.with_context(damaged)?;
                    auxiliary.properties.extend(
                        (node.children())
                            .map(|it| (band, it.tag_name().name().into(), text_of(it))),
                    );
                }
                _ => {}
            }
        }
        Ok(auxiliary)
    }

    pub fn property(&self, band: usize, name: &str) -> Option<&str> {
        let mut properties = self.properties.iter();
        let (.., value) = properties.find(|it| it.0 == band && it.1.eq_ignore_ascii_case(name))?;
        Some(value)
    }
}
