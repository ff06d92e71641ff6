//! Towers of cubes in isometric view, drawn from the back to the front.

use puzzlewise::{Cell, Grid, Number};

use super::canvas::{Anchor, Canvas, INK, MUTED, Point, RULE, TINT, text_width};
use crate::render::Face;

/// The most towers along a side. A larger grid is sampled.
const MOST_TOWERS: usize = 40;

/// Up to this height, every cube is shown.
const MOST_CUBES: f64 = 12.0;

const OUTLINE: &str = "#17406d";

fn fill(face: Face) -> &'static str {
    match face {
        Face::Top => "#e3eefb",
        Face::Front => "#8db6e4",
        Face::Side => "#3f7cc0",
    }
}

/// Rows of towers, each with the cell that it stands for.
type Towers = Vec<Vec<(Cell, f64)>>;

/// The drawing, and a remark on what it leaves out.
pub fn draw(grid: Grid<'_>) -> (Canvas, String) {
    let views = std::iter::successors(Some(sample(grid)), |towers| Some(turned(towers))).take(4);
    let towers =
        views.min_by(|a, b| bulk_in_front(a).total_cmp(&bulk_in_front(b))).unwrap_or_default();
    let (mut canvas, is_squashed) = draw_towers(&towers);
    if let Some(plan) = draw_plan(grid) {
        let left = canvas.size.0 + 32.0;
        canvas.size = (left + plan.size.0, canvas.size.1.max(plan.size.1));
        let top = (canvas.size.1 - plan.size.1) / 2.0;
        canvas.place(plan, (left, top));
    }
    let mut remark = format!("Cell {} is at the back.", towers[0][0].0);
    if grid.rows().max(grid.columns()) > MOST_TOWERS {
        remark += &format!(" Only an even sample of {} towers is drawn.", towers.concat().len());
    }
    (canvas, remark + if is_squashed { " Heights are scaled down." } else { "" })
}

fn sample(grid: Grid<'_>) -> Towers {
    let spaced = |count: usize| {
        let shown = count.min(MOST_TOWERS) as u64;
        (0..shown).map(move |at| (at * (count as u64 - 1) / (shown - 1).max(1)) as usize)
    };
    let tower = |cell| (cell, grid.get(cell).map_or(0.0, Number::to_f64));
    let row = |row| spaced(grid.columns()).map(|column| tower(Cell::new(row, column))).collect();
    spaced(grid.rows()).map(row).collect()
}

/// By a quarter turn.
fn turned(towers: &Towers) -> Towers {
    (0..towers[0].len())
        .map(|column| towers.iter().rev().map(|row| row[column]).collect())
        .collect()
}

/// The less there is, the less is hidden.
fn bulk_in_front(towers: &Towers) -> f64 {
    placed(towers).map(|(row, column, height)| (row + column) * height).sum()
}

/// Each tower's row, column and height, from the back to the front.
fn placed(towers: &Towers) -> impl Iterator<Item = (f64, f64, f64)> {
    towers.iter().enumerate().flat_map(|(row, towers)| {
        towers.iter().enumerate().map(move |(column, tower)| (row as f64, column as f64, tower.1))
    })
}

/// Also tells whether the heights had to be scaled down.
fn draw_towers(towers: &Towers) -> (Canvas, bool) {
    let (rows, columns) = (towers.len() as f64, towers[0].len() as f64);
    let tallest = placed(towers).map(|(.., height)| height).fold(0.0, f64::max);
    let shows_cubes = tallest <= MOST_CUBES && rows.max(columns) <= 16.0;
    let unit = (640.0 / (rows + columns)).min(32.0);
    let rise = if shows_cubes { unit } else { unit.min(150.0 / tallest) };
    let peaks =
        placed(towers).map(|(row, column, height)| height * rise - (row + column) * unit / 2.0);
    let headroom = peaks.fold(0.0, f64::max);
    let mut canvas =
        Canvas::new(((rows + columns) * unit, headroom + (rows + columns) * unit / 2.0));

    for (row, column, top) in placed(towers) {
        let corners =
            [(row, column), (row, column + 1.0), (row + 1.0, column + 1.0), (row + 1.0, column)];
        let at = |corner: usize, height: f64| -> Point {
            let (row, column) = corners[corner];
            ((rows + column - row) * unit, headroom + (row + column) * unit / 2.0 - height * rise)
        };
        for (face, [a, b]) in
            [(Face::Front, [3, 2]), (Face::Side, [2, 1])].into_iter().filter(|_| top > 0.0)
        {
            canvas.polygon(&[at(a, 0.0), at(b, 0.0), at(b, top), at(a, top)], fill(face), OUTLINE);
            for level in (1..top as u32).take_while(|_| shows_cubes).map(f64::from) {
                canvas.rule(&[at(a, level), at(b, level)], OUTLINE, 0.5);
            }
        }
        let (colour, outline) = if top > 0.0 { (fill(Face::Top), OUTLINE) } else { (TINT, RULE) };
        canvas.polygon(&[0, 1, 2, 3].map(|corner| at(corner, top)), colour, outline);
    }
    (canvas, rise < unit)
}

/// The heights in figures, since one tower may hide another.
fn draw_plan(grid: Grid<'_>) -> Option<Canvas> {
    const CELL: f64 = 26.0;
    let (rows, columns) = (grid.rows(), grid.columns());
    let cells = (rows.max(columns) <= 8)
        .then(|| (0..rows * columns).map(|at| Cell::new(at / columns, at % columns)))?;
    let text = |cell| grid.get(cell).map(|height| height.to_string()).unwrap_or_default();
    let width = cells.clone().map(|cell| text_width(&text(cell)) + 10.0).fold(CELL, f64::max);
    let mut plan = Canvas::new((
        (width * columns as f64).max(text_width("Heights")),
        CELL * (rows + 1) as f64,
    ));
    plan.text((0.0, CELL / 2.0), Anchor::Start, MUTED, "Heights");
    for cell in cells {
        let (x, y) = (width * cell.column as f64, CELL * (cell.row + 1) as f64);
        plan.rectangle((x, y), (width, CELL), "none", RULE);
        plan.text((x + width / 2.0, y + CELL / 2.0), Anchor::Middle, INK, &text(cell));
    }
    (plan.size.0 <= 400.0).then_some(plan)
}

pub fn draw_key(canvas: &mut Canvas, face: Face) {
    let corners = match face {
        Face::Top => [(0.0, 0.0), (14.0, -7.0), (28.0, 0.0), (14.0, 7.0)],
        Face::Front => [(7.0, -10.0), (21.0, -3.0), (21.0, 10.0), (7.0, 3.0)],
        Face::Side => [(7.0, -3.0), (21.0, -10.0), (21.0, 3.0), (7.0, 10.0)],
    };
    canvas.polygon(&corners, fill(face), OUTLINE);
}
