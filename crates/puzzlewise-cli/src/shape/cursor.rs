//! A place in an input that is being read against a shape.

use crate::text::{Fault, Token};

/// Hands out the words of one line after another.
#[derive(Clone)]
pub struct Cursor<'a, Lines> {
    lines: Lines,
    /// What is left of the current line of the input.
    rest: Token<'a>,
    /// Whether the current line of the shape has taken a word.
    has_started: bool,
    last_end: usize,
    pub splits_at_commas: bool,
}

impl<'a, Lines: Iterator<Item = Token<'a>>> Cursor<'a, Lines> {
    pub fn new(mut lines: Lines) -> Self {
        let rest = lines.next().unwrap_or(Token::whole(""));
        Self { lines, rest, has_started: false, last_end: 0, splits_at_commas: false }
    }

    /// The next word of this line. Blank lines before a line's first word are passed over.
    #[inline]
    pub fn word(&mut self) -> Option<Token<'a>> {
        if self.has_started { self.word_here() } else { self.word_anywhere() }
    }

    /// The next word, on whichever line.
    #[inline]
    pub fn word_anywhere(&mut self) -> Option<Token<'a>> {
        loop {
            if let Some(word) = self.word_here() {
                return Some(word);
            }
            self.rest = self.lines.next()?;
        }
    }

    /// The next word, if the current line of the input has one.
    #[inline]
    pub fn word_here(&mut self) -> Option<Token<'a>> {
        let splits =
            |c: char| c.is_whitespace() || (self.splits_at_commas && matches!(c, ',' | ';'));
        let text = self.rest.text.trim_start_matches(splits);
        let (word, rest) = text.split_at(text.find(splits).unwrap_or(text.len()));
        let word = self.rest.part(word);
        self.rest = self.rest.part(rest);
        if word.text.is_empty() {
            return None;
        }
        (self.has_started, self.last_end) = (true, word.span().end);
        Some(word)
    }

    /// All of the current line, with its spaces.
    pub fn whole_line(&mut self) -> Token<'a> {
        let line = self.rest;
        (self.rest, self.has_started, self.last_end) =
            (line.part(&line.text[line.text.len()..]), true, line.span().end);
        line
    }

    /// Moves to the next line. An empty list's blank line may be left out.
    pub fn end_line(&mut self) -> Result<(), Fault> {
        if self.has_started || self.rest.text.trim().is_empty() {
            if let Some(extra) = self.word_here() {
                return Err(extra.expected("the end of the line"));
            }
            self.rest = self.lines.next().unwrap_or(self.rest);
        }
        self.has_started = false;
        Ok(())
    }

    pub fn end_input(&mut self) -> Result<(), Fault> {
        self.word_anywhere().map_or(Ok(()), |extra| Err(extra.expected("the end of the input")))
    }

    /// A fault just after the last word taken.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::at(self.last_end..self.last_end, message)
    }

    /// The fault that `what` should follow the last word taken.
    pub fn missing(&self, what: &str) -> Fault {
        self.fault(format!("expected {what}, but there is no more"))
    }
}

pub fn lines_of(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    text.split('\n').map(move |line| Token::whole(text).part(line))
}
