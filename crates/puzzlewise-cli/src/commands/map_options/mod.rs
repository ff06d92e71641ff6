//! What `route` and `cost-distance` share.

mod locations;
mod vector_file;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use indicatif::ProgressBar;
use puzzlewise::Error;
use puzzlewise::min_cost_path::{Choice, Corners, Moves, Options, Pricing, Router, Terrain};
use puzzlewise_catalog::OptionValue;
use puzzlewise_geo::{
    Classes, CoordinateSystem, Ground, Location, Map, PlaceFinder, Places, Quantity, Reading,
    ValueRange, Work,
};
use puzzlewise_text::Numeral;

use super::solve::svg_path;
use crate::files::{self, Console};
use crate::output;
use vector_file::Burn;

pub use locations::{Ends, Starts};

const HEADING: &str = "Costs and steps";
const PLACES: &str = "Coordinates";

#[derive(Args)]
pub struct MapOptions {
    /// The cost or the class of each cell: a GeoTIFF, an ASCII raster of ESRI or GRASS, or a .npy file
    raster: PathBuf,

    /// Also write a picture
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    pub draw: Option<PathBuf>,

    #[arg(long = Moves::NAME, value_name = Moves::VALUES, help = Moves::HELP)]
    #[arg(default_value_t = Moves::Eight, help_heading = HEADING)]
    moves: Moves,

    #[arg(long = Pricing::NAME, value_name = Pricing::VALUES, help = Pricing::HELP)]
    #[arg(default_value_t = Pricing::Distance, help_heading = HEADING)]
    pricing: Pricing,

    #[arg(long = Corners::NAME, value_name = Corners::VALUES, help = Corners::HELP)]
    #[arg(default_value_t = Corners::Cut, help_heading = HEADING)]
    pub corners: Corners,

    /// A CSV table of class,cost. A class may be a range, 10..19, and a cost may be `wall`
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    costs: Option<PathBuf>,

    /// A CSV table of class,speed in km/h, where 0 is a wall. Totals are then minutes
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "costs")]
    speeds: Option<PathBuf>,

    /// Lay a file of points, lines or polygons over the raster. VALUE is `wall`, a cost, or with
    /// --speeds a speed. May be repeated, and a later one covers an earlier one
    #[arg(long, value_name = "FILE=VALUE", help_heading = HEADING, value_parser = Burn::parse)]
    burn: Vec<Burn>,

    /// Cells with these values or in these ranges, such as `11 12 ..0`, are walls, as are those with no data
    #[arg(long, value_name = "VALUE", num_args = 1.., help_heading = HEADING)]
    #[arg(value_parser = wall)]
    wall: Vec<ValueRange>,

    /// The band that holds the costs, counted from 1 [default: 1]
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = band)]
    band: Option<NonZeroUsize>,

    /// Each X,Y is a longitude and a latitude in WGS 84
    #[arg(long, help_heading = PLACES)]
    pub lonlat: bool,

    /// The raster's coordinate system, if it names none
    #[arg(long, value_name = "EPSG:N|local", help_heading = PLACES, value_parser = CoordinateSystem::parse)]
    crs: Option<CoordinateSystem>,

    /// Move a start or an end that is on a wall to the nearest open cell within this distance
    #[arg(long, value_name = "DISTANCE", help_heading = PLACES, value_parser = not_negative)]
    snap: Option<f64>,
}

/// A map that is ready to be searched.
pub struct Prepared<'a> {
    options: &'a MapOptions,
    pub map: Map,
    /// It is `None` only if the search needs no lengths, and they cannot be measured.
    pub ground: Option<Ground>,
}

impl MapOptions {
    /// Reads the raster, unless the command could not write `outputs` or the picture afterwards.
    pub fn prepare<'a>(
        &'a self,
        place_files: impl Iterator<Item = &'a Path>,
        outputs: impl Iterator<Item = PathBuf>,
    ) -> Result<Prepared<'a>> {
        output::clean_up_on_interrupt();
        let table = self.costs.as_deref().or(self.speeds.as_deref());
        let burned = self.burn.iter().map(|burn| &*burn.file.path);
        let inputs = Vec::from_iter(place_files.chain([&*self.raster]).chain(table).chain(burned));
        output::check_destinations(&Vec::from_iter(outputs.chain(self.draw.clone())), &inputs)?;
        let (is_by_distance, has_speeds) =
            (self.pricing == Pricing::Distance, self.speeds.is_some());
        ensure!(
            is_by_distance || !has_speeds,
            "--speeds needs the lengths of steps, so it needs --pricing distance"
        );

        let quantity = if has_speeds { Quantity::Speed } else { Quantity::Cost };
        let classes =
            table.map(|path| Classes::read(files::open(path)?, quantity, &Console)).transpose()?;
        let band = self.band.map(NonZeroUsize::get);
        let reading = Reading {
            band,
            walls: &self.wall,
            system: self.crs.as_ref(),
            classes: classes.as_ref(),
        };
        let mut map = Map::read(files::open(&self.raster)?, &reading, &Console)?;
        for Burn { file, value } in &self.burn {
            let cost = quantity.cost(value).with_context(|| format!("`{value}` is not a speed"))?;
            map.burn(file.read()?, cost, &Console)?;
        }
        let ground = match Ground::measure(&map, self.moves, has_speeds) {
            ground if !is_by_distance && self.snap.is_none() => ground.ok(),
            ground => {
                let ground = ground?;
                output::note(&format!(
                    "{}{}",
                    ground.note,
                    if has_speeds { ", and totals are in minutes" } else { "" }
                ));
                Some(ground)
            }
        };
        Ok(Prepared { options: self, map, ground })
    }
}

impl Prepared<'_> {
    /// The places of each kind, such as the starts and the ends.
    pub fn places<const N: usize>(
        &self,
        kinds: [Box<dyn Iterator<Item = Result<Location>> + '_>; N],
    ) -> Result<[Places; N]> {
        let mut finder =
            PlaceFinder::new(&self.map, self.ground.as_ref().zip(self.options.snap), &Console);
        let mut places = std::array::from_fn(|_| Places::default());
        for (places, locations) in places.iter_mut().zip(kinds) {
            *places = finder.find(locations)?;
        }
        finder.finish().map(|()| places)
    }

    /// Whether a way may be closed that `--corners squeeze` would open.
    pub fn may_have_gaps(&self) -> bool {
        self.options.corners == Corners::Cut
            && !matches!(self.options.moves, Moves::Four | Moves::RightDown)
    }

    /// Gives `work` a router, and the bar that shows its progress.
    pub fn with_router<T>(
        &self,
        corners: Corners,
        work: impl FnOnce(&Router, &ProgressBar) -> Result<T>,
    ) -> Result<T> {
        let (MapOptions { moves, pricing, .. }, grid) = (self.options, self.map.grid());
        let options = Options::new().moves(*moves).pricing(*pricing).corners(corners);
        let terrain = if self.map.wraps() { Terrain::new().wrapping() } else { Terrain::new() };
        let (terrain, options) = match &self.ground {
            Some(ground) if *pricing == Pricing::Distance => ground.apply(terrain, options),
            _ => (terrain, options),
        };
        let cells = grid.rows() * grid.columns();
        let progress = output::work_progress("Searching", Work::Cells(cells));
        let show = |done: f64| {
            progress.set_position((done * cells as f64) as u64);
            ControlFlow::Continue(())
        };
        let router = Router::over(grid.with_progress(&show), &terrain, &options);
        if let Err(error @ Error::Negative { value, .. }) = &router {
            let help = "a cost must be 0 or more. If this value marks walls, add --wall";
            bail!("{}: {error}\nhelp: {help} {value}", self.map.name);
        }
        work(&router?, &progress)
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
