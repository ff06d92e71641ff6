//! The ways in which an expression uses an earlier field.

use super::Parser;
use super::lexer::Class;
use super::operand::{INTEGER, Meaning, Operand, Rounding};
use crate::syntax::{Extent, Field, FieldId, Kind, Probe, Query, Term, Usage};
use puzzlewise_text::{Diagnostic, Token, clipped};

/// The codes of words of several characters start here, above those of single characters.
const FIRST_WORD_CODE: i128 = char::MAX as i128 + 1;

type Reference<'a> = Result<(Term, Meaning<'a>), Diagnostic>;

impl<'a> Parser<'a> {
    /// A name, perhaps with a place after it.
    pub(super) fn named(&mut self, name: Token<'_>) -> Reference<'a> {
        let id = self.referred(name)?;
        let field = &self.fields[id];
        let error = name.error(format!("`{}` is not a single integer", name.text));
        match (&field.extent, &field.kind) {
            (Extent::One, Kind::Integer(_)) => Ok((Term::Field(id), self.value_meaning(id))),
            (Extent::One, _) if self.is_in_condition => {
                Ok((Term::Code(id, field.codes.clone()), self.value_meaning(id)))
            }
            (Extent::One, _) => {
                Err(error.help("a choice of words can be used only in a `require`"))
            }
            _ if self.peek().token.text == "[" => self.element(name, id),
            (Extent::List(_) | Extent::Unwritten(_), _)
                if self.is_in_condition && !field.is_binary_tree() =>
            {
                Ok((self.probe(id, Query::Fingerprint, Vec::new()), Meaning::Whole(id)))
            }
            (Extent::Unwritten(_), _) => {
                Err(error.help(format!("its length is `len({})`", name.text)))
            }
            _ => Err(error),
        }
    }

    /// The inside of `len(...)`.
    pub(super) fn length(&mut self) -> Result<Term, Diagnostic> {
        let name = self.name()?;
        let id = self.referred(name)?;
        match self.fields[id].extent {
            Extent::Unwritten(_) => Ok(Term::Field(id)),
            _ => Err(name.expected("a list or string whose length is a range, as in `s[1..50]`")),
        }
    }

    /// Whether a list's name is all that stands before the next `)`.
    pub(super) fn at_whole_list(&self) -> bool {
        let is_list = |id: FieldId| !matches!(self.fields[id].extent, Extent::One);
        self.peek().class == Class::Name
            && self.peek_ahead(1).token.text == ")"
            && self.look_up(self.peek().token).is_ok_and(is_list)
    }

    /// The inside of `sum(a)`, `min(a)`, `max(a)` or `count(a, x)`.
    pub(super) fn summary(&mut self, query: Query) -> Reference<'a> {
        let name = self.name()?;
        let id = self.referred(name)?;
        if matches!(self.fields[id].extent, Extent::One) {
            return Err(name
                .expected("a list, a string or a grid")
                .help("to bound a total over a repeat, write a line such as `sum n <= 1000`"));
        }
        self.count_operator()?;

        let meaning = self.value_meaning(id);
        if query == Query::Count {
            self.require(",")?;
            let counted = self.nested(Self::sum)?;
            let arguments = vec![self.as_value_of(id, counted)?];
            return Ok((self.probe(id, query, arguments), INTEGER));
        }
        if matches!(meaning, Meaning::Symbol(_)) && (query == Query::Sum || self.has_long_words(id))
        {
            return Err(name.error(format!("`{}` does not hold numbers", name.text)));
        }
        Ok((self.probe(id, query, Vec::new()), meaning))
    }

    /// The brackets of `a[k]` or `grid[r][c]`.
    fn element(&mut self, name: Token<'_>, id: FieldId) -> Reference<'a> {
        if self.fields[id].is_binary_tree() {
            return Err(name.error("the values of a binary tree have no places"));
        }
        self.count_operator()?;
        let is_grid = matches!(self.fields[id].extent, Extent::Grid { .. });
        let mut place = if is_grid { Vec::new() } else { vec![Term::Constant(1)] };
        while place.len() < 2 {
            self.require("[")?;
            place.push(self.nested(Self::sum)?.integer()?);
            self.require("]")?;
        }
        Ok((self.probe(id, Query::At, place), self.value_meaning(id)))
    }

    fn probe(&mut self, list: FieldId, query: Query, arguments: Vec<Term>) -> Term {
        let needs_counts = matches!(query, Query::Min | Query::Max | Query::Count);
        self.fields[list].add_usage(if needs_counts { Usage::Frequencies } else { Usage::Cells });
        Term::Probe(Probe { list, query, arguments })
    }

    fn referred(&mut self, name: Token<'_>) -> Result<FieldId, Diagnostic> {
        let id = self.look_up(name)?;
        let is_of_earlier_list = |list: FieldId| list < self.fields.len();
        if self.fields[id].counted_list().is_some_and(is_of_earlier_list) && !self.is_in_condition {
            let message = "a list's counter can be used only in its bounds, or in a `require`";
            return Err(name.error(message));
        }
        self.fields[id].add_usage(Usage::Value);
        Ok(id)
    }

    /// Of one value of a field.
    pub(super) fn value_meaning(&self, id: FieldId) -> Meaning<'a> {
        match numbers(&texts(&self.fields[id].kind)) {
            Some(_) => Meaning::Number { places: self.fields[id].decimals },
            None => Meaning::Symbol(id),
        }
    }

    /// Such words have codes in no order.
    pub(super) fn has_long_words(&self, id: FieldId) -> bool {
        self.fields[id].codes.iter().any(|&code| code >= FIRST_WORD_CODE)
    }

    /// What [`Field::codes`] is for this kind.
    pub(super) fn codes(&mut self, kind: &Kind) -> Vec<i128> {
        let texts = texts(kind);
        let code = |text: &String| match Vec::from_iter(text.chars())[..] {
            [only] => u32::from(only).into(),
            _ => {
                let next = FIRST_WORD_CODE + self.word_codes.len() as i128;
                *self.word_codes.entry(text.clone()).or_insert(next)
            }
        };
        numbers(&texts).unwrap_or_else(|| texts.iter().map(code).collect())
    }

    /// The term of `operand`, where it is compared with a value of the field `id`.
    pub(super) fn as_value_of(
        &self,
        id: FieldId,
        operand: Operand<'_>,
    ) -> Result<Term, Diagnostic> {
        let field = &self.fields[id];
        let code = |text: &str| code_of(field, text, &operand).map(Term::Constant);
        match (self.value_meaning(id), operand.meaning, &operand.term) {
            (_, Meaning::Quoted(text), _) => code(text),
            (Meaning::Symbol(_), Meaning::Symbol(_), _) => Ok(operand.term),
            (Meaning::Symbol(_), INTEGER, Term::Constant(number)) => code(&number.to_string()),
            (Meaning::Symbol(_), ..) => {
                Err(operand
                    .error(format!("expected a word or a character, as `{}` has", field.name)))
            }
            _ if operand.places()? > field.decimals => {
                Err(operand.error(format!("this has more decimal places than `{}`", field.name)))
            }
            _ => operand.scaled(field.decimals, Rounding::Down),
        }
    }

    /// The term of `operand`, where it is compared with the whole of the field `id`.
    pub(super) fn as_whole_of(
        &self,
        id: FieldId,
        operand: Operand<'_>,
    ) -> Result<Term, Diagnostic> {
        let field = &self.fields[id];
        let is_like = |other: FieldId| match (self.value_meaning(id), self.value_meaning(other)) {
            (Meaning::Symbol(_), Meaning::Symbol(_)) => true,
            (own, other) => own == other,
        };
        match operand.meaning {
            Meaning::Whole(other) if is_like(other) => Ok(operand.term),
            Meaning::Quoted(text) if matches!(field.kind, Kind::Text { .. }) => {
                let codes = text.matches(|_| true).map(|letter| code_of(field, letter, &operand));
                Ok(Term::Text(codes.collect::<Result<_, _>>()?))
            }
            _ => Err(operand
                .error(format!("this cannot be compared with the whole of `{}`", field.name))
                .help("for one of its values, write a place, as in `a[1]`; quote a string")),
        }
    }
}

/// The words or characters of a field, in the order in which they are numbered.
fn texts(kind: &Kind) -> Vec<String> {
    match kind {
        Kind::Integer(_) => Vec::new(),
        Kind::Word(words) => words.clone(),
        Kind::Text { alphabet, once } => alphabet.iter().chain(once).map(char::to_string).collect(),
    }
}

/// `None` unless each is an integer, written in the usual way.
fn numbers(texts: &[String]) -> Option<Vec<i128>> {
    let number =
        |text: &String| text.parse::<i64>().ok().filter(|value| value.to_string() == *text);
    texts.iter().map(|text| number(text).map(i128::from)).collect()
}

fn code_of(field: &Field, text: &str, operand: &Operand<'_>) -> Result<i128, Diagnostic> {
    let index = texts(&field.kind).iter().position(|known| known == text);
    index.map(|index| field.codes[index]).ok_or_else(|| match field.kind {
        Kind::Integer(_) => operand.error("this is text, not a number"),
        _ => operand.error(format!("`{}` never has `{}`", field.name, clipped(text, 40))),
    })
}
