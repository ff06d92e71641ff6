use puzzlewise::min_cost_path::{Corners, Moves, Pricing};
use puzzlewise::{Cell, Number};

use super::route::Route;
use super::{MinCostPath, touched};
use crate::puzzles::prelude::*;
use crate::render::{Board, short_number, spot};

/// A longer route is drawn through evenly spaced cells.
const MAX_POINTS: usize = 40_000;

impl Explain for MinCostPath {
    fn explain(&self, solution: &Option<Route>, page: &mut Page) {
        page.paragraph(self.rules());
        let scene = self.scene(solution);
        let Some(route) = solution else {
            let is_behind = self.end.row < self.start.row || self.end.column < self.start.column;
            if self.moves == Moves::RightDown && is_behind {
                return page
                    .paragraph("There is no route. The end is above the start or to its left, and a step cannot go \
                     up or left.");
            }
            let key =
                if Page::shows_numbers(&scene) { "" } else { "S is the start, and E is the end." };
            page.board(&scene, key);
            let has_corner_rule = self.has_diagonals() && self.corners != Corners::Squeeze;
            let how = if has_corner_rule { "by such steps" } else { "without crossing a wall" };
            return page.paragraph(format!(
                "There is no route. A search from {} visited every cell that it could reach {how}. \
                 It never reached {}.",
                self.start, self.end
            ));
        };
        let marking = if Page::shows_numbers(&scene) {
            "is shown in [brackets]"
        } else {
            "is shown by *, from the start S to the end E"
        };
        page.board(
            &scene,
            &format!(
                "The route of {} {marking}.{}",
                counted(route.path().len(), "cell"),
                self.omissions(&scene, solution)
            ),
        );
        self.show_total(route, page);
        page.paragraph(
            "No route is cheaper. Dijkstra's algorithm shows this. It builds routes from the \
             start, one step at a time. It always continues the cheapest route that it has not \
             yet continued. It stops when that route is at the end. Every other route already \
             costs at least as much. No cost is negative, so more steps cannot make those \
             routes cheaper.",
        );
        let goes_up_or_left =
            steps(route).any(|(from, to)| to.row < from.row || to.column < from.column);
        if goes_up_or_left && self.start == Cell::new(0, 0) {
            page.paragraph(
                "This route goes up or left at least once. A program that tries only steps to the \
             right and down cannot find it.",
            );
        }
    }

    fn picture(&self, solution: &Option<Route>) -> Option<Picture<'_>> {
        let mut legend = vec![
            (Key::Disc(Emphasis::Main, "S"), "start".into()),
            (Key::Disc(Emphasis::Main, "E"), "end".into()),
        ];
        legend.extend(solution.as_ref().map(|route| {
            (Key::Line(Emphasis::Main), format!("route of {}", counted(route.path().len(), "cell")))
        }));
        let scene = self.scene(solution);
        Some(Picture {
            title: solution.as_ref().map_or("There is no route".into(), |route| {
                format!("The cheapest route costs {}", route.total())
            }),
            caption: self.rules() + &self.omissions(&scene, solution),
            scene: Scene::Board(scene),
            legend,
        })
    }
}

impl MinCostPath {
    fn rules(&self) -> String {
        let moves = match (self.moves, self.corners) {
            (Moves::Eight | Moves::Sixteen, Corners::Cut) => {
                "up, down, left, right or diagonally, but never between two walls"
            }
            (Moves::Eight | Moves::Sixteen, Corners::Avoid) => {
                "up, down, left, right or diagonally, but never past the corner of a wall"
            }
            (Moves::Eight | Moves::Sixteen, _) => "up, down, left, right or diagonally",
            (Moves::RightDown, _) => "right or down",
            _ => "up, down, left or right",
        };
        let pricing = match self.pricing {
            Pricing::Entered => {
                "The route pays for every cell that it enters, so the start is free"
            }
            Pricing::Distance => {
                "A step costs its length times the average of its two cells. The length is 1, or √2 \
                 (about 1.414) for a diagonal step"
            }
            _ => "The route pays for every cell that it visits, including the start and the end",
        };
        let knights = match self.moves {
            Moves::Sixteen => {
                " A step may also be a knight's, of length √5. It takes the average of the four cells that its line touches, and none of them may be a wall."
            }
            _ => "",
        };
        let grid = self.costs.grid();
        let (start, end, rows, columns) = (self.start, self.end, grid.rows(), grid.columns());
        format!(
            "The route must go from {start} to {end} on this {rows}×{columns} grid. A cell is \
             written as [row, column], counted from 0. A step goes {moves}. {pricing}.{knights}"
        )
    }

    fn omissions(&self, scene: &Board<'_>, solution: &Option<Route>) -> String {
        let is_whole = scene.rows.count * scene.columns.count
            == (self.costs.grid().rows() * self.costs.grid().columns()) as u64;
        let has_floats = solution.is_some()
            && matches!(self.costs.grid().get(self.start), Some(Number::Float(_)));
        let far_parts = if is_whole { "" } else { " The far parts of the grid are left out." };
        let decimals = if has_floats { " Long decimals are rounded in the drawing." } else { "" };
        [far_parts, decimals].concat()
    }

    fn show_total(&self, route: &Route, page: &mut Page) {
        let cost = |cell| self.costs.grid().get(cell).unwrap_or(Number::Integer(0));
        if route.path().len() == 1 && self.pricing != Pricing::Cells {
            return page.paragraph("The start is the end, so there is nothing to pay.");
        }
        if self.pricing != Pricing::Distance {
            let paid = route.path().skip(usize::from(self.pricing == Pricing::Entered));
            return page.indented([format!(
                "{} = {}",
                listed(paid.map(cost), " + "),
                route.total()
            )]);
        }
        page.table(
            ["step to", "length × average", "cost"],
            Excerpt::of(steps(route), 14, 4),
            "step",
            |(from, to)| {
                let square =
                    from.row.abs_diff(to.row).pow(2) + from.column.abs_diff(to.column).pow(2);
                let (costs, name) = (
                    Vec::from_iter(touched(from, to).into_iter().map(cost)),
                    format!("√{square}").replace("√1", "1"),
                );
                let mean: f64 = costs.iter().map(|cost| cost.to_f64() / costs.len() as f64).sum();
                let sum = Vec::from_iter(costs.iter().copied().map(short_number)).join(" + ");
                let price = short_number(((square as f64).sqrt() * mean).into());
                [to.to_string(), format!("{name} × ({sum}) / {}", costs.len()), price]
            },
        );
        page.paragraph(format!(
            "The table rounds its decimals. With all their digits, the steps add up to {}.",
            route.total()
        ));
    }

    pub(super) fn scene(&self, solution: &Option<Route>) -> Board<'_> {
        let mut board = Board::of(self.costs.grid());
        let trail = |route: &Route| {
            let kept = route.path().step_by(route.path().len().div_ceil(MAX_POINTS));
            let mut spots: Vec<_> = kept.chain([self.end]).map(spot).collect();
            spots.dedup();
            Trail { spots, emphasis: Emphasis::Main, glyph: Some('*') }
        };

        // At the scale of the whole grid, a short route would be a dot.
        if let Some(route) = solution
            && route.path().len() as u64 * 10 < board.rows.count.max(board.columns.count)
        {
            let margin = 2 + route.path().len() as u64 / 2;
            board.rows = board.rows.around(route.path().map(|cell| cell.row as u64), margin);
            board.columns =
                board.columns.around(route.path().map(|cell| cell.column as u64), margin);
        }
        let ends = [(self.end, "E"), (self.start, "S")];
        let marks = ends.map(|(cell, letter)| Mark::new(spot(cell), letter, Emphasis::Main));
        Board { trails: solution.iter().map(trail).collect(), marks: marks.into(), ..board }
    }
}

fn steps(route: &Route) -> impl Iterator<Item = (Cell, Cell)> {
    route.path().zip(route.path().skip(1))
}
