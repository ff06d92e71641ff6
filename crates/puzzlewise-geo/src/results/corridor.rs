//! For each cell, how much more the best route through it costs than the best route of all.

use puzzlewise::min_cost_path::{Pricing, Router};
use puzzlewise::{Cell, Error};

use crate::map::{Map, Places};

pub struct Corridor {
    /// Row by row. It is infinite where no route passes, or over the limit.
    pub extras: Vec<f64>,
    /// The total of the best route, which is infinite if there is none.
    pub best: f64,
}

impl Corridor {
    /// `pricing` is the router's.
    pub fn find(
        router: &Router<'_>,
        map: &Map,
        [starts, ends]: [&Places; 2],
        pricing: Pricing,
        limit: Option<f64>,
    ) -> Result<Self, Error> {
        let mut extras = router.cost_distance(starts.all_cells(), None)?.totals().to_vec();
        let (grid, onwards) = (map.grid(), router.cost_distance_to(ends.all_cells(), None)?);
        let best = ends
            .all_cells()
            .iter()
            .map(|end| extras[end.row * grid.columns() + end.column])
            .fold(f64::INFINITY, f64::min);
        // Two sums of the same steps may differ by this much. Sums of whole costs do not.
        let rounding =
            if pricing == Pricing::Distance || best.fract() != 0.0 { 1e-12 * best } else { 0.0 };
        for (index, (extra, onwards)) in extras.iter_mut().zip(onwards.totals()).enumerate() {
            // Both halves of the route have paid for this cell.
            let cost = || {
                grid.get(Cell::new(index / grid.columns(), index % grid.columns()))
                    .map_or(0.0, |cost| cost.to_f64())
            };
            let through = *extra + (onwards - if pricing == Pricing::Cells { cost() } else { 0.0 });
            *extra = match through - best {
                extra if extra <= rounding => 0.0,
                extra if extra <= limit.unwrap_or(f64::MAX) => extra,
                _ => f64::INFINITY,
            };
        }
        Ok(Self { extras, best })
    }
}
