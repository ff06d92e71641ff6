//! The lengths of the steps between a map's cells.

use anyhow::{Result, bail, ensure};
use puzzlewise::Cell;
use puzzlewise::min_cost_path::{Moves, Options, StepLengths, Terrain};
use puzzlewise_text::{Advice, Mention};

use super::Map;
use crate::host::Refusal;
use crate::place::{Extent, Kind, Placement, Point, Projection, Unit};

/// If no step is further than this from its length on the ground, the size of a cell is used as it
/// is. The totals then equal those of other tools.
const TOLERANCE: f64 = 0.01;

/// That is tried at this many rows and columns.
const SAMPLES: usize = 17;

pub struct Ground {
    /// Between rows, and between columns.
    spacing: (f64, f64),
    /// They replace the spacing.
    lengths: Option<StepLengths>,
    /// What the user should be told of them.
    pub note: String,
}

impl Ground {
    /// The lengths are in the raster's own unit, unless it is in degrees or they must be `in_metres`.
    pub fn measure(map: &Map, moves: Moves, in_metres: bool) -> Result<Self> {
        let (name, system) = (&map.name, &map.georeference.system);
        let Some(placement) = map.georeference.placement else {
            let unit =
                if in_metres { "a cell is taken as 1 metre" } else { "lengths are in cells" };
            let note = format!("{name} has no georeferencing: {unit}");
            return Ok(Self { spacing: (1.0, 1.0), lengths: None, note });
        };
        let flat = |scale: f64, note: String| {
            let size = placement.cell_size();
            Self { spacing: (size.y * scale, size.x * scale), lengths: None, note }
        };
        let in_unit = |metres: f64| match in_metres {
            true => flat(metres, "lengths are in metres".into()),
            false => flat(1.0, format!("lengths are in {}", unit_name(metres))),
        };
        let [degrees, local] =
            ["EPSG:4326", "local"].map(|value| Mention::Set("crs", value.into()));
        let projection = match &system.kind {
            Kind::Unknown if looks_like_degrees(&map.extent()?, placement.cell_size()) => {
                bail!(Refusal::new(
                    format!(
                        "{name} names no coordinate system, and its coordinates may be degrees"
                    ),
                    Advice::new("if they are, {}. If they are lengths, {}", [degrees, local]),
                ))
            }
            Kind::Unknown => {
                let unit = if in_metres {
                    "its lengths are taken as metres"
                } else {
                    "lengths are in its own unit"
                };
                return Ok(flat(1.0, format!("{name} names no coordinate system: {unit}")));
            }
            Kind::Unsupported => bail!(Refusal::new(
                format!(
                    "{name} is in {}, whose lengths on the ground cannot be worked out here",
                    system.name
                ),
                Advice::new("reproject it, or to use its cell size as it is, {}", [local]),
            )),
            Kind::Local(metres) => return Ok(in_unit(*metres)),
            Kind::Globe(projection) => projection,
        };
        let (grid, globe) =
            (map.grid(), Globe { projection, placement, is_cylinder: map.cylinder.is_some() });
        let (metres, note) = match projection.unit {
            Unit::Degrees(_) => {
                let is_on_the_globe = [0, grid.rows() - 1]
                    .iter()
                    .all(|&row| globe.degrees(Cell::new(row, 0)).is_some());
                ensure!(
                    is_on_the_globe,
                    "{name} is in degrees, but reaches past latitude 90: it covers {}",
                    map.extent()?
                );
                (1.0, "lengths are in metres on the ground, at each latitude".into())
            }
            Unit::Metres(metres) if globe.is_true_to_scale(map, metres)? => {
                return Ok(in_unit(metres));
            }
            Unit::Metres(metres) => {
                let metres = if in_metres { 1.0 } else { metres };
                (
                    metres,
                    format!(
                        "lengths are in {} on the ground, which {} stretches",
                        unit_name(metres),
                        system.name
                    ),
                )
            }
        };
        let distance =
            |from, to| globe.distance(from, to).map_or(f64::NAN, |length| length / metres);
        // A snap needs the diagonals too.
        let moves = if moves == Moves::Sixteen { moves } else { Moves::Eight };
        let lengths = match globe.is_cylinder {
            true => StepLengths::by_row(grid, moves, distance),
            false => StepLengths::sampled(grid, moves, distance),
        };
        Ok(Self { spacing: (1.0, 1.0), lengths: Some(lengths), note })
    }

    /// `terrain` and `options`, with these lengths.
    pub fn apply<'a>(&'a self, terrain: Terrain<'a>, options: Options) -> (Terrain<'a>, Options) {
        match &self.lengths {
            Some(lengths) => (terrain.lengths(lengths), options),
            None => (terrain, options.spacing(self.spacing.0, self.spacing.1)),
        }
    }

    /// That of a step from `from` by so many rows and columns. It is infinite off the map.
    pub(crate) fn step_length(&self, from: Cell, (down, right): (isize, isize)) -> f64 {
        match &self.lengths {
            Some(lengths) => lengths.get(from, (down, right)).unwrap_or(f64::INFINITY),
            None => ((down as f64 * self.spacing.0).powi(2)
                + (right as f64 * self.spacing.1).powi(2))
            .sqrt(),
        }
    }
}

struct Globe<'a> {
    projection: &'a Projection,
    placement: Placement,
    is_cylinder: bool,
}

impl Globe<'_> {
    fn degrees(&self, cell: Cell) -> Option<Point> {
        // A cylinder has no rim at its sides.
        let to_degrees =
            if self.is_cylinder { Projection::to_degrees } else { Projection::to_degrees_on_map };
        to_degrees(self.projection, self.placement.centre(cell))
    }

    /// In metres.
    fn distance(&self, from: Cell, to: Cell) -> Option<f64> {
        Some(self.projection.distance(self.degrees(from)?, self.degrees(to)?))
    }

    fn is_true_to_scale(&self, map: &Map, metres: f64) -> Result<bool> {
        let spread =
            |count: usize| (0..SAMPLES).map(move |sample| sample * (count - 1) / (SAMPLES - 1));
        let cells = spread(map.grid().rows())
            .flat_map(|row| spread(map.grid().columns()).map(move |column| (row, column)));
        let errors = Vec::from_iter(cells.flat_map(|(row, column)| {
            [[0, 0, 0, 1], [0, 0, 1, 0], [0, 0, 1, 1], [0, 1, 1, 0]].map(
                |[top, left, bottom, right]| {
                    let [from, to] = [
                        Cell::new(row + top, column + left),
                        Cell::new(row + bottom, column + right),
                    ];
                    let on_the_map =
                        self.placement.centre(from).distance(self.placement.centre(to)) * metres;
                    Some((on_the_map / self.distance(from, to)? - 1.0).abs())
                },
            )
        }));
        ensure!(
            errors.iter().any(Option::is_some),
            "{} covers {}, which is off the map of {}",
            map.name,
            map.extent()?,
            map.georeference.system.name
        );
        Ok(errors.into_iter().all(|error| error.is_some_and(|error| error <= TOLERANCE)))
    }
}

fn unit_name(metres: f64) -> String {
    match metres {
        1.0 => "metres".into(),
        0.3048 => "feet".into(),
        0.304_800_6..0.304_800_7 => "US survey feet".into(),
        1000.0 => "kilometres".into(),
        _ => format!("units of {metres} m"),
    }
}

fn looks_like_degrees(extent: &Extent, cell_size: Point) -> bool {
    /// In metres this would be 5 cm, and in degrees it is 5 km.
    const MAX_CELL_SIZE: f64 = 0.05;
    // A model or a small survey has its corner at the origin.
    let is_local = extent.least.x == 0.0 && (extent.least.y == 0.0 || extent.greatest.y == 0.0);
    extent.could_be_degrees() && cell_size.x.max(cell_size.y) < MAX_CELL_SIZE && !is_local
}
