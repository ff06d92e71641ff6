//! The lexer. Every value of every typed input comes through it.

use puzzlewise_text::Token;

use super::layout::Layout;
use super::lines::Lines;
use super::marks::{is_decimal, is_grouped};
use super::plain::is_plain;
use super::separator::{BARS, Separator};
use super::spelling::{QUOTES, is_digits, is_square, is_value};

/// No label or declaration is longer, in bytes.
const MAX_LABEL: usize = 120;

/// Calls that only convert what they are given: `array([1, 2])`, `int64(5)`.
const CONVERSIONS: [&str; 10] =
    ["array", "asarray", "matrix", "tensor", "list", "set", "tuple", "int", "uint", "float"];

/// Calls that list their arguments: `List.of(1, 2)`.
const CONSTRUCTORS: [&str; 6] = ["of", "aslist", "c", "listof", "arrayof", "intarrayof"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Value,
    /// A whole line of bare values, for the fast path.
    PlainLine,
    /// With the `=` or `:` left off.
    Label,
    /// A bracket that holds values, with the bracket that will close it.
    Open(char),
    /// A bracket that only wraps other brackets or one value.
    Wrapper(char),
    Close(char),
    /// A quote around several values.
    Quote,
    /// The `[1]` that R prints before values.
    Position,
    /// `and`, `vec!` or `new int[]`.
    Syntax,
    Separator(char),
    /// `""`.
    EmptyCell,
    /// A row label with no values after it.
    EmptyRow,
    /// Text that does not fit the table's layout, with what was expected.
    Misplaced(&'static str),
    LineEnd,
}

/// A token's kind, its text, and how many bytes it takes with its quotes or its sign.
type Found<'a> = (Kind, &'a str, usize);

#[derive(Debug, Clone)]
pub struct Lexer<'a, 'l> {
    lines: Lines<'a>,
    layout: &'l Layout<'a>,
    wants_words: bool,
    /// The data left on this line, or `None` before a line.
    rest: Option<Token<'a>>,
    previous: Kind,
    follows_equals: bool,
    open_brackets: usize,
    /// The quote that closes a quoted literal, such as `"[1, 2]"`.
    open_quote: Option<char>,
    /// Whether R's `[1]` has been seen.
    pub is_in_vector: bool,
}

impl<'a, 'l> Lexer<'a, 'l> {
    pub fn new(lines: Lines<'a>, layout: &'l Layout<'a>, wants_words: bool) -> Self {
        Self {
            lines,
            layout,
            wants_words,
            rest: None,
            previous: Kind::LineEnd,
            follows_equals: false,
            open_brackets: 0,
            open_quote: None,
            is_in_vector: false,
        }
    }

    pub fn rest_of_line(&self) -> &'a str {
        self.rest.map_or("", |rest| rest.text)
    }

    /// Whether a blank line comes before the next line.
    pub fn gap_follows(&self) -> bool {
        let mut lines = self.lines.clone();
        lines.next().is_some() && lines.after_gap
    }

    /// The next token. With `allows_plain_line`, that may be a whole line.
    // A copy in each caller is faster, but the page would have to download them all.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn advance(&mut self, allows_plain_line: bool) -> Option<(Kind, Token<'a>)> {
        let rest = match self.rest {
            Some(rest) => rest,
            None => {
                let line = self.lines.next()?;
                let data = self.layout.data(line);
                self.rest = Some(line.part(&line.text[line.text.len()..]));
                match data {
                    Err((place, expected)) => return Some((Kind::Misplaced(expected), place)),
                    Ok(data) if data.text.trim().is_empty() => return Some((Kind::EmptyRow, line)),
                    Ok(data) if allows_plain_line && self.is_plain(data.text) => {
                        return Some((Kind::PlainLine, data));
                    }
                    Ok(data) => data,
                }
            }
        };
        let has_tabs = self.layout.separator == Separator::Tab;
        let text =
            rest.text.trim_start_matches(|c: char| c.is_whitespace() && !(has_tabs && c == '\t'));
        let Some(first) = text.chars().next() else {
            (self.rest, self.previous) = (None, Kind::LineEnd);
            return Some((Kind::LineEnd, rest.part(text)));
        };
        let (kind, shown, length) = self.token(text, first);
        match kind {
            Kind::Open(_) => self.open_brackets += 1,
            Kind::Close(_) => self.open_brackets = self.open_brackets.saturating_sub(1),
            Kind::Position => self.is_in_vector = true,
            _ => {}
        }
        (self.rest, self.previous) = (Some(rest.part(&text[length..])), kind);
        self.follows_equals = kind == Kind::Label && text[..length].ends_with('=');
        Some((kind, rest.part(shown)))
    }

    fn is_plain(&self, line: &str) -> bool {
        let may_have_decimals = self.layout.separator.allows_decimal_commas() && line.contains(',');
        let may_have_and = self.wants_words && (line.contains('d') || line.contains('D'));
        self.open_brackets == 0 && !may_have_decimals && !may_have_and && is_plain(line)
    }

    /// The token that starts `text`.
    #[inline(always)]
    fn token(&mut self, text: &'a str, first: char) -> Found<'a> {
        let single = |kind| (kind, &text[..first.len_utf8()], first.len_utf8());
        match first {
            '0'..='9' => self.number(text),
            ',' | ';' | '\t' => single(Kind::Separator(first)),
            ')' | ']' | '}' => single(Kind::Close(first)),
            '(' => single(Kind::Open(')')),
            '[' => self.r_position(text).unwrap_or(single(Kind::Open(']'))),
            '{' if self.holds_labels(&text[1..]) => single(Kind::Wrapper('}')),
            '{' => single(Kind::Open('}')),
            _ if self.layout.separator.is(first) => single(Kind::Separator('|')),
            _ if self.open_quote.take_if(|quote| *quote == first).is_some() => single(Kind::Quote),
            _ if QUOTES.contains(&first) => self.quoted(text, first),
            _ if first.is_alphabetic() || first == '_' => self.named(text),
            _ => self.number(text),
        }
    }

    /// A value. `2,5` is one value if it is a whole cell, outside brackets.
    #[inline(always)]
    fn number(&self, text: &'a str) -> Found<'a> {
        let (found, separator) = (value(text), self.layout.separator);
        if !separator.allows_decimal_commas() || !text[found.2..].starts_with(',') {
            return found;
        }
        let starts_cell = self.open_brackets == 0
            && !matches!(self.previous, Kind::Value | Kind::Separator(',') | Kind::Quote);
        let cell = || text.split(|c| separator.is(c)).next().unwrap_or(text).trim_end();
        let cell = starts_cell.then(cell).filter(|cell| is_decimal(cell));
        cell.map_or(found, |cell| (Kind::Value, cell, cell.len()))
    }

    fn r_position(&self, text: &'a str) -> Option<Found<'a>> {
        let (number, after) = head(text)[1..].split_once("] ")?;
        let is_before_value = after.split_whitespace().next().is_some_and(|word| {
            is_value(word.trim_matches('"')) || is_square(word.trim_matches('"')) || word == "NA"
        });
        let is_position = number == "1" || (self.is_in_vector && is_digits(number));
        let length = number.len() + "[]".len();
        (is_position && is_before_value && self.open_brackets == 0)
            .then(|| (Kind::Position, &text[..length], length))
    }

    /// Whether a `{` before `text` opens a JSON object.
    fn holds_labels(&self, text: &str) -> bool {
        let next_line = || self.lines.peek().map_or("", |line| line.text);
        let text = if text.trim().is_empty() { next_line() } else { text }.trim_start();
        let key_end = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_ \"'".contains(c));
        key_end.starts_with(':') && !text.starts_with(char::is_numeric)
    }

    fn quoted(&mut self, text: &'a str, quote: char) -> Found<'a> {
        let inside = &text[quote.len_utf8()..];
        let Some((length, closing)) = inside.match_indices(QUOTES).next() else {
            return value(text);
        };
        let (content, after) = (inside[..length].trim(), &inside[length + closing.len()..]);
        if let Some(rest) = after.trim_start().strip_prefix([':', '=']) {
            return (Kind::Label, content, text.len() - rest.len());
        }
        // `"2,5"` is a decimal, unless the puzzle takes words and there is no other cell.
        let is_alone =
            self.wants_words && self.previous == Kind::LineEnd && after.trim().is_empty();
        let has_commas = content.matches(',').count() > usize::from(!is_alone)
            && (self.wants_words || !is_grouped(content, |c| c == ','));
        if has_commas || content.contains(|c: char| c.is_whitespace() || "[({".contains(c)) {
            self.open_quote = closing.chars().next();
            return (Kind::Quote, &text[..quote.len_utf8()], quote.len_utf8());
        }
        let kind = if content.is_empty() { Kind::EmptyCell } else { Kind::Value };
        (kind, content, text.len() - after.len())
    }

    /// A label, a call, the start of a literal in some language, or a word.
    fn named(&self, text: &'a str) -> Found<'a> {
        let end =
            text.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(text.len());
        let (word, after) = text.split_at(end);
        if word.eq_ignore_ascii_case("and") {
            return (Kind::Syntax, word, end);
        }
        if let Some(kind) = after.strip_prefix('(').and_then(|inside| call(word, inside)) {
            return (kind, &text[..=end], end + 1);
        }
        if word == "vec" && after.starts_with("![") {
            return (Kind::Syntax, &text[..=end], end + 1);
        }
        let is_data = self.follows_equals || is_square(word) || is_value(word);
        if word == "new"
            && let Some(bracket) = head(text).find(['{', '('])
        {
            if text[bracket..].starts_with('(') {
                return (Kind::Wrapper(')'), &text[..=bracket], bracket + 1);
            }
            return (Kind::Syntax, &text[..bracket], bracket);
        }
        match label(text) {
            Some((name, length)) if !is_data || !name.contains(' ') => (Kind::Label, name, length),
            _ => value(text),
        }
    }
}

impl<'a> Iterator for Lexer<'a, '_> {
    type Item = (Kind, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(false)
    }
}

#[inline(always)]
fn value(text: &str) -> Found<'_> {
    let ends_value = |c: char| match c {
        ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'' | '`' | '”' | '’' => true,
        _ => c.is_whitespace() || BARS.contains(&c),
    };
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = text[digits..].char_indices().skip(usize::from(digits == 0));
    let end = rest.find(|&(_, c)| ends_value(c)).map_or(text.len(), |(at, _)| digits + at);
    (Kind::Value, &text[..end], end)
}

fn call(name: &str, inside: &str) -> Option<Kind> {
    let name = name.rsplit('.').next()?.trim_end_matches(char::is_numeric).to_lowercase();
    let is_scalar = name.ends_with("int") || name == "float";
    let wraps =
        is_scalar || inside.trim_start().starts_with(['[', '(', '{']) || inside.trim().is_empty();
    match name.as_str() {
        name if CONVERSIONS.contains(&name) && wraps => Some(Kind::Wrapper(')')),
        name if CONSTRUCTORS.contains(&name) => Some(Kind::Open(')')),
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
