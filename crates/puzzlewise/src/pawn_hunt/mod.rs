//! What is the fewest moves in which one piece captures all the pawns?
//!
//! The pawns neither move nor attack. A sliding piece cannot pass a pawn that is still standing,
//! and captures by stopping on it.
//!
//! This is a travelling salesman's problem in which the distances change, since each capture may
//! open a line. Neither taking the nearest pawn nor measuring the distances once is right. What
//! does hold is that, just after a capture, the future depends only on which pawns still stand and
//! which was taken last. So we keep the fewest moves for each such pair.
//!
//! While the set of standing pawns is fixed, so is the board. One breadth-first flood, which each
//! possible last capture joins at its own time, then finds the earliest next capture of every
//! standing pawn. The flood holds a row of the board in a word, so it moves from all of a row's
//! squares at once. Sets only shrink, so one flood for each set, supersets first, fills the table.

mod piece;
mod search;
mod squares;

pub use piece::Piece;

use crate::{Board, Error, Square};
use squares::Squares;

const MAX_SIZE: u32 = 26;

/// The limit on squares times sets of pawns.
const MAX_POSITIONS: u32 = 1 << 24;

/// A shortest hunt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    route: Vec<Square>,
}

impl Solution {
    /// The fewest moves that capture every pawn.
    pub fn moves(&self) -> usize {
        self.route.len() - 1
    }

    /// The starting square, then the square reached by each move.
    pub fn route(&self) -> &[Square] {
        &self.route
    }
}

/// Finds a shortest route on which `piece` captures all of `pawns`, or `None` if there is none.
/// With no pawns, that takes 0 moves.
///
/// # Errors
///
/// For k pawns on an N×N board:
///
/// - [`Error::BoardTooLarge`] if N is over 26.
/// - [`Error::OffBoard`] if the piece or a pawn is not on `board`.
/// - [`Error::SharedSquare`] if two of them are on the same square.
/// - [`Error::TooManyPawns`] if N²·2ᵏ is over 2²⁴. That allows 18 pawns on 8×8 and 14 on 26×26.
///
/// # Complexity
///
/// 2ᵏ floods, each of O(N + k) time for every move that it spreads. The table takes 2k·2ᵏ bytes,
/// which is 20 MB at most.
///
/// # Example
///
/// ```
/// use puzzlewise::Board;
/// use puzzlewise::pawn_hunt::{self, Piece};
///
/// let pawns = ["a3".parse()?, "a5".parse()?, "h5".parse()?];
/// let hunt = pawn_hunt::solve(Piece::Rook, "a1".parse()?, &pawns, Board::STANDARD)?.unwrap();
/// assert_eq!(hunt.moves(), 3);
/// assert_eq!(hunt.route()[1..], pawns);
/// # Ok::<(), puzzlewise::Error>(())
/// ```
pub fn solve(
    piece: Piece,
    start: Square,
    pawns: &[Square],
    board: Board,
) -> Result<Option<Solution>, Error> {
    let size = board.size();
    if size > MAX_SIZE {
        return Err(Error::BoardTooLarge { size, limit: MAX_SIZE });
    }
    board.check(start)?;
    let mut occupied = Squares::only(start);
    for &square in pawns {
        board.check(square)?;
        if occupied.contains(square) {
            return Err(Error::SharedSquare { square });
        }
        occupied.insert(square);
    }
    let limit = (MAX_POSITIONS / (size * size)).ilog2() as usize;
    if pawns.len() > limit {
        return Err(Error::TooManyPawns { count: pawns.len(), size, limit });
    }
    Ok(search::route(piece, start, pawns, board).map(|route| Solution { route }))
}
