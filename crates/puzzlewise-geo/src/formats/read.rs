//! Reading a raster, in the format that its first bytes show.

use anyhow::{Context, Result, ensure};
use puzzlewise_catalog::input::{CellRules, GridBuilder, GridRules, Input, Raster};
use puzzlewise_text::{Advice, Mention, Source};

use super::geotiff::{self, GeoTiff};
use super::{asc, npy, rows};
use crate::host::{Host, InputFile, Refusal};
use crate::place::Georeference;
use crate::raster::sidecars::Sidecars;
use crate::raster::{Scaling, ValueRange, Values, Walls};

pub struct Contents {
    pub raster: Raster,
    pub georeference: Georeference,
    pub values: Values,
}

/// `band` counts from 1. Values may be negative.
pub fn read_raster(
    file: InputFile,
    band: Option<usize>,
    walls: &Walls,
    host: &dyn Host,
) -> Result<Contents> {
    if geotiff::has_magic(&file) {
        let tiff = GeoTiff::open(file, host)?;
        // A rotated grid is refused before its cells are decoded.
        let georeference = tiff.georeference()?;
        return Ok(Contents {
            raster: tiff.read(band, walls)?,
            georeference,
            values: tiff.values(band)?,
        });
    }
    ensure!(band.is_none_or(|band| band == 1), "{} has only one band", file.name);
    if file.starts_with(npy::MAGIC) {
        let raster = npy::read(&file, walls, true, host)?;
        return Ok(Contents {
            raster,
            georeference: Georeference::default(),
            values: Values::default(),
        });
    }
    let sidecars = Sidecars::of(&file, host);
    let cause = "is not a GeoTIFF, an ASCII raster of ESRI or GRASS, or a .npy file";
    let advice = "convert it with `gdal_translate`. For a table of numbers, use {}";
    let unknown = Refusal::new(
        format!("{} {cause}", file.name),
        Advice::new(advice, [Mention::Solver("min-cost-path")]),
    );
    let source = file.into_text(host)?;
    ensure!(asc::has_header(source.text()), unknown);
    let builder =
        GridBuilder::new(GridRules { cells: CellRules::Costs { wall: None }, digits: false });
    let (raster, source) = read_text(source, builder.with_negatives(), walls, &sidecars, host)?;
    let place = asc::georeference(source.text(), raster.grid().rows(), raster.grid().columns());
    let mut georeference = place.map_err(|error| Refusal::in_file(source, error))?;
    georeference.system =
        sidecars.projection()?.filter(|it| it.is_known()).unwrap_or(georeference.system);
    let unit = sidecars.auxiliary()?.property(0, "UnitType").map(String::from);
    let values =
        Values { has_palette: false, unit, vertical_unit: georeference.system.vertical_unit() };
    Ok(Contents { raster, georeference, values })
}

/// As in GDAL, the side files of an ASCII raster give it a scale and a mask. It hands `source` back.
fn read_text(
    source: Source,
    builder: GridBuilder,
    walls: &Walls,
    sidecars: &Sidecars<'_>,
    host: &dyn Host,
) -> Result<(Raster, Source)> {
    let auxiliary = sidecars.auxiliary()?;
    let scaling = Scaling::read(|role| auxiliary.property(0, role))
        .with_context(|| sidecars.cannot_read())?;
    // A negative wall would make floats of a grid of integers, if it were stored.
    let (builder, stored_walls) = if scaling == Scaling::NONE {
        (builder, walls)
    } else {
        (builder.with_negatives(), &Walls::default())
    };
    let mut raster = match asc::read(source.text(), builder, stored_walls, host) {
        Ok(raster) => raster,
        Err(error) => return Err(Refusal::in_file(source, error).into()),
    };
    if let Some(file) = sidecars.mask()? {
        let size = (raster.grid().rows(), raster.grid().columns());
        raster
            .hide(geotiff::read_mask(file, size, 0, host).with_context(|| sidecars.cannot_read())?);
    }
    Ok((walls.apply(raster, scaling)?, source))
}

/// The input of a puzzle on a grid: the cells of a raster, or else text that is still to be read.
pub fn read_grid(file: InputFile, rules: GridRules, host: &dyn Host) -> Result<Input> {
    let (name, walls) = (file.name.clone(), Walls::new(rules.cells.wall().map(ValueRange::One)));
    let (sidecars, has_costs) =
        (Sidecars::of(&file, host), matches!(rules.cells, CellRules::Costs { .. }));
    let (raster, place) = if geotiff::has_magic(&file) {
        let tiff = GeoTiff::open(file, host)?;
        (tiff.read(None, &walls)?, tiff.georeference().ok())
    } else if file.starts_with(npy::MAGIC) {
        (npy::read(&file, &walls, has_costs, host)?, None)
    } else if let Some(raster) = rows::read(&file, rules, host) {
        (raster, None)
    } else {
        let source = file.into_text(host)?;
        if !asc::has_header(source.text()) {
            return Ok(Input::from_source(source));
        }
        let (raster, source) = read_text(source, GridBuilder::new(rules), &walls, &sidecars, host)?;
        let place = asc::georeference(source.text(), raster.grid().rows(), raster.grid().columns());
        (raster, place.ok())
    };
    if has_costs && place.is_some_and(|place| place.placement.is_some()) {
        let advice = Advice::new(
            "for lengths on the ground and map coordinates, use {}",
            [Mention::Command("route")],
        );
        host.advise(
            &Advice::from(format!("{name} is georeferenced, but its lengths are taken in cells: "))
                .then(advice),
        );
    }
    Ok(Input::from_raster(raster, &name))
}

/// The same for arguments, which may be the text of an ASCII raster.
pub fn read_grid_values(values: Vec<String>, rules: GridRules, host: &dyn Host) -> Result<Input> {
    let input = Input::from_values(values);
    if !asc::has_header(input.source().text()) {
        return Ok(input);
    }
    let raster = asc::read(input.source().text(), GridBuilder::new(rules), &Walls::default(), host);
    Ok(Input::from_raster(
        raster.map_err(|error| Refusal::in_file(input.source().clone(), error))?,
        "arguments",
    ))
}
