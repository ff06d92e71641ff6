//! Which columns of a table hold data.

use super::cells::Delimiter;
use super::lines::Lines;
use super::scan::Wanted;
use super::words::{is_name, is_value, letters};
use crate::text::Token;

/// How many rows, and how many cells of each, decide the layout. The rest are held to it.
const SAMPLE: usize = 64;

const INDEX_NAMES: [&str; 9] =
    ["id", "index", "idx", "row", "row_id", "#", "no", "no.", "unnamed: 0"];

/// A column at the left that holds no data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Empty,
    Labels,
    RowNumbers,
}

#[derive(Debug, Clone, Default)]
pub struct Layout<'a> {
    /// The row that names the columns, if there is one.
    pub header: Option<Token<'a>>,
    pub margins: Vec<Margin>,
    /// The first of the columns of remarks at the right.
    pub remarks: Option<usize>,
}

impl<'a> Layout<'a> {
    /// A header of numbers is moved from `lines` to `headings`.
    pub fn find(lines: &mut Lines<'a>, headings: &mut Vec<Token<'a>>, wanted: Wanted) -> Self {
        if has_numbered_header(lines, wanted) {
            headings.extend(lines.next());
        }
        let rows: Vec<_> = lines.clone().take(SAMPLE).map(sample).collect();
        let header =
            headings.iter().rev().copied().find(|line| line.text.contains(char::is_alphanumeric));
        let mut layout = Self { header, ..Self::default() };
        let is_spaced =
            lines.peek().is_some_and(|line| Delimiter::of(line.text) == Delimiter::Space);
        while let Some(margin) = layout.next_margin(&rows, is_spaced) {
            layout.margins.push(margin);
        }
        if !is_spaced {
            layout.remarks = layout.find_remarks(lines);
        }
        layout
    }

    fn next_margin(&self, rows: &[Vec<&str>], is_spaced: bool) -> Option<Margin> {
        let index = self.margins.len();
        rows.iter().find(|row| row.len() > index + 1)?;
        let column: Vec<_> = rows.iter().map(|row| row.get(index).copied().unwrap_or("")).collect();
        if column.iter().all(|cell| cell.is_empty()) {
            // A single row has no other to show that the column is meant to be empty.
            return (rows.len() > 1 || self.header.is_some()).then_some(Margin::Empty);
        }
        if column.iter().all(|cell| is_label(cell)) && !column.iter().all(|&cell| cell == "NA") {
            // In `Row 1 ...` above `Row 2 ...`, there is no telling where the label ends.
            let is_repeated = is_spaced && column.iter().all(|cell| *cell == column[0]);
            let is_sure = rows.len() > 1 || self.header.is_some();
            return (is_sure && !is_repeated).then_some(Margin::Labels);
        }
        let header = self.header?;
        let names = sample(header);
        let name = names.get(index)?;
        let lacks_corner = names.len() + 1 == rows[0].len() && header.text.starts_with([' ', '"']);
        let is_index = (name.is_empty() && names.len() == rows[0].len())
            || (counts_up(&column) && (is_index_name(name) || (index == 0 && lacks_corner)));
        is_index.then_some(Margin::RowNumbers)
    }

    fn find_remarks(&self, lines: &Lines<'_>) -> Option<usize> {
        let header = self.header?;
        let width = Delimiter::of(header.text).cells(header).count();
        let is_remark = |cell: Token<'_>| {
            cell.text.is_empty()
                || (is_name(cell.text)
                    && letters(cell.text) >= 2
                    && !cell.text.starts_with(char::is_numeric))
        };
        let holds_remarks = |&index: &usize| {
            let mut rows = lines.clone().take(SAMPLE);
            rows.all(|line| Delimiter::of(line.text).cells(line).nth(index).is_none_or(is_remark))
        };
        (self.margins.len() + 1..width).rev().take(SAMPLE).take_while(holds_remarks).last()
    }

    /// How many columns of data the header names. A title, such as `My two lists`, names none.
    pub fn named_columns(&self) -> usize {
        let is_title = |line: &Token<'_>| {
            let mut words = line.text.split_whitespace();
            Delimiter::of(line.text) == Delimiter::Space
                && words.next().is_some_and(|word| word.starts_with(char::is_uppercase))
                && words.any(|word| word.starts_with(char::is_lowercase))
        };
        let Some(header) = self.header.filter(|line| !is_title(line)) else { return 0 };
        let width =
            self.remarks.unwrap_or_else(|| Delimiter::of(header.text).cells(header).count());
        width.saturating_sub(self.margins.len())
    }
}

/// A name or a date. Among names, `NA` is more likely a place than a missing value.
pub fn is_label(cell: &str) -> bool {
    let is_date = cell.len() >= 8 && cell.matches(['-', '/']).count() == 2 && !is_value(cell);
    is_name(cell) || is_date || cell == "NA"
}

pub fn is_index_name(name: &str) -> bool {
    INDEX_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn sample(line: Token<'_>) -> Vec<&str> {
    Delimiter::of(line.text).cells(line).take(SAMPLE).map(|cell| cell.text).collect()
}

pub fn counts_up(cells: &[&str]) -> bool {
    [0_usize, 1]
        .iter()
        .any(|&first| cells.iter().zip(first..).all(|(cell, n)| cell.parse() == Ok(n)))
}

/// `,0,1,2` above rows that begin with their number or a label, as pandas writes a table.
fn has_numbered_header(lines: &Lines<'_>, wanted: Wanted) -> bool {
    let Some(first) = lines.peek() else { return false };
    let rows: Vec<_> = lines.clone().skip(1).take(SAMPLE).map(sample).collect();
    let column: Vec<_> = rows.iter().filter_map(|row| row.first().copied()).collect();
    let header = sample(first);
    let names = match header[..] {
        ["", ref names @ ..] => names,
        _ if matches!(wanted, Wanted::Grid { .. })
            && first.text.starts_with("  ")
            && rows.iter().all(|row| row.len() == header.len() + 1) =>
        {
            &header
        }
        _ => return false,
    };
    let has_labels = column.iter().all(|cell| is_label(cell));
    !rows.is_empty() && (has_labels || (counts_up(names) && counts_up(&column)))
}
