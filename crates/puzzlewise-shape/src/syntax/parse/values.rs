//! What follows a field's colon: its values, and the words that qualify them.

use std::collections::HashSet;

use super::Parser;
use super::lexer::{Class, Lexeme, MAX_DECIMALS};
use super::operand::{Operand, Rounding};
use crate::syntax::{
    Bounds, Decimal, Extent, Field, Grammar, Kind, ListRules, MAX_ALPHABET, Order, Structure,
};
use puzzlewise_text::{Diagnostic, Token};

const MAX_WORD_BYTES: usize = 64;

const QUALIFIERS: [&str; 6] =
    ["sorted", "descending", "distinct", "decimals", "balanced", "binary"];

impl<'a> Parser<'a> {
    /// Also returns the decimal places.
    pub(super) fn kind(&mut self, extent: &Extent) -> Result<(Kind, u32), Diagnostic> {
        let first = self.peek();
        let is_negative = first.token.text == "-";
        if self.peek_ahead(1 + usize::from(is_negative)).token.text == "|" {
            return Ok((Kind::Word(self.words()?), 0));
        }
        if first.class != Class::Quoted {
            return self.numbers();
        }
        if matches!(extent, Extent::One) {
            if first.content().chars().count() == 1 {
                return Ok((Kind::Word(self.words()?), 0));
            }
            return Err(first.token.error("this could be a word or a set of characters").help(
                "for a string give its length, as in `s[1]`; a fixed word needs no name before it",
            ));
        }
        let mut alphabet = characters(self.advance())?;
        self.check_set(first);
        let once = if self.take("once") { characters(self.advance())? } else { Vec::new() };
        alphabet.retain(|c| !once.contains(c));
        if alphabet.is_empty() {
            return Err(first.token.error("no character is left besides those placed `once`"));
        }
        Ok((Kind::Text { alphabet, once }, 0))
    }

    /// `low..high`, or one expression that is both.
    fn numbers(&mut self) -> Result<(Kind, u32), Diagnostic> {
        let first_lexeme = self.next;
        let low = self.operand()?;
        let high = if self.take("..") {
            self.operand()?
        } else {
            self.check_lone(first_lexeme, |low, high| format!("{low}..{high}"));
            low.clone()
        };
        let places = self.decimals_ahead()?;
        if places.is_none() {
            self.check_integers([&low, &high], first_lexeme)?;
        }
        let places = places.unwrap_or(0);
        let mut lexemes = self.lexemes[first_lexeme..self.next].iter();
        if let Some(sign) = lexemes.find(|lexeme| places > 0 && lexeme.token.text == "/") {
            let note = sign.token.error("a division of integers rounds down to an integer");
            self.notes.push(note.help("for a half, write `0.5`"));
        }
        let low = low.expression(places, Rounding::Up)?;
        let bounds = Bounds { low, high: high.expression(places, Rounding::Down)? };
        Ok((Kind::Integer(nonempty_bounds(bounds, places)?), places))
    }

    /// The number after a `decimals` among the next words.
    fn decimals_ahead(&self) -> Result<Option<u32>, Diagnostic> {
        let word = |ahead: &usize| self.peek_ahead(*ahead).token.text;
        let mut words = (0..).take_while(|ahead| QUALIFIERS.contains(&word(ahead)));
        let Some(ahead) = words.find(|ahead| word(ahead) == "decimals") else { return Ok(None) };
        let count = self.peek_ahead(ahead + 1);
        match count.class {
            Class::Number(places) if places <= MAX_DECIMALS.into() => Ok(Some(places as u32)),
            _ => Err(count.expected(&format!("a number of places, at most {MAX_DECIMALS}"))),
        }
    }

    /// For bounds without `decimals`, which start at `first_lexeme`.
    fn check_integers(
        &mut self,
        ends: [&Operand<'_>; 2],
        first_lexeme: usize,
    ) -> Result<(), Diagnostic> {
        let help = "for numbers with a decimal point, add `decimals 3`, with your number of places";
        for end in ends {
            end.places()?;
            end.clone().integer().map_err(|error| error.help(help))?;
        }
        self.check_points(first_lexeme);
        Ok(())
    }

    /// `add|remove|"+"|-1`
    pub(super) fn words(&mut self) -> Result<Vec<String>, Diagnostic> {
        let (mut words, mut seen) = (Vec::new(), HashSet::new());
        while words.is_empty() || self.take("|") {
            let sign = if self.take("-") { "-" } else { "" };
            let lexeme = self.advance();
            let word = [sign, lexeme.content()].concat();
            if matches!(lexeme.class, Class::Symbol | Class::Pattern | Class::LineEnd | Class::End)
            {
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

    pub(super) fn at_qualifier(&self) -> bool {
        QUALIFIERS.contains(&self.peek().token.text)
    }

    /// Takes words such as `sorted`.
    pub(super) fn qualify(&mut self, field: &mut Field) -> Result<(), Diagnostic> {
        let (mut has_decimals, mut said) = (false, Qualifiers::default());
        while self.at_qualifier() {
            let word = self.advance().token;
            match word.text {
                "decimals"
                    if matches!(field.kind, Kind::Integer(_))
                        && field.pool().is_none()
                        && !has_decimals =>
                {
                    self.advance();
                    has_decimals = true;
                    continue;
                }
                "decimals" => {
                    return Err(word.error("`decimals` goes once after a range of numbers"));
                }
                "sorted" => _ = said.rules.order.get_or_insert(Order::Ascending),
                "descending" => said.rules.order = Some(Order::Descending),
                "distinct" => said.rules.distinct = true,
                "binary" => said.is_binary = true,
                _ => said.brackets = Some(self.brackets(field, word)?),
            }
            field.structure = said.structure(field, word)?;
        }
        Ok(())
    }

    /// Takes what follows `balanced`.
    fn brackets(&mut self, field: &mut Field, word: Token<'_>) -> Result<Grammar, Diagnostic> {
        let error = word.error("only a string whose characters come in pairs can be balanced");
        let error =
            error.help("write each opening bracket before its closing one, as in `\"()[]\"`");
        let Kind::Text { alphabet, .. } = &mut field.kind else { return Err(error) };
        if alphabet.len() % 2 == 1 || matches!(field.structure, Structure::Grammar(_)) {
            return Err(error);
        }
        let brackets = alphabet.len();
        let mut others = if self.take("with") { characters(self.advance())? } else { Vec::new() };
        others.retain(|other| !alphabet.contains(other));
        alphabet.extend(&others);
        Ok(Grammar::Brackets { pairs: brackets as i128 / 2, others: others.len() as i128 })
    }
}

/// The words after a field's values, in any mix.
#[derive(Default)]
struct Qualifiers {
    rules: ListRules,
    is_binary: bool,
    brackets: Option<Grammar>,
}

impl Qualifiers {
    /// Refuses a wrong mix at `word`, the latest of them.
    fn structure(&self, field: &Field, word: Token<'_>) -> Result<Structure, Diagnostic> {
        let message = match &self.brackets {
            _ if field.pool().is_some() && self.is_binary => {
                "a binary tree cannot have its values from a list"
            }
            _ if field.is_single() && word.text == "distinct" => {
                let error = word.error("only a list, a string or a grid can be distinct");
                return Err(error
                    .help("for a value that differs in each turn, write `repeat n distinct {`"));
            }
            _ if field.once_count() > 0 || field.is_single() => {
                &format!("only a list or a string without `once` can be {}", word.text)
            }
            _ if matches!(field.extent, Extent::Grid { .. }) && word.text != "distinct" => {
                &format!("a grid cannot be {}", word.text)
            }
            _ if matches!(field.extent, Extent::Grid { .. }) && field.is_text() => {
                return Err(word
                    .error("a grid of characters cannot be distinct")
                    .help("for rows that differ, write `repeat n distinct { row[m]: \"a-z\" }`"));
            }
            Some(_) if self.rules != ListRules::default() => {
                "a balanced string cannot be sorted or distinct"
            }
            _ if self.is_binary && !matches!(field.kind, Kind::Integer(_)) => {
                "a binary tree holds numbers"
            }
            _ if self.is_binary && field.counters != [None; 2] => {
                "a binary tree cannot have a counter"
            }
            Some(brackets) => return Ok(Structure::Grammar(brackets.clone())),
            None if self.is_binary => return Ok(Structure::BinaryTree(self.rules)),
            None if let Some(pool) = field.pool() => return Ok(Structure::OneOf(pool, self.rules)),
            None if field.varies_by_place() => return Ok(Structure::ByPlace(self.rules)),
            None => return Ok(Structure::Plain(self.rules)),
        };
        Err(word.error(message))
    }
}

pub fn nonempty_bounds(bounds: Bounds, places: u32) -> Result<Bounds, Diagnostic> {
    if bounds.low.term.is_constant()
        && bounds.high.term.is_constant()
        && let (low, high) = bounds.values(&[])?
        && low > high
    {
        let [low, high] = [low, high].map(|units| Decimal { units, places });
        return Err(Diagnostic::at(
            bounds.span(),
            format!("this range is empty: {low} is greater than {high}"),
        ));
    }
    Ok(bounds)
}

/// Expands `a-z`, and keeps the order in which the characters are written.
pub(super) fn characters(quoted: Lexeme<'_>) -> Result<Vec<char>, Diagnostic> {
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
                .error("a range of characters runs backwards here")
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
