use std::collections::BTreeMap;

use puzzlewise::min_cost_path::{Corners, Moves, Pricing};
use puzzlewise::{Cell, Number};

use super::route::{Route, rounded};
use super::{MinCostPath, touched};
use crate::puzzles::prelude::*;
use crate::render::{Spot, cells, short_number, spot};

/// Steps are for a grid whose sides and costs are at most these. Its totals then fit their cells.
const MAX_SIDE: usize = 12;
const MAX_COST: f64 = 9999.0;

/// For each cell that has been reached: its cheapest total so far, and whether that is final.
type Totals = BTreeMap<Spot, (f64, bool)>;

impl Teach for MinCostPath {
    const LESSON: &Lesson = &Lesson {
        title: "The cheapest route",
        other_titles: &[
            "Minimum cost path with left, right, bottom and up moves allowed",
            "Min cost path",
            "Minimum path sum",
            "Dijkstra's algorithm",
        ],
        keywords: "shortest matrix maze weighted cell four direction dynamic dp",
        idea: "Keep the cheapest known total for each cell. Always continue from the unfinished \
            cell with the lowest total: no other route to it can be cheaper. This is Dijkstra's algorithm.",
        complexity: "O(n log n) for n cells: each is finished once.",
        mistakes: &[
            "Moving only right and down. The cheapest route may go up or left.",
            "Using a value for infinity that a real total can pass.",
        ],
        showcase: "[[1, 9, 1, 1, 1, 1],\n [1, 9, 1, 9, 5, 1],\n [1, 5, 1, #, 9, 1],\n [1, 1, 1, #, 5, 1],\n [5, 9, 9, 9, 9, 1]]",
    };

    fn steps(&self, solution: &Option<Route>) -> Option<Vec<Picture<'_>>> {
        let grid = self.costs.grid();

        if grid.rows().max(grid.columns()) > MAX_SIDE
            || cells(grid).any(|cell| self.cost(cell) > Some(MAX_COST))
        {
            return None;
        }
        let places = self.decimal_places(cells(grid), self.has_diagonals());
        let said = |total: f64| match places {
            None if total.fract() != 0.0 => format!("about {}", shown(total)),
            _ => total.to_string(),
        };
        let first = if self.pricing == Pricing::Cells { self.cost(self.start)? } else { 0.0 };
        let mut totals = Totals::from([(spot(self.start), (first, false))]);
        let start = format!("The start, {}, has the total {}.", self.start, said(first));
        let mut steps = vec![self.step(start, &totals, None)];
        while let Some((here, total)) = cheapest_unfinished(&totals) {
            totals.insert(here, (total, true));
            let cell = Cell::new(here.0 as usize, here.1 as usize);
            let mut sentence = format!(
                "Cell {cell} has the lowest unfinished total, {}. So that total is final.",
                said(total)
            );
            if cell == self.end {
                steps.push(self.step(sentence + " This cell is the end.", &totals, Some(here)));
                break;
            }
            let mut improved = 0;
            for (next, price) in self.neighbours(cell) {
                let reached = rounded(total + price, places);
                if totals.get(&spot(next)).is_none_or(|&(known, _)| reached < known) {
                    totals.insert(spot(next), (reached, false));
                    improved += 1;
                }
            }
            sentence += &match improved {
                0 => " It gives no neighbour a better total.".into(),
                _ => format!(" It gives {} a better total.", counted(improved, "neighbour")),
            };
            steps.push(self.step(sentence, &totals, Some(here)));
        }
        let ending = match solution {
            Some(route) => {
                format!("Follow the totals back to the start. The route costs {}.", route.total())
            }
            None => "No unfinished cell is left, and the end was never reached.".into(),
        };
        steps.push(Picture { title: String::new(), caption: ending, ..self.picture(solution)? });
        Some(steps)
    }

    fn editor(&self) -> Option<Editor> {
        Editor::grid(self.costs.grid(), &["#", "1", "5", "9"], Some([self.start, self.end]))
    }
}

impl MinCostPath {
    /// Each with the price of the step to it.
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let offsets = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let knights = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let allowed = match self.moves {
            Moves::RightDown => 2,
            Moves::Eight => 8,
            Moves::Sixteen => 16,
            _ => 4,
        };
        offsets.into_iter().chain(knights).take(allowed).filter_map(
            move |(down, right): (isize, isize)| {
                let next = Cell::new(
                    cell.row.checked_add_signed(down)?,
                    cell.column.checked_add_signed(right)?,
                );
                let costs: Vec<f64> = touched(cell, next)
                    .into_iter()
                    .map(|cell| self.cost(cell))
                    .collect::<Option<_>>()?;
                let beside = [Cell::new(cell.row, next.column), Cell::new(next.row, cell.column)];
                let walls = beside.into_iter().filter(|&side| self.cost(side).is_none()).count();
                if costs.len() == 2
                    && matches!((self.corners, walls), (Corners::Cut, 2) | (Corners::Avoid, 1..))
                {
                    return None;
                }
                let length = (down as f64).hypot(right as f64);
                Some((
                    next,
                    if self.pricing == Pricing::Distance {
                        length * costs.iter().sum::<f64>() / costs.len() as f64
                    } else {
                        costs[1]
                    },
                ))
            },
        )
    }

    fn step(&self, sentence: String, totals: &Totals, here: Option<Spot>) -> Picture<'_> {
        let mut board = self.scene(&None);
        // The marks of the start and the end are taken over, to share a label with their totals.
        let mut ends = std::mem::take(&mut board.marks);
        for (&spot, &(total, is_final)) in totals {
            let emphasis = match is_final {
                _ if here == Some(spot) => Emphasis::Main,
                true => Emphasis::Plain,
                false => Emphasis::Secondary,
            };
            let letters = ends.iter().rev().filter(|end| end.spot == spot);
            let letters = String::from_iter(letters.map(|end| format!("{} ", end.text)));
            board.marks.push(Mark::new(spot, letters + &shown(total), emphasis));
        }
        ends.retain(|end| !totals.contains_key(&end.spot));
        board.marks.extend(ends.into_iter().map(|end| Mark { emphasis: Emphasis::Faded, ..end }));
        Picture::step(sentence, Scene::Board(board)).with_legend([
            (Key::Disc(Emphasis::Faded, "S"), "start"),
            (Key::Disc(Emphasis::Faded, "E"), "end"),
            (Key::Disc(Emphasis::Main, ""), "this cell"),
            (Key::Disc(Emphasis::Plain, ""), "final total"),
            (Key::Disc(Emphasis::Secondary, ""), "unfinished total"),
        ])
    }
}

fn cheapest_unfinished(totals: &Totals) -> Option<(Spot, f64)> {
    let unfinished = totals.iter().filter(|(_, (_, is_final))| !is_final);
    unfinished.map(|(&spot, &(total, _))| (spot, total)).min_by(|a, b| a.1.total_cmp(&b.1))
}

fn shown(total: f64) -> String {
    short_number(if total.fract() == 0.0 { Number::Integer(total as i128) } else { total.into() })
}
