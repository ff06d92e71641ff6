//! Options that several puzzles share.

use clap::Args;
use puzzlewise::Board;

use crate::text::Token;

#[derive(Args)]
pub struct NoOptions {}

#[derive(Args)]
pub struct BoardOptions {
    /// The number of squares along a side of the board [default: 8]
    #[arg(long, value_name = "N", value_parser = board)]
    pub size: Option<Board>,
}

impl BoardOptions {
    pub fn board(&self) -> Board {
        self.size.unwrap_or(Board::STANDARD)
    }
}

#[derive(Args)]
pub struct DigitOptions {
    /// Read each character as a cell
    #[arg(long, conflicts_with = "judge")]
    pub digits: bool,
}

/// An option's value, which may be written as a value of the input may: `1e9`.
pub fn whole(text: &str) -> Result<u64, String> {
    Token::whole(text.trim()).integer().map_err(|fault| fault.message)
}

fn board(text: &str) -> Result<Board, String> {
    Board::new(whole(text)?).map_err(|error| error.to_string())
}
