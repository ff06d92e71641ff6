//! The tokens of source code, without its comments.

use std::collections::HashMap;
use std::ops::Range;

use puzzlewise_text::Token;

use super::Syntax;

/// Indices of tokens.
pub type Stretch = Range<usize>;

/// Words, numbers, quoted texts, and other characters one at a time.
pub struct Tokens<'a> {
    pub source: &'a str,
    pub syntax: &'static dyn Syntax,
    pub all: Vec<Token<'a>>,
    /// The lines for a preprocessor, which are not in `all`.
    pub directives: Vec<Vec<Token<'a>>>,
    /// For each opening bracket, its closing one. For any other token, itself.
    partners: Vec<usize>,
    /// The innermost opening bracket that is not yet closed before each token.
    parents: Vec<Option<usize>>,
    places: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str, syntax: &'static dyn Syntax) -> Self {
        let (mut all, mut directives) = (Vec::<Token<'a>>::new(), Vec::<Vec<_>>::new());
        let (mut rest, mut directive_end) = (source, 0);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let Some(first) = rest.chars().next() else { break };
            if let Some(length) = syntax.comment_length(rest) {
                rest = &rest[length..];
                continue;
            }
            let previous = all.last().map_or("", |token| token.text);
            let length = syntax.special_token_length(rest, previous);
            let token = Token::whole(source)
                .part(&rest[..length.unwrap_or_else(|| token_length(rest, first))]);
            if first == '#' && syntax.has_directives() && token.start >= directive_end {
                let mut ends = rest.match_indices('\n').map(|(at, _)| at);
                directive_end = token.start
                    + ends.find(|&at| !rest[..at].trim_end().ends_with('\\')).unwrap_or(rest.len());
                directives.push(Vec::new());
            }
            match directives.last_mut().filter(|_| token.start < directive_end) {
                Some(directive) => directive.push(token),
                None => all.push(token),
            }
            rest = &rest[token.text.len()..];
        }
        let (mut partners, mut open) = (Vec::from_iter(0..all.len()), Vec::new());
        let (mut parents, mut places) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (index, token) in all.iter().enumerate() {
            parents.push(open.last().copied());
            places.entry(token.text).or_default().push(index);
            match token.text {
                "(" | "[" | "{" => open.push(index),
                ")" | "]" | "}" => {
                    open.pop().into_iter().for_each(|opening| partners[opening] = index)
                }
                _ => {}
            }
        }
        Self { source, syntax, all, directives, partners, parents, places }
    }

    /// Empty past either end.
    pub fn text(&self, index: usize) -> &'a str {
        self.all.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize, distance: usize) -> &'a str {
        self.text(index.wrapping_sub(distance))
    }

    pub fn words(&self, stretch: Stretch) -> Vec<&'a str> {
        stretch.map(|index| self.text(index)).collect()
    }

    /// Whether the tokens from `index` on are `words`.
    pub fn are(&self, index: usize, words: &[&str]) -> bool {
        words.iter().zip(index..).all(|(word, index)| self.text(index) == *word)
    }

    /// Whether `words` stand together anywhere in `stretch`.
    pub fn contain(&self, stretch: Stretch, words: &[&str]) -> bool {
        self.places(words[0], stretch).any(|index| self.are(index, words))
    }

    /// Where `word` stands in `stretch`.
    pub fn places(&self, word: &str, stretch: Stretch) -> impl Iterator<Item = usize> + use<'_> {
        let all = self.places.get(word).map_or(&[][..], Vec::as_slice);
        let later = &all[all.partition_point(|&index| index < stretch.start)..];
        later.iter().copied().take_while(move |&index| index < stretch.end)
    }

    /// The bracket that a token is in. For a closing bracket, the one that it closes.
    pub fn parent(&self, index: usize) -> Option<usize> {
        *self.parents.get(index)?
    }

    /// A quoted text, without its quotes.
    pub fn quoted(&self, index: usize) -> Option<&'a str> {
        let (text, quotes) = (self.text(index), ['"', '\'', '`']);
        text.starts_with(quotes).then(|| text.trim_matches(quotes))
    }

    pub fn everything(&self) -> Stretch {
        0..self.all.len()
    }

    /// The bracket that closes the one at `index`, or else `index`.
    pub fn closing(&self, index: usize) -> usize {
        self.partners.get(index).copied().unwrap_or(index)
    }

    /// The tokens between the bracket at `index` and its partner.
    pub fn inside(&self, index: usize) -> Stretch {
        index + 1..self.closing(index).max(index + 1)
    }

    /// The indices in `stretch`, without what is inside or closes a bracket.
    pub fn outer(&self, stretch: Stretch) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(stretch.start), |&index| Some(self.closing(index) + 1))
            .take_while(move |&index| index < stretch.end)
    }

    /// `stretch`, cut at the commas that are in no bracket, `<>` included.
    pub fn split_at_commas(&self, stretch: Stretch) -> Vec<Stretch> {
        let (mut parts, mut start, mut angles) = (Vec::new(), stretch.start, 0_usize);
        for index in self.outer(stretch.clone()) {
            match self.text(index) {
                "<" if self.syntax.has_generics() => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                "," if angles == 0 => parts.push(std::mem::replace(&mut start, index + 1)..index),
                _ => {}
            }
        }
        parts.push(start..stretch.end);
        parts.into_iter().filter(|part| !part.is_empty()).collect()
    }

    /// The source from the first of these tokens to the last.
    pub fn source_of(&self, stretch: Stretch) -> &'a str {
        match self.all.get(stretch) {
            Some([first, .., last]) => &self.source[first.start..last.span().end],
            Some([only]) => only.text,
            _ => "",
        }
    }

    /// The white space and comments before a token.
    pub fn gap_before(&self, index: usize) -> &'a str {
        let start = self.all.get(index.wrapping_sub(1)).map_or(0, |token| token.span().end);
        &self.source[start..self.all.get(index).map_or(self.source.len(), |token| token.start)]
    }

    /// How far the token is indented, if it starts a line.
    pub fn indent(&self, index: usize) -> Option<usize> {
        let (gap, is_continued) = (self.gap_before(index), self.before(index, 1) == "\\");
        let line = gap.rsplit_once('\n').map(|(_, line)| line).or((index == 0).then_some(gap));
        line.filter(|_| !is_continued)
            .map(|line| line.trim_start_matches('\u{feff}').chars().count())
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| is_in_word(c) && !c.is_numeric())
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Up to the end of `close`, if `text` starts with `open`.
pub fn enclosed_length(text: &str, open: &str, close: &str) -> Option<usize> {
    let rest = text.strip_prefix(open)?;
    Some(rest.find(close).map_or(text.len(), |at| open.len() + at + close.len()))
}

fn token_length(text: &str, first: char) -> usize {
    match first {
        '"' | '\'' => quoted_length(text, &text[..1]),
        '0'..='9' => text.find(|c| !is_in_word(c) && c != '.').unwrap_or(text.len()),
        _ if is_in_word(first) => text.find(|c| !is_in_word(c)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

/// A quote that is never closed ends with its line, so that one slip does not hide the rest.
pub fn quoted_length(text: &str, quote: &str) -> usize {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' if quote.len() == 1 && quote != "`" => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}
