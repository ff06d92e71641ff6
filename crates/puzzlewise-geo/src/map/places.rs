//! The starts or the ends. Each is one or more open cells, and may have a name.

use anyhow::{Result, bail};
use puzzlewise::Cell;
use puzzlewise::min_cost_path::Surface;
use puzzlewise_text::{Advice, Mention, clipped, counted, visible};

use super::draw::Canvas;
use super::snap::Snapper;
use super::{Ground, Map};
use crate::host::{Host, Refusal};
use crate::place::{CoordinateSystem, Point};
use crate::vector::{Features, Part};

/// One or more places, as the user gave them.
pub enum Location {
    Cell(Cell),
    /// In the map's coordinates.
    Point(Point),
    /// Longitude and latitude in WGS 84.
    Degrees(Point),
    File(Features),
}

#[derive(Default)]
pub struct Places {
    /// Those of each place in turn.
    cells: Vec<Cell>,
    /// For each place, where its cells end.
    ends: Vec<usize>,
    names: Vec<Option<String>>,
}

impl Places {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn all_cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn cells(&self, place: usize) -> &[Cell] {
        &self.cells[place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]]
    }

    pub fn name(&self, place: usize) -> Option<&str> {
        self.names[place].as_deref()
    }

    pub fn have_names(&self) -> bool {
        self.names.iter().any(Option::is_some)
    }

    /// The cell of a place that has the least total on a `surface`.
    pub(crate) fn cheapest_cell(&self, place: usize, surface: &Surface<'_>) -> Cell {
        let total = |cell: Cell| surface.total(cell).map_or(f64::INFINITY, |total| total.to_f64());
        let cells = self.cells(place);
        cells[1..]
            .iter()
            .fold(cells[0], |best, &cell| if total(cell) < total(best) { cell } else { best })
    }

    /// For each cell of a `surface` from these places, the number of the nearest, or -1.
    pub fn nearest(&self, surface: &Surface<'_>) -> Result<Vec<i32>> {
        let mut nearest = surface.nearest()?;
        if self.cells.len() > self.count() {
            let owners = Vec::from_iter(self.owners().map(|place| place as i32));
            nearest
                .iter_mut()
                .filter(|source| **source >= 0)
                .for_each(|source| *source = owners[*source as usize]);
        }
        Ok(nearest)
    }

    /// For each of [`Self::all_cells`], its place.
    pub(crate) fn owners(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).flat_map(|place| std::iter::repeat_n(place, self.cells(place).len()))
    }
}

/// It goes on past a place that has no open cell, so that one message can name them all.
pub struct PlaceFinder<'a> {
    map: &'a Map,
    snapper: Option<Snapper<'a>>,
    host: &'a dyn Host,
    faults: Vec<String>,
    /// For the first fault.
    advice: Option<Advice>,
    snapped: usize,
}

impl<'a> PlaceFinder<'a> {
    /// With `snap`, a place on a wall moves up to that far.
    pub fn new(map: &'a Map, snap: Option<(&'a Ground, f64)>, host: &'a dyn Host) -> Self {
        let snapper = snap.map(|(ground, distance)| Snapper::new(map, ground, distance));
        Self { map, snapper, host, faults: Vec::new(), advice: None, snapped: 0 }
    }

    /// They are not complete unless [`Self::finish`] succeeds.
    pub fn find(&mut self, locations: impl Iterator<Item = Result<Location>>) -> Result<Places> {
        let mut places = Places::default();
        for location in locations {
            match location? {
                Location::Cell(cell) => self.add_cell(cell, &mut places),
                Location::Point(point) => self.add_point(point, false, &mut places)?,
                Location::Degrees(point) => self.add_point(point, true, &mut places)?,
                Location::File(features) => self.add_file(features, &mut places)?,
            }
        }
        Ok(places)
    }

    pub fn finish(self) -> Result<()> {
        let cause = match &self.faults[..] {
            [] if self.snapped == 0 => return Ok(()),
            [] => {
                self.host.note(&format!(
                    "moved {} to the nearest open cell",
                    counted(self.snapped, "place")
                ));
                return Ok(());
            }
            [only] => only.clone(),
            all => format!("{} places have no open cell:\n  {}", all.len(), all.join("\n  ")),
        };
        bail!(Refusal::new(
            cause,
            self.advice.unwrap_or_else(|| "give each feature a geometry".into())
        ))
    }

    fn add_cell(&mut self, Cell { row, column }: Cell, places: &mut Places) {
        let (map, cell) = (self.map, Cell::new(row, column));
        let (rows, columns) = (map.grid().rows(), map.columns_in_file);
        if row >= rows || column >= columns {
            self.faults.push(format!(
                "cell {cell} is outside {}, which has {rows} rows and {columns} columns",
                map.name
            ));
            let advice = "rows and columns count from 0. For map coordinates, use {} and {}";
            self.advice.get_or_insert(Advice::new(advice, ["from", "to"].map(Mention::Option)));
            return;
        }
        let cell = Cell::new(row, column % map.grid().columns());
        self.add(vec![(cell, centre(cell))], None, places, |_| {
            format!("cell {cell} is a wall or has no data")
        });
    }

    fn add_point(&mut self, given: Point, is_in_degrees: bool, places: &mut Places) -> Result<()> {
        let (map, canvas, wgs84) = (self.map, self.map.canvas()?, CoordinateSystem::wgs84());
        let (own, extent) = (&map.georeference.system, map.extent()?);
        if is_in_degrees && !own.is_known() {
            bail!(map.needs_a_system("the points are in longitude and latitude"));
        }
        let conversion = is_in_degrees.then(|| map.conversion(wgs84, own)).transpose()?;
        let point = conversion.as_ref().map_or(Some(given), |conversion| conversion.apply(given));
        let Some(at) = point.and_then(|point| canvas.locate(point)) else {
            self.faults
                .push(format!("the point {given} is outside {}, which covers {extent}", map.name));
            let for_degrees = Advice::new("{}", [Mention::TurnOn("lonlat")]);
            self.advice
                .get_or_insert_with(|| map.advice_for(given, conversion.as_ref(), for_degrees));
            return Ok(());
        };
        if map.hides_degrees() && !is_in_degrees && given.could_be_degrees() {
            let cause = format!(
                "the point {given} looks like degrees, but is read in the units of {}: ",
                map.name
            );
            self.host.advise(
                &Advice::from(cause)
                    .then(Advice::new("for degrees, {}", [Mention::TurnOn("lonlat")])),
            );
        }
        self.add(vec![(canvas.cell_at(at), at)], None, places, |cell| {
            format!("the point {given} is in cell {cell}, which is a wall or has no data")
        });
        Ok(())
    }

    fn add_file(&mut self, features: Features, places: &mut Places) -> Result<()> {
        let (map, canvas, extent) = (self.map, self.map.canvas()?, self.map.extent()?);
        let (file, mut covers) =
            (map.project(features, self.host)?, format!(", which covers {extent}"));
        for (feature, original) in file.features.into_iter().zip(file.originals) {
            let name =
                feature.name.as_ref().map(|name| format!(" (`{}`)", clipped(&visible(name), 60)));
            let subject = || {
                format!(
                    "{} {} of {}{}",
                    file.counted,
                    feature.number,
                    file.name,
                    name.as_deref().unwrap_or_default()
                )
            };
            let covered = covered(&canvas, &feature.parts);
            match (original, &feature.parts[..]) {
                // To skip it would change the numbers of the later places.
                (None, _) => self.faults.push(format!("{} has no geometry", subject())),
                (Some(point), _) if covered.is_empty() => {
                    self.faults.push(format!(
                        "{}, at {point}, is outside {}{}",
                        subject(),
                        map.name,
                        std::mem::take(&mut covers)
                    ));
                    let same_area =
                        || "check that the file and the raster are of the same area".into();
                    self.advice.get_or_insert_with(|| file.doubt.clone().unwrap_or_else(same_area));
                }
                (_, [Part::Point(_)]) => self.add(covered, feature.name, places, |cell| {
                    format!("{} is in cell {cell}, which is a wall or has no data", subject())
                }),
                _ => self.add(covered, feature.name, places, |_| {
                    format!("{} covers only walls, or cells with no data", subject())
                }),
            }
        }
        Ok(())
    }

    /// Each of `covered` has the point from which it would be snapped. `fault` is given the first.
    fn add(
        &mut self,
        covered: Vec<(Cell, Point)>,
        name: Option<String>,
        places: &mut Places,
        fault: impl Fn(Cell) -> String,
    ) {
        let mut cells =
            Vec::from_iter(covered.iter().map(|it| it.0).filter(|&cell| self.map.is_open(cell)));
        if let Some(snapper) = self.snapper.as_ref().filter(|_| cells.is_empty()) {
            cells.extend(covered.iter().filter_map(|&(cell, at)| snapper.nearest(cell, at)));
            self.snapped += 1;
        }
        if cells.is_empty() {
            let lacks_height = self.map.grid().get(covered[0].0).is_some();
            self.faults.push(
                fault(covered[0].0) + if lacks_height { " in the elevation model" } else { "" },
            );
            self.advice.get_or_insert_with(|| match self.snapper {
                Some(_) => Advice::new(
                    "no open cell is within the distance of {}",
                    [Mention::Option("snap")],
                ),
                None => Advice::new(
                    "to move to the nearest open cell, {}",
                    [Mention::Set("snap", "DISTANCE".into())],
                ),
            });
        }
        cells.sort_unstable();
        cells.dedup();
        places.cells.extend(cells);
        places.ends.push(places.cells.len());
        places.names.push(name);
    }
}

fn covered(canvas: &Canvas, parts: &[Part]) -> Vec<(Cell, Point)> {
    let mut cells = Vec::new();
    for part in parts {
        match part {
            Part::Point(point) => {
                cells.extend(canvas.locate(*point).map(|at| (canvas.cell_at(at), at)))
            }
            _ => canvas.draw(part, &mut |row, run| {
                cells.extend(
                    run.map(|column| Cell::new(row, column)).map(|cell| (cell, centre(cell))),
                );
            }),
        }
    }
    cells
}

fn centre(cell: Cell) -> Point {
    Point { x: cell.column as f64 + 0.5, y: cell.row as f64 + 0.5 }
}
