//! Collecting the cells of a text grid, in the narrowest type that holds them.

use super::plain;
use super::raster::{Cells, Raster};
use super::sink::{Row, Sink};
use super::spelling::{counts_from, is_wall};
use puzzlewise_text::{
    Advice, Diagnostic, Mention, Numeral, Token, clipped, counted, plain_digits,
};

pub const MAX_CELLS: usize = 1_000_000_000;

/// In bytes. A batch takes up to four times as many.
const LONGEST_BATCH: usize = 1 << 20;

/// What the cells of a grid may be.
#[derive(Debug, Clone, Copy)]
pub enum CellRules {
    /// Integers from 0.
    Heights,
    /// Numbers from 0, and walls.
    Costs { wall: Option<Numeral> },
}

impl CellRules {
    pub fn wall(self) -> Option<Numeral> {
        match self {
            Self::Heights => None,
            Self::Costs { wall } => wall,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct GridRules {
    pub cells: CellRules,
    /// Whether each character is a cell.
    pub digits: bool,
}

/// A number, which may be `-inf`.
#[inline]
pub fn parse_cost(text: &str) -> Option<Numeral> {
    let is_minus_infinity = || text.eq_ignore_ascii_case("-inf");
    Numeral::parse(text).or_else(|| is_minus_infinity().then_some(Numeral::Huge(f64::NEG_INFINITY)))
}

/// Past 64 bits a number stands for a float, which may be written to any number of figures.
fn is_same((a, b): (Numeral, Numeral)) -> bool {
    a == b || (a.to_f64().abs() > u64::MAX as f64 && a.to_f64() == b.to_f64())
}

pub struct GridBuilder {
    rules: GridRules,
    cells: Cells,
    count: usize,
    /// As far as the last wall.
    mask: Vec<bool>,
    /// Known after the first row.
    columns: Option<usize>,
    rows: usize,
    /// Whether some cell is written as only a float can be: `2.5` or `1e30`.
    has_float: bool,
    /// The first integer past 64 bits, which only a grid of floats can hold.
    huge: Option<Diagnostic>,
    /// The wall value, if it can be written as plain digits.
    whole_wall: Option<u64>,
    note: Option<String>,
    allows_negatives: bool,
    /// The values of one line.
    batch: Vec<u64>,
}

impl GridBuilder {
    pub fn new(rules: GridRules) -> Self {
        Self {
            rules,
            cells: Cells::U8(Vec::new()),
            count: 0,
            mask: Vec::new(),
            columns: None,
            rows: 0,
            has_float: false,
            huge: None,
            whole_wall: rules.cells.wall().and_then(Numeral::to_u64),
            note: None,
            allows_negatives: false,
            batch: Vec::new(),
        }
    }

    /// For cells that come without the ends of their rows.
    pub fn with_size(self, rows: usize, columns: usize) -> Self {
        Self { rows, columns: Some(columns), ..self }
    }

    /// For classes or heights. A negative number makes floats of the cells.
    pub fn with_negatives(self) -> Self {
        Self { allows_negatives: true, ..self }
    }

    pub fn finish(mut self) -> Result<Raster, Diagnostic> {
        if let Some(huge) = self.huge.filter(|_| !self.has_float) {
            return Err(huge);
        }
        if !self.mask.is_empty() {
            self.mask.resize(self.count, false);
        }
        let mut raster = Raster::new(self.cells, self.rows, self.columns.unwrap_or(0), self.mask)
            .map_err(|error| Diagnostic::new(error.to_string()))?;
        raster.note = self.note.filter(|_| self.rows > 1);
        Ok(raster)
    }

    /// Adds a cell for which a file has no data.
    pub fn no_data(&mut self, token: Token<'_>) -> Result<(), Diagnostic> {
        if matches!(self.rules.cells, CellRules::Heights) {
            return Err(token.expected("a height").help("this is the file's no-data value"));
        }
        self.push_wall();
        Ok(())
    }

    /// Adds the cell that is written as `token`, and has the value `number` if it is one.
    #[inline]
    pub fn cell(&mut self, token: Token<'_>, number: Option<Numeral>) -> Result<(), Diagnostic> {
        if self.count >= MAX_CELLS {
            return Err(token.error("a grid may have at most 10^9 cells"));
        }
        let CellRules::Costs { wall } = self.rules.cells else {
            let height = number.and_then(Numeral::to_u64).ok_or_else(|| {
                token.integer::<u64>().err().unwrap_or(token.expected("a whole height from 0"))
            });
            return height.map(|height| self.push_whole(height));
        };
        match number {
            None if is_wall(token.text) => self.push_wall(),
            None => return Err(token.expected("a cost, or `#` for a wall")),
            number if number.zip(wall).is_some_and(is_same) => self.push_wall(),
            Some(Numeral::Whole(cost @ 0..=0xffff_ffff_ffff_ffff)) => self.push_whole(cost as u64),
            Some(number) if number.to_f64() < 0.0 && self.allows_negatives => {
                self.push_decimal(number.to_f64())
            }
            Some(number) if number.to_f64() < 0.0 => return Err(self.negative(token)),
            Some(number) if number.to_f64().is_infinite() => {
                return Err(token.expected("a cost that a 64-bit float can hold"));
            }
            Some(Numeral::Fraction(cost)) => {
                self.has_float = true;
                self.push_decimal(cost);
            }
            Some(huge) => {
                self.has_float |= token.text.contains(['e', 'E', '.']);
                self.huge.get_or_insert_with(|| token.expected("an integer from 0 to 2^64 - 1"));
                self.push_decimal(huge.to_f64());
            }
        }
        Ok(())
    }

    /// Adds all the cells of a line of plain integers, unless one is a wall or is in `special`.
    pub fn integers(&mut self, line: &str, special: &[u64]) -> Option<usize> {
        if self.rules.digits || line.len() > LONGEST_BATCH {
            return None;
        }
        plain::parse_digits(line, &mut self.batch)?;
        let batch = &self.batch;
        let has_wall = self.whole_wall.iter().chain(special).any(|wall| batch.contains(wall));
        if has_wall || self.count + batch.len() > MAX_CELLS {
            return None;
        }
        // A line that needs wider cells is left to be pushed value by value.
        let (bits, values) =
            (batch.iter().fold(0, |bits, value| bits | value), batch.iter().copied());
        match &mut self.cells {
            Cells::U8(cells) if bits <= u8::MAX.into() => {
                cells.extend(values.map(|value| value as u8))
            }
            Cells::U16(cells) if bits <= u16::MAX.into() => {
                cells.extend(values.map(|value| value as u16))
            }
            Cells::U32(cells) if bits <= u32::MAX.into() => {
                cells.extend(values.map(|value| value as u32))
            }
            Cells::U64(cells) => cells.extend(values),
            _ => return None,
        }
        self.count += batch.len();
        Some(batch.len())
    }

    fn negative(&self, token: Token<'_>) -> Diagnostic {
        let columns = self.columns.unwrap_or(usize::MAX).max(1);
        let (row, column, cost) =
            (self.count / columns, self.count % columns, clipped(token.text, 40));
        token
            .error(format!("cell [{row}, {column}] is {cost}, but a cost cannot be negative"))
            .help(may_be_wall(cost))
    }

    #[inline]
    fn push_wall(&mut self) {
        self.mask.resize(self.count, false);
        self.mask.push(true);
        self.push_whole(0);
    }

    #[inline(always)]
    fn push_whole(&mut self, value: u64) {
        loop {
            match &mut self.cells {
                Cells::U8(cells) if value <= u8::MAX.into() => cells.push(value as u8),
                Cells::U16(cells) if value <= u16::MAX.into() => cells.push(value as u16),
                Cells::U32(cells) if value <= u32::MAX.into() => cells.push(value as u32),
                Cells::U64(cells) => cells.push(value),
                Cells::F32(_) | Cells::F64(_) => return self.push_decimal(value as f64),
                _ => {
                    self.widen(false);
                    continue;
                }
            }
            return self.count += 1;
        }
    }

    #[inline]
    fn push_decimal(&mut self, value: f64) {
        loop {
            match &mut self.cells {
                Cells::F32(cells) if f64::from(value as f32) == value => cells.push(value as f32),
                Cells::F64(cells) => cells.push(value),
                _ => {
                    self.widen(true);
                    continue;
                }
            }
            return self.count += 1;
        }
    }

    #[cold]
    fn widen(&mut self, to_float: bool) {
        fn converted<T: Copy, Wide>(cells: &[T], convert: fn(T) -> Wide) -> Vec<Wide> {
            cells.iter().copied().map(convert).collect()
        }
        self.cells = match &self.cells {
            Cells::U8(cells) => converted(cells, u16::from).into(),
            Cells::U16(cells) if to_float => converted(cells, f32::from).into(),
            Cells::U16(cells) => converted(cells, u32::from).into(),
            Cells::U32(cells) if to_float => converted(cells, f64::from).into(),
            Cells::U32(cells) => converted(cells, u64::from).into(),
            Cells::U64(cells) => converted(cells, |cell| cell as f64).into(),
            Cells::F32(cells) => converted(cells, f64::from).into(),
            _ => unreachable!("text is never read as signed, and nothing is wider than f64"),
        };
    }
}

impl<'a> Sink<'a> for GridBuilder {
    #[inline(always)]
    fn value(&mut self, token: Token<'a>) -> Result<(), Diagnostic> {
        if self.rules.digits {
            return token
                .characters()
                .try_for_each(|digit| self.cell(digit, parse_cost(digit.text)));
        }
        match plain_digits(token.text) {
            Some(value) if self.count < MAX_CELLS && self.whole_wall != Some(value) => {
                self.push_whole(value)
            }
            _ => self.cell(token, parse_cost(token.text))?,
        }
        Ok(())
    }

    fn whole_line(&mut self, line: &str) -> Option<usize> {
        self.integers(line, &[])
    }

    fn end_row(&mut self, Row { place: row, has_brackets, .. }: Row<'a>) -> Result<(), Diagnostic> {
        // pandas writes such a header even when it writes no index.
        if self.rows == 0
            && !has_brackets
            && self.count > 1
            && counts_from(0, row.text.split([',', ';', '\t']))
        {
            let row = clipped(row.text, 40);
            self.note = Some(format!("read `{row}` as data: remove it if it numbers the columns"));
        }
        let length = self.count - self.rows * self.columns.unwrap_or(0);
        let columns = *self.columns.get_or_insert(length);
        self.rows += 1;
        if length == 0 {
            return Err(row.error("expected a row of cells, but this one is empty"));
        }
        if length != columns {
            let (number, length) = (self.rows, counted(length, "cell"));
            return Err(row
                .error(format!("row {number} has {length}, but the first row has {columns}"))
                .help(
                    "every row must be as long as the first: look for an empty or missing cell",
                ));
        }
        Ok(())
    }
}

/// For a negative cost.
pub fn may_be_wall(cost: String) -> Advice {
    Advice::new("if it marks a wall, {}", [Mention::Set("wall", cost)])
}
