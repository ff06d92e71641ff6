//! The pieces of text that has brackets or labels.

use super::cells::{Delimiter, has_decimal_comma};
use super::lines::Lines;
use super::words::{QUOTES, is_square, is_value};
use crate::text::Token;

/// No label or declaration is longer, in bytes.
const MAX_LABEL: usize = 120;

/// Calls that only convert what they are given: `array([1, 2])`, `int64(5)`.
const CONVERSIONS: [&str; 10] =
    ["array", "asarray", "matrix", "tensor", "list", "set", "tuple", "int", "uint", "float"];

/// Calls that list their arguments: `List.of(1, 2)`.
const CONSTRUCTORS: [&str; 6] = ["of", "aslist", "c", "listof", "arrayof", "intarrayof"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Value,
    /// With the `=` or `:` left off.
    Label,
    /// A bracket that holds values, with the bracket that will close it.
    Open(char),
    /// A bracket that only wraps other brackets or one value.
    Wrapper(char),
    Close(char),
    Comma,
    Semicolon,
    LineEnd,
}

#[derive(Debug, Clone)]
pub struct Lexer<'a> {
    lines: Lines<'a>,
    rest: Option<Token<'a>>,
    /// Whether the first word of each line is to be passed over.
    has_row_labels: bool,
    previous: Piece,
    follows_equals: bool,
    open_brackets: usize,
    has_semicolons: bool,
    /// The quote that closes a quoted literal, such as `"[1, 2]"`.
    open_quote: Option<char>,
}

impl<'a> Lexer<'a> {
    pub fn new(lines: Lines<'a>, has_row_labels: bool) -> Self {
        let (rest, follows_equals, open_brackets, has_semicolons, open_quote) = Default::default();
        let previous = Piece::LineEnd;
        let mut lexer = Self {
            lines,
            rest,
            has_row_labels,
            previous,
            follows_equals,
            open_brackets,
            has_semicolons,
            open_quote,
        };
        lexer.start_line();
        lexer
    }

    fn start_line(&mut self) {
        self.previous = Piece::LineEnd;
        self.rest = self.lines.next().map(|line| {
            let delimiter = Delimiter::of(line.text);
            self.has_semicolons = delimiter == Delimiter::Semicolon;
            let second = self.has_row_labels.then(|| delimiter.cells(line).nth(1)).flatten();
            let start = second
                .map_or(0, |cell| line.text[..cell.start - line.start].trim_end_matches('"').len());
            line.part(&line.text[start..])
        });
    }

    /// The `2,5` that starts `text`, if it is a whole cell between semicolons and outside brackets.
    fn decimal_cell(&self, text: &'a str) -> Option<&'a str> {
        let starts_cell = matches!(self.previous, Piece::Semicolon | Piece::Label | Piece::LineEnd);
        let cell = (self.has_semicolons && self.open_brackets == 0 && starts_cell)
            .then(|| text.split(';').next())??;
        Some(cell.trim_end()).filter(|cell| has_decimal_comma(cell) && is_value(cell))
    }

    /// The piece that starts `text`, the part of it to show, and how much of `text` it takes.
    fn piece(&mut self, text: &'a str, first: char) -> (Option<Piece>, &'a str, usize) {
        let single = |piece| (piece, &text[..first.len_utf8()], first.len_utf8());
        match first {
            ',' => single(Some(Piece::Comma)),
            ';' => single(Some(Piece::Semicolon)),
            ')' | ']' | '}' => single(Some(Piece::Close(first))),
            '(' => single(Some(Piece::Open(')'))),
            '[' => single(Some(Piece::Open(']'))),
            '{' if self.holds_labels(&text[1..]) => single(Some(Piece::Wrapper('}'))),
            '{' => single(Some(Piece::Open('}'))),
            _ if self.open_quote.take_if(|quote| *quote == first).is_some() => single(None),
            _ if QUOTES.contains(&first) => self.quoted(text, first),
            _ if first.is_alphabetic() || first == '_' => self.named(text),
            _ => self
                .decimal_cell(text)
                .map_or_else(|| value(text), |cell| (Some(Piece::Value), cell, cell.len())),
        }
    }

    /// Whether a `{` before `text` opens a JSON object.
    fn holds_labels(&self, text: &str) -> bool {
        let next_line = || self.lines.peek().map_or("", |line| line.text);
        let text = if text.trim().is_empty() { next_line() } else { text }.trim_start();
        let key_end = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_ \"'".contains(c));
        key_end.starts_with(':') && !text.starts_with(char::is_numeric)
    }

    fn quoted(&mut self, text: &'a str, quote: char) -> (Option<Piece>, &'a str, usize) {
        let inside = &text[quote.len_utf8()..];
        let Some((length, closing)) = inside.match_indices(QUOTES).next() else {
            return value(text);
        };
        let (content, after) = (inside[..length].trim(), &inside[length + closing.len()..]);
        if let Some(rest) = after.trim_start().strip_prefix([':', '=']) {
            return (Some(Piece::Label), content, text.len() - rest.len());
        }
        // `"2,5"` among other cells is a decimal, but alone it is a quoted list.
        let is_alone =
            self.previous == Piece::LineEnd && after.trim().is_empty() && self.open_brackets == 0;
        if content.contains(|c: char| c.is_whitespace() || "[({".contains(c))
            || content.matches(',').count() > usize::from(!is_alone)
        {
            self.open_quote = closing.chars().next();
            return (None, "", quote.len_utf8());
        }
        (Some(Piece::Value), content, text.len() - after.len())
    }

    /// A label, a call, the start of a literal in some language, or a word.
    fn named(&self, text: &'a str) -> (Option<Piece>, &'a str, usize) {
        let end =
            text.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(text.len());
        let (word, after) = text.split_at(end);
        if word.eq_ignore_ascii_case("and") {
            return (None, word, end);
        }
        if let Some(piece) = after.strip_prefix('(').and_then(|inside| call(word, inside)) {
            return (Some(piece), &text[..=end], end + 1);
        }
        if word == "vec" && after.starts_with("![") {
            return (None, word, end + 1);
        }
        let is_data = self.follows_equals || is_square(word) || is_value(word);
        if word == "new"
            && let Some(bracket) = head(text).find(['{', '('])
        {
            let is_call = text[bracket..].starts_with('(');
            return (is_call.then_some(Piece::Wrapper(')')), word, bracket + usize::from(is_call));
        }
        match label(text) {
            Some((name, length)) if !is_data || !name.contains(' ') => {
                (Some(Piece::Label), name, length)
            }
            _ => value(text),
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (Piece, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.rest?;
            let text = rest.text.trim_start();
            let Some(first) = text.chars().next() else {
                self.start_line();
                return Some((Piece::LineEnd, rest.part(text)));
            };
            let (piece, shown, length) = self.piece(text, first);
            self.rest = Some(rest.part(&text[length..]));
            if let Some(piece) = piece {
                match piece {
                    Piece::Open(_) => self.open_brackets += 1,
                    Piece::Close(_) => self.open_brackets = self.open_brackets.saturating_sub(1),
                    _ => {}
                }
                self.previous = piece;
                self.follows_equals = piece == Piece::Label && text[..length].ends_with('=');
                return Some((piece, rest.part(shown)));
            }
        }
    }
}

fn value(text: &str) -> (Option<Piece>, &str, usize) {
    let ends_value = |c: char| c.is_whitespace() || ",;()[]{}\"'”’".contains(c);
    let end =
        text.char_indices().skip(1).find(|&(_, c)| ends_value(c)).map_or(text.len(), |(at, _)| at);
    (Some(Piece::Value), &text[..end], end)
}

fn call(name: &str, inside: &str) -> Option<Piece> {
    let name = name.rsplit('.').next()?.trim_end_matches(char::is_numeric).to_lowercase();
    let is_scalar = name.ends_with("int") || name == "float";
    let wraps =
        is_scalar || inside.trim_start().starts_with(['[', '(', '{']) || inside.trim().is_empty();
    match name.as_str() {
        name if CONVERSIONS.contains(&name) && wraps => Some(Piece::Wrapper(')')),
        name if CONSTRUCTORS.contains(&name) => Some(Piece::Open(')')),
        _ => None,
    }
}

fn head(text: &str) -> &str {
    let end = (0..=MAX_LABEL.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// `A =`, `Row 1:` or `vector<int> a[3] =`: the name, and the length with the sign.
fn label(text: &str) -> Option<(&str, usize)> {
    let is_in_name =
        |c: char| c.is_alphanumeric() || c.is_whitespace() || "_.'’<>[]&*-".contains(c);
    let mut end = head(text).find(|c| !is_in_name(c))?;
    while text[end..].starts_with("::") {
        end += 2 + head(text)[(end + 2).min(head(text).len())..].find(|c| !is_in_name(c))?;
    }
    let (name, sign) = match text[..end].split_once("<-") {
        Some((name, _)) => (name, "<-"),
        // C++ may leave out the sign: `vector<int> a{1, 2}`.
        None if text[end..].starts_with('{') && text[..end].contains("> ") => (&text[..end], ""),
        None => {
            (&text[..end], [":=", "=", ":"].into_iter().find(|sign| text[end..].starts_with(sign))?)
        }
    };
    let mut words = name.split_whitespace().rev();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_numeric() || c == '-' || c == '[');
    // A number may end a label, as in `Row 1:`, but `at 22:22` is a time.
    let ends_well = words.next().is_some_and(|last| {
        !is_number(last) || !text[name.len() + sign.len()..].starts_with(char::is_numeric)
    });
    let is_balanced = name.matches('[').count() == name.matches(']').count();
    (ends_well && is_balanced && !words.any(|word| is_number(word) && word != "[]"))
        .then(|| (name.trim_end(), name.len() + sign.len()))
}
