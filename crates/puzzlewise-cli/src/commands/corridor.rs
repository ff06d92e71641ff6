use anyhow::{Result, bail, ensure};
use clap::Args;
use puzzlewise::Number;
use puzzlewise_geo::{RasterFile, Routes, picture};

use super::map_options::{MapOptions, StartsAndEnds, changed_with, not_negative, write_raster};
use crate::output::{self, NewFiles};

/// Beyond this, rounding hides the price of an ordinary step.
const MAX_TOTAL: f64 = 1e12;

#[derive(Args)]
#[command(after_help = "Example:\n  \
    puzzlewise corridor costs.tif --from west.gpkg --to east.gpkg -o corridor.tif")]
pub struct Corridor {
    #[command(flatten)]
    places: StartsAndEnds,

    /// Write, for each cell, how much more the best route through it costs than the best of all
    #[arg(short, long, value_name = "FILE.tif|.asc|.npy", value_parser = RasterFile::parse)]
    output: RasterFile,

    /// Leave the cells that cost more than this much more as no-data
    #[arg(long, value_name = "TOTAL", value_parser = not_negative)]
    limit: Option<f64>,

    #[command(flatten)]
    options: MapOptions,
}

impl Corridor {
    pub fn run(self) -> Result<()> {
        let prepared = self.options.prepare(self.places.files(), changed_with(&self.output))?;
        let (map, places) =
            (&prepared.map, prepared.places(self.places.locations(self.options.lonlat))?);
        let corridor = prepared.with_router(self.options.corners, |router, _| {
            let corridor = puzzlewise_geo::Corridor::find(
                router,
                map,
                places.each_ref(),
                self.options.pricing,
                self.limit,
            )?;
            if corridor.best.is_infinite() {
                prepared.explain_failures(&Routes::find(router, map, None, places.each_ref())?)?;
                bail!("there is no route from a start to an end, so there is no corridor");
            }
            ensure!(
                map.heights().is_none() || corridor.best < MAX_TOTAL,
                "every route climbs a cliff, and its total of {:.0e} leaves no digits for a corridor",
                corridor.best
            );
            Ok(corridor)
        })?;
        output::note(&format!("the best route has the total {}", Number::Float(corridor.best)));
        let mut files = NewFiles::default();
        write_raster(&mut files, &self.output, &map.layer(&corridor.extras))?;
        if let Some(path) = &self.options.draw {
            files.write_text(path, &picture::corridor(map, places.each_ref(), &corridor)?)?;
        }
        files.commit()
    }
}
