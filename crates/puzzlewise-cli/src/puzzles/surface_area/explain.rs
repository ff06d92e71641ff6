use puzzlewise::surface_area::Solution;
use puzzlewise::{Cell, Number};

use super::SurfaceArea;
use crate::puzzles::Explain;
use crate::render::{Axis, Board, Excerpt, Face, Ground, Key, Page, Picture, Scene};
use crate::text::counted;

/// How many rows, and how many columns, are worked through.
const MOST_LINES: usize = 8;

impl Explain for SurfaceArea {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let grid = self.heights.grid();
        let (rows, columns) = (grid.rows(), grid.columns());
        page.paragraph("Count the faces by the way that they look: up, down or sideways.");
        let corner = self.corner();
        let is_whole = (corner.rows.count, corner.columns.count) == (rows as u64, columns as u64);
        let part = format!("The top left of the {rows}x{columns} heights; the rest is left out.");
        page.board(&corner, if is_whole { "The height of each tower." } else { &part });
        page.paragraph(format!(
            "A tower has one top and one bottom, and an empty cell has neither. Here that is {}.",
            counted(solution.top(), "tower")
        ));
        page.paragraph(
            "Sideways, a face shows wherever one tower rises above its neighbour, in a hollow too. So \
             walk along each row and column, from the ground and back to it, and add up every step up \
             or down.",
        );
        self.walk("row", rows, columns, Cell::new, page);
        self.walk("column", columns, rows, |column, row| Cell::new(row, column), page);
        page.workings([sum(solution)]);
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        Some(Picture {
            title: format!("The surface area is {}", solution.area()),
            caption: format!("{}.", sum(solution)),
            scene: Scene::Towers(self.heights.grid()),
            legend: vec![
                (Key::Face(Face::Top), "top".into()),
                (Key::Face(Face::Front), "left side".into()),
                (Key::Face(Face::Side), "right side".into()),
            ],
        })
    }
}

impl SurfaceArea {
    /// As much of the top left as a terminal can show in figures.
    fn corner(&self) -> Board<'_> {
        let grid = self.heights.grid();
        let scene = |columns: usize| Board {
            rows: Axis { first: 0, count: grid.rows().min(12) as u64 },
            columns: Axis { first: 0, count: columns as u64 },
            ground: Ground::Numbers(grid),
            trails: Vec::new(),
            marks: Vec::new(),
        };
        (1..=grid.columns().min(16))
            .rev()
            .map(scene)
            .find(Page::shows_numbers)
            .unwrap_or_else(|| scene(1))
    }

    fn walk(
        &self,
        noun: &str,
        lines: usize,
        length: usize,
        cell: fn(usize, usize) -> Cell,
        page: &mut Page,
    ) {
        let grid = self.heights.grid();
        let shown = Excerpt::start_of(0..lines, MOST_LINES, lines as u64);
        page.table([noun, "steps", "faces"], shown, noun, |line| {
            let height = |along| match grid.get(cell(line, along)) {
                Some(Number::Integer(height)) => height as u128,
                other => other.map_or(0, |height| height.to_f64() as u128),
            };
            // Past the end of the line there is no cell, which is the ground.
            let steps = (0..=length)
                .map(|along| height(along).abs_diff(along.checked_sub(1).map_or(0, height)));
            let terms = if length < 12 {
                Excerpt::of(steps.clone(), 12, 0)
            } else {
                Excerpt::start_of(steps.clone(), 4, length as u64 + 1)
            };
            let terms = terms.show(|step| step.to_string(), |count| format!("{count} more"));
            [line.to_string(), terms.join(" + "), steps.sum::<u128>().to_string()]
        });
    }
}

fn sum(solution: &Solution) -> String {
    let (top, bottom, sides) = (solution.top(), solution.bottom(), solution.sides());
    format!("{top} on top + {bottom} below + {sides} sideways = {}", solution.area())
}
