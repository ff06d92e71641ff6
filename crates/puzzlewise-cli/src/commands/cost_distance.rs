use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlewise_geo::{Host, Layer, RasterFile, Sample, gaps, picture};

use super::map_options::{MapOptions, Starts, not_negative};
use crate::files::Console;
use crate::output::NewFiles;

#[derive(Args)]
#[command(after_help = "Example:\n  \
    puzzlewise cost-distance costs.tif --from clinics.csv -o totals.tif --nearest clinic.tif")]
pub struct CostDistance {
    #[command(flatten)]
    sources: Starts,

    /// Write each cell's least total, from any start
    #[arg(short, long, value_name = "FILE.tif|.asc|.npy", value_parser = RasterFile::parse)]
    output: RasterFile,

    /// Also write each cell's nearest start, counted from 0
    #[arg(long, value_name = "FILE.tif|.asc|.npy", value_parser = RasterFile::parse)]
    nearest: Option<RasterFile>,

    /// Leave the cells with a greater total as no-data
    #[arg(long, value_name = "TOTAL", value_parser = not_negative)]
    limit: Option<f64>,

    #[command(flatten)]
    options: MapOptions,
}

impl CostDistance {
    pub fn run(self) -> Result<()> {
        let rasters = [&self.output].into_iter().chain(&self.nearest);
        let changed = rasters.flat_map(|file| outdated(file).chain([file.path.clone()]));
        let prepared = self.options.prepare(self.sources.files(), changed)?;
        let (map, [sources]) = (
            &prepared.map,
            prepared.places([Box::new(self.sources.locations(self.options.lonlat))])?,
        );

        let mut files = NewFiles::default();
        prepared.with_router(self.options.corners, |router, progress| {
            let surface = router.cost_distance(sources.all_cells(), self.limit)?;
            let nearest = self.nearest.as_ref().map(|_| sources.nearest(&surface)).transpose()?;
            progress.finish_and_clear();

            let totals = surface.totals();
            if prepared.may_have_gaps() {
                gaps::around_surface(map, totals, self.limit)
                    .iter()
                    .for_each(|advice| Console.advise(advice));
            }
            write(&self.output, &map.layer(totals), &mut files)?;
            if let Some((file, values)) = self.nearest.as_ref().zip(nearest.as_deref()) {
                write(file, &map.layer(values), &mut files)?;
            }
            if let Some(path) = &self.options.draw {
                files.write_text(path, &picture::surface(map, &sources, totals)?)?;
            }
            Ok(())
        })?;
        files.commit()
    }
}

/// Writes a raster, with the changes to its side files.
fn write(file: &RasterFile, layer: &Layer<'_, impl Sample>, files: &mut NewFiles) -> Result<()> {
    files.write(&file.path, |out| file.write(out, layer, &Console))?;
    outdated(file).for_each(|path| files.remove(path));
    let projection = file.projection(&layer.georeference.system, &Console);
    projection.map_or(Ok(()), |(path, text)| files.write_text(&path, text))
}

fn outdated(file: &RasterFile) -> impl Iterator<Item = PathBuf> {
    file.outdated().into_iter().filter(|path| path.is_file())
}
