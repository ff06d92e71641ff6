//! Titles and header rows above the data.

use super::cells::Delimiter;
use super::layout::{counts_up, is_index_name};
use super::lines::Lines;
use super::scan::Wanted;
use super::words::{QUOTES, is_name, is_square, is_value, letters};
use crate::text::Token;

/// A line's kind shows in its first cells, however long it is.
const SAMPLE: usize = 1000;

/// What the corner of a table is often called.
const CORNERS: [&str; 8] = ["id", "name", "row", "label", "item", "site", "region", "country"];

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
    let mut cells = sample(line);
    let next = below.peek().map(sample).unwrap_or_default();
    if matches!(cells[..], [corner, ref names @ ..] if is_index_name(corner) && !names.is_empty() && names.iter().all(|name| is_name(name)))
    {
        cells.remove(0);
    } else if is_literal(line.text) {
        return false;
    }
    let numbers = cells.iter().filter(|cell| is_value(cell)).count();
    let names = cells.iter().filter(|cell| is_name(cell)).count();
    if let Wanted::Words { is_known_word, .. } = wanted {
        let names_numbers =
            names == cells.len() && names == next.len() && next.iter().all(|cell| is_value(cell));
        if !names_numbers && holds_words(line.text, is_known_word) {
            return false;
        }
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
    if names == 1 && matches!(next[..], [label, second, ..] if is_name(label) && is_value(second)) {
        return names_columns(&cells, &next) || is_metadata(&cells, below);
    }
    // `about 12` and `one,2` may be rows like the next, but `Table 1` is a title.
    let is_titled =
        cells[0].starts_with(char::is_uppercase) && Delimiter::of(line.text) == Delimiter::Space;
    let is_like_next = [numbers, cells.len()].contains(&next.len());
    words >= 1 && names >= numbers && (is_titled || !is_like_next || names > numbers + 1)
}

/// Whether `line` has a square or a time, or ends in a known word that has at most a label before it.
fn holds_words(line: &str, is_known_word: fn(&str) -> bool) -> bool {
    let is_data =
        |word: &str| is_square(word) || (word.starts_with(char::is_numeric) && !is_value(word));
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != ':').map(|word| {
        word.rsplit_once(':').filter(|(label, _)| is_name(label)).map_or(word, |(_, word)| word)
    });
    let last =
        line.rsplit([':', '=', ',']).find(|part| !part.trim().is_empty()).unwrap_or_default();
    words.any(is_data) || is_known_word(last.trim().trim_matches(QUOTES))
}

/// The first cells of `line` that are not empty.
fn sample(line: Token<'_>) -> Vec<&str> {
    let cells = Delimiter::of(line.text).cells(line).take(SAMPLE);
    cells.map(|cell| cell.text).filter(|cell| !cell.is_empty()).collect()
}

/// `city,2019,2020` or `row,1,2,3`, above a row with a label.
fn names_columns(cells: &[&str], next: &[&str]) -> bool {
    let is_year = |cell: &&str| cell.parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
    let are_years =
        cells.len() > 2 && cells[1..].iter().all(is_year) && !next[1..].iter().all(is_year);
    let is_corner = cells[0].contains(['/', '\\'])
        || CORNERS.iter().any(|name| cells[0].eq_ignore_ascii_case(name));
    are_years || (is_corner && counts_up(&cells[1..]))
}

/// `Year,2024` in a block of such pairs, above a table whose first row is no labelled list.
fn is_metadata(cells: &[&str], below: &Lines<'_>) -> bool {
    let is_pair = |cells: &[&str]| matches!(cells, [key, _] if is_name(key) && letters(key) >= 3);
    let first_row = below.clone().take(20).map(sample).find(|row| !is_pair(row));
    is_pair(cells)
        && first_row.is_some_and(|row| row.len() > 2 && is_name(row[0]) == is_name(row[1]))
}

/// Whether every line is a name and then values, as in `rows,2` above `cols,4`.
pub fn labels_words(lines: &Lines<'_>, is_known_word: fn(&str) -> bool) -> bool {
    let is_labelled = |line| matches!(sample(line)[..], [label, _, ..] if is_name(label) && !label.ends_with(':') && !is_square(label) && !is_known_word(label));
    lines.clone().nth(1).is_some() && lines.clone().all(is_labelled)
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
