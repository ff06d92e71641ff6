//! GeoTIFF, read as GDAL reads it.
//!
//! `tiff` opens the file with `tiff-reader`, which parses the directories and decompresses the
//! blocks: strips or tiles. `band` checks the header against the file and decodes the blocks,
//! `values` gives the numbers their meaning, `keys` finds the place on the map, and `system` the
//! coordinate system.

mod band;
mod keys;
mod system;
mod tiff;
mod values;
mod write;

use anyhow::{Context, Result, ensure};
use puzzlewise_catalog::input::Raster;
use puzzlewise_text::counted;
use tiff_core::{ExtraSample, TAG_NEW_SUBFILE_TYPE};
use tiff_reader::{Ifd, TiffFile};

use crate::host::{Host, InputFile};
use crate::place::{CoordinateSystem, Georeference, Placement};
use crate::raster::sidecars::{Auxiliary, Sidecars};
use crate::raster::{Values, Walls};
use band::Band;
use keys::Keys;
use tiff::{CONVERT, explained};
use values::Meaning;

pub use write::write;

const TAG_ORIENTATION: u16 = 274;
const TAG_COLOR_MAP: u16 = 320;

/// The bits of an image's subfile type.
const OVERVIEW: u64 = 1;
const MASK: u64 = 4;

/// Photometric interpretations from this one on are CMYK, YCbCr, Lab and the like.
const FIRST_ENCODED_COLOURS: u16 = 5;

/// Classic TIFF and BigTIFF, in both byte orders.
pub fn has_magic(file: &InputFile) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| file.starts_with(*magic))
}

pub struct GeoTiff<'h> {
    name: String,
    file: TiffFile,
    auxiliary: Auxiliary,
    sidecars: Sidecars<'h>,
    host: &'h dyn Host,
}

impl<'h> GeoTiff<'h> {
    pub fn open(file: InputFile, host: &'h dyn Host) -> Result<Self> {
        let (name, sidecars) = (file.name.clone(), Sidecars::of(&file, host));
        Ok(Self { name, file: tiff::open(file)?, auxiliary: sidecars.auxiliary()?, sidecars, host })
    }

    pub fn georeference(&self) -> Result<Georeference> {
        self.place().with_context(|| format!("cannot place {} on a map", self.name))
    }

    /// `band` counts from 1.
    pub fn read(&self, band: Option<usize>, walls: &Walls) -> Result<Raster> {
        self.read_band(band, walls).with_context(|| format!("cannot read {}", self.name))
    }

    /// `band` counts from 1.
    pub fn values(&self, band: Option<usize>) -> Result<Values> {
        let image = self.image()?;
        Ok(Values {
            has_palette: image.tag(TAG_COLOR_MAP).is_some(),
            unit: Meaning::of(image, band.unwrap_or(1) - 1, &self.auxiliary)?.unit,
            vertical_unit: Keys::of(image).vertical_unit().or(self.place()?.system.vertical_unit()),
        })
    }

    /// The `.aux.xml` file goes before the keys, and the keys before the other side files.
    fn place(&self) -> Result<Georeference> {
        let keys = Keys::of(self.image()?);
        let transform = match self.auxiliary.transform {
            Some(transform) => Some(transform),
            None => {
                keys.transform()?.map_or_else(|| self.sidecars.world_file(), |it| Ok(Some(it)))?
            }
        };
        let system = match &self.auxiliary.system {
            Some(text) => Some(CoordinateSystem::from_text(text)),
            None => keys.system().map_or_else(|| self.sidecars.projection(), |it| Ok(Some(it)))?,
        };
        let placement = transform.map(Placement::new).transpose()?;
        Ok(Georeference { placement, system: system.unwrap_or_default() })
    }

    fn read_band(&self, chosen: Option<usize>, walls: &Walls) -> Result<Raster> {
        let image = self.image()?;
        let (count, number) = (usize::from(image.samples_per_pixel()), chosen.unwrap_or(1));
        ensure!(
            (1..=count).contains(&number),
            "it has {}, so there is no band {number}",
            counted(count, "band")
        );
        ensure!(
            integer(image, TAG_ORIENTATION).is_none_or(|orientation| orientation == 1),
            "its Orientation tag says that it is flipped or rotated\n{CONVERT}"
        );
        // GDAL would show other numbers than those that are stored.
        ensure!(
            image.photometric_interpretation().is_none_or(|kind| kind < FIRST_ENCODED_COLOURS),
            "it holds colours, as CMYK, YCbCr (usual with JPEG) or the like\n{CONVERT}"
        );
        let band = Band::new(&self.file, image, number - 1, self.host)?;
        // A few bytes could otherwise claim gigabytes.
        ensure!(!band.is_empty(), "band {number} is empty: none of its cells was written");
        let meaning = Meaning::of(image, number - 1, &self.auxiliary)?;
        let alpha = alpha_band(image).filter(|&alpha| alpha != number - 1);
        let stored = meaning.read(&band, self.mask(&band, number - 1, alpha)?)?;
        let mut raster = walls.apply(stored, meaning.scaling)?;

        let (name, images) = (&self.name, images(&self.file, 0).count());
        let has_other_bands = chosen.is_none() && count - usize::from(alpha.is_some()) > 1;
        let notes = [
            has_other_bands.then(|| format!("read band 1 of the {count} in {name}")),
            (images > 1).then(|| format!("read the first of the {images} images in {name}")),
            (!meaning.has_no_data() && band.sparse_blocks().next().is_some())
                .then(|| format!("{name} has no no-data value, so its empty blocks are read as 0")),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        raster.note = (!notes.is_empty()).then(|| notes.join("; "));
        Ok(raster)
    }

    fn image(&self) -> Result<&Ifd> {
        images(&self.file, 0).next().context("it holds no image at full resolution")
    }

    /// Which cells a mask or an alpha band hides. Empty if there is neither.
    fn mask(&self, band: &Band<'_>, index: usize, alpha: Option<usize>) -> Result<Vec<bool>> {
        if let Some(mask) = images(&self.file, MASK).next() {
            return hidden_by(&self.file, mask, band.size(), index, self.host);
        }
        if let Some(file) = self.sidecars.mask()? {
            return read_mask(file, band.size(), index, self.host);
        }
        alpha.map_or(Ok(Vec::new()), |alpha| {
            Band::new(&self.file, self.image()?, alpha, self.host)?.zeros()
        })
    }
}

/// Which cells of a `band` with these rows and columns a `.msk` file hides.
pub fn read_mask(
    file: InputFile,
    size: (usize, usize),
    band: usize,
    host: &dyn Host,
) -> Result<Vec<bool>> {
    let file = tiff::open(file)?;
    hidden_by(&file, file.ifd(0).map_err(explained)?, size, band, host)
}

fn hidden_by(
    file: &TiffFile,
    mask: &Ifd,
    size: (usize, usize),
    band: usize,
    host: &dyn Host,
) -> Result<Vec<bool>> {
    ensure!(
        (mask.height() as usize, mask.width() as usize) == size,
        "its mask and its cells have different sizes"
    );
    let has_one_for_each = usize::from(mask.samples_per_pixel()) > band;
    Band::new(file, mask, if has_one_for_each { band } else { 0 }, host)?.zeros()
}

/// The images at full resolution whose `MASK` bit is `kind`.
fn images(file: &TiffFile, kind: u64) -> impl Iterator<Item = &Ifd> {
    let kind_of = |image| integer(image, TAG_NEW_SUBFILE_TYPE).unwrap_or(0) & (OVERVIEW | MASK);
    file.ifds().iter().filter(move |&image| kind_of(image) == kind)
}

fn alpha_band(image: &Ifd) -> Option<usize> {
    // The extra samples are the last bands.
    let from_end = image.extra_samples().ok()?.iter().rev().position(|sample| {
        matches!(sample, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
    })?;
    usize::from(image.samples_per_pixel()).checked_sub(from_end + 1)
}

fn integer(image: &Ifd, tag: u16) -> Option<u64> {
    image.tag(tag)?.value.as_u64()
}
