//! From a statement as people save it to its sections, with every formula in one notation.

mod copied;
mod html;
mod markdown;
mod notation;
mod sections;
mod sentences;
mod tex;

pub use sections::Document;
pub use sentences::{asides, sentences, text_of, with_bounds_aside};

#[derive(Debug, Clone, Default)]
pub struct Line {
    pub text: String,
    /// Whether its markup says that it is shown as it is typed.
    pub is_verbatim: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Html,
    Markdown,
    Tex,
    /// Typed, or copied from a browser.
    Plain,
}

impl Markup {
    /// The content decides, since pasted text has no file name.
    pub fn of(text: &str) -> Self {
        let is_page = regex!(r"(?i)^\s*<(!doctype|html|meta|body|div)").is_match(text);
        let markdown =
            regex!(r"(?m)^(```|#{1,6} +\**[A-Za-z]{2}|\W*\*\*(Input|Example|Constraints))");
        if !is_page && markdown.is_match(text) {
            Self::Markdown
        } else if is_page || regex!(r"(?i)</(p|div|pre|li|h\d)>").is_match(text) {
            Self::Html
        } else if regex!(r"\\(section|subsection|InputFile|problemname)").is_match(text) {
            Self::Tex
        } else {
            Self::Plain
        }
    }

    pub fn lines(self, text: &str) -> Vec<Line> {
        match self {
            Self::Html => html::lines(text),
            Self::Markdown => html::lines(&markdown::to_html(text)),
            Self::Tex => html::lines(&tex::to_html(text)),
            Self::Plain => Vec::from_iter(
                copied::rejoined(text)
                    .lines()
                    .map(|text| Line { text: text.into(), is_verbatim: false }),
            ),
        }
    }
}
