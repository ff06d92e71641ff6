//! The options that the commands for maps share.

mod locations;
mod prepared;
mod raster_file;
mod vector_file;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use puzzlewise::min_cost_path::{Choice, Corners, Moves, Pricing, Slope};
use puzzlewise_catalog::OptionValue;
use puzzlewise_geo::{
    Classes, CoordinateSystem, Ground, Map, Quantity, Reading, ValueRange, read_slopes,
};
use puzzlewise_text::Numeral;

use super::solve::svg_path;
use crate::files::{self, Console};
use crate::output;
use vector_file::Burn;

pub use locations::{Ends, Starts, StartsAndEnds};
pub use prepared::Prepared;
pub use raster_file::{changed_with, write_raster};

const HEADING: &str = "Costs and steps";
const TERRAIN: &str = "Terrain";
const PLACES: &str = "Coordinates";

#[derive(Args)]
pub struct MapOptions {
    /// The cost or the class of each cell: a GeoTIFF, an ASCII raster of ESRI or GRASS, or a .npy file
    #[arg(required_unless_present = "elevation")]
    raster: Option<PathBuf>,

    /// Also write a picture
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    pub draw: Option<PathBuf>,

    #[arg(long = Moves::NAME, value_name = Moves::VALUES, help_heading = HEADING)]
    #[arg(help = format!("{} [default: 8, or 16 with --elevation]", Moves::HELP))]
    moves: Option<Moves>,

    #[arg(long = Pricing::NAME, value_name = Pricing::VALUES, help = Pricing::HELP)]
    #[arg(default_value_t = Pricing::Distance, help_heading = HEADING)]
    pub pricing: Pricing,

    #[arg(long = Corners::NAME, value_name = Corners::VALUES, help = Corners::HELP)]
    #[arg(default_value_t = Corners::Cut, help_heading = HEADING)]
    pub corners: Corners,

    /// A CSV table of class,cost. A class may be a range, 10..19, and a cost may be `wall`
    #[arg(long, value_name = "FILE", help_heading = HEADING, requires = "raster")]
    costs: Option<PathBuf>,

    /// A CSV table of class,speed in km/h, where 0 is a wall. Totals are then minutes
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "costs", requires = "raster")]
    speeds: Option<PathBuf>,

    /// Lay a file of points, lines or polygons over the raster. VALUE is `wall`, a cost, or with
    /// --speeds a speed, or with no RASTER a factor of the time. May be
    /// repeated, and a later one covers an earlier one
    #[arg(long, value_name = "FILE=VALUE", help_heading = HEADING, value_parser = Burn::parse)]
    burn: Vec<Burn>,

    /// Cells with these values or in these ranges, such as `11 12 ..0`, are walls, as are those with no data
    #[arg(long, value_name = "VALUE", num_args = 1.., help_heading = HEADING)]
    #[arg(value_parser = wall)]
    wall: Vec<ValueRange>,

    /// The band that holds the costs, counted from 1 [default: 1]
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = band)]
    band: Option<NonZeroUsize>,

    /// A raster of heights. Each step's total is multiplied by a factor of its slope. With no RASTER,
    /// totals are minutes of walking
    #[arg(long, value_name = "DEM", help_heading = TERRAIN)]
    elevation: Option<PathBuf>,

    /// Tobler's function, Langmuir's as in r.walk, or a CSV table of slope,factor [default: tobler]
    #[arg(long, value_name = "tobler|langmuir|FILE", help_heading = TERRAIN, requires = "elevation")]
    slope: Option<PathBuf>,

    /// No step may be steeper than this, up or down. With 16 moves, a step can pass over a cell
    #[arg(long, value_name = "PERCENT", help_heading = TERRAIN, requires = "elevation", value_parser = percent)]
    max_slope: Option<f64>,

    /// Each X,Y is a longitude and a latitude in WGS 84
    #[arg(long, help_heading = PLACES)]
    pub lonlat: bool,

    /// The raster's coordinate system, if it names none
    #[arg(long, value_name = "EPSG:N|local", help_heading = PLACES, value_parser = CoordinateSystem::parse)]
    crs: Option<CoordinateSystem>,

    /// Move a start or an end that is on a wall to the nearest open cell within this distance. It is
    /// in the unit of lengths, which is the metre for degrees, --speeds and --elevation
    #[arg(long, value_name = "DISTANCE", help_heading = PLACES, value_parser = not_negative)]
    snap: Option<f64>,
}

impl MapOptions {
    /// Reads the raster, unless the command could not write `outputs` or the picture afterwards.
    pub fn prepare<'a>(
        &'a self,
        place_files: impl Iterator<Item = &'a Path>,
        outputs: impl Iterator<Item = PathBuf>,
    ) -> Result<Prepared<'a>> {
        output::clean_up_on_interrupt();
        let burned = self.burn.iter().map(|burn| &*burn.file.path);
        let others = [&self.raster, &self.costs, &self.speeds, &self.elevation, &self.slope];
        let inputs = Vec::from_iter(
            place_files.chain(burned).chain(others.into_iter().flatten().map(PathBuf::as_path)),
        );
        output::check_destinations(&Vec::from_iter(outputs.chain(self.draw.clone())), &inputs)?;
        let moves = self.moves.unwrap_or(if self.elevation.is_some() {
            Moves::Sixteen
        } else {
            Moves::Eight
        });
        let is_by_distance = self.pricing == Pricing::Distance;
        let needs = [
            ("--speeds", self.speeds.is_some()),
            ("--elevation", self.elevation.is_some()),
            ("--moves 16", moves == Moves::Sixteen),
        ];
        for (option, is_given) in needs {
            ensure!(
                is_by_distance || !is_given,
                "{option} needs the lengths of steps, so it needs --pricing distance"
            );
        }

        ensure!(
            self.raster != self.elevation,
            "the heights would be the costs too\nhelp: for minutes of walking, name the file only after --elevation"
        );
        if self.max_slope.is_some() && self.moves.is_none() {
            output::note(
                "--max-slope looks at the ends of a step, and a knight's step can pass a steeper cell: to rule that out, add --moves 8",
            );
        }

        let (slope, map) = (self.read_slope()?, self.read_map()?);
        let ground = match Ground::measure(&map, moves, map.has_minutes || map.heights().is_some())
        {
            ground if !is_by_distance && self.snap.is_none() => ground.ok(),
            ground => Some(ground?),
        };
        if let Some(ground) = ground.as_ref().filter(|_| is_by_distance || self.snap.is_some()) {
            output::note(&format!(
                "{}{}",
                ground.note,
                if map.has_minutes { ", and totals are in minutes" } else { "" }
            ));
        }
        Ok(Prepared { options: self, map, ground, moves, slope })
    }

    fn read_slope(&self) -> Result<Slope> {
        let Some(path) = &self.slope else { return Ok(Slope::tobler()) };
        path.to_string_lossy().parse().or_else(|error| {
            match path.exists() || path.extension().is_some() {
                true => read_slopes(files::open(path)?, &Console),
                false => Err(anyhow::Error::from(error)),
            }
        })
    }

    fn read_map(&self) -> Result<Map> {
        let quantity = if self.speeds.is_some() { Quantity::Speed } else { Quantity::Cost };
        let table = self.costs.as_deref().or(self.speeds.as_deref());
        let classes =
            table.map(|path| Classes::read(files::open(path)?, quantity, &Console)).transpose()?;
        let band = self.band.map(NonZeroUsize::get);
        let reading = Reading {
            band,
            walls: &self.wall,
            system: self.crs.as_ref(),
            classes: classes.as_ref(),
        };
        let mut elevation = self.elevation.as_deref().map(files::open).transpose()?;
        let mut map = match &self.raster {
            Some(raster) => Map::read(files::open(raster)?, &reading, &Console)?,
            None => Map::of_elevation(
                elevation.take().context("expected a raster")?,
                &reading,
                &Console,
            )?,
        };
        for Burn { file, value } in &self.burn {
            let cost = quantity.cost(value).with_context(|| format!("`{value}` is not a speed"))?;
            map.burn(file.read()?, cost, &Console)?;
        }
        elevation.map_or(Ok(()), |file| map.add_elevation(file, &Console))?;
        Ok(map)
    }
}

/// Stops clap from reading numbers such as `-1,2`, `-9..0` or `-3.4e+38` as options.
pub fn prepare(arguments: &mut [OsString]) {
    for argument in arguments {
        let text = argument.to_string_lossy();
        let first_number =
            text.split([',', ' ']).next().and_then(|it| it.split("..").next()).unwrap_or_default();
        if text.starts_with('-') && first_number.parse::<f64>().is_ok() {
            *argument = format!(" {text}").into();
        }
    }
}

fn wall(text: &str) -> Result<ValueRange, String> {
    if Path::new(text).is_file() && Numeral::parse(text).is_none() {
        return Err("expected a number: name the raster before --wall".into());
    }
    // `solve` would take `11,12` for one number with a decimal comma.
    if text.contains(',') {
        return Err("separate values with spaces, and write decimals with a point".into());
    }
    Ok(ValueRange::parse(text, |text| <Numeral as OptionValue>::parse(text).ok())?)
}

fn band(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected the number of a band, counted from 1")
}

pub fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|&number| number >= 0.0).ok_or("expected a number of 0 or more")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    not_negative(text.trim_end_matches('%')).map(|percent| percent / 100.0)
}
