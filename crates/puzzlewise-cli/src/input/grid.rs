//! Collecting the cells of a text grid, in the narrowest type that holds them.

use super::raster::{Cells, Raster};
use super::scan::Sink;
use super::words::is_wall;
use crate::text::{Fault, Numeral, Token, clipped, counted};

pub const MAX_CELLS: usize = 1_000_000_000;

/// What the cells of a grid may be.
#[derive(Debug, Clone, Copy)]
pub enum CellRules {
    /// Integers from 0.
    Heights,
    /// Numbers from 0, and walls.
    Costs { wall: Option<Numeral> },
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

pub struct GridBuilder<'a> {
    rules: GridRules,
    cells: Cells,
    count: usize,
    /// As far as the last wall.
    mask: Vec<bool>,
    /// Known after the first row.
    columns: Option<usize>,
    rows: usize,
    has_fraction: bool,
    /// The first integer past 64 bits, which only a grid of decimals can hold.
    huge: Option<Token<'a>>,
}

impl<'a> GridBuilder<'a> {
    pub fn new(rules: GridRules) -> Self {
        let (count, mask, columns, rows, has_fraction, huge) = Default::default();
        Self { rules, cells: Cells::U8(Vec::new()), count, mask, columns, rows, has_fraction, huge }
    }

    /// A builder for cells that come without the ends of their rows.
    pub fn with_size(rules: GridRules, rows: usize, columns: usize) -> Self {
        Self { rows, columns: Some(columns), ..Self::new(rules) }
    }

    pub fn finish(mut self) -> Result<Raster, Fault> {
        if let Some(huge) = self.huge.filter(|_| !self.has_fraction) {
            return Err(huge.expected("an integer from 0 to 2^64 - 1"));
        }
        if !self.mask.is_empty() {
            self.mask.resize(self.count, false);
        }
        Raster::new(self.cells, self.rows, self.columns.unwrap_or(0), self.mask)
            .map_err(|error| Fault::new(error.to_string()))
    }

    fn cell(&mut self, token: Token<'a>) -> Result<(), Fault> {
        let CellRules::Costs { wall } = self.rules.cells else {
            return token.integer().map(|height| self.push_whole(height));
        };
        match parse_cost(token.text) {
            None if is_wall(token.text) => self.push_wall(),
            None => return Err(token.expected("a cost, or `#` for a wall")),
            number if number == wall => self.push_wall(),
            Some(Numeral::Whole(cost @ 0..=0xffff_ffff_ffff_ffff)) => self.push_whole(cost as u64),
            Some(number) if number.to_f64() < 0.0 => return Err(self.negative(token)),
            Some(number) if number.to_f64().is_infinite() => {
                return Err(token.expected("a cost that a 64-bit float can hold"));
            }
            Some(Numeral::Fraction(cost)) => {
                self.has_fraction = true;
                self.push_decimal(cost);
            }
            Some(huge) => {
                self.huge.get_or_insert(token);
                self.push_decimal(huge.to_f64());
            }
        }
        Ok(())
    }

    fn negative(&self, token: Token<'_>) -> Fault {
        let columns = self.columns.unwrap_or(usize::MAX).max(1);
        let (row, column, cost) =
            (self.count / columns, self.count % columns, clipped(token.text, 40));
        token
            .fault(format!("cell [{row}, {column}] is {cost}, but a cost cannot be negative"))
            .help(format!("if it marks a wall, add --wall {cost}"))
    }

    pub fn push_wall(&mut self) {
        self.mask.resize(self.count, false);
        self.mask.push(true);
        self.push_whole(0);
    }

    #[inline]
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

impl<'a> Sink<'a> for GridBuilder<'a> {
    fn value(&mut self, token: Token<'a>) -> Result<(), Fault> {
        if self.count >= MAX_CELLS {
            return Err(token.fault("a grid may have at most 10^9 cells"));
        }
        if !self.rules.digits {
            return self.cell(token);
        }
        token.characters().try_for_each(|digit| self.cell(digit))
    }

    fn end_row(&mut self, row: Token<'a>) -> Result<(), Fault> {
        let length = self.count - self.rows * self.columns.unwrap_or(0);
        let columns = *self.columns.get_or_insert(length);
        self.rows += 1;
        if length == 0 {
            return Err(row.fault("expected a row of cells, but this one is empty"));
        }
        if length != columns {
            let (number, length) = (self.rows, counted(length, "cell"));
            return Err(row
                .fault(format!("row {number} has {length}, but the first row has {columns}"))
                .help(
                    "every row must be as long as the first: look for an empty or missing cell",
                ));
        }
        Ok(())
    }
}
