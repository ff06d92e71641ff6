//! Tables in CSV, as spreadsheets and GIS programs save them.

mod classes;
mod slopes;

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use puzzlewise_text::{Numeral, clipped, visible};

use crate::host::Host;
pub use classes::{Classes, Quantity};
pub use slopes::read_slopes;

const SEPARATORS: [u8; 3] = *b",;\t";

/// The name of a column.
pub struct Heading {
    /// Its letters and digits, in lower case.
    pub word: String,
    /// What it has in brackets, likewise.
    pub unit: String,
}

pub struct Table<'t> {
    /// Empty if there is no header.
    pub headings: Vec<Heading>,
    /// Those that were asked for.
    pub columns: Vec<usize>,
    text: &'t str,
    separator: u8,
    /// How many rows come before the data.
    skipped: usize,
}

pub struct Row {
    fields: StringRecord,
    separator: u8,
    line: u64,
}

impl Heading {
    fn new(text: &str) -> Self {
        let (word, unit) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let plain = |text: &str| {
            text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '%' && c != '°', "")
        };
        Self { word: plain(word), unit: plain(unit) }
    }
}

/// The first column with one of `words` as its name, the earlier word first.
pub fn column_named(headings: &[Heading], words: &[&str]) -> Option<usize> {
    words.iter().find_map(|word| headings.iter().position(|heading| heading.word == *word))
}

impl<'t> Table<'t> {
    /// The header is the first row in which `find_columns` finds its columns. With no header, each
    /// row must hold two values, and the first must start with a number. Otherwise this is `None`.
    pub fn find(
        name: &str,
        text: &'t str,
        host: &dyn Host,
        find_columns: impl Fn(&[Heading]) -> Option<Vec<usize>>,
    ) -> Result<Option<Self>> {
        /// No header comes after more titles than this.
        const MAX_TITLES: usize = 1000;
        for separator in SEPARATORS {
            let mut titles = Vec::<Row>::new();
            for row in rows(text, separator).take(MAX_TITLES) {
                let headings = Vec::from_iter(row.fields.iter().map(Heading::new));
                let Some(columns) = find_columns(&headings) else {
                    titles.push(row);
                    continue;
                };
                for title in &titles {
                    let (line, text) = (title.line(), Vec::from_iter(&title.fields).join(" "));
                    ensure!(
                        !title.has_numbers(&columns),
                        "line {line} looks like data, but is above the header, on line {}",
                        row.line()
                    );
                    host.note(&format!(
                        "line {line} of {name} is above the header, so it is skipped: `{}`",
                        clipped(&visible(text.trim()), 40)
                    ));
                }
                return Ok(Some(Self {
                    headings,
                    columns,
                    text,
                    separator,
                    skipped: titles.len() + 1,
                }));
            }
        }
        // A semicolon or a tab goes first, since a comma beside it is a decimal mark.
        let separator = SEPARATORS.into_iter().rfind(|&it| text.contains(char::from(it))).filter(
            |&separator| {
                rows(text, separator).all(|row| row.fields.len() == 2)
                    && rows(text, separator).take(1).all(|row| row.has_numbers(&[0]))
            },
        );
        Ok(separator.map(|separator| Self {
            headings: Vec::new(),
            columns: vec![0, 1],
            text,
            separator,
            skipped: 0,
        }))
    }

    /// Those below the header that are not empty.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> {
        rows(self.text, self.separator).skip(self.skipped).map(|row| {
            // A stray comma would put other values in the columns.
            let is_narrow = row.fields.iter().skip(self.headings.len().max(2)).all(str::is_empty);
            ensure!(is_narrow, "line {} has more values than the header has names", row.line());
            ensure!(
                !row.hides_a_row(&self.columns),
                "line {} has a quote that is not closed",
                row.line()
            );
            Ok(row)
        })
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // With rows of any length, from text in memory, nothing can fail.
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten();
    rows.filter(|row| row.iter().any(|field| !field.is_empty())).map(move |fields| {
        // A record's position is before the empty lines above it.
        let (line, at) = fields.position().map_or((0, 0), |it| (it.line(), it.byte() as usize));
        let above = text.as_bytes()[at..].iter().take_while(|byte| b"\r\n".contains(byte));
        Row { line: line + above.filter(|&&byte| byte == b'\n').count() as u64, fields, separator }
    })
}

/// Whether it may be a thousand or more with a comma, as well as a number with a decimal comma.
fn has_doubtful_comma(text: &str) -> bool {
    let parts = text.trim_start_matches('-').split_once(',');
    parts.is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && whole != "0" && rest.len() == 3
    })
}

impl Row {
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).unwrap_or_default()
    }

    /// A comma is a decimal mark. Between commas, `"1,500"` is refused as ambiguous.
    pub fn parse(&self, text: &str) -> Option<Numeral> {
        Numeral::parse(text).filter(|_| self.separator != b',' || !has_doubtful_comma(text))
    }

    /// `what` the column holds is for the message. Any of `suffixes` may follow the number.
    pub fn number(&self, column: usize, what: &str, suffixes: &[char]) -> Result<f64> {
        let number = self
            .parse(self.field(column).trim_end_matches(suffixes).trim_end())
            .map(Numeral::to_f64);
        number
            .filter(|number| number.is_finite())
            .with_context(|| self.expected(column, &format!("a number for {what}")))
    }

    pub fn expected(&self, column: usize, what: &str) -> String {
        format!(
            "line {}: expected {what}, found `{}`",
            self.line(),
            clipped(&visible(self.field(column)), 40)
        )
    }

    fn has_numbers(&self, columns: &[usize]) -> bool {
        let is_number = |text: &str| Numeral::parse(text).is_some();
        columns.iter().all(|&column| {
            self.field(column).splitn(2, "..").any(is_number)
                || self.field(column).eq_ignore_ascii_case("wall")
        })
    }

    /// After a quote that is not closed, later lines become part of one field, and would be lost.
    fn hides_a_row(&self, columns: &[usize]) -> bool {
        self.fields.iter().flat_map(|field| field.split(['\n', '\r']).skip(1)).any(|line| {
            let fields =
                StringRecord::from_iter(line.split(char::from(self.separator)).map(str::trim));
            Self { fields, ..*self }.has_numbers(columns)
        })
    }
}
