//! Text without brackets or labels: plain lines of values, and what spreadsheets export.

use super::cells::{self, Delimiter};
use super::layout::{Layout, Margin, is_label};
use super::lines::Lines;
use super::scan::{Sink, Wanted};
use super::words::is_value;
use super::{plain, thousands};
use crate::text::{Fault, Token};

pub struct Table<'a> {
    lines: Lines<'a>,
    layout: Layout<'a>,
    /// Whether semicolons part the first row, so that a comma on a later one is a decimal mark.
    has_semicolons: bool,
    /// Whether some comma, and some point, cannot be a mark of thousands.
    proves_decimal: std::cell::OnceCell<[bool; 2]>,
}

impl<'a> Table<'a> {
    pub fn new(lines: Lines<'a>, layout: Layout<'a>, declares_semicolons: bool) -> Self {
        let has_semicolons = declares_semicolons
            || lines.peek().is_some_and(|line| Delimiter::of(line.text) == Delimiter::Semicolon);
        Self { lines, layout, has_semicolons, proves_decimal: Default::default() }
    }

    pub fn scan(
        &self,
        wanted: Wanted,
        sink: &mut impl Sink<'a>,
        notes: &mut Vec<String>,
    ) -> Result<(), Fault> {
        if self.layout.margins.iter().any(|&margin| margin != Margin::Empty) {
            notes.push("skipped a column of row labels".into());
        }
        if let Some(first) = self.layout.remarks
            && self.lines.clone().any(|line| self.delimiter(line).cells(line).nth(first).is_some())
        {
            notes.push("skipped a column of remarks".into());
        }
        let is_lone_decimal = |line: Token<'_>| {
            line.text.trim().strip_suffix(';').is_some_and(cells::has_decimal_comma)
        };
        if !self.has_semicolons
            && self.lines.clone().all(is_lone_decimal)
            && let Some(first) = self.lines.peek()
        {
            return Err(first
                .fault("this may be one decimal or two values")
                .help("write decimals with a point, or leave out the semicolons"));
        }
        match wanted {
            Wanted::List => self.scan_list(sink, notes),
            Wanted::Lists { usual } => self.scan_lists(usual, sink, notes),
            _ => self.scan_rows(sink),
        }
    }

    fn scan_rows(&self, sink: &mut impl Sink<'a>) -> Result<(), Fault> {
        self.lines
            .clone()
            .try_for_each(|line| self.row(line, sink).and_then(|_| sink.end_row(line)))
    }

    fn scan_list(&self, sink: &mut impl Sink<'a>, notes: &mut Vec<String>) -> Result<(), Fault> {
        let (mut rows, mut widest) = (0, 0);
        for line in self.lines.clone() {
            widest = widest.max(self.row(line, sink)?);
            rows += 1;
        }
        let Some(first) = self.lines.peek().filter(|_| rows > 1 && widest > 1) else {
            return Ok(());
        };
        let is_grouped = |line: Token<'_>| thousands::is_grouped(line.text.trim(), |c| c == ',');
        if self.lines.clone().all(|line| is_grouped(line) || is_value(line.text.trim()))
            && let Some(number) = self.lines.clone().find(|&line| is_grouped(line))
        {
            return Err(thousands::fault(number));
        }
        if self.layout.named_columns() == widest {
            return Err(first
                .fault(format!("expected one list, but this table has {widest} columns"))
                .help("keep only the column that holds the list"));
        }
        notes.push(format!("read {rows} lines as one list"));
        Ok(())
    }

    fn scan_lists(
        &self,
        usual: usize,
        sink: &mut impl Sink<'a>,
        notes: &mut Vec<String>,
    ) -> Result<(), Fault> {
        let rows = self.lines.clone().take(usual + 1).count();
        let is_single = |line| self.data_cells(line).flat_map(cells::values).nth(1).is_none();
        if rows > usual && self.lines.clone().all(is_single) && self.has_gap() {
            notes.push("read each column between blank lines as a list".into());
            return self.scan_paragraphs(sink);
        }
        let (columns, width) = (self.layout.named_columns(), |line| self.data_cells(line).count());
        let may_be_columns = columns >= 2
            && !self.layout.margins.contains(&Margin::Labels)
            && self.lines.peek().map(width) == Some(columns)
            && self.lines.clone().all(|line| width(line) <= columns);
        match self.layout.header.filter(|_| may_be_columns) {
            Some(header)
                if columns == usual
                    && rows > usual
                    && self.delimiter(header) != Delimiter::Space =>
            {
                notes.push("read each column as a list".into());
                (0..usual).try_for_each(|column| self.scan_column(column, sink))
            }
            Some(header) if columns == usual || rows > usual => Err(header
                .fault("the lists of this table may be its rows or its columns")
                .help("write each list on a line of its own, without the header")),
            _ => self.scan_rows(sink),
        }
    }

    fn has_gap(&self) -> bool {
        let mut lines = self.lines.clone();
        lines.next();
        std::iter::from_fn(|| lines.next().map(|_| lines.after_gap)).any(|after_gap| after_gap)
    }

    fn scan_paragraphs(&self, sink: &mut impl Sink<'a>) -> Result<(), Fault> {
        let (mut lines, mut previous) = (self.lines.clone(), None);
        while let Some(line) = lines.next() {
            if let Some(previous) = previous.replace(line).filter(|_| lines.after_gap) {
                sink.end_row(previous)?;
            }
            self.row(line, sink)?;
        }
        previous.map_or(Ok(()), |last| sink.end_row(last))
    }

    /// A column may end early, but may have no hole.
    fn scan_column(&self, column: usize, sink: &mut impl Sink<'a>) -> Result<(), Fault> {
        let mut hole = None;
        for line in self.lines.clone() {
            self.check_line(line)?;
            match (self.data_cells(line).nth(column).filter(|cell| !cell.text.is_empty()), hole) {
                (None, _) => hole = hole.or(Some(line)),
                (Some(_), Some(hole)) => return Err(empty_cell(hole)),
                (Some(cell), None) => {
                    self.check_cell(cell, line).and_then(|()| sink.value(cell))?
                }
            }
        }
        sink.end_row(self.layout.header.unwrap_or(Token::whole("")))
    }

    /// Passes on the values of one line, and counts them.
    fn row(&self, line: Token<'a>, sink: &mut impl Sink<'a>) -> Result<usize, Fault> {
        let is_all_data = self.layout.margins.is_empty() && self.layout.remarks.is_none();
        if is_all_data && !self.has_semicolons && plain::is_plain(line.text) {
            return plain::scan(line, sink);
        }
        self.check_line(line)?;
        let delimiter = self.delimiter(line);
        let mut cells = self.data_cells(line);
        // `1 4; 3 3` and `"1 4" "3 3"` are two rows each.
        let holds_rows = (delimiter == Delimiter::Semicolon || line.text.starts_with('"'))
            && cells.clone().any(|cell| cells::values(cell).nth(1).is_some());
        let (mut count, mut previous) = (0, None);
        cells.try_for_each(|cell| {
            if let Some(previous) = previous.replace(cell).filter(|_| holds_rows) {
                sink.end_row(previous)?;
            }
            if !cell.text.is_empty() && cell.text.bytes().all(|byte| byte.is_ascii_digit()) {
                count += 1;
                return sink.value(cell);
            }
            self.check_cell(cell, line)?;
            cells::values(cell).inspect(|_| count += 1).try_for_each(|value| sink.value(value))
        })?;
        Ok(count)
    }

    fn delimiter(&self, line: Token<'_>) -> Delimiter {
        if self.has_semicolons && cells::has_decimal_comma(line.text.trim()) {
            return Delimiter::Semicolon;
        }
        Delimiter::of(line.text)
    }

    fn data_cells(&self, line: Token<'a>) -> impl Iterator<Item = Token<'a>> + Clone {
        let cells = self.delimiter(line).cells(line);
        cells.take(self.layout.remarks.unwrap_or(usize::MAX)).skip(self.layout.margins.len())
    }

    /// Makes sure that nothing but labels and remarks is skipped, and that commas part values.
    fn check_line(&self, line: Token<'a>) -> Result<(), Fault> {
        let delimiter = self.delimiter(line);
        for (cell, margin) in delimiter.cells(line).zip(&self.layout.margins) {
            match margin {
                Margin::Empty if !cell.text.is_empty() => {
                    return Err(cell.expected("an empty first column"));
                }
                Margin::Labels if !is_label(cell.text) => return Err(cell.expected("a row label")),
                _ => {}
            }
        }
        if let Some(first) = self.layout.remarks
            && let Some(number) = delimiter.cells(line).skip(first).find(|cell| is_value(cell.text))
        {
            return Err(number.expected("a remark or nothing, as in the rows above"));
        }
        let mut data = self.data_cells(line);
        match (delimiter, data.next()) {
            (Delimiter::Comma | Delimiter::Space, Some(first)) => {
                let end = self.layout.remarks.and_then(|_| data.last()).map(|last| last.span().end);
                let end = end.map_or(line.text.len(), |end| end - line.start);
                thousands::check(line.part(&line.text[first.start - line.start..end]))
            }
            _ => Ok(()),
        }
    }

    fn check_cell(&self, cell: Token<'a>, line: Token<'a>) -> Result<(), Fault> {
        if cells::values(cell).next().is_none() {
            return Err(empty_cell(cell));
        }
        let is_grouped = |mark: char| thousands::is_grouped(cell.text, |c| c == mark);
        let after_start = &line.text[cell.start - line.start..];
        let is_quoted = line.text[..line.text.len() - after_start.len()].ends_with('"');
        let between_semicolons = self.has_semicolons && !cell.text.contains(char::is_whitespace);
        let is_doubtful = if between_semicolons {
            // Here a comma is a decimal mark unless it looks like nothing else, as in `1,000`.
            (cell.text.ends_with(",000") && is_grouped(',') && !self.proves_decimal()[0])
                || (is_grouped('.') && !self.proves_decimal()[1])
        } else {
            let is_enclosed = is_quoted || cell.text.contains(',');
            (is_enclosed && is_grouped(',') && (is_quoted || !self.proves_decimal()[0]))
                || (cell.text.contains(" 0") || !cell.text.is_ascii())
                    && thousands::is_grouped(cell.text, char::is_whitespace)
        };
        if is_doubtful {
            return Err(thousands::fault(cell));
        }
        if cells::has_decimal_comma(cell.text) { Ok(()) } else { thousands::check(cell) }
    }

    fn proves_decimal(&self) -> [bool; 2] {
        *self.proves_decimal.get_or_init(|| {
            [',', '.'].map(|mark| {
                let mut cells = self.lines.clone().flat_map(|line| self.data_cells(line));
                cells.any(|cell| {
                    cell.text.contains(mark) && !thousands::is_grouped(cell.text, |c| c == mark)
                })
            })
        })
    }
}

pub fn empty_cell(place: Token<'_>) -> Fault {
    place
        .fault("expected a value, found an empty cell")
        .help("fill it in, or remove the spare separator")
}
