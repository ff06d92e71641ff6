//! The pictures of routes and of a cost surface.

use std::collections::HashSet;

use anyhow::Result;
use puzzlewise::{Cell, Grid};
use puzzlewise_catalog::render::{
    Axis, Board, Emphasis, Key, Mark, Picture, Scene, Spot, Trail, short_number, spot,
};
use puzzlewise_text::counted;

use super::Routes;
use crate::map::{Map, Places};
use crate::table::Quantity;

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
        ([total], 1) if map.quantity == Quantity::Speed => {
            format!("The fastest route takes {} minutes", short_number(*total))
        }
        ([total], 1) => format!("The cheapest route costs {}", short_number(*total)),
        (_, count) if count == found.len() => format!("The cheapest routes to {count} ends"),
        (_, count) => format!("The cheapest routes to {} of {count} ends", found.len()),
    };
    let costs =
        if map.quantity == Quantity::Speed { "minutes that a metre takes" } else { "costs" };
    let mut caption = format!("The shades are the {costs} in {}. {AXES}", map.name);
    let mut board = Board::of(map.grid());
    board.trails =
        trails(routes)?.into_iter().map(|spots| Trail::new(spots, Emphasis::Main)).collect();
    board.marks.extend(marks(ends, "E", Emphasis::Secondary, "ends", &mut caption));
    board.marks.extend(marks(starts, "S", Emphasis::Main, "starts", &mut caption));
    if found.len() == ends.count() && zoom_in(&mut board) {
        caption += " The far parts of the raster are left out.";
    }
    let picture = Picture { title, caption, scene: Scene::Board(board), legend: Vec::new() };
    let legend = [
        (Key::Disc(Emphasis::Main, ""), "start"),
        (Key::Disc(Emphasis::Secondary, ""), "end"),
        (Key::Line(Emphasis::Main), "route"),
    ];
    Ok(picture.with_legend(legend).to_svg())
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

pub fn surface(map: &Map, sources: &Places, totals: &[f64]) -> Result<String> {
    let costs = map.grid();
    let mut board = Board::of(Grid::new(totals, costs.rows(), costs.columns())?);
    let total = if map.quantity == Quantity::Speed { "minutes" } else { "least total cost" };
    let title = format!("The {total} from {}", counted(sources.count(), "start"));
    let mut caption = format!(
        "The costs are in {}. A cell that is not reached is drawn as a wall. {AXES}",
        map.name
    );
    board.marks = marks(sources, "S", Emphasis::Main, "starts", &mut caption);
    let picture = Picture { title, caption, scene: Scene::Board(board), legend: Vec::new() };
    Ok(picture.with_legend([(Key::Disc(Emphasis::Main, ""), "start")]).to_svg())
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
