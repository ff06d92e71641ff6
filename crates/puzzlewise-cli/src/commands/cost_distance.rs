use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use puzzlewise_geo::{Host, Isochrones, RasterFile, gaps, picture};

use super::map_options::{Ends, MapOptions, Starts, changed_with, not_negative, write_raster};
use crate::files::Console;
use crate::output::NewFiles;

#[derive(Args)]
#[command(
    after_help = "With --to or --end, the totals are those of travelling to the nearest place.\n\n\
    Examples:\n  \
    puzzlewise cost-distance costs.tif --from clinics.csv -o totals.tif --nearest clinic.tif\n  \
    puzzlewise cost-distance --elevation dem.tif --to huts.gpx --isochrones 30,60 -o zones.geojson"
)]
#[command(group = ArgGroup::new("places").args(["from", "start", "to", "end"]).required(true).multiple(true))]
pub struct CostDistance {
    #[command(flatten)]
    starts: Starts,

    #[command(flatten)]
    ends: Ends,

    /// Write each cell's least total, from any start or to any end
    #[arg(short, long, value_name = "FILE.tif|.asc|.npy|.geojson", value_parser = Output::parse)]
    output: Output,

    /// Write a polygon for each of these totals, around all that is within it, as GeoJSON
    #[arg(long, value_name = "TOTAL,...", value_delimiter = ',', value_parser = level, conflicts_with = "limit")]
    isochrones: Vec<f64>,

    /// Also write each cell's nearest start or end, counted from 0
    #[arg(long, value_name = "FILE.tif|.asc|.npy", value_parser = RasterFile::parse)]
    nearest: Option<RasterFile>,

    /// Leave the cells with a greater total as no-data
    #[arg(long, value_name = "TOTAL", value_parser = not_negative)]
    limit: Option<f64>,

    #[command(flatten)]
    options: MapOptions,
}

#[derive(Clone)]
enum Output {
    Totals(RasterFile),
    Polygons(PathBuf),
}

impl Output {
    fn parse(name: &str) -> Result<Self, String> {
        match Path::new(name).extension() {
            Some(kind) if kind.eq_ignore_ascii_case("geojson") => Ok(Self::Polygons(name.into())),
            _ => RasterFile::parse(name)
                .map(Self::Totals)
                .map_err(|error| format!("{error}, or in .geojson for --isochrones")),
        }
    }
}

impl CostDistance {
    pub fn run(self) -> Result<()> {
        let (is_inward, lonlat) = (self.starts.is_empty(), self.options.lonlat);
        let (raster, polygons) = match (&self.output, self.isochrones.is_empty()) {
            _ if !is_inward && !self.ends.is_empty() => bail!(
                "give either starts or ends, not both\nhelp: for both, use `puzzlewise corridor`"
            ),
            (Output::Totals(file), true) => (Some(file), None),
            (Output::Polygons(path), false) => (None, Some(path)),
            (Output::Totals(_), false) => {
                bail!("isochrones are GeoJSON, so the name must end in .geojson")
            }
            (Output::Polygons(_), true) => {
                bail!("GeoJSON needs --isochrones: a raster's name must end in .tif, .asc or .npy")
            }
        };
        let changed =
            raster.into_iter().chain(&self.nearest).flat_map(changed_with).chain(polygons.cloned());
        let prepared =
            self.options.prepare(self.starts.files().chain(self.ends.files()), changed)?;
        let (map, mut files) = (&prepared.map, NewFiles::default());
        let isochrones = polygons.map(|path| Isochrones::new(path, map)).transpose()?;
        let [places] = prepared.places([if is_inward {
            self.ends.locations(lonlat)
        } else {
            self.starts.locations(lonlat)
        }])?;

        prepared.with_router(self.options.corners, |router, progress| {
            let surface = match is_inward {
                true => router.cost_distance_to(places.all_cells(), self.limit)?,
                false => router.cost_distance(places.all_cells(), self.limit)?,
            };
            let nearest = self.nearest.as_ref().map(|_| places.nearest(&surface)).transpose()?;
            progress.finish_and_clear();

            let totals = surface.totals();
            if prepared.may_have_gaps() {
                let limit = self.limit.or(self.isochrones.iter().copied().reduce(f64::max));
                gaps::around_surface(map, totals, limit)
                    .iter()
                    .for_each(|advice| Console.advise(advice));
            }
            raster.map_or(Ok(()), |file| write_raster(&mut files, file, &map.layer(totals)))?;
            if let Some((path, isochrones)) = polygons.zip(isochrones) {
                files
                    .write(path, |out| isochrones.write(out, totals, &self.isochrones, &Console))?;
            }
            if let Some((file, values)) = self.nearest.as_ref().zip(nearest.as_deref()) {
                write_raster(&mut files, file, &map.layer(values))?;
            }
            if let Some(path) = &self.options.draw {
                files.write_text(path, &picture::surface(map, &places, totals, is_inward)?)?;
            }
            Ok(())
        })?;
        files.commit()
    }
}

fn level(text: &str) -> Result<f64, &'static str> {
    not_negative(text)
        .ok()
        .filter(|total| total.is_finite())
        .ok_or("expected totals of 0 or more, such as 30,60,120")
}
