//! The pictures of routes and of a cost surface.

use std::collections::HashSet;

use anyhow::Result;
use puzzlewise::{Cell, Grid};
use puzzlewise_catalog::render::{
    Axis, Board, Emphasis, Ground, Key, Mark, Picture, Profile, Scene, Spot, Trail, short_number,
    spot,
};
use puzzlewise_text::counted;

use super::{Corridor, Route, Routes, relief};
use crate::map::{Map, Places};

/// More discs than this would hide the map.
const MAX_MARKS: usize = 100;

/// Routes that run this close, as a part of the map's longer side, are drawn as one.
const RESOLUTION: usize = 320;

const AXES: &str = "The axes count rows and columns.";

pub fn routes(routes: &Routes<'_>) -> Result<String> {
    let (Routes { map, starts, ends, .. }, found) =
        (routes, Vec::from_iter(routes.totals().flatten()));
    let title = match (&found[..], ends.count()) {
        ([], _) => "There is no route".into(),
        ([total], 1) if map.has_minutes => {
            format!("The fastest route takes {} minutes", short_number(*total))
        }
        ([total], 1) => format!("The cheapest route costs {}", short_number(*total)),
        (_, count) if count == found.len() => format!("The cheapest routes to {count} ends"),
        (_, count) => format!("The cheapest routes to {} of {count} ends", found.len()),
    };
    let shades = match map.heights() {
        Some(_) => "The hills are lit from the top left, and walls are dark.".into(),
        None if map.has_minutes => {
            format!("The shades are the minutes that a metre takes in {}.", map.name)
        }
        None => format!("The shades are the costs in {}.", map.name),
    };
    let mut caption = format!("{shades} {AXES}");
    let mut board = Board::of(map.grid());
    board.trails =
        trails(routes)?.into_iter().map(|spots| Trail::new(spots, Emphasis::Main)).collect();
    board.marks.extend(marks(ends, "E", Emphasis::Secondary, "ends", &mut caption));
    board.marks.extend(marks(starts, "S", Emphasis::Main, "starts", &mut caption));
    if found.len() == ends.count() && zoom_in(&mut board) {
        caption += " The far parts of the raster are left out.";
    }
    let hills = routes
        .ground
        .filter(|_| map.heights().is_some())
        .map(|ground| relief::shade(map, ground, board.rows, board.columns));
    let board = Board { ground: hills.as_ref().map_or(board.ground, Ground::Image), ..board };
    let first = routes.totals().position(|total| total.is_some()).filter(|_| hills.is_some());
    let scene = match first.map(|end| routes.get(end)).transpose()?.flatten() {
        Some(route) => {
            let [ascent, descent] = [route.ascent, route.descent].map(Option::unwrap_or_default);
            let which =
                if ends.count() > 1 { format!(" to end {}", route.end) } else { String::new() };
            caption += &format!(
                " Below are the heights along the route{which}: it climbs {ascent:.0} m, and descends {descent:.0} m."
            );
            Scene::Hike(board, profile(routes, &route))
        }
        None => Scene::Board(board),
    };
    let picture = Picture { title, caption, scene, legend: Vec::new() };
    let legend = [
        (Key::Disc(Emphasis::Main, ""), "start"),
        (Key::Disc(Emphasis::Secondary, ""), "end"),
        (Key::Line(Emphasis::Main), "route"),
    ];
    Ok(picture.with_legend(legend).to_svg())
}

fn profile(routes: &Routes<'_>, route: &Route) -> Profile {
    /// More would not be seen.
    const MAX_POINTS: usize = 1500;
    let steps =
        routes.ground.into_iter().flat_map(|ground| routes.lengths(ground, &route.solution));
    let distances = [0.0].into_iter().chain(steps).scan(0.0, |sum, step| {
        *sum += step;
        Some(*sum)
    });
    let points = Vec::from_iter(
        distances.zip(route.solution.path().filter_map(|cell| routes.map.height(cell))),
    );
    let (lowest, highest) =
        points.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (it.1.min(low), it.1.max(high)));
    let (length, range) = (route.length.unwrap_or_default(), (highest - lowest).max(1.0));
    let kept = points.iter().step_by(points.len().div_ceil(MAX_POINTS)).chain(points.last());
    Profile {
        points: kept
            .map(|(along, height)| {
                (along / length.max(f64::MIN_POSITIVE), (height - lowest) / range)
            })
            .collect(),
        labels: [
            format!("{lowest:.0} m"),
            format!("{:.0} m", lowest + range),
            format!("{:.2} km", length / 1000.0),
        ],
    }
}

/// Each route, back from its end as far as another that is already drawn. So many routes make a tree,
/// which is no larger than the picture.
fn trails(routes: &Routes<'_>) -> Result<Vec<Vec<Spot>>> {
    let grid = routes.map.grid();
    let side = if routes.ends.count() > MAX_MARKS {
        grid.rows().max(grid.columns()).div_ceil(RESOLUTION)
    } else {
        1
    };
    let block = |cell: Cell| (cell.row / side, cell.column / side);
    let (mut drawn, mut trails) = (HashSet::new(), Vec::new());
    for end in 0..routes.ends.count() {
        if routes.ends.cells(end).iter().all(|&cell| drawn.contains(&block(cell))) {
            continue;
        }
        let Some(route) = routes.get(end)? else { continue };
        let path = Vec::from_iter(route.solution.path());
        let path =
            &path[path.iter().rposition(|&cell| drawn.contains(&block(cell))).unwrap_or(0)..];
        drawn.extend(path.iter().copied().map(block));
        // A route around the globe leaves the picture on one side, and comes back on the other.
        let pieces = path.chunk_by(|from, to| from.column.abs_diff(to.column) <= 2);
        trails.extend(pieces.map(|piece| piece.iter().copied().map(spot).collect()));
    }
    Ok(trails)
}

/// If the totals are `inward`, the places are ends.
pub fn surface(map: &Map, places: &Places, totals: &[f64], is_inward: bool) -> Result<String> {
    let total = if map.has_minutes { "minutes" } else { "least total cost" };
    let (way, noun) = if is_inward { ("to", "end") } else { ("from", "start") };
    let kinds = if is_inward { [None, Some(places)] } else { [Some(places), None] };
    shaded(map, format!("The {total} {way} {}", counted(places.count(), noun)), totals, kinds)
}

pub fn corridor(map: &Map, places: [&Places; 2], corridor: &Corridor) -> Result<String> {
    let more =
        if map.has_minutes { "How many more minutes it takes" } else { "How much more it costs" };
    shaded(map, format!("{more} to pass through each cell"), &corridor.extras, places.map(Some))
}

fn shaded(
    map: &Map,
    title: String,
    values: &[f64],
    [starts, ends]: [Option<&Places>; 2],
) -> Result<String> {
    let mut board = Board::of(Grid::new(values, map.grid().rows(), map.grid().columns())?);
    let mut caption =
        format!("The map is {}. A cell that is not reached is drawn as a wall. {AXES}", map.name);
    let mut legend = Vec::new();
    for (places, letter, emphasis, noun) in
        [(starts, "S", Emphasis::Main, "start"), (ends, "E", Emphasis::Secondary, "end")]
    {
        let Some(places) = places else { continue };
        board.marks.extend(marks(places, letter, emphasis, &format!("{noun}s"), &mut caption));
        legend.push((Key::Disc(emphasis, ""), noun.into()));
    }
    Ok(Picture { title, caption, scene: Scene::Board(board), legend }.to_svg())
}

/// One place is marked with `letter`, and several with their numbers.
fn marks(
    places: &Places,
    letter: &str,
    emphasis: Emphasis,
    noun: &str,
    caption: &mut String,
) -> Vec<Mark> {
    if places.count() > MAX_MARKS {
        *caption += &format!(" Only the first {MAX_MARKS} {noun} are marked.");
    }
    let label = |index: usize| if places.count() == 1 { letter.into() } else { index.to_string() };
    let middle = |cells: &[Cell]| spot(cells[cells.len() / 2]);
    let marked = 0..places.count().min(MAX_MARKS);
    marked.map(|index| Mark::new(middle(places.cells(index)), label(index), emphasis)).collect()
}

/// At the scale of the whole raster, short routes would be dots. Returns whether it zoomed.
fn zoom_in(board: &mut Board<'_>) -> bool {
    let on_trails = board.trails.iter().flat_map(|trail| &trail.spots).copied();
    let spots = on_trails.chain(board.marks.iter().map(|mark| mark.spot));
    let view = |margin| {
        let rows = board.rows.around(spots.clone().map(|(row, _)| row), margin);
        (rows, board.columns.around(spots.clone().map(|(_, column)| column), margin))
    };
    let longer_side = |(rows, columns): (Axis, Axis)| rows.count.max(columns.count);
    let used = longer_side(view(0));
    let is_small = used * 10 < longer_side((board.rows, board.columns));
    if is_small {
        (board.rows, board.columns) = view(2 + used / 2);
    }
    is_small
}
