//! The total from every start to every end.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use puzzlewise::Number;
use puzzlewise::min_cost_path::Router;

use super::route_file::as_text;
use super::routes::are_worth_a_search_each;
use crate::host::{Host, Work, parallel_map};
use crate::map::{Map, Places};

const MAX_PAIRS: usize = 50_000_000;

pub struct Matrix<'a> {
    starts: &'a Places,
    ends: &'a Places,
    /// Whether there is a line for each end, since those are fewer, and not one for each start.
    is_by_ends: bool,
    /// A total is `None` if there is no route.
    lines: Vec<Vec<Option<Number>>>,
}

impl<'a> Matrix<'a> {
    /// Each core finds one line at a time.
    pub fn find(
        router: &Router<'_>,
        map: &Map,
        [starts, ends]: [&'a Places; 2],
        host: &dyn Host,
    ) -> Result<Self> {
        let pairs = starts.count().saturating_mul(ends.count());
        ensure!(pairs <= MAX_PAIRS, "a matrix may have at most 50 million pairs, not {pairs}");
        let is_by_ends = ends.count() < starts.count();
        let ([few, many], cells) = (
            if is_by_ends { [ends, starts] } else { [starts, ends] },
            map.grid().rows() * map.grid().columns(),
        );
        let (progress, done) = (
            host.progress("Searching", Work::Cells(cells.saturating_mul(few.count()))),
            AtomicU64::new(0),
        );
        let line = |place| {
            let line = match (few.cells(place), many.all_cells()) {
                (&[one], others) if are_worth_a_search_each(many) => {
                    let route = |&other| {
                        if is_by_ends { router.route(other, one) } else { router.route(one, other) }
                    };
                    others
                        .iter()
                        .map(|other| Ok(route(other)?.map(|route| route.total())))
                        .collect::<Result<_>>()?
                }
                (sources, _) => {
                    let surface = if is_by_ends {
                        router.cost_distance_to(sources, None)?
                    } else {
                        router.cost_distance(sources, None)?
                    };
                    (0..many.count())
                        .map(|other| surface.total(many.cheapest_cell(other, &surface)))
                        .collect()
                }
            };
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) * cells as u64);
            Ok(line)
        };
        Ok(Self { starts, ends, is_by_ends, lines: parallel_map(0..few.count(), line)? })
    }

    /// As CSV. The total is empty where there is no route.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { starts, ends, is_by_ends, lines } = self;
        let width = if starts.have_names() || ends.have_names() { 5 } else { 3 };
        let mut out = csv::Writer::from_writer(out);
        let mut write = |fields: [&str; 5]| {
            out.write_record(&fields[..width]).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })
        };
        write(["start", "end", "total", "start_name", "end_name"])?;
        for (start, end) in
            (0..starts.count()).flat_map(|start| (0..ends.count()).map(move |end| (start, end)))
        {
            let total = if *is_by_ends { lines[end][start] } else { lines[start][end] };
            let (total, [from, to]) = (
                total.map(|it| it.to_string()).unwrap_or_default(),
                [starts.name(start), ends.name(end)].map(as_text),
            );
            write([&start.to_string(), &end.to_string(), &total, &from, &to])?;
        }
        out.flush()
    }
}
