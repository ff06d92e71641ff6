use puzzlewise::board_cutting::{self, Axis, Solution};

use super::BoardCutting;
use crate::puzzles::Explain;
use crate::render::{Cut, CutBoard, Excerpt, Key, Page, Picture, Role, Scene};
use crate::text::counted;

/// Of each axis, in a picture.
const MOST_LINES: usize = 12;

impl Explain for BoardCutting {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        if self.x.is_empty() && self.y.is_empty() {
            return page
                .paragraph("The board is already a single square, so there is nothing to cut.");
        }
        page.paragraph(
            "Each cut adds a piece for every later cut across it to pay for. So cut the dearest line \
             first, while it crosses the fewest pieces.",
        );
        let totals = (1_u64..).zip(solution.cuts()).scan(0, |total, (number, cut)| {
            *total += self.price(cut);
            Some((number, cut, *total))
        });
        let headings = ["cut", "line", "cost × pieces", "total"];
        page.table(headings, Excerpt::of(totals, 20, 5), "cut", |(number, cut, total)| {
            let price = format!("{} × {} = {}", self.cost(cut), cut.pieces, self.price(cut));
            [number.to_string(), format!("{}[{}]", cut.axis, cut.index), price, total.to_string()]
        });
        let once: u128 = self.x.iter().chain(&self.y).map(|&cost| u128::from(cost)).sum();
        page.paragraph(match self.x.len() as u64 * self.y.len() as u64 {
            0 => "No order is cheaper: no lines cross, so each is paid for exactly once.".into(),
            crossings => format!(
                "No order is cheaper. Every line is paid for once, which makes {once}. Where two lines \
                 cross, the one cut later is paid for once more. This order pays for the cheaper line \
                 at every crossing, which adds {} over {}.",
                solution.total() - once,
                counted(crossings, "crossing")
            ),
        });
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let shown = (1_u64..).zip(solution.cuts()).filter(|(_, cut)| cut.index < MOST_LINES);
        let cuts = shown.map(|(number, cut)| Cut {
            is_upright: cut.axis == Axis::X,
            after: cut.index + 1,
            spared: 0,
            label: format!("#{number}: {} × {}", self.cost(cut), cut.pieces),
            role: if cut.axis == Axis::X { Role::Main } else { Role::Rival },
        });
        let [columns, rows] = [&self.x, &self.y].map(|lines| lines.len().min(MOST_LINES) + 1);
        let rest = match self.x.len() + self.y.len() + 2 - rows - columns {
            0 => String::new(),
            left_out => format!(
                " This is the top-left corner, with {} left out.",
                counted(left_out, "line")
            ),
        };
        Some(Picture {
            title: format!("Cutting the board costs {}", solution.total()),
            caption: format!(
                "Each line shows its turn, then its cost × the pieces that it crosses.{rest}"
            ),
            scene: Scene::CutBoard(CutBoard { rows, columns, cuts: cuts.collect() }),
            legend: vec![
                (Key::Line(Role::Main), "x line".into()),
                (Key::Line(Role::Rival), "y line".into()),
            ],
        })
    }
}

impl BoardCutting {
    fn cost(&self, cut: board_cutting::Cut) -> u64 {
        if cut.axis == Axis::X { self.x[cut.index] } else { self.y[cut.index] }
    }

    fn price(&self, cut: board_cutting::Cut) -> u128 {
        u128::from(self.cost(cut)) * u128::from(cut.pieces)
    }
}
