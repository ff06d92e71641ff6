//! Rasters whose rows follow parallels and whose columns follow meridians, as in degrees or Mercator.

use puzzlewise::Cell;

use crate::place::{Georeference, Unit};

#[derive(Clone, Copy)]
pub struct Cylinder {
    /// How many columns would go around the globe.
    pub turn: f64,
    /// The same, if the raster has that many.
    pub period: Option<usize>,
}

impl Cylinder {
    pub fn find(georeference: &Georeference, rows: usize, columns: usize) -> Option<Self> {
        let (placement, projection) = (georeference.placement?, georeference.system.projection()?);
        let degrees_across = |row, column| {
            let [left, right] = [column, column + 1]
                .map(|it| projection.to_degrees(placement.centre(Cell::new(row, it))));
            let across = ((right?.x - left?.x + 540.0).rem_euclid(360.0) - 180.0).abs();
            ((right?.y - left?.y).abs() < 1e-7 * across).then_some(across)
        };
        let across = match projection.unit {
            Unit::Degrees(size) => placement.cell_size().x * size,
            Unit::Metres(_) => {
                let first = degrees_across(0, 0)?;
                let others = [(0, columns / 2), (rows / 2, 0), (rows - 1, columns / 3)];
                let is_same = |(row, column)| {
                    degrees_across(row, column).is_some_and(|it| (it / first - 1.0).abs() < 1e-6)
                };
                others.into_iter().all(is_same).then_some(first)?
            }
        };
        // Headers round the size of a cell.
        let (turn, period) = (360.0 / across, (360.0 / across).round() as usize);
        Some(Self { turn, period: (3..=columns).contains(&period).then_some(period) })
    }
}
