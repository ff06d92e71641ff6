use puzzlewise::Square;
use puzzlewise::pawn_hunt::{Piece, Solution};

use super::PawnHunt;
use crate::puzzles::{Explain, chess};
use crate::render::{Board, Key, Mark, Page, Picture, Role, Scene, Trail, listed};
use crate::text::counted;

impl Explain for PawnHunt {
    fn explain(&self, solution: &Option<Solution>, page: &mut Page) {
        let (piece, letter, pawns) = (self.piece, self.letter(), &self.squares[1..]);
        let Some(hunt) = solution else {
            page.paragraph(self.obstacle());
            return page
                .board(&self.scene(&[]), &format!("{letter} is the {piece}, and p a pawn."));
        };
        if pawns.is_empty() {
            return page.paragraph(format!("There are no pawns, so the {piece} need not move."));
        }
        page.paragraph(format!(
            "The {piece} starts on {}, with {} to capture. The order matters, and the nearest pawn \
             is not always the best to take next. This route takes {}:",
            self.squares[0],
            counted(pawns.len(), "pawn"),
            counted(hunt.moves(), "move")
        ));
        let moves = self.moves(hunt.route()).map(|(number, to, captures)| {
            format!("{number}.{letter}{}{to}", if captures { "x" } else { "" })
        });
        page.workings([moves.collect::<Vec<_>>().join("  ")]);
        let key = format!(
            "{letter} is the start. A number is the move that stops there, and x a capture."
        );
        page.board(&self.scene(hunt.route()), &key);
        page.paragraph(if hunt.moves() == pawns.len() {
            "No route is shorter: a move captures at most one pawn, and here every move does.".into()
        } else {
            format!(
                "No route is shorter. What can happen next depends only on the {piece}'s square and \
                 on which pawns still stand. A breadth-first search finds the earliest move at which \
                 each such position can arise, and none without pawns arises before move {}.",
                hunt.moves()
            )
        });
    }

    fn picture(&self, solution: &Option<Solution>) -> Option<Picture<'_>> {
        let (piece, pawns) = (self.piece, counted(self.squares.len() - 1, "pawn"));
        let mut legend = vec![(Key::Disc(Role::Main, self.letter()), piece.to_string())];
        let Some(hunt) = solution else {
            legend.push((Key::Disc(Role::Rival, "p"), "pawn".into()));
            let title = format!("The {piece} cannot capture every pawn");
            return Some(Picture {
                title,
                caption: self.obstacle(),
                scene: Scene::Board(self.scene(&[])),
                legend,
            });
        };
        legend.push((Key::Disc(Role::Rival, "x1"), "move 1 captures".into()));
        legend.push((Key::Disc(Role::Plain, "1"), "move 1 stops".into()));
        Some(Picture {
            title: format!("The {piece} takes {pawns} in {}", counted(hunt.moves(), "move")),
            caption: format!("Its route: {}.", listed(hunt.route(), ", ")),
            scene: Scene::Board(self.scene(hunt.route())),
            legend,
        })
    }
}

impl PawnHunt {
    fn letter(&self) -> &'static str {
        match self.piece {
            Piece::King => "K",
            Piece::Queen => "Q",
            Piece::Rook => "R",
            Piece::Bishop => "B",
            _ => "N",
        }
    }

    /// Each move's number and square, and whether it captures.
    fn moves(&self, route: &[Square]) -> impl Iterator<Item = (usize, Square, bool)> {
        (1..route.len()).map(move |number| {
            let to = route[number];
            (number, to, self.squares[1..].contains(&to) && !route[..number].contains(&to))
        })
    }

    /// Only a bishop's colour, or a board too small for a knight, puts a pawn out of reach.
    fn obstacle(&self) -> String {
        let colour = |square: &Square| (square.row() + square.column()) % 2;
        let (start, size) = (self.squares[0], self.board.size());
        match (self.piece, size) {
            (Piece::Bishop, _) => format!(
                "A bishop never leaves the colour on which it starts. From {start} it cannot reach {}, \
                 on the other colour.",
                listed(self.squares.iter().filter(|pawn| colour(pawn) != colour(&start)), ", ")
            ),
            (_, 3) => {
                "On a 3×3 board no knight's move enters or leaves the centre, b2, so the centre \
                and the other squares are cut off from each other."
                    .into()
            }
            _ => format!("On a {size}×{size} board a knight has no move at all."),
        }
    }

    fn scene(&self, route: &[Square]) -> Board<'static> {
        let mut marks = vec![Mark::new(chess::spot(self.squares[0]), self.letter(), Role::Main)];
        let stops = self.moves(route).map(|(number, to, captures)| match captures {
            true => Mark::new(chess::spot(to), format!("x{number}"), Role::Rival),
            false => Mark::new(chess::spot(to), number, Role::Plain),
        });
        let standing =
            self.squares[1..].iter().map(|&pawn| Mark::new(chess::spot(pawn), "p", Role::Rival));
        for mark in stops.chain(standing) {
            if marks.iter().all(|earlier| earlier.spot != mark.spot) {
                marks.push(mark);
            }
        }
        let trail = Trail {
            spots: route.iter().copied().map(chess::spot).collect(),
            role: Role::Main,
            glyph: None,
        };
        Board { marks, trails: vec![trail], ..chess::scene(self.board, &[]) }
    }
}
