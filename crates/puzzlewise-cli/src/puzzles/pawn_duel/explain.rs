use puzzlewise::Square;
use puzzlewise::pawn_duel::{Reason, Side, Solution};

use super::PawnDuel;
use crate::puzzles::{Explain, chess};
use crate::render::{Board, Excerpt, Key, Mark, Page, Picture, Role, Scene, Trail};
use crate::text::counted;

impl Explain for PawnDuel {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        page.paragraph(format!(
            "Neither side ever has a choice: a pawn captures if it can, and else steps forward. So \
             there is only one game. White starts on {} and Black on {}. {}",
            self.white,
            self.black,
            self.outlook(solution)
        ));
        let scene = self.scene(solution);
        let key = format!(
            "W and B are where the pawns start; ^ and v show their moves.{}",
            chess::cropping(&scene, self.board)
        );
        page.board(&scene, &key);
        let turns = solution.moves().div_ceil(2);
        if turns > 0 {
            page.table(
                ["turn", "White", "Black"],
                Excerpt::of_count(turns, 10, 3),
                "turn",
                |turn| {
                    let [white, black] =
                        [0, 1].map(|side| self.notation(solution, 2 * turn + side));
                    [(turn + 1).to_string(), white, black]
                },
            );
        }
        page.paragraph(ending(solution));
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let scene = self.scene(solution);
        Some(Picture {
            title: format!(
                "{} wins after {}",
                solution.winner(),
                counted(solution.moves(), "move")
            ),
            caption: format!(
                "White on {}, Black on {}. {}{}",
                self.white,
                self.black,
                ending(solution),
                chess::cropping(&scene, self.board)
            ),
            scene: Scene::Board(scene),
            legend: vec![
                (Key::Disc(Role::Rival, "W"), "White".into()),
                (Key::Line(Role::Rival), "its moves".into()),
                (Key::Disc(Role::Main, "B"), "Black".into()),
                (Key::Line(Role::Main), "its moves".into()),
            ],
        })
    }
}

impl PawnDuel {
    /// Why the game ends as it does.
    fn outlook(&self, solution: &Solution) -> String {
        let apart = counted(self.black.row().abs_diff(self.white.row()), "row");
        match solution.reason() {
            Reason::Capture => format!(
                "They approach in neighbouring columns, {apart} apart. Each move closes the gap by \
                 one, and whoever has the turn at a gap of 1 captures."
            ),
            Reason::Blocked => format!(
                "They approach in one column, {apart} apart. Each move closes the gap by one, and \
                 whoever has the turn at a gap of 1 is stuck."
            ),
            _ => format!(
                "They never meet. White has {} left and Black has {}. Whoever runs out first loses, \
                 and on a tie that is White, who moves first.",
                counted(self.board.size() - self.white.row(), "step"),
                self.black.row() - 1
            ),
        }
    }

    /// Where the pawn of `side`, 0 for White, stands after `moves` moves of the game.
    fn square_after(&self, solution: &Solution, side: u64, moves: u64) -> Square {
        let (own, other) =
            if side == 0 { (self.white, self.black) } else { (self.black, self.white) };
        let steps = (moves + 1 - side) / 2;
        let row =
            if side == 0 { u64::from(own.row()) + steps } else { u64::from(own.row()) - steps };
        let has_captured =
            solution.reason() == Reason::Capture && moves == solution.moves() && moves % 2 != side;
        Square::new(if has_captured { other } else { own }.column().into(), row).unwrap_or(own)
    }

    /// Move `index`, counted from 0.
    fn notation(&self, solution: &Solution, index: u64) -> String {
        if index >= solution.moves() {
            return String::new();
        }
        let [from, to] =
            [index, index + 1].map(|moves| self.square_after(solution, index % 2, moves));
        if from.column() == to.column() {
            return to.to_string();
        }
        format!("{}x{to}", from.to_string().trim_end_matches(char::is_numeric))
    }

    fn scene(&self, solution: &Solution) -> Board<'static> {
        let trails = [(0, Role::Rival, '^'), (1, Role::Main, 'v')].map(|(side, role, glyph)| {
            let after = |moves| chess::spot(self.square_after(solution, side, moves));
            let (start, last_but_one, end) =
                (after(0), after(solution.moves().saturating_sub(1)), after(solution.moves()));
            let mut spots =
                if end.1 == start.1 { vec![start, end] } else { vec![start, last_but_one, end] };
            spots.dedup();
            Trail { spots, role, glyph: Some(glyph) }
        });
        let spots: Vec<_> = trails.iter().flat_map(|trail| trail.spots.clone()).collect();
        let mut trails = Vec::from(trails);
        // The winner's last square goes on top.
        trails.rotate_left(usize::from(solution.winner() == Side::White));
        let marks = vec![
            Mark::new(chess::spot(self.white), "W", Role::Rival),
            Mark::new(chess::spot(self.black), "B", Role::Main),
        ];
        Board { trails, marks, ..chess::scene(self.board, &spots) }
    }
}

fn ending(solution: &Solution) -> String {
    let winner = solution.winner();
    let loser = if winner == Side::White { Side::Black } else { Side::White };
    match solution.reason() {
        Reason::Capture => format!("{winner} wins by capturing {loser}'s pawn."),
        Reason::Blocked => format!("{winner} wins: {loser}'s pawn is blocked and cannot move."),
        _ => format!("{winner} wins: {loser}'s pawn stands on the last row and cannot move."),
    }
}
