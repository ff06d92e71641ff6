//! A named text, and errors that show a place in it.

use anyhow::{Result, anyhow};
use unicode_width::UnicodeWidthStr;

use super::{Fault, Span, clipped, decode, visible};

/// How many characters of a long line are shown on each side of a fault.
const CONTEXT: usize = 24;

/// Decoded text whose lines all end in `\n`, with the name to use for it in errors.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: visible(name), text: decode::unify_line_ends(text.into()) }
    }

    /// Finds the encoding of `bytes`, and refuses what is not text.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self> {
        match decode::to_text(bytes) {
            Ok(text) => Ok(Self::new(name, text)),
            Err(fault) => Err(Self::new(name, "").locate(fault)),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error that gives the name, line and column of `fault`, and underlines it.
    pub fn locate(&self, fault: Fault) -> anyhow::Error {
        let place = match fault.span {
            Some(span) => self.excerpt(span),
            None => format!(" --> {}", self.name),
        };
        let help = fault.help.map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        anyhow!("{}\n{place}{help}", fault.message)
    }

    fn excerpt(&self, span: Span) -> String {
        let (above, rest) = self.text.split_at_checked(span.start).unwrap_or((&self.text, ""));
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));

        let line = (memchr::memchr_iter(b'\n', above.as_bytes()).count() + 1).to_string();
        let column = before.chars().count() + 1;
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((start @ 1.., _)) => format!("…{}", visible(&before[start..])),
            _ => visible(before),
        };
        let is_clipped = marked.chars().nth(CONTEXT).is_some();
        let after = if is_clipped { String::new() } else { clipped(after, CONTEXT) };
        let marked = clipped(marked, CONTEXT);

        let gutter = " ".repeat(line.len());
        let underline = " ".repeat(before.width()) + &"^".repeat(marked.width().max(1));
        format!(
            "{gutter}--> {}:{line}:{column}\n{line} | {before}{marked}{after}\n{gutter} | {underline}",
            self.name
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, span: Span) -> String {
        Source::new("in.txt", text).locate(Fault::at(span, "bad").help("mend it")).to_string()
    }

    #[test]
    fn underlines_the_place() {
        let expected = "bad\n --> in.txt:2:3\n2 | 3 x␛ 4\n  |   ^^\nhelp: mend it";
        assert_eq!(shown("1 2\r3 x\x1b 4\r", 6..8), expected);
    }

    #[test]
    fn clips_a_long_line() {
        let message = shown(&"é ".repeat(100_000), 30_000..200_000);
        assert!(message.contains("in.txt:1:20001"), "{message}");
        assert!(message.lines().all(|line| line.width() < 80), "{message}");
    }
}
