//! Places where a way is closed only because a diagonal step may not pass between two walls.
//!
//! A bridge or a road that is one diagonal line of cells is such a place.

use puzzlewise::min_cost_path::Router;
use puzzlewise::{Cell, Error};
use puzzlewise_text::{Advice, Mention, counted};

use super::Routes;
use crate::map::Map;

/// How many are named.
const MAX_NAMED: usize = 3;

/// For the ends that `routes` do not reach. `squeezing` has the same rules, but may squeeze.
pub fn before_ends(routes: &Routes<'_>, squeezing: &Router<'_>) -> Result<Option<Advice>, Error> {
    let (map, ends) = (routes.map, routes.ends);
    let others = Routes::find(squeezing, map, None, [routes.starts, ends])?;
    let totals = routes.totals().zip(others.totals()).enumerate();
    let cut_off = Vec::from_iter(
        totals.filter(|(_, (ours, theirs))| ours.is_none() && theirs.is_some()).map(|it| it.0),
    );
    let mut gaps = Vec::new();
    for &end in cut_off.iter().take(MAX_NAMED) {
        let Some(route) = others.get(end)? else { continue };
        let steps = route.solution.path().zip(route.solution.path().skip(1));
        // The route may also squeeze where there is another way. The last gap is the nearest to the end.
        gaps.extend(steps.filter(|&(from, to)| is_gap(map, from, to)).last());
    }
    gaps.dedup();
    let subject = match cut_off[..] {
        [end] => format!("end {end} is"),
        _ => format!("{} are", counted(cut_off.len(), "end")),
    };
    Ok(advice(map, &subject, &gaps))
}

/// For the cells with no total. With a `limit`, a gap counts only if its near side is well within it.
pub fn around_surface(map: &Map, totals: &[f64], limit: Option<f64>) -> Option<Advice> {
    const RUN: usize = 64;
    let (columns, mut gaps) = (map.grid().columns(), Vec::new());
    let is_reached = |cell: Cell| totals[cell.row * columns + cell.column].is_finite();
    for (row, (upper, lower)) in
        totals.chunks(columns).zip(totals.chunks(columns).skip(1)).enumerate()
    {
        for left in (0..columns).step_by(RUN) {
            // Most runs are reached everywhere or nowhere.
            let count = |line: &[f64]| {
                line[left..columns.min(left + RUN + 1)].iter().filter(|it| it.is_finite()).count()
            };
            let (counts, all) = ([count(upper), count(lower)], (RUN + 1).min(columns - left));
            if counts == [0; 2] || counts.contains(&all) {
                continue;
            }
            for (column, next) in (left..columns.min(left + RUN))
                .map(|it| (it, (it + 1) % columns))
                .filter(|it| it.1 > 0 || map.wraps())
            {
                for (one, other) in [(column, next), (next, column)]
                    .map(|(top, bottom)| (Cell::new(row, top), Cell::new(row + 1, bottom)))
                {
                    let (from, to) = if is_reached(one) { (one, other) } else { (other, one) };
                    if is_reached(from)
                        && !is_reached(to)
                        && is_gap(map, from, to)
                        && limit.is_none_or(|limit| {
                            totals[from.row * columns + from.column] < 0.9 * limit
                        })
                    {
                        gaps.push((from, to));
                    }
                }
            }
        }
        if gaps.len() >= MAX_NAMED {
            break;
        }
    }
    let subject = if limit.is_some() {
        "within the limit, some open cells are"
    } else {
        "some open cells are"
    };
    advice(map, subject, &gaps[..gaps.len().min(MAX_NAMED)])
}

fn is_gap(map: &Map, from: Cell, to: Cell) -> bool {
    let sides = [Cell::new(from.row, to.column), Cell::new(to.row, from.column)];
    from.row.abs_diff(to.row) == 1
        && from.column.abs_diff(to.column) != 2
        && sides.iter().all(|&side| !map.is_open(side))
        && map.is_open(to)
}

fn advice(map: &Map, subject: &str, gaps: &[(Cell, Cell)]) -> Option<Advice> {
    let named = |&(from, to): &(Cell, Cell)| {
        let near = map
            .georeference
            .placement
            .map(|it| format!(", at {}", it.centre(from).midpoint(it.centre(to)).rounded()));
        format!("from cell {from} to {to}{}", near.unwrap_or_default())
    };
    let gaps =
        Some(Vec::from_iter(gaps.iter().map(named)).join("; ")).filter(|text| !text.is_empty())?;
    let cause =
        format!("{subject} cut off where a diagonal step would pass between two walls: {gaps}. ");
    Some(
        Advice::from(cause).then(Advice::new(
            "To allow such steps, {}",
            [Mention::Set("corners", "squeeze".into())],
        )),
    )
}
