use puzzlewise::bishop::Solution;

use super::Bishop;
use crate::puzzles::{Explain, chess};
use crate::render::{Board, Excerpt, Key, Mark, Page, Picture, Role, Scene, Spot, Trail};
use crate::text::counted;

struct Diagonal {
    name: &'static str,
    /// How far the edges ahead are, in columns and in rows.
    room: [u64; 2],
    length: u64,
    end: Spot,
}

impl Explain for Bishop {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let (size, diagonals) = (u64::from(self.board.size()), self.diagonals(solution));
        page.paragraph(format!(
            "The bishop on {} attacks along four diagonals. Each step along one moves a column and a \
             row, so it ends at whichever edge ahead is nearer.",
            self.square
        ));
        page.board(&self.scene(solution), "B is the bishop, and x a square that it attacks.");
        let headings = ["diagonal", "columns ahead", "rows ahead", "squares attacked"];
        page.table(headings, Excerpt::of(&diagonals, 4, 0), "diagonal", |diagonal| {
            let [columns, rows] = diagonal.room.map(|room| room.to_string());
            [diagonal.name.into(), columns, rows, diagonal.length.to_string()]
        });
        page.paragraph(format!(
            "The diagonals share no square. So take the bishop's own square and the four lengths \
             from the board's {size} × {size}:"
        ));
        let lengths = diagonals.map(|diagonal| diagonal.length.to_string()).join(" + ");
        page.workings([format!("{} − 1 − ({lengths}) = {}", size * size, solution.safe_squares())]);
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let lengths = self.diagonals(solution).map(|diagonal| diagonal.length.to_string());
        Some(Picture {
            title: format!(
                "A bishop on {} leaves {}",
                self.square,
                counted(solution.safe_squares(), "safe square")
            ),
            caption: format!(
                "Of {0}×{0} squares, it stands on 1 and attacks {1}.",
                self.board.size(),
                lengths.join(" + ")
            ),
            scene: Scene::Board(self.scene(solution)),
            legend: vec![
                (Key::Disc(Role::Main, "B"), "bishop".into()),
                (Key::Line(Role::Rival), "attacked diagonal".into()),
            ],
        })
    }
}

impl Bishop {
    fn diagonals(&self, solution: &Solution) -> [Diagonal; 4] {
        let ((row, column), reach) = (chess::spot(self.square), solution.reach());
        let size = u64::from(self.board.size());
        [
            ("down and left", [-1, -1], reach.down_left),
            ("up and left", [-1, 1], reach.up_left),
            ("down and right", [1, -1], reach.down_right),
            ("up and right", [1, 1], reach.up_right),
        ]
        .map(|(name, [right, up], length)| {
            let room = |from, sign: i64| if sign > 0 { size - from } else { from - 1 };
            let moved = |from: u64, sign: i64| from.saturating_add_signed(sign * i64::from(length));
            let end = (moved(row, up), moved(column, right));
            Diagonal {
                name,
                room: [room(column, right), room(row, up)],
                length: length.into(),
                end,
            }
        })
    }

    fn scene(&self, solution: &Solution) -> Board<'static> {
        let here = chess::spot(self.square);
        let diagonals = self.diagonals(solution).into_iter().filter(|diagonal| diagonal.length > 0);
        let trail = |diagonal: Diagonal| Trail {
            spots: vec![here, diagonal.end],
            role: Role::Rival,
            glyph: Some('x'),
        };
        Board {
            trails: diagonals.map(trail).collect(),
            marks: vec![Mark::new(here, "B", Role::Main)],
            ..chess::scene(self.board, &[])
        }
    }
}
