//! Reading squares, for the puzzles on a chessboard.

use puzzlewise::{Board, Square};

use crate::text::{Fault, Token};

/// A square such as `d4`.
pub fn named(token: Token<'_>, board: Board) -> Result<Square, Fault> {
    let square = token.text.parse().map_err(|_| token.expected("a square such as d4"))?;
    if !board.contains(square) {
        let size = board.size();
        return Err(token.fault(format!("{square} is off the {size}x{size} board")).help(LARGER));
    }
    Ok(square)
}

pub fn numbered(column: Token<'_>, row: Token<'_>, board: Board) -> Result<Square, Fault> {
    let coordinate = |token: Token<'_>, what| {
        let fault = || token.expected(&format!("a {what} from 1 to {}", board.size()));
        match token.integer::<u64>() {
            Ok(0) | Err(_) => Err(fault()),
            Ok(value) if value > board.size().into() => Err(fault().help(LARGER)),
            Ok(value) => Ok(value),
        }
    };
    Square::new(coordinate(column, "column")?, coordinate(row, "row")?)
        .map_err(|error| column.fault(error.to_string()))
}

/// Refuses `square`, written at `place`, if a piece is there already.
pub fn vacant(square: Square, place: Token<'_>, taken: &[Square]) -> Result<Square, Fault> {
    if taken.contains(&square) {
        return Err(place.fault(format!("two pieces stand on {square}: each needs its own square")));
    }
    Ok(square)
}

const LARGER: &str = "--size sets the size of the board";
