//! A map that is ready to be searched.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use puzzlewise::Error;
use puzzlewise::min_cost_path::{Corners, Moves, Options, Pricing, Router, Slope, Terrain};
use puzzlewise_geo::{Ground, Host, Location, Map, PlaceFinder, Places, Routes, Work, gaps};

use super::MapOptions;
use crate::files::Console;
use crate::output;

pub struct Prepared<'a> {
    pub(super) options: &'a MapOptions,
    pub map: Map,
    /// It is `None` only if the search needs no lengths, and they cannot be measured.
    pub ground: Option<Ground>,
    pub(super) moves: Moves,
    pub(super) slope: Slope,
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
            && !matches!(self.moves, Moves::Four | Moves::RightDown)
    }

    /// Says what may be the cause, if an end is not reached.
    pub fn explain_failures(&self, routes: &Routes<'_>) -> Result<()> {
        if routes.totals().all(|total| total.is_some()) {
            return Ok(());
        }
        if self.options.max_slope.is_some() {
            output::note("an end has no route within --max-slope");
        }
        if self.may_have_gaps() {
            let advice = self.with_router(Corners::Squeeze, |router, _| {
                Ok(gaps::before_ends(routes, router)?)
            })?;
            advice.iter().for_each(|advice| Console.advise(advice));
        }
        Ok(())
    }

    /// Gives `work` a router, and the bar that shows its progress.
    pub fn with_router<T>(
        &self,
        corners: Corners,
        work: impl FnOnce(&Router, &ProgressBar) -> Result<T>,
    ) -> Result<T> {
        let (MapOptions { pricing, max_slope, raster, .. }, grid) = (self.options, self.map.grid());
        let options = Options::new().moves(self.moves).pricing(*pricing).corners(corners);
        let mut terrain = if self.map.wraps() { Terrain::new().wrapping() } else { Terrain::new() };
        if let Some(heights) = self.map.heights() {
            let pace = if raster.is_none() { self.slope.seconds_per_metre() / 60.0 } else { 1.0 };
            terrain = terrain
                .elevation(heights)
                .slope(self.slope.clone())
                .max_slope(max_slope.unwrap_or(f64::INFINITY))
                .pace(pace);
        }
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
