//! The height of each of a map's cells, from an elevation model that may have another grid or system.

use anyhow::{Context, Result, ensure};
use puzzlewise::{Cell, Grid};
use puzzlewise_catalog::input::{Cells, Raster};
use puzzlewise_text::counted;

use super::draw::Canvas;
use super::{Map, Reading};
use crate::host::{Host, InputFile};
use crate::place::{Conversion, Kind, Placement, Point, Unit};
use crate::raster::{Scaling, Walls, fill_rows, map_cells};

/// Where a row lies on the model is worked out at every so many columns, and between them if that is
/// further than the tolerance, in the model's cells, from a straight line.
const STRETCH: usize = 64;
const TOLERANCE: f64 = 1e-4;

/// Models mark their voids with these, or with a huge float, and many do not say so.
const VOIDS: [f64; 6] = [-99_999.0, -32_768.0, -32_767.0, -9999.0, 32_767.0, 65_535.0];

impl Map {
    /// The map of an elevation model alone, on which every cell costs 1.
    pub fn of_elevation(file: InputFile, reading: &Reading<'_>, host: &dyn Host) -> Result<Self> {
        let mut map = Self::read_heights(file, reading, host)?;
        let (rows, columns) = map.size();
        let ones = Raster::new(
            Cells::U8(fill_rows(rows, columns, |_, row| row.fill(1))?),
            rows,
            columns,
            Vec::new(),
        )?;
        map.heights = Some(std::mem::replace(&mut map.costs, ones));
        Ok(Self { has_minutes: true, ..map })
    }

    /// Gives each cell the height at its centre. A cell that gets none is a wall.
    pub fn add_elevation(&mut self, file: InputFile, host: &dyn Host) -> Result<()> {
        let model = Self::read_heights(file, &Reading::default(), host)?;
        // Slopes need the size of a cell, which only the model has.
        if self.georeference.placement.is_none() && !self.georeference.system.is_known() {
            (self.georeference, self.cylinder) = (model.georeference.clone(), model.cylinder);
            ensure!(
                model.georeference.placement.is_none() || self.size() == model.size(),
                "{} has no georeferencing, so it must have the size of {}",
                self.name,
                model.name
            );
        }
        let (name, grid) = (model.name.clone(), self.grid());
        let heights = self
            .heights_from(model, host)
            .with_context(|| format!("cannot take the heights of {} from {name}", self.name))?;
        let open_cells = |row| {
            (0..grid.columns())
                .map(move |column| Cell::new(row, column))
                .filter(|&cell| grid.get(cell).is_some())
        };
        let has_height = |cell| heights.grid().get(cell).is_some();
        let counts = fill_rows(grid.rows(), 1, |row, count| {
            count[0] = open_cells(row).filter(|&cell| !has_height(cell)).count();
        })?;
        let missing: usize = counts.iter().sum();
        ensure!(
            missing == 0 || (0..grid.rows()).flat_map(open_cells).any(has_height),
            "{name} has no height for any open cell of {}\nhelp: check that they are of the same area",
            self.name
        );
        if missing > 0 {
            host.note(&format!(
                "{name} has no height for {} of {}: no route goes there",
                counted(missing, "open cell"),
                self.name
            ));
        }
        self.heights = Some(heights);
        Ok(())
    }

    pub fn heights(&self) -> Option<Grid<'_>> {
        self.heights.as_ref().map(Raster::grid)
    }

    /// In metres. It is `None` with no elevation model, or where that has no data.
    pub(crate) fn height(&self, cell: Cell) -> Option<f64> {
        Some(self.heights()?.get(cell)?.to_f64()).filter(|height| height.is_finite())
    }

    /// The heights, in metres, are in place of its costs.
    fn read_heights(file: InputFile, reading: &Reading<'_>, host: &dyn Host) -> Result<Self> {
        let (mut map, values) = Self::read_values(file, reading, host)?;
        let scale = values
            .metres_of_height()
            .with_context(|| format!("cannot read the heights in {}", map.name))?;
        let is_void =
            |height: f64| VOIDS.contains(&height) || (1e30..f64::INFINITY).contains(&height.abs());
        // In a unit smaller than the foot, they may be heights.
        if scale > 0.3 {
            let voids =
                map_cells(map.grid(), |height| height.is_some_and(|it| is_void(it.to_f64())))?;
            if voids.contains(&true) {
                host.note(&format!(
                    "{} has heights such as -9999 or -32768, which are taken as no data",
                    map.name
                ));
                map.costs.hide(voids);
            }
        }
        let is_in_feet =
            matches!(map.georeference.system.unit(), Some(Unit::Metres(metres)) if metres != 1.0);
        if is_in_feet && values.unit.is_none() && values.vertical_unit.is_none() {
            host.note(&format!(
                "{} names no unit for its heights, so they are taken as metres. To name one, use `gdal_edit -units ft`",
                map.name
            ));
        }
        if scale != 1.0 {
            map.costs = Walls::default().apply(map.costs, Scaling { scale, offset: 0.0 })?;
        }
        Ok(map)
    }

    fn size(&self) -> (usize, usize) {
        (self.grid().rows(), self.grid().columns())
    }

    fn heights_from(&self, model: Self, host: &dyn Host) -> Result<Raster> {
        let [size, its_size] = [self.size(), model.size()];
        let (Some(placement), Some(its_placement)) =
            (self.georeference.placement, model.georeference.placement)
        else {
            ensure!(size == its_size, "one has no georeferencing, and their sizes differ");
            return Ok(model.costs);
        };
        let [own, its] = [self, &model].map(|map| &map.georeference.system);
        let conversion = match (&own.kind, &its.kind) {
            (Kind::Unknown, Kind::Unknown) => None,
            (Kind::Unknown, _) | (_, Kind::Unknown) => {
                let [bare, other] = if own.is_known() { [&model, self] } else { [self, &model] };
                host.note(&format!(
                    "{} names no coordinate system, so its coordinates are taken as those of {}",
                    bare.name, other.name
                ));
                None
            }
            _ if own.is_same(its) => None,
            _ => Some(self.conversion(own, its)?),
        };
        let sampler = Sampler {
            model: model.grid(),
            canvas: model.canvas()?,
            wraps: model.wraps(),
            placement,
            conversion,
        };
        let probes = [
            Cell::new(0, 0),
            Cell::new(0, size.1 - 1),
            Cell::new(size.0 - 1, size.1 - 1),
            Cell::new(size.0 / 2, size.1 / 2),
        ];
        let is_in_place = |cell: Cell| {
            sampler.convert(cell).is_some_and(|it| {
                it.distance(its_placement.centre(cell)) < 1e-6 * its_placement.cell_size().y
            })
        };
        if size == its_size && probes.into_iter().all(is_in_place) {
            return Ok(model.costs);
        }
        let heights = fill_rows(size.0, size.1, |row, line| {
            (0..)
                .step_by(STRETCH)
                .zip(line.chunks_mut(STRETCH))
                .for_each(|(column, line)| sampler.fill(Cell::new(row, column), line));
        })?;
        Ok(Raster::new(Cells::F64(heights), size.0, size.1, Vec::new())?)
    }
}

struct Sampler<'a> {
    model: Grid<'a>,
    canvas: Canvas,
    wraps: bool,
    /// That of the map.
    placement: Placement,
    conversion: Option<Conversion<'a>>,
}

impl Sampler<'_> {
    /// The centre of one of the map's cells, in the model's coordinates.
    fn convert(&self, cell: Cell) -> Option<Point> {
        let centre = self.placement.centre(cell);
        self.conversion.as_ref().map_or(Some(centre), |conversion| conversion.apply(centre))
    }

    /// The heights of the cells from `first` on. One that is missing is not a number.
    fn fill(&self, first: Cell, heights: &mut [f64]) {
        let (last, middle) = (heights.len() - 1, heights.len() / 2);
        let point = |offset| self.convert(Cell::new(first.row, first.column + offset));
        let on_line = |[from, to]: [Point; 2], offset: usize| {
            let share = offset as f64 / last.max(1) as f64;
            Point { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
        };
        let is_straight = |ends: &[Point; 2]| {
            point(middle)
                .is_some_and(|it| self.canvas.cells_between(it, on_line(*ends, middle)) < TOLERANCE)
        };
        let ends = point(0).zip(point(last)).map(<[Point; 2]>::from).filter(is_straight);
        if ends.is_none() && last > 3 {
            let (left, right) = heights.split_at_mut(middle);
            self.fill(first, left);
            return self.fill(Cell::new(first.row, first.column + middle), right);
        }
        for (offset, height) in heights.iter_mut().enumerate() {
            let point = ends.map_or_else(|| point(offset), |ends| Some(on_line(ends, offset)));
            *height = point
                .and_then(|point| self.height_at(self.canvas.locate(point)?))
                .unwrap_or(f64::NAN);
        }
    }

    /// Bilinear, as in GDAL: the cell at the point must have a height, and its neighbours count if they do.
    fn height_at(&self, at: Point) -> Option<f64> {
        let height =
            |cell| Some(self.model.get(cell)?.to_f64()).filter(|height| height.is_finite());
        let (nearest, columns) = (self.canvas.cell_at(at), self.model.columns());
        let (down, right) = (at.y - 0.5 - nearest.row as f64, at.x - 0.5 - nearest.column as f64);
        let row = nearest.row.wrapping_add_signed(down.signum() as isize);
        let column = nearest.column as isize + right.signum() as isize;
        let column = if self.wraps { column.rem_euclid(columns as isize) } else { column } as usize;
        let (down, right, own) = (down.abs(), right.abs(), height(nearest)?);
        let neighbours = [
            (Cell::new(nearest.row, column), (1.0 - down) * right),
            (Cell::new(row, nearest.column), down * (1.0 - right)),
            (Cell::new(row, column), down * right),
        ];
        let (mut change, mut weights) = (0.0, (1.0 - down) * (1.0 - right));
        for (other, weight) in
            neighbours.into_iter().filter_map(|(cell, weight)| Some((height(cell)?, weight)))
        {
            (change, weights) = (change + weight * (other - own), weights + weight);
        }
        Some(own + change / weights)
    }
}
