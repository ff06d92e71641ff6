mod explain;

use puzzlewise::bishop::{self, Solution};
use puzzlewise::{Board, Error, Square};
use serde::Serialize;

use super::answer::object;
use super::options::BoardOptions;
use super::{About, Answer, Puzzle, chess};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::{Fault, Token};

const SQUARE: &str = "one square, such as d4, 44 or 4 4";

pub struct Bishop {
    square: Square,
    board: Board,
}

impl Puzzle for Bishop {
    const ABOUT: &About = &About {
        id: "bishop",
        summary: "Count the squares that are safe from one bishop",
        statement: "One bishop stands on a chessboard. How many squares are neither occupied nor \
            attacked by it?",
        typed: "The bishop's square: d4, or its column and row as 44 or 4 4.",
        judge: "The column digit, then the row digit. Print the number of safe squares.",
        witness: "reach: the lengths of the diagonals down_left, up_left, down_right and up_right.",
        limits: "A board of up to 10^9 squares a side.",
        examples: &[(&["d4"], "50"), (&["11"], "56"), (&["3", "4", "--size", "100"], "9896")],
        judge_examples: &[("11\n", "56"), ("44\n", "50"), ("34\n", "52")],
    };
    type Options = BoardOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        let squares = (1..=8).flat_map(|column| (1..=8).map(move |row| format!("{column}{row}")));
        format!("square: {}", squares.collect::<Vec<_>>().join("|"))
    }

    fn read(typed: &mut Typed<'_>, options: BoardOptions) -> Result<Self, Fault> {
        let board = options.board();
        let square = match typed.words()?[..] {
            [name] if name.token.text.starts_with(char::is_alphabetic) => {
                chess::named(name.token, board)
            }
            [digits] => two_digits(digits.token, board),
            [column, row] => chess::numbered(column.token, row.token, board),
            _ => Err(typed.expected(SQUARE)),
        }?;
        Ok(Self { square, board })
    }

    fn read_judge(fields: &Fields<'_>, options: BoardOptions) -> Result<Self, Fault> {
        let board = options.board();
        Ok(Self { square: two_digits(fields.token("square"), board)?, board })
    }

    fn solve(&self) -> Result<Solution, Error> {
        bishop::solve(self.square, self.board)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.safe_squares())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        let reach = solution.reach();
        object! {
            reach: object! {
                down_left: reach.down_left,
                up_left: reach.up_left,
                down_right: reach.down_right,
                up_right: reach.up_right,
            },
        }
    }
}

fn two_digits(token: Token<'_>, board: Board) -> Result<Square, Fault> {
    let Ok(number @ 10..=99) = token.integer::<u64>() else { return Err(token.expected(SQUARE)) };
    let square =
        Square::new(number / 10, number % 10).ok().filter(|&square| board.contains(square));
    square.ok_or_else(|| {
        token.expected(&format!(
            "a column digit and a row digit, each from 1 to {}",
            board.size().min(9)
        ))
    })
}

impl super::Traps for Bishop {}
