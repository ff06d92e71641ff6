//! Text from a user: decoding it, naming places in it, and showing it safely.
//!
//! This crate is internal to puzzlewise: its API may change in any release.
//!
//! - A [`Source`] is decoded text with a name.
//! - A [`Token`] is a part of that text that knows its place. It can be read as an exact number.
//! - A [`Diagnostic`] says what is wrong, and where. It stays data until the last step, when
//!   [`Source::render`] or an editor shows it. Its [`Advice`] names no flag and no button: each face
//!   gives its own [`Wording`].
//!
//! ```
//! use puzzlewise_text::{Source, Token};
//!
//! let source = Source::new("heights.txt", "q7");
//! let error = Token::whole(source.text()).integer::<u64>().unwrap_err();
//! assert!(source.render(&error).contains("heights.txt:1:1"));
//! ```

mod advice;
mod decode;
mod diagnostic;
mod excerpt;
mod number;
mod source;
mod token;

pub use advice::{Advice, Mention, Wording};
pub use diagnostic::{Diagnostic, Span};
pub use excerpt::{Excerpt, listed};
pub use number::{Numeral, plain_digits};
pub use source::Source;
pub use token::{Integer, Token};

/// `text` with its control characters made visible, so that it cannot drive a terminal.
pub fn visible(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
            _ if c.is_control() => '\u{fffd}',
            _ => c,
        })
        .collect()
}

/// [`visible`], and cut off with an ellipsis after `limit` characters.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    }
}

/// The words and numbers in `text`, in lower case. `rowOne` and `row_one` both have two.
pub fn words_of(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.chars());
    let is_joined = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(is_joined).filter(|word| word[0].is_alphanumeric());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

/// A count with its noun, which must have a plural in -s: `1 row`, `2 rows`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `text` for a CSV file. A spreadsheet would run a cell that starts as a formula does.
pub fn as_cell(text: &str) -> String {
    format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" })
}

/// `word`, quoted if a shell would change it.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:,=+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    if !cfg!(windows) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    // Both cmd and PowerShell take these. For other words, PowerShell's quotes are the safe ones.
    if !word.ends_with('\\') && !word.contains(['$', '`', '%', '!', '"', '“', '”', '„', '\n'])
    {
        return format!("\"{word}\"");
    }
    let doubled =
        word.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c))));
    format!("'{}'", String::from_iter(doubled))
}
