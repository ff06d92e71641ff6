use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use puzzlewise_geo::{Matrix, Places, RouteFile, Routes, picture, write_routes_json};

use super::map_options::{MapOptions, Prepared, StartsAndEnds};
use crate::files::Console;
use crate::output::{self, NewFiles};

#[derive(Args)]
#[command(after_help = "Prints the total for each end, from the nearest start, or -1 if there is \
    no route.\n\nExamples:\n  \
    puzzlewise route costs.tif --from 500300,4100300 --to 504500,4103300 -o route.geojson\n  \
    puzzlewise route --elevation dem.tif --lonlat --from 7.66,45.98 --to 7.71,46.01 -o hike.gpx")]
pub struct Route {
    #[command(flatten)]
    places: StartsAndEnds,

    /// Write the routes, through the centres of their cells
    #[arg(short, long, value_name = "FILE.geojson|.gpx|.csv", value_parser = RouteFile::parse)]
    output: Option<RouteFile>,

    /// Print {"routes"}, each with "start", "end", "total", "length" and "path"
    #[arg(long)]
    json: bool,

    /// Give the total from every start to every end, as CSV: start,end,total
    #[arg(long, conflicts_with_all = ["json", "draw"])]
    matrix: bool,

    #[command(flatten)]
    options: MapOptions,
}

impl Route {
    pub fn run(self) -> Result<()> {
        ensure!(
            !self.matrix || self.output.as_ref().is_none_or(RouteFile::is_csv),
            "a matrix is CSV, so the name must end in .csv"
        );
        let outputs = self.output.iter().map(|file| file.path.clone());
        let prepared = self.options.prepare(self.places.files(), outputs)?;
        self.output.iter().try_for_each(|file| file.check(&prepared.map))?;
        let places = prepared.places(self.places.locations(self.options.lonlat))?;
        if self.matrix {
            return self.write_matrix(&prepared, places.each_ref());
        }
        prepared.with_router(self.options.corners, |router, progress| {
            let routes =
                Routes::find(router, &prepared.map, prepared.ground.as_ref(), places.each_ref())?;
            progress.finish_and_clear();
            prepared.explain_failures(&routes)?;
            if places[1].count() == 1
                && prepared.map.heights().is_some()
                && let Some(route) = routes.get(0)?
            {
                let [length, ascent, descent] = [route.length, route.ascent, route.descent].map(Option::unwrap_or_default);
                output::note(&format!("the route is {length:.0} m long, with {ascent:.0} m of ascent and {descent:.0} m of descent"));
            }
            self.write(&routes)
        })
    }

    fn write_matrix(&self, prepared: &Prepared<'_>, places: [&Places; 2]) -> Result<()> {
        let matrix = prepared.with_router(self.options.corners, |router, progress| {
            progress.finish_and_clear();
            Matrix::find(router, &prepared.map, places, &Console)
        })?;
        let Some(file) = &self.output else { return output::write_plain(|out| matrix.write(out)) };
        let mut files = NewFiles::default();
        files.write(&file.path, |out| Ok(matrix.write(out)?))?;
        files.commit()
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
