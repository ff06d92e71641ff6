mod explain;
mod traps;

use puzzlewise::pawn_duel::{self, Solution};
use puzzlewise::{Board, Error, Square};
use serde::Serialize;

use super::answer::object;
use super::options::BoardOptions;
use super::{About, Answer, Puzzle, chess};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::{Fault, Token};

pub struct PawnDuel {
    white: Square,
    black: Square,
    board: Board,
}

impl Puzzle for PawnDuel {
    const ABOUT: &About = &About {
        id: "pawn-duel",
        summary: "Find who wins when one white pawn meets one black pawn",
        statement: "White's pawn moves first, towards higher rows, and Black's moves towards row 1. \
            A move is one step forward onto an empty square, or a diagonal capture forward. A pawn \
            that can capture does. Whoever cannot move on their turn loses: captured, blocked, or \
            standing on the last row. There is no double step, promotion or draw. Who wins?",
        typed: "White's square, then Black's: b2 c3. Or White's row and column, then Black's: 2 2 3 3.",
        judge: "White's row and column, then Black's, on different squares. Print White or Black.",
        witness: "reason: capture, blocked or last-row. moves: those of both sides together.",
        limits: "A board of up to 10^9 squares a side.",
        examples: &[(&["b2", "c3"], "White"), (&["1", "1", "2", "1"], "Black")],
        judge_examples: &[("2 2 3 3\n", "White"), ("1 1 2 1\n", "Black")],
    };
    type Options = BoardOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "rw: 1..8, cw: 1..8, rb: 1..8, cb: 1..8".into()
    }

    fn read(typed: &mut Typed<'_>, options: BoardOptions) -> Result<Self, Fault> {
        let (words, board) = (typed.words()?, options.board());
        let first_label = words.first().and_then(|word| word.label).unwrap_or_default();
        if first_label.to_lowercase().contains("black") {
            typed.notes.push("labels never reorder: the first pawn is White's".into());
        }
        match words[..] {
            [white, black] => {
                let white = chess::named(white.token, board)?;
                let black =
                    chess::vacant(chess::named(black.token, board)?, black.token, &[white])?;
                Ok(Self { white, black, board })
            }
            [a, b, c, d] => Self::from_numbers([a, b, c, d].map(|word| word.token), board),
            _ => Err(typed.expected("two squares such as b2 c3, or four numbers such as 2 2 3 3")),
        }
    }

    fn read_judge(fields: &Fields<'_>, options: BoardOptions) -> Result<Self, Fault> {
        Self::from_numbers(["rw", "cw", "rb", "cb"].map(|name| fields.token(name)), options.board())
    }

    fn solve(&self) -> Result<Solution, Error> {
        pawn_duel::solve(self.white, self.black, self.board)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::word(solution.winner())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { reason: solution.reason().to_string(), moves: solution.moves() }
    }
}

impl PawnDuel {
    fn from_numbers(numbers: [Token<'_>; 4], board: Board) -> Result<Self, Fault> {
        let [white_row, white_column, black_row, black_column] = numbers;
        let white = chess::numbered(white_column, white_row, board)?;
        let black = chess::numbered(black_column, black_row, board)?;
        Ok(Self { white, black: chess::vacant(black, black_row, &[white])?, board })
    }
}
