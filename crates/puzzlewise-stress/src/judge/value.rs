//! What a function returned, as its caller's JSON. It may be huge, so it is never held as a tree.

use std::borrow::Cow;

use puzzlewise_code::call::VOID;
use puzzlewise_code::outline::Spelling;

#[derive(Debug, Clone, PartialEq)]
pub enum Piece<'a> {
    Open,
    Close,
    Null,
    /// For an operation whose result does not count.
    Void,
    Boolean(bool),
    /// Of any length. It may also be `NaN` or `Infinity`.
    Number(&'a str),
    Text(Cow<'a, str>),
    /// A token of printed text, which has no type.
    Word(&'a str),
}

/// An absent linked list or tree is the same as an empty one.
pub fn pieces(json: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = if json.trim() == "null" { "[]" } else { json };
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', ',', '\n']);
        let length = match rest.chars().next()? {
            '[' | ']' => 1,
            '"' => quoted_length(rest),
            _ => rest.find([' ', ',', ']', '\n']).unwrap_or(rest.len()),
        };
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(match text {
            "[" => Piece::Open,
            "]" => Piece::Close,
            "null" => Piece::Null,
            VOID => Piece::Void,
            "true" | "false" => Piece::Boolean(text == "true"),
            _ if !text.starts_with('"') => Piece::Number(text),
            _ if !text.contains('\\') => Piece::Text(text.trim_matches('"').into()),
            _ => Piece::Text(serde_json::from_str(text).map_or(text.into(), Cow::Owned)),
        })
    })
}

fn quoted_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}

/// The pieces that a program would print: no brackets, and strings split at their spaces.
pub fn printed_pieces(json: &str, keeps_nulls: bool) -> impl Iterator<Item = Piece<'_>> {
    pieces(json).flat_map(move |piece| piece.printed(keeps_nulls))
}

/// As a program would print it. With `has_rows`, each inner list is a line.
pub fn printed(json: &str, spelling: &Spelling, has_rows: bool) -> String {
    let mut text = String::new();
    for piece in pieces(json) {
        match piece {
            Piece::Close if has_rows && !text.ends_with('\n') => text.push('\n'),
            Piece::Open | Piece::Close | Piece::Void => {}
            Piece::Null if !has_rows => {}
            piece => {
                text += if text.is_empty() || text.ends_with('\n') { "" } else { " " };
                text += &if let Piece::Text(word) = piece { word } else { piece.source(spelling) };
            }
        }
    }
    text
}

/// As a person would write it.
pub fn source(json: &str, spelling: &Spelling) -> String {
    if json.trim() == "null" {
        return Piece::Null.source(spelling).into();
    }
    let mut text = String::new();
    for piece in pieces(json) {
        let is_first = text.is_empty() || text.ends_with('[');
        text += if is_first || piece == Piece::Close { "" } else { ", " };
        text += &piece.source(spelling);
    }
    text
}

impl<'a> Piece<'a> {
    /// The tokens that a program would print for it.
    pub fn printed(self, keeps_nulls: bool) -> impl Iterator<Item = Self> {
        let (single, words) = match self {
            Self::Open | Self::Close | Self::Void => (None, Vec::new()),
            Self::Null => (keeps_nulls.then_some(Self::Null), Vec::new()),
            Self::Text(text) => (
                None,
                text.split_whitespace().map(|word| Self::Text(word.to_owned().into())).collect(),
            ),
            other => (Some(other), Vec::new()),
        };
        single.into_iter().chain(words)
    }

    pub fn source(&self, spelling: &Spelling) -> Cow<'a, str> {
        Cow::Borrowed(match *self {
            Self::Open => "[",
            Self::Close => "]",
            Self::Null | Self::Void => spelling.null,
            Self::Boolean(value) => spelling.booleans[usize::from(value)],
            Self::Number(text) | Self::Word(text) => text,
            Self::Text(ref text) => return serde_json::Value::from(&**text).to_string().into(),
        })
    }
}
