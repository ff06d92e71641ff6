//! A raster of costs with its place on the Earth.
//!
//! - `ground` measures the steps between its cells, and `elevation` gives them heights.
//! - `project` brings features into its coordinates, and `draw` finds the cells that they cover.
//! - `places` turns features into starts and ends, and `snap` moves those that are on walls.

mod cylinder;
mod draw;
mod elevation;
mod ground;
mod places;
mod project;
mod snap;

use std::borrow::Cow;

use anyhow::{Result, bail};
use puzzlewise::{Cell, Grid, Number};
use puzzlewise_catalog::input::Raster;
use puzzlewise_text::{Advice, Mention};

use crate::formats::{Contents, read_raster};
use crate::host::{Host, InputFile, Refusal};
use crate::place::{CoordinateSystem, Extent, Georeference, Kind, Placement};
use crate::raster::{Layer, ValueRange, Values, Walls};
use crate::table::{Classes, Quantity};
use crate::vector::Features;
use cylinder::Cylinder;
pub use ground::Ground;
pub use places::{Location, PlaceFinder, Places};

pub struct Map {
    /// That of its file.
    pub name: String,
    /// On a map that goes all the way around, it leaves out any columns that repeat the first ones.
    costs: Raster,
    pub georeference: Georeference,
    /// In metres.
    heights: Option<Raster>,
    /// Whether totals are minutes.
    pub has_minutes: bool,
    columns_in_file: usize,
    cylinder: Option<Cylinder>,
}

/// How to read a raster.
#[derive(Default)]
pub struct Reading<'a> {
    /// From 1.
    pub band: Option<usize>,
    pub walls: &'a [ValueRange],
    /// For a raster that names none.
    pub system: Option<&'a CoordinateSystem>,
    /// What its values cost, if they are classes.
    pub classes: Option<&'a Classes>,
}

impl Map {
    pub fn read(file: InputFile, reading: &Reading<'_>, host: &dyn Host) -> Result<Self> {
        let (mut map, values) = Self::read_values(file, reading, host)?;
        if let Some(classes) = reading.classes {
            map.costs = classes.apply(&map.costs, &map.name)?;
            map.has_minutes = classes.quantity == Quantity::Speed;
        } else if values.has_palette {
            let advice = Advice::new(
                "They are used as costs: to give each its own, use {} or {}",
                ["costs", "speeds"].map(Mention::Option),
            );
            host.advise(
                &Advice::from(format!(
                    "{} has a palette, so its values may be classes. ",
                    map.name
                ))
                .then(advice),
            );
        }
        Ok(map)
    }

    /// Its costs are the file's values, whatever those mean.
    fn read_values(
        file: InputFile,
        reading: &Reading<'_>,
        host: &dyn Host,
    ) -> Result<(Self, Values)> {
        let (name, walls) = (file.name.clone(), Walls::new(reading.walls.iter().copied()));
        let Contents { raster: mut costs, mut georeference, values } =
            read_raster(file, reading.band, &walls, host)?;
        costs.note.iter().for_each(|note| host.note(note));
        if let Some(given) = reading.system {
            assign(given, &mut georeference, &name)?;
        }
        let (rows, columns_in_file) = (costs.grid().rows(), costs.grid().columns());
        let cylinder = Cylinder::find(&georeference, rows, columns_in_file);
        if let Some(period) = cylinder.and_then(|cylinder| cylinder.period) {
            costs.keep_columns(period);
        }
        Ok((
            Self {
                name,
                costs,
                georeference,
                heights: None,
                has_minutes: false,
                columns_in_file,
                cylinder,
            },
            values,
        ))
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.grid().get(cell).is_some() && (self.heights.is_none() || self.height(cell).is_some())
    }

    pub fn grid(&self) -> Grid<'_> {
        self.costs.grid()
    }

    /// Whether its last column is next to its first.
    pub fn wraps(&self) -> bool {
        self.cylinder.is_some_and(|cylinder| cylinder.period.is_some())
    }

    /// Gives `cost`, which is infinite for a wall, to the cells that the features cover.
    pub fn burn(&mut self, features: Features, cost: f64, host: &dyn Host) -> Result<()> {
        let value = match cost {
            f64::INFINITY => None,
            _ if cost.fract() == 0.0 && cost < 1e15 => Some(Number::Integer(cost as i128)),
            _ => Some(Number::Float(cost)),
        };
        let (projected, canvas, columns) =
            (self.project(features, host)?, self.canvas()?, self.grid().columns());
        let mut is_drawn = false;
        for part in projected.features.iter().flat_map(|feature| &feature.parts) {
            canvas.draw(part, &mut |row, run| {
                self.costs.fill(row * columns + run.start..row * columns + run.end, value);
                is_drawn = true;
            });
        }
        if is_drawn {
            return Ok(());
        }
        let cause = format!(
            "{} lies outside {}, which covers {}",
            projected.name,
            self.name,
            self.extent()?
        );
        match projected.doubt {
            Some(advice) => bail!(Refusal::new(cause, advice)),
            None => host.note(&cause),
        }
        Ok(())
    }

    /// `values`, which are one for each cell of the grid, as the file has its cells.
    pub fn layer<'a, T: Clone>(&'a self, values: &'a [T]) -> Layer<'a, T> {
        let (columns, georeference) = (self.columns_in_file, &self.georeference);
        let values = match self.grid().columns() {
            period if period == columns => Cow::Borrowed(values),
            period => values
                .chunks(period)
                .flat_map(|row| row.iter().cycle().take(columns).cloned())
                .collect(),
        };
        Layer { values, columns, georeference }
    }

    fn placement(&self) -> Result<Placement> {
        let advice = || {
            Advice::new("give a ROW,COLUMN with {} or {}", ["start", "end"].map(Mention::Option))
        };
        let cause =
            || format!("{} has no georeferencing, so coordinates have no cell in it", self.name);
        self.georeference.placement.ok_or_else(|| Refusal::new(cause(), advice()).into())
    }

    fn extent(&self) -> Result<Extent> {
        Ok(self.placement()?.extent(self.grid().rows(), self.columns_in_file))
    }
}

/// The user's system serves only where the file's cannot.
fn assign(given: &CoordinateSystem, georeference: &mut Georeference, name: &str) -> Result<()> {
    let (own, is_local) = (&mut georeference.system, matches!(given.kind, Kind::Local(_)));
    let refuse = |cause: String| {
        Err(Refusal::new(cause, Advice::new("leave out {}", [Mention::Option("crs")])).into())
    };
    match &own.kind {
        _ if georeference.placement.is_none() && !is_local => {
            return refuse(format!(
                "{name} has no georeferencing, so it cannot be placed in {}",
                given.name
            ));
        }
        Kind::Local(_) if is_local => {}
        // Its results keep the system that it names.
        Kind::Unsupported if is_local => own.kind = given.kind.clone(),
        Kind::Globe(_) if is_same_place(own, given, georeference.placement.unwrap_or_default()) => {
        }
        Kind::Globe(_) => {
            return refuse(format!(
                "{name} names its own coordinate system, {}, which is not {}",
                own.name, given.name
            ));
        }
        Kind::Unknown | Kind::Local(_) | Kind::Unsupported => *own = given.clone(),
    }
    Ok(())
}

/// Whether both systems put a corner of the raster at the same longitude and latitude.
fn is_same_place(one: &CoordinateSystem, other: &CoordinateSystem, placement: Placement) -> bool {
    let degrees = |system: &CoordinateSystem| system.projection()?.to_degrees(placement.origin);
    let radius = |system: &CoordinateSystem| Some(system.projection()?.datum.radii.0);
    one.is_same(other)
        || (radius(one) == radius(other)
            && degrees(one).zip(degrees(other)).is_some_and(|(a, b)| a.distance(b) < 1e-7))
}
