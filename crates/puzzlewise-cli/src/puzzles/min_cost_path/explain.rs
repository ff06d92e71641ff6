use puzzlewise::min_cost_path::{Moves, Pricing, Solution};
use puzzlewise::{Cell, Number};

use super::MinCostPath;
use crate::puzzles::Explain;
use crate::render::{
    Axis, Board, Excerpt, Ground, Key, Mark, Page, Picture, Role, Scene, Spot, Trail, listed,
};
use crate::text::counted;

/// A longer route is drawn through evenly spaced cells.
const MOST_POINTS: usize = 40_000;

impl Explain for MinCostPath {
    fn explain(&self, solution: &Option<Solution>, page: &mut Page) {
        page.paragraph(self.rules());
        let scene = self.scene(solution);
        let Some(route) = solution else {
            let is_behind = self.end.row < self.start.row || self.end.column < self.start.column;
            if self.moves == Moves::RightDown && is_behind {
                return page
                    .paragraph("There is no route: the end lies above the start, or to its left.");
            }
            page.board(&scene, "# is a wall.");
            return page.paragraph(format!(
                "There is no route. A search from {} reached every cell that these moves and the \
                 walls allow, and {} is not among them.",
                self.start, self.end
            ));
        };
        let course = if Page::shows_numbers(&scene) {
            "is in [brackets]"
        } else {
            "runs along * from S to E"
        };
        page.board(
            &scene,
            &format!(
                "The route of {} {course}.{}",
                counted(route.path().len(), "cell"),
                self.omissions(&scene, solution)
            ),
        );
        self.add_up(route, page);
        page.paragraph(
            "No route is cheaper. Dijkstra's algorithm reaches cells in order of their least total. \
             No cost is negative, so a route that it had not yet finished could only grow dearer.",
        );
        let doubles_back =
            steps(route).any(|(from, to)| to.row < from.row || to.column < from.column);
        if doubles_back && self.start == Cell::new(0, 0) {
            page.paragraph("This route steps up or left, which a table filled only rightwards and downwards never tries.");
        }
    }

    fn picture(&self, solution: &Option<Solution>) -> Option<Picture<'_>> {
        let mut legend = vec![
            (Key::Disc(Role::Main, "S"), "start".into()),
            (Key::Disc(Role::Main, "E"), "end".into()),
        ];
        legend.extend(solution.as_ref().map(|route| {
            (Key::Line(Role::Main), format!("route of {}", counted(route.path().len(), "cell")))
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
        let moves = match self.moves {
            Moves::Eight => "to any of the eight neighbours",
            Moves::RightDown => "right or down",
            _ => "up, down, left or right",
        };
        let pricing = match self.pricing {
            Pricing::Entered => "It pays for every cell that it enters, so the start is free",
            Pricing::Distance => {
                "A step costs its length, 1 or √2, times the mean of its two cells"
            }
            _ => "It pays for every cell, both ends included",
        };
        let grid = self.costs.grid();
        let (start, end, rows, columns) = (self.start, self.end, grid.rows(), grid.columns());
        format!(
            "A route from {start} to {end} on this {rows}×{columns} grid moves {moves}. {pricing}."
        )
    }

    fn omissions(&self, scene: &Board<'_>, solution: &Option<Solution>) -> String {
        let is_whole = scene.rows.count * scene.columns.count
            == (self.costs.grid().rows() * self.costs.grid().columns()) as u64;
        let has_floats = solution.is_some()
            && matches!(self.costs.grid().get(self.start), Some(Number::Float(_)));
        let sentences = [
            (!is_whole, " The far parts of the grid are left out."),
            (has_floats, " Long decimals are drawn rounded."),
        ];
        sentences
            .into_iter()
            .filter_map(|(applies, sentence)| applies.then_some(sentence))
            .collect()
    }

    fn add_up(&self, route: &Solution, page: &mut Page) {
        let cost = |cell| self.costs.grid().get(cell).unwrap_or(Number::Integer(0));
        if route.path().len() == 1 && self.pricing != Pricing::Cells {
            return page.paragraph("The start is the end, so there is nothing to pay.");
        }
        if self.pricing != Pricing::Distance {
            let paid = route.path().skip(usize::from(self.pricing == Pricing::Entered));
            return page.workings([format!(
                "{} = {}",
                listed(paid.map(cost), " + "),
                route.total()
            )]);
        }
        page.table(
            ["step to", "length × mean", "cost"],
            Excerpt::of(steps(route), 14, 4),
            "step",
            |(from, to)| {
                let is_diagonal = from.row != to.row && from.column != to.column;
                let (name, length) =
                    if is_diagonal { ("√2", std::f64::consts::SQRT_2) } else { ("1", 1.0) };
                let price = length * (cost(from).to_f64() / 2.0 + cost(to).to_f64() / 2.0);
                let [a, b, price] =
                    [cost(from), cost(to), price.into()].map(crate::render::short_number);
                [to.to_string(), format!("{name} × ({a} + {b}) / 2"), price]
            },
        );
        page.paragraph(format!(
            "Decimals are rounded here. In full, the steps add up to {}.",
            route.total()
        ));
    }

    fn scene(&self, solution: &Option<Solution>) -> Board<'_> {
        let grid = self.costs.grid();
        let trail = |route: &Solution| {
            let kept = route.path().step_by(route.path().len().div_ceil(MOST_POINTS));
            let mut spots: Vec<_> = kept.chain([self.end]).map(spot).collect();
            spots.dedup();
            Trail { spots, role: Role::Main, glyph: Some('*') }
        };
        let [mut rows, mut columns] =
            [grid.rows(), grid.columns()].map(|count| Axis { first: 0, count: count as u64 });
        // At the scale of the whole grid, a short route would be a dot.
        if let Some(route) = solution
            && route.path().len() as u64 * 10 < rows.count.max(columns.count)
        {
            let margin = 2 + route.path().len() as u64 / 2;
            rows = rows.around(route.path().map(|cell| cell.row as u64), margin);
            columns = columns.around(route.path().map(|cell| cell.column as u64), margin);
        }
        Board {
            rows,
            columns,
            ground: Ground::Numbers(grid),
            trails: solution.iter().map(trail).collect(),
            marks: vec![
                Mark::new(spot(self.end), "E", Role::Main),
                Mark::new(spot(self.start), "S", Role::Main),
            ],
        }
    }
}

fn steps(route: &Solution) -> impl Iterator<Item = (Cell, Cell)> {
    route.path().zip(route.path().skip(1))
}

fn spot(cell: Cell) -> Spot {
    (cell.row as u64, cell.column as u64)
}
