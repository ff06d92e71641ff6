use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The piece that hunts. Its name is read in any case and printed in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Steps one square in any direction.
    King,
    /// Slides along rows, columns and diagonals.
    Queen,
    /// Slides along rows and columns.
    Rook,
    /// Slides along diagonals.
    Bishop,
    /// Jumps two squares one way and one square the other.
    Knight,
}

impl Piece {
    fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Knight => "knight",
        }
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight]
            .into_iter()
            .find(|piece| piece.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::NotAPiece { text: text.to_owned() })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
