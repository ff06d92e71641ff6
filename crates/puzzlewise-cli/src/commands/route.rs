use std::io::Write;

use anyhow::Result;
use clap::Args;
use puzzlewise::min_cost_path::Corners;
use puzzlewise_geo::{Host, RouteFile, Routes, gaps, picture, write_routes_json};

use super::map_options::{Ends, MapOptions, Starts};
use crate::files::Console;
use crate::output::{self, NewFiles};

#[derive(Args)]
#[command(after_help = "Prints the total for each end, from the nearest start, or -1 if there is \
    no route.\n\nExample:\n  \
    puzzlewise route costs.tif --from 500300,4100300 --to 504500,4103300 -o route.geojson")]
pub struct Route {
    #[command(flatten)]
    starts: Starts,

    #[command(flatten)]
    ends: Ends,

    /// Write the routes, through the centres of their cells
    #[arg(short, long, value_name = "FILE.geojson|.gpx|.csv", value_parser = RouteFile::parse)]
    output: Option<RouteFile>,

    /// Print {"routes"}, each with "start", "end", "total", "length" and "path"
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: MapOptions,
}

impl Route {
    pub fn run(self) -> Result<()> {
        let outputs = self.output.iter().map(|file| file.path.clone());
        let prepared =
            self.options.prepare(self.starts.files().chain(self.ends.files()), outputs)?;
        self.output.iter().try_for_each(|file| file.check(&prepared.map))?;
        let lonlat = self.options.lonlat;
        let places = prepared.places([
            Box::new(self.starts.locations(lonlat)),
            Box::new(self.ends.locations(lonlat)),
        ])?;
        prepared.with_router(self.options.corners, |router, progress| {
            let routes =
                Routes::find(router, &prepared.map, prepared.ground.as_ref(), places.each_ref())?;
            progress.finish_and_clear();
            if prepared.may_have_gaps() && routes.totals().any(|total| total.is_none()) {
                let advice = prepared.with_router(Corners::Squeeze, |router, _| {
                    Ok(gaps::before_ends(&routes, router)?)
                })?;
                advice.iter().for_each(|advice| Console.advise(advice));
            }
            self.write(&routes)
        })
    }

    fn write(&self, routes: &Routes<'_>) -> Result<()> {
        let mut files = NewFiles::default();
        if let Some(file) = &self.output {
            files.write(&file.path, |out| file.write(out, routes, &Console))?;
        }
        if let Some(path) = &self.options.draw {
            files.write_text(path, &picture::routes(routes)?)?;
        }
        files.commit()?;
        if self.json {
            return output::write_plain(|out| write_routes_json(out, routes));
        }
        output::write_plain(|out| {
            routes.totals().try_for_each(|total| match total {
                Some(total) => writeln!(out, "{total}"),
                None => writeln!(out, "-1"),
            })
        })
    }
}
