//! The fields of a line.

use std::collections::HashSet;

use super::Parser;
use super::lexer::{Class, Lexeme};
use crate::shape::expression::Bounds;
use crate::shape::syntax::{Extent, Field, Item, Kind};
use crate::text::{Fault, Span};

const MAX_ALPHABET: usize = 1024;
const MAX_WORD_BYTES: usize = 64;

impl Parser<'_> {
    /// Fields with commas between them.
    pub(super) fn line(&mut self) -> Result<Vec<Item>, Fault> {
        let mut ids = Vec::new();
        while ids.is_empty() || self.take(",") {
            let field = self.field()?;
            ids.push(self.declare(field)?);
        }
        if ids.len() > 1 {
            ids.iter().try_for_each(|&id| self.fields[id].check_shares_line())?;
        }
        self.fields[ids[ids.len() - 1]].ends_line = true;
        Ok(ids.into_iter().map(Item::Field).collect())
    }

    fn field(&mut self) -> Result<Field, Fault> {
        let first = self.peek();
        if first.class == Class::Quoted {
            let kind = Kind::Word(self.words()?);
            return Ok(Field::new("", self.span_from(first.token.start), Extent::One, kind));
        }
        let name = self.name().map_err(|_| first.expected("a field, such as `n: 1..100`"))?;
        let extent = self.extent()?;
        self.require(":").map_err(|fault| fault.help("a field is written as `n: 1..100`"))?;
        let kind = self.kind(&extent)?;
        let mut field = Field::new(name.text, self.span_from(name.start), extent, kind);
        loop {
            let word = self.peek().token;
            match word.text {
                "sorted" => field.sorted = true,
                "distinct" => field.distinct = true,
                _ => return Ok(field),
            }
            let has_once = matches!(&field.kind, Kind::Text { once, .. } if !once.is_empty());
            if has_once || matches!(field.extent, Extent::One | Extent::Grid { .. }) {
                let message =
                    format!("only a list or a string without `once` can be {}", word.text);
                return Err(word.fault(message));
            }
            self.advance();
        }
    }

    fn extent(&mut self) -> Result<Extent, Fault> {
        if !self.take("[") {
            return Ok(Extent::One);
        }
        let length = self.expression()?;
        if self.peek().token.text == ".." {
            let bounds = self.bounds_from(length)?;
            self.require("]")?;
            if self.peek().token.text == "[" {
                return Err(range_in_grid(bounds.span()));
            }
            return nonempty(bounds).map(Extent::Unwritten);
        }
        self.require("]")?;
        if !self.take("[") {
            return Ok(Extent::List(self.count(length)));
        }
        let columns = self.expression()?;
        if self.peek().token.text == ".." {
            return Err(range_in_grid(self.bounds_from(columns)?.span()));
        }
        self.require("]")?;
        Ok(Extent::Grid { rows: self.count(length), columns: self.count(columns) })
    }

    fn kind(&mut self, extent: &Extent) -> Result<Kind, Fault> {
        let first = self.peek();
        let is_negative = first.token.text == "-";
        if self.peek_ahead(1 + usize::from(is_negative)).token.text == "|" {
            return self.words().map(Kind::Word);
        }
        if first.class != Class::Quoted {
            return nonempty(self.bounds()?).map(Kind::Integer);
        }
        if matches!(extent, Extent::One) {
            if first.content().chars().count() == 1 {
                return self.words().map(Kind::Word);
            }
            return Err(first.token.fault("this could be a word or a set of characters").help(
                "for a string give its length, as in `s[1]`; a fixed word needs no name before it",
            ));
        }
        let mut alphabet = characters(self.advance())?;
        let once = if self.take("once") { characters(self.advance())? } else { Vec::new() };
        alphabet.retain(|c| !once.contains(c));
        if alphabet.is_empty() {
            return Err(first.token.fault("no character is left besides those placed `once`"));
        }
        Ok(Kind::Text { alphabet, once })
    }

    /// `add|remove|"+"|-1`
    fn words(&mut self) -> Result<Vec<String>, Fault> {
        let (mut words, mut seen) = (Vec::new(), HashSet::new());
        while words.is_empty() || self.take("|") {
            let sign = if self.take("-") { "-" } else { "" };
            let lexeme = self.advance();
            let word = [sign, lexeme.content()].concat();
            if !matches!(lexeme.class, Class::Name | Class::Number(_) | Class::Quoted) {
                return Err(lexeme.expected("a word").help("quote an odd word, as in `\"+\"`"));
            }
            if word.is_empty() || word.contains(|c: char| c.is_whitespace() || c.is_control()) {
                return Err(lexeme.expected("one word, without spaces"));
            }
            if word.len() > MAX_WORD_BYTES {
                return Err(lexeme.expected(&format!("a word of at most {MAX_WORD_BYTES} bytes")));
            }
            if seen.insert(word.clone()) {
                words.push(word);
            }
        }
        Ok(words)
    }
}

impl Field {
    pub(super) fn new(name: &str, span: Span, extent: Extent, kind: Kind) -> Self {
        let (sorted, distinct, ends_line, is_count, counts_values, caps_count) = Default::default();
        Self {
            name: name.into(),
            span,
            extent,
            kind,
            sorted,
            distinct,
            ends_line,
            is_count,
            counts_values,
            caps_count,
        }
    }

    pub(super) fn check_shares_line(&self) -> Result<(), Fault> {
        let cause = match (&self.extent, &self.kind) {
            (Extent::Grid { .. }, _) => "a grid needs lines of its own",
            _ if self.may_hold_spaces() => "a string that may hold spaces needs a line of its own",
            _ => return Ok(()),
        };
        Err(Fault::at(self.span.clone(), cause))
    }

    pub(in crate::shape) fn may_hold_spaces(&self) -> bool {
        matches!(&self.kind, Kind::Text { alphabet, once }
            if alphabet.iter().chain(once).any(|c| c.is_whitespace()))
    }
}

fn range_in_grid(span: Span) -> Fault {
    Fault::at(span, "a grid's size cannot be a range")
        .help("for lines of different lengths, write `repeat n { s[1..9]: ... }`")
}

fn nonempty(bounds: Bounds) -> Result<Bounds, Fault> {
    if bounds.fields().is_empty()
        && let (low, high) = bounds.values(&[])?
        && low > high
    {
        return Err(Fault::at(bounds.span(), format!("this range is empty: {low} is over {high}")));
    }
    Ok(bounds)
}

/// Expands `a-z`, and keeps the order in which the characters are written.
fn characters(quoted: Lexeme<'_>) -> Result<Vec<char>, Fault> {
    let written: Vec<char> = quoted.content().chars().collect();
    if quoted.class != Class::Quoted || written.is_empty() {
        return Err(quoted.expected("characters in quotes, such as `\"a-z\"`"));
    }
    let (mut set, mut seen) = (Vec::new(), HashSet::new());
    let mut rest = &written[..];
    while let [first, ..] = *rest {
        let (last, length) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if last < first {
            return Err(quoted
                .token
                .fault("a range of characters runs backwards here")
                .help("a `-` is a character only where it comes first or last"));
        }
        set.extend((first..=last).filter(|&c| seen.insert(c)).take(MAX_ALPHABET + 1));
        if set.len() > MAX_ALPHABET || set.iter().any(|c| c.is_control()) {
            return Err(quoted.expected(&format!("at most {MAX_ALPHABET} printable characters")));
        }
        rest = &rest[length..];
    }
    Ok(set)
}
