//! Splitting one line of a table into cells, and a cell into values.

use super::words::QUOTES;
use crate::text::Token;

/// What parts the cells of a line. Any but a space can enclose an empty cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Semicolon,
    Tab,
    Comma,
    Bar,
    Space,
}

impl Delimiter {
    pub fn of(line: &str) -> Self {
        let line = line.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let unquoted = |mark: char| line.split('"').step_by(2).any(|part| part.contains(mark));
        if unquoted(';') {
            Self::Semicolon
        } else if line.trim_start().contains('\t') && !line.contains(",\t") {
            Self::Tab
        } else if unquoted(',') {
            Self::Comma
        } else if line.contains('|') {
            Self::Bar
        } else {
            Self::Space
        }
    }

    #[inline]
    fn is(self, c: char) -> bool {
        match self {
            Self::Semicolon => c == ';',
            Self::Tab => c == '\t',
            Self::Comma => c == ',',
            Self::Bar => c == '|',
            Self::Space => c.is_whitespace(),
        }
    }

    /// The cells of `line`, trimmed and unquoted, up to the last that is not empty.
    pub fn cells(self, line: Token<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
        let text = line.text;
        let mut text = text.trim_end_matches(|c: char| c.is_whitespace() || ",;|".contains(c));
        while let Some(shorter) =
            text.strip_suffix("\"\"").and_then(|t| t.strip_suffix(|c| self.is(c)))
        {
            text = shorter;
        }
        if self == Self::Bar {
            text = text.trim_start().strip_prefix('|').unwrap_or(text);
        }
        let mut is_quoted = false;
        let cells = text.split(move |c| {
            is_quoted ^= c == '"';
            !is_quoted && self.is(c)
        });
        (cells.filter(move |cell| self != Self::Space || !cell.is_empty()))
            .map(move |cell| line.part(unquote(cell)))
    }
}

#[inline]
fn unquote(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix(QUOTES).and_then(|cell| cell.strip_suffix(QUOTES));
    inner.map_or(cell, str::trim)
}

/// The values in a cell. A lone comma between digits is a decimal mark.
pub fn values(cell: Token<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    let splits_at_commas = !has_decimal_comma(cell.text);
    (cell.text.split(move |c: char| c.is_whitespace() || (c == ',' && splits_at_commas)))
        .map(move |value| cell.part(value.trim_matches(QUOTES)))
        .filter(|value| !value.text.is_empty())
}

pub fn has_decimal_comma(cell: &str) -> bool {
    cell.split_once(',').is_some_and(|(_, fraction)| !fraction.contains(','))
        && !cell.contains(char::is_whitespace)
}
