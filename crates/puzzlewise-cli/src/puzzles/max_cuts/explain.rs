use puzzlewise::max_cuts::Solution;

use super::MaxCuts;
use crate::puzzles::Explain;
use crate::render::{Cut, CutBoard, Key, Page, Picture, Role, Scene};
use crate::text::counted;

const MOST_ROWS: u64 = 10;
const MOST_COLUMNS: u64 = 16;

impl Explain for MaxCuts {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let Self { rows, columns } = *self;
        let (edges, kept) = (solution.edges(), solution.kept());
        page.paragraph(
            "Count the edges that must stay. Start from loose cells: each edge joins at most two \
             pieces into one, so holding them all together takes one edge fewer than there are cells.",
        );
        page.workings([
            format!("edges: {rows} × {} + {columns} × {} = {edges}", columns - 1, rows - 1),
            format!("must stay: {rows} × {columns} − 1 = {kept}"),
            format!("can be cut: {edges} − {kept} = {}", solution.max_cuts()),
        ]);
        page.paragraph(format!(
            "That many can really go. Keep every row whole, and let the first column hold the rows \
             together. One more cut would split the board.{}",
            self.cropping()
        ));
        page.cut_board(&self.comb());
        page.workings(["o is a cell, a line is an edge that stays, and x is a cut."]);
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        Some(Picture {
            title: format!(
                "{} on a {}×{} board",
                counted(solution.max_cuts(), "cut"),
                self.rows,
                self.columns
            ),
            caption: format!(
                "The first column holds the rows together, so the board is still one piece.{}",
                self.cropping()
            ),
            scene: Scene::CutBoard(self.comb()),
            legend: vec![(Key::Line(Role::Main), "cut edges".into())],
        })
    }
}

impl MaxCuts {
    fn comb(&self) -> CutBoard {
        let (rows, columns) =
            (self.rows.min(MOST_ROWS) as usize, self.columns.min(MOST_COLUMNS) as usize);
        let cut = |after| Cut {
            is_upright: false,
            after,
            spared: 1,
            label: String::new(),
            role: Role::Main,
        };
        CutBoard { rows, columns, cuts: (1..rows).map(cut).collect() }
    }

    fn cropping(&self) -> &'static str {
        let is_whole = self.rows <= MOST_ROWS && self.columns <= MOST_COLUMNS;
        if is_whole {
            ""
        } else {
            " This is the top-left corner; the rest goes on alike, and is left out."
        }
    }
}
