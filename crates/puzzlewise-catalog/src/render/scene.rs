//! Descriptions of what to draw. The terminal and SVG renderers decide how it looks.

use std::ops::RangeInclusive;

use puzzlewise::{Cell, Grid, Number, Square};

pub struct Picture<'a> {
    pub title: String,
    /// A sentence under the title. It says what was left out, if anything was.
    pub caption: String,
    pub scene: Scene<'a>,
    pub legend: Vec<(Key, String)>,
}

pub enum Scene<'a> {
    Board(Board<'a>),
    /// A route on a board, and the heights along it.
    Hike(Board<'a>, Profile),
    CutBoard(CutBoard),
    Sequence(Vec<Row>),
    NumberLine(NumberLine<'a>),
    Towers(Grid<'a>),
}

/// How much a thing stands out, in shape as well as in colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Main,
    Secondary,
    Faded,
}

/// A sample in the legend.
#[derive(Debug, Clone, Copy)]
pub enum Key {
    Box(Emphasis),
    Disc(Emphasis, &'static str),
    Piece(Piece),
    Line(Emphasis),
    Face(Face),
    Window,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Top,
    Front,
    Side,
}

/// A row and a column, numbered as they are labelled.
pub type Spot = (u64, u64);

/// Cells with things on them. If there are too many to show, it is scaled down.
pub struct Board<'a> {
    pub rows: Axis,
    pub columns: Axis,
    pub ground: Ground<'a>,
    pub trails: Vec<Trail>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub enum Ground<'a> {
    /// Row 1 is at the bottom, and columns have letters.
    Chess,
    Numbers(Grid<'a>),
    /// A picture of the cells in view.
    Image(&'a Bitmap),
}

pub const WALL_COLOUR: [u8; 3] = [43, 47, 54];

pub struct Bitmap {
    pub width: u64,
    /// Row by row, each an index in the palette.
    pub pixels: Vec<u8>,
    pub palette: Vec<[u8; 3]>,
    /// How much wider than high a cell is drawn.
    pub aspect: f64,
}

pub struct Profile {
    /// How far along the route and how high, both from 0 to 1.
    pub points: Vec<(f64, f64)>,
    /// For the lowest height, the highest, and the end.
    pub labels: [String; 3],
}

/// The rows or the columns that are shown.
#[derive(Debug, Clone, Copy)]
pub struct Axis {
    pub first: u64,
    pub count: u64,
}

/// A short label on a cell.
pub struct Mark {
    pub spot: Spot,
    pub text: String,
    pub emphasis: Emphasis,
    /// A picture shows this in place of a single letter, and beside a longer text.
    pub piece: Option<Piece>,
}

#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub kind: Chessman,
    pub is_white: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Chessman {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

/// A line through some cells.
pub struct Trail {
    pub spots: Vec<Spot>,
    pub emphasis: Emphasis,
    /// What a terminal shows on the cells passed over.
    pub glyph: Option<char>,
}

/// A board with cuts along the lines between its cells.
pub struct CutBoard {
    pub rows: usize,
    pub columns: usize,
    pub cuts: Vec<Cut>,
}

pub struct Cut {
    pub is_vertical: bool,
    /// The line comes after this many cells.
    pub after: usize,
    /// This many cells at the start of the line stay joined.
    pub uncut_cells: usize,
    pub label: String,
    pub emphasis: Emphasis,
}

pub struct Row {
    pub label: String,
    pub items: Vec<Item>,
}

pub struct Item {
    pub text: String,
    pub caption: String,
    /// `None` for words between the boxes.
    pub emphasis: Option<Emphasis>,
}

/// Lists of numbers on a common scale, with a window that holds a pick from each.
pub struct NumberLine<'a> {
    /// Each list's name, numbers and pick.
    pub lists: Vec<(String, &'a [i64], i64)>,
    pub view: RangeInclusive<i64>,
    pub window: RangeInclusive<i64>,
}

impl<'a> Picture<'a> {
    /// One step of a method.
    pub fn step(sentence: String, scene: Scene<'a>) -> Self {
        Self { title: String::new(), caption: sentence, scene, legend: Vec::new() }
    }

    pub fn with_legend<const N: usize>(self, legend: [(Key, &str); N]) -> Self {
        Self { legend: legend.map(|(key, text)| (key, text.into())).into(), ..self }
    }
}

impl Axis {
    /// From `margin` before the smallest of `places` to `margin` after the largest, within this range.
    pub fn around(self, places: impl Iterator<Item = u64> + Clone, margin: u64) -> Self {
        let first = places.clone().min().unwrap_or(0).saturating_sub(margin).max(self.first);
        let last = places.max().map_or(self.last(), |last| (last + margin).min(self.last()));
        Self { first, count: last + 1 - first }
    }

    pub fn last(self) -> u64 {
        self.first + self.count - 1
    }
}

pub fn spot(cell: Cell) -> Spot {
    (cell.row as u64, cell.column as u64)
}

/// Row by row.
pub fn cells(grid: Grid<'_>) -> impl Iterator<Item = Cell> + Clone + use<> {
    let columns = grid.columns();
    (0..grid.rows()).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

impl<'a> Board<'a> {
    /// All of `grid`, with nothing on it.
    pub fn of(grid: Grid<'a>) -> Self {
        let [rows, columns] =
            [grid.rows(), grid.columns()].map(|count| Axis { first: 0, count: count as u64 });
        Self { rows, columns, ground: Ground::Numbers(grid), trails: Vec::new(), marks: Vec::new() }
    }

    /// How many rows below the top of the view `row` is.
    pub(super) fn row_offset(&self, row: u64) -> u64 {
        match self.ground {
            Ground::Chess => self.rows.last() - row,
            _ => row - self.rows.first,
        }
    }

    /// The inverse of [`Self::row_offset`].
    pub(super) fn row_at(&self, offset: u64) -> u64 {
        match self.ground {
            Ground::Chess => self.rows.last() - offset,
            _ => self.rows.first + offset,
        }
    }

    /// The offsets of `spot` from the top left of the view.
    pub(super) fn offsets(&self, (row, column): Spot) -> Spot {
        (self.row_offset(row), column - self.columns.first)
    }

    /// The cell of a grid that lies at `offsets` in the view.
    pub(super) fn cell_at(&self, (row, column): Spot) -> Cell {
        Cell::new((self.rows.first + row) as usize, (self.columns.first + column) as usize)
    }

    pub(super) fn column_name(&self, offset: u64) -> String {
        let column = self.columns.first + offset;
        match (self.ground, Square::new(column, 1)) {
            (Ground::Chess, Ok(square)) => square.to_string().trim_end_matches('1').into(),
            _ => column.to_string(),
        }
    }

    /// The text of every cell in view, row by row, if they have numbers and are few enough.
    pub(super) fn numbers(&self, max_rows: u64, max_columns: u64) -> Option<Vec<Vec<String>>> {
        let Ground::Numbers(grid) = self.ground else { return None };
        let text = |offsets| grid.get(self.cell_at(offsets)).map_or("#".into(), short_number);
        let row = |row| (0..self.columns.count).map(|column| text((row, column))).collect();
        (self.rows.count <= max_rows && self.columns.count <= max_columns)
            .then(|| (0..self.rows.count).map(row).collect())
    }
}

/// An integer in full, or a decimal rounded to four significant digits or to an integer.
pub fn short_number(number: Number) -> String {
    match number {
        Number::Float(value) => {
            let to_four = format!("{value:.3e}").parse().unwrap_or(value);
            let rounded = if (1e3..1e15).contains(&value) { value.round() } else { to_four };
            Number::Float(rounded).to_string()
        }
        integer => integer.to_string(),
    }
}

impl Trail {
    pub fn new(spots: impl IntoIterator<Item = Spot>, emphasis: Emphasis) -> Self {
        Self { spots: spots.into_iter().collect(), emphasis, glyph: None }
    }
}

impl Mark {
    pub fn new(spot: Spot, text: impl ToString, emphasis: Emphasis) -> Self {
        Self { spot, text: text.to_string(), emphasis, piece: None }
    }
}

impl Piece {
    pub const fn white(kind: Chessman) -> Self {
        Self { kind, is_white: true }
    }

    pub const fn black(kind: Chessman) -> Self {
        Self { kind, is_white: false }
    }
}

impl Item {
    pub fn new(text: impl ToString, caption: impl ToString, emphasis: Emphasis) -> Self {
        Self { text: text.to_string(), caption: caption.to_string(), emphasis: Some(emphasis) }
    }

    pub fn words(text: impl ToString) -> Self {
        Self { text: text.to_string(), caption: String::new(), emphasis: None }
    }

    pub fn gap(count: u64) -> Self {
        Self::words(format!("({count} left out)"))
    }
}

impl NumberLine<'_> {
    /// Where `value` lies when the view is `steps` long, if it is in view.
    pub(super) fn position(&self, value: i64, steps: usize) -> Option<usize> {
        let length = self.view.end().abs_diff(*self.view.start());
        let along = value.abs_diff(*self.view.start()) as f64 / length as f64;
        let along = if length == 0 { 0.5 } else { along };
        self.view.contains(&value).then(|| (along * steps as f64).round() as usize)
    }

    /// One of `values` for each position that has any.
    pub(super) fn spread(&self, values: &[i64], steps: usize) -> Vec<Option<i64>> {
        let mut positions = vec![None; steps + 1];
        for &value in values {
            if let Some(position) = self.position(value, steps) {
                positions[position] = Some(value);
            }
        }
        positions
    }
}
