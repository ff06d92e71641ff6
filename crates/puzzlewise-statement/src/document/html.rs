//! The text that a browser would show, with superscripts and subscripts as in TeX.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::Line;
use crate::is_among;

const BLOCKS: &str =
    "p div br li ul ol h1 h2 h3 h4 h5 h6 tr td th table section pre hr dt dd blockquote";
const UNSHOWN: &str = "script style title button nav svg noscript select textarea math";

/// MathJax and KaTeX hold each formula several times. Only its source is read.
const RENDERED_FORMULAS: [&str; 3] = ["MathJax", "katex-html", "MJX_Assistive_MathML"];
const BUTTONS: [&str; 2] = ["input-output-copier", "btn-copy"];

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    line: String,
    is_verbatim: bool,
    /// The element that is being left out, and how many of its name are open.
    hidden: Option<(String, usize)>,
    is_in_formula: bool,
    has_english: bool,
    /// Where formulas have a tag of their own, code is a character or a word of the input.
    quotes_code: bool,
}

pub fn lines(html: &str) -> Vec<Line> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page {
        has_english: html.contains("lang-en"),
        quotes_code: html.contains("<var"),
        ..Page::default()
    };
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.open(&tag),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.end_line();
    page.lines
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|it| String::from_utf8_lossy(it))
                .unwrap_or_default()
        };
        let class = attribute("class");
        if attribute("type").starts_with("math/tex") || attribute("encoding").ends_with("x-tex") {
            return self.is_in_formula = true;
        }
        if let Some((hidden, depth)) = &mut self.hidden {
            return *depth += usize::from(hidden == name);
        }
        let is_hidden = is_among(UNSHOWN, name)
            || RENDERED_FORMULAS.iter().chain(&BUTTONS).any(|it| class.contains(it))
            || (self.has_english && class.contains("lang-ja"));
        if is_hidden && !tag.self_closing {
            return self.hidden = Some((name.into(), 1));
        }
        match name {
            "sup" => self.line += "^{",
            "sub" => self.line += "_{",
            "code" if self.quotes_code && !self.is_verbatim => self.line.push('"'),
            // Old statements have pictures of formulas, which cannot be read.
            "img" if class.contains("tex-formula") => self.line += "<?>",
            _ if is_among(BLOCKS, name) => self.end_line(),
            _ => {}
        }
        self.is_verbatim |= name == "pre";
    }

    fn close(&mut self, name: &str) {
        if std::mem::take(&mut self.is_in_formula) {
            return;
        }
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth -= usize::from(hidden == name);
            return self.hidden = self.hidden.take().filter(|(_, depth)| *depth > 0);
        }
        if name == "sup" || name == "sub" {
            self.line.push('}');
        } else if name == "code" && self.quotes_code && !self.is_verbatim {
            self.line.push('"');
        } else if name == "var" && self.line.ends_with("dots") {
            // The next formula must not lengthen this command.
            self.line += "{}";
        } else if is_among(BLOCKS, name) {
            self.end_line();
            self.is_verbatim &= name != "pre";
            if is_among("p pre li", name) && !self.is_verbatim {
                self.lines.push(Line::default());
            }
        }
    }

    fn write(&mut self, text: &str) {
        if self.hidden.is_some() && !self.is_in_formula {
            return;
        }
        for (index, part) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if self.is_verbatim => self.push_line(),
                _ => self.line.push(' '),
            }
            self.line += part;
        }
    }

    fn end_line(&mut self) {
        if self.line.trim().is_empty() { self.line.clear() } else { self.push_line() }
    }

    fn push_line(&mut self) {
        let text = std::mem::take(&mut self.line);
        let text = if self.is_verbatim { text } else { text.trim().into() };
        self.lines.push(Line { text, is_verbatim: self.is_verbatim });
    }
}
