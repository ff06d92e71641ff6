use crate::{Cell, Number, Square};

/// Why a solver gave no answer. The message can be shown to the person who gave the input.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board's size is outside 1 to 10⁹.
    #[error("a board's size must be from 1 to 10^9, not {size}")]
    #[non_exhaustive]
    BoardSize {
        /// The size given.
        size: u64,
    },

    /// A square's column or row is outside 1 to 10⁹.
    #[error("there is no square at column {column}, row {row}: both must be from 1 to 10^9")]
    #[non_exhaustive]
    SquareOutOfRange {
        /// The column given.
        column: u64,
        /// The row given.
        row: u64,
    },

    /// Text does not name a square.
    #[error("{text:?} is not a square: expected a column letter and a row from 1, such as d4")]
    #[non_exhaustive]
    NotASquare {
        /// The text given.
        text: String,
    },

    /// A square lies outside the board.
    #[error("{square} is off the {size}x{size} board")]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        size: u32,
    },

    /// Two pieces stand on one square.
    #[error("two pieces stand on {square}")]
    #[non_exhaustive]
    SharedSquare {
        /// The square.
        square: Square,
    },

    /// Text does not name a piece.
    #[error("{text:?} is not a piece: expected king, queen, rook, bishop or knight")]
    #[non_exhaustive]
    NotAPiece {
        /// The text given.
        text: String,
    },

    /// A pawn hunt's board is too large to search.
    #[error("a pawn hunt allows a board of at most {limit}x{limit}, not {size}x{size}")]
    #[non_exhaustive]
    BoardTooLarge {
        /// The board's size.
        size: u32,
        /// The largest size allowed.
        limit: u32,
    },

    /// A pawn hunt has too many pawns to search.
    #[error("a pawn hunt on the {size}x{size} board allows at most {limit} pawns, not {count}")]
    #[non_exhaustive]
    TooManyPawns {
        /// The number of pawns given.
        count: usize,
        /// The board's size.
        size: u32,
        /// The most pawns allowed on that board.
        limit: usize,
    },

    /// An hour or a minute is out of range.
    #[error("{hour:02}:{minute:02} is not a time from 00:00 to 23:59")]
    #[non_exhaustive]
    TimeOutOfRange {
        /// The hour given.
        hour: u32,
        /// The minute given.
        minute: u32,
    },

    /// Text is not of the form `H:MM` or `HH:MM`.
    #[error("{text:?} is not a time: expected hours and minutes, such as 05:50")]
    #[non_exhaustive]
    NotATime {
        /// The text given.
        text: String,
    },

    /// A game is played to 0 points.
    #[error("the target score must be at least 1, not 0")]
    ZeroTarget,

    /// A modulus is 0.
    #[error("the modulus must be at least 1, not 0")]
    ZeroModulus,

    /// The text of an integer is empty, or only a sign.
    #[error("an integer needs at least one digit")]
    NoDigits,

    /// The text of an integer holds something other than a digit.
    #[error("expected a digit of an integer, found {found:?}")]
    #[non_exhaustive]
    NotADigit {
        /// The first such character.
        found: char,
        /// Its byte offset in the text.
        index: usize,
    },

    /// A list has no numbers.
    #[error("the list at index {list} is empty: it needs at least one number")]
    #[non_exhaustive]
    EmptyList {
        /// Which list, from 0. It is 0 for a puzzle that takes one list.
        list: usize,
    },

    /// There are fewer than two lists to pick from.
    #[error("at least two lists are needed, not {count}")]
    #[non_exhaustive]
    TooFewLists {
        /// The number of lists given.
        count: usize,
    },

    /// The input holds more numbers than a solver can index.
    #[error("at most {limit} numbers are allowed, not {count}")]
    #[non_exhaustive]
    TooManyNumbers {
        /// How many were given.
        count: usize,
        /// The most allowed.
        limit: usize,
    },

    /// A number occurs twice where all must differ.
    #[error("{value} is repeated at index {index}: all the numbers must be different")]
    #[non_exhaustive]
    RepeatedNumber {
        /// The number.
        value: u64,
        /// The index of its second occurrence.
        index: usize,
    },

    /// A number is 0 where all must be positive.
    #[error("the number at index {index} is 0: the numbers must be positive")]
    #[non_exhaustive]
    NotPositive {
        /// The index of the first 0.
        index: usize,
    },

    /// A grid or a board has no rows or no columns.
    #[error("at least one row and one column are needed, not {rows}x{columns}")]
    #[non_exhaustive]
    NoCells {
        /// The number of rows given.
        rows: u64,
        /// The number of columns given.
        columns: u64,
    },

    /// A board has more inner edges than a `u128` can count.
    #[error("a {rows}x{columns} board has too many edges to count in 128 bits")]
    #[non_exhaustive]
    TooManyEdges {
        /// The number of rows given.
        rows: u64,
        /// The number of columns given.
        columns: u64,
    },

    /// A grid has more than 10⁹ cells.
    #[error("a grid may have at most 10^9 cells, not {rows}x{columns}")]
    #[non_exhaustive]
    GridTooLarge {
        /// The number of rows given.
        rows: usize,
        /// The number of columns given.
        columns: usize,
    },

    /// The number of cells is not the rows times the columns.
    #[error("a {rows}x{columns} grid cannot be made from a list of length {count}")]
    #[non_exhaustive]
    GridShape {
        /// The number of rows given.
        rows: usize,
        /// The number of columns given.
        columns: usize,
        /// The number of cells given.
        count: usize,
    },

    /// A cost or a height is below 0.
    #[error("cell {cell} is {value}, which is negative")]
    #[non_exhaustive]
    Negative {
        /// The first such cell.
        cell: Cell,
        /// Its value.
        value: Number,
    },

    /// A height is a fraction, or is 2⁶⁴ or more.
    #[error("cell {cell} is {value}, which is not a whole number below 2^64")]
    #[non_exhaustive]
    NotWhole {
        /// The first such cell.
        cell: Cell,
        /// Its value.
        value: Number,
    },

    /// A grid of heights has a wall: a cell that is masked, infinite or not a number.
    #[error("cell {cell} has no height: it is missing, infinite or not a number")]
    #[non_exhaustive]
    NoHeight {
        /// The first such cell.
        cell: Cell,
    },

    /// Text does not name one of an option's values.
    #[error("{text:?} is not a valid value for {option}: expected {expected}")]
    #[non_exhaustive]
    NotAChoice {
        /// The text given.
        text: String,
        /// The option's name.
        option: &'static str,
        /// Its values, in words.
        expected: &'static str,
    },

    /// A route would start or end outside the grid.
    #[error("cell {cell} is outside the {rows}x{columns} grid: rows and columns count from 0")]
    #[non_exhaustive]
    EndOutside {
        /// The start or the end.
        cell: Cell,
        /// The grid's number of rows.
        rows: usize,
        /// The grid's number of columns.
        columns: usize,
    },

    /// A route would start or end on a wall.
    #[error("cell {cell} is a wall, so a route cannot start or end there")]
    #[non_exhaustive]
    EndOnWall {
        /// The start or the end.
        cell: Cell,
    },

    /// The cheapest route costs more than an `f64` can hold.
    #[error("the cheapest route costs more than a 64-bit float can hold")]
    TotalTooLarge,

    /// The callback given to [`Grid::with_progress`](crate::Grid::with_progress) asked to stop.
    #[error("the work was interrupted before it had an answer")]
    Interrupted,

    /// A distance between rows or columns is outside 10⁻¹⁰⁰ to 10¹⁰⁰.
    #[error("a spacing must be two distances from 10^-100 to 10^100, not {} and {}", Number::from(*between_rows), Number::from(*between_columns))]
    #[non_exhaustive]
    SpacingOutOfRange {
        /// The first distance given.
        between_rows: f64,
        /// The second distance given.
        between_columns: f64,
    },

    /// A spacing is set, but routes are not priced by distance.
    #[error("a spacing gives steps their lengths, so it needs the pricing \"distance\"")]
    SpacingWithoutDistance,

    /// Something that needs the lengths of steps is set, but routes are not priced by distance.
    #[error("{what} needs the pricing \"distance\"")]
    #[non_exhaustive]
    NeedsDistance {
        /// What is set, in words.
        what: &'static str,
    },

    /// Heights, lengths or new costs are for a grid of another shape.
    #[error("the {what} are for {}x{} cells, but the grid has {}x{}", found.0, found.1, expected.0, expected.1)]
    #[non_exhaustive]
    OtherShape {
        /// Which of them, in words.
        what: &'static str,
        /// Their rows and columns.
        found: (usize, usize),
        /// Those of the grid.
        expected: (usize, usize),
    },

    /// A setting of a terrain cannot be used.
    #[error("{flaw}")]
    #[non_exhaustive]
    Terrain {
        /// What is wrong, in words.
        flaw: &'static str,
    },

    /// A table of slopes and factors cannot be used.
    #[error("the table of slopes {flaw}")]
    #[non_exhaustive]
    SlopeTable {
        /// What is wrong, in words.
        flaw: String,
    },

    /// There is no room for a number in every cell.
    #[error("there is not enough memory for this grid")]
    OutOfMemory,

    /// A surface has no sources.
    #[error("a surface needs at least one source")]
    NoSources,

    /// A surface's limit is negative or not a number.
    #[error("a limit must be 0 or more, not {}", Number::from(*limit))]
    #[non_exhaustive]
    LimitOutOfRange {
        /// The limit given.
        limit: f64,
    },

    /// A surface over integers has a total of 2⁵³ or more.
    #[error(
        "a total is 2^53 or more, which a surface of 64-bit floats cannot hold exactly: set a lower limit, or give the costs as floats"
    )]
    TotalNotExact,

    /// The cells changed while a router used them. Safe Rust cannot do that, but Python can.
    #[error("the grid was changed during the search")]
    GridChanged,
}

/// Refuses an input whose length does not fit a `u32`, the type in which solvers keep indices.
pub(crate) fn check_count(count: usize) -> Result<(), Error> {
    let limit = u32::MAX as usize;
    if count > limit { Err(Error::TooManyNumbers { count, limit }) } else { Ok(()) }
}
