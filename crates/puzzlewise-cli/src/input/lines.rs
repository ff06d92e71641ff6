//! The lines of a text that may hold data.

use super::words::is_wall;
use crate::text::Token;

/// Yields lines without their comments. Passes over blank lines and rows, Markdown's fences and
/// a spreadsheet's `sep=` line.
#[derive(Debug, Clone)]
pub struct Lines<'a> {
    rest: Token<'a>,
    /// Whether a blank line came before the line last yielded.
    pub after_gap: bool,
    after_comment: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: Token::whole(text), after_gap: false, after_comment: false }
    }

    /// Whether the first line of `text`, which ends at `end`, is a bare `#` beside a comment.
    fn pads_comment(&self, text: &str, end: usize) -> bool {
        let next_is_comment = || text[end..].lines().nth(1).and_then(comment_start) == Some(0);
        text[..end].trim_end() == "#" && (self.after_comment || next_is_comment())
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.after_gap = false;
        while !self.rest.text.is_empty() {
            let text = self.rest.text;
            let end = memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len());
            let comment = comment_start(&text[..end]).or(self.pads_comment(text, end).then_some(0));
            self.after_comment = comment == Some(0);
            let line = self.rest.part(&text[..comment.unwrap_or(end)]);
            self.rest = self.rest.part(&text[text.len().min(end + 1)..]);
            if line.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\x1a'))
            {
                self.after_gap |= comment.is_none();
            } else if !is_markup(line.text) {
                return Some(line);
            }
        }
        None
    }
}

fn is_markup(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    line.starts_with("```") || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

fn comment_start(line: &str) -> Option<usize> {
    let first = memchr::memchr2(b'#', b'/', line.as_bytes())?;
    let stands_apart = |at: usize| {
        line[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || ",;)]}".contains(c))
    };
    let slashes = line[first..].find("//").map(|at| first + at).filter(|&at| stands_apart(at));
    let hash = hash_comment_start(&line[..slashes.unwrap_or(line.len())]);
    hash.filter(|&at| stands_apart(at) || line[at..].starts_with("# ")).or(slashes)
}

/// `#` is also a wall, so it starts a comment only if words follow.
fn hash_comment_start(line: &str) -> Option<usize> {
    let first = line.find('#')?;
    if ["# --", "# ==", "# **"].iter().any(|rule| line[first..].starts_with(rule)) {
        return Some(first);
    }
    let whole = Token::whole(line);
    // In `# l 1`, a lone letter among numbers is a slip.
    let is_prose = !line[first..].contains(char::is_numeric) || line[first..].contains(['=', ':']);
    let words = line[first..].split(|c: char| !c.is_alphanumeric()).map(|word| whole.part(word));
    let word = words
        .filter(|word| word.text.starts_with(char::is_alphabetic))
        .find(|word| !is_wall(word.text) && (is_prose || word.text.chars().nth(1).is_some()))?;
    let hash = line[..word.start].rfind('#')?;
    (!continues_cell(&line[hash + 1..])).then(|| line[..hash].trim_end_matches('#').len())
}

/// Whether a `#` before `rest` is a cell, or starts a spreadsheet's error such as `#DIV/0!`.
fn continues_cell(rest: &str) -> bool {
    let (code, after) = rest.split_at(rest.find([' ', '\t', ',', ';']).unwrap_or(rest.len()));
    match rest.chars().next() {
        Some(' ') => false,
        Some('\t') => rest[1..].trim_end().contains('\t'),
        Some(first) if first.is_alphanumeric() => {
            let more_words =
                after.strip_prefix(' ').is_some_and(|text| text.starts_with(char::is_alphabetic));
            !code.contains(char::is_lowercase) && !more_words
        }
        _ => true,
    }
}
