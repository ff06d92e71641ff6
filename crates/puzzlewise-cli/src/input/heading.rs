//! Titles and header rows above the data.

use super::cells::Delimiter;
use super::lines::Lines;
use super::scan::Wanted;
use super::words::{QUOTES, is_name, is_square, is_value, letters};
use crate::text::Token;

/// A line's kind shows in its first cells, however long it is.
const SAMPLE: usize = 1000;

const NUMBERED_TITLES: [&str; 8] =
    ["table", "list", "sheet", "example", "sample", "test", "case", "column"];

/// Takes the headings from the front of `lines`.
pub fn take<'a>(lines: &mut Lines<'a>, wanted: Wanted) -> Vec<Token<'a>> {
    let mut headings = Vec::new();
    loop {
        let mut below = lines.clone();
        match below.next() {
            Some(line) if is_heading(line, &below, wanted, !headings.is_empty()) => {
                headings.push(line)
            }
            _ => return headings,
        }
        *lines = below;
    }
}

fn is_heading(line: Token<'_>, below: &Lines<'_>, wanted: Wanted, follows_heading: bool) -> bool {
    let cells = sample(line);
    if let Wanted::Words { is_known_word, .. } = wanted {
        let is_data = |cell: &&str| is_square(cell) || cell.starts_with(char::is_numeric);
        if cells.iter().any(is_data) || matches!(cells[..], [word] if is_known_word(word)) {
            return false;
        }
    }
    let numbers = cells.iter().filter(|cell| is_value(cell)).count();
    let names = cells.iter().filter(|cell| is_name(cell)).count();
    if is_literal(line.text) {
        return false;
    }
    if names == 0 {
        // A rule under a header, or a row of units that says there are none.
        return follows_heading
            && cells.iter().all(|cell| cell.chars().all(|c| "-=:+%".contains(c)));
    }
    if numbers == 0 {
        // In `x1,2 3`, the first cell is a slip and the second holds data.
        return !cells.iter().any(|cell| cell.split_whitespace().all(is_value));
    }
    let words = cells.iter().filter(|cell| is_name(cell) && letters(cell) >= 3).count();
    if is_value(cells[0]) {
        return words >= 2 && names > numbers;
    }
    let labels_rows = below.peek().map(sample).is_some_and(
        |next| matches!(next[..], [label, second, ..] if is_name(label) && is_value(second)),
    );
    if labels_rows && names == 1 {
        return names_columns(&cells) || is_metadata(&cells, below);
    }
    // `about 12` above a column is a row with a word too many, but `Table 1` is a title.
    let fits_below = below.peek().is_some_and(|next| sample(next).len() == numbers);
    let is_numbered = NUMBERED_TITLES.iter().any(|title| cells[0].eq_ignore_ascii_case(title));
    words >= 1 && names >= numbers && (is_numbered || !fits_below || names > numbers + 1)
}

/// The first cells of `line` that are not empty.
fn sample(line: Token<'_>) -> Vec<&str> {
    let cells = Delimiter::of(line.text).cells(line).take(SAMPLE);
    cells.map(|cell| cell.text).filter(|cell| !cell.is_empty()).collect()
}

/// `city,2019,2020` or `row,1,2,3`, above rows that have labels.
fn names_columns(cells: &[&str]) -> bool {
    let numbers: Vec<u32> = cells[1..].iter().map_while(|cell| cell.parse().ok()).collect();
    let is_corner = cells[0].contains(['/', '\\'])
        || ["id", "name", "row", "label"].iter().any(|name| cells[0].eq_ignore_ascii_case(name));
    numbers.len() == cells.len() - 1
        && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        && (is_corner || (numbers.len() > 1 && (1900..2100).contains(&numbers[0])))
}

/// `Year,2024` in a block of such pairs, above rows that are not pairs.
fn is_metadata(cells: &[&str], below: &Lines<'_>) -> bool {
    let is_pair = |cells: &[&str]| matches!(cells, [key, _] if is_name(key) && letters(key) >= 3);
    is_pair(cells) && below.clone().take(20).any(|line| sample(line).len() > 2)
}

/// Whether `line` has a label or a bracket before data, as text from a program or a statement has.
pub fn is_literal(line: &str) -> bool {
    let first_word = |text: &'_ str| -> bool {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c));
        let word = text.split(|c: char| c.is_whitespace() || ",;)]}\"'".contains(c)).next();
        text.starts_with(['[', '(', '{', ']', '}']) || word.is_some_and(is_value)
    };
    if line.trim_start().starts_with(['[', '(', '{']) && line.contains(char::is_numeric) {
        return true;
    }
    let mut marks = line.match_indices(['[', '(', '{', '=', ':']).take(SAMPLE);
    marks.any(|(at, mark)| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        match mark {
            "=" => !before.trim().is_empty() && first_word(after),
            // Not the colon of a time.
            ":" if before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric) => {
                false
            }
            ":" => first_word(after),
            // Not the brackets of `Heights (2024)`.
            "(" if before
                .strip_suffix(' ')
                .is_some_and(|text| text.ends_with(char::is_alphabetic)) =>
            {
                false
            }
            _ => {
                first_word(after)
                    || after.trim().is_empty()
                    || (mark == "{" && before.trim().is_empty())
            }
        }
    })
}
