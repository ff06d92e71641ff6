//! The tokens of the notation.

use crate::text::{Fault, Numeral, Token};

const SYMBOLS: [&str; 16] =
    ["..", "<=", ":", ",", "[", "]", "(", ")", "{", "}", "|", "+", "-", "*", "/", "^"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Name,
    Number(i128),
    Quoted,
    Symbol,
    LineEnd,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Lexeme<'a> {
    pub class: Class,
    pub token: Token<'a>,
}

impl<'a> Lexeme<'a> {
    /// The text, without its quotes if it has any.
    pub fn content(self) -> &'a str {
        let text = self.token.text;
        if self.class == Class::Quoted { &text[1..text.len() - 1] } else { text }
    }

    pub fn expected(self, what: &str) -> Fault {
        match self.class {
            Class::LineEnd | Class::End => {
                self.token.fault(format!("expected {what}, but the line ends"))
            }
            _ => self.token.expected(what),
        }
    }
}

/// The last lexeme is [`Class::End`].
pub fn split(text: &str) -> Result<Vec<Lexeme<'_>>, Fault> {
    let whole = Token::whole(text);
    let mut lexemes = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        if rest.starts_with('#') {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        }
        let (class, length) = classify(whole.part(rest))?;
        lexemes.push(Lexeme { class, token: whole.part(&rest[..length]) });
        if class == Class::End {
            return Ok(lexemes);
        }
        rest = &rest[length..];
    }
}

/// The class and length of the lexeme with which `rest` starts.
fn classify(rest: Token<'_>) -> Result<(Class, usize), Fault> {
    let text = rest.text;
    let Some(first) = text.chars().next() else { return Ok((Class::End, 0)) };
    let here = rest.part(&text[..first.len_utf8()]);
    let word_end = |from: usize| {
        let end = text[from..].find(|c: char| !c.is_alphanumeric() && c != '_');
        end.map_or(text.len(), |end| from + end)
    };
    match first {
        '\n' => Ok((Class::LineEnd, 1)),
        '"' | '\'' => match text[1..].find([first, '\n']) {
            Some(end) if text[1 + end..].starts_with(first) => Ok((Class::Quoted, end + 2)),
            _ => Err(here.fault("this quote is never closed")),
        },
        '0'..='9' => {
            let mut end = word_end(0);
            if text[end..].starts_with('.') && !text[end..].starts_with("..") {
                end = word_end(end + 1);
            }
            let token = rest.part(&text[..end]);
            match Numeral::parse(token.text) {
                Some(Numeral::Whole(value)) => Ok((Class::Number(value), end)),
                Some(Numeral::Huge(_)) => Err(token.fault("this value is past 2^126")),
                Some(Numeral::Fraction(_)) => Err(token.expected("an integer")),
                None => Err(token.expected("an integer").help(
                    "write a product with `*`, as in `2*n`, and quote a word that starts with a digit",
                )),
            }
        }
        _ if first.is_alphabetic() || first == '_' => Ok((Class::Name, word_end(0))),
        _ => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => Ok((Class::Symbol, symbol.len())),
            None => Err(here.expected("a name, a number, a quote or a sign of the notation")),
        },
    }
}
