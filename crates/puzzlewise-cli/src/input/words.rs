//! What a single word of the input looks like.

use crate::text::Numeral;

pub const QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '`'];

/// `#`, `inf` or `nan`, also as programs write them.
pub fn is_wall(text: &str) -> bool {
    let name = ["+", "np.", "numpy.", "math."].iter().find_map(|prefix| text.strip_prefix(prefix));
    let is = |wall: &&str| name.unwrap_or(text).eq_ignore_ascii_case(wall);
    ["#", "inf", "infinity", "∞", "nan", "-nan"].iter().any(is)
}

pub fn is_value(text: &str) -> bool {
    Numeral::parse(text).is_some() || is_wall(text)
}

/// Whether `text` could be part of a title or a label, and is neither a mistyped number nor a
/// mark for a missing one.
pub fn is_name(text: &str) -> bool {
    let is_missing =
        ["n/a", "na", "null", "none"].iter().any(|mark| text.eq_ignore_ascii_case(mark));
    let needed =
        if text.starts_with(|c: char| c.is_numeric() || "+-.".contains(c)) { 2 } else { 1 };
    letters(text) >= needed && !is_missing && !text.starts_with('#') && !is_value(text)
}

/// `d4`, which a puzzle may take as a value.
pub fn is_square(text: &str) -> bool {
    let row = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or_default();
    !row.is_empty() && row.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}
