//! The fields of a line.

use std::sync::Arc;

use super::Parser;
use super::lexer::Class;
use super::values::nonempty_bounds;
use crate::syntax::{
    Bounds, Comparison, Condition, EMPTY_TOKEN, Expression, Extent, Field, FieldId, Grammar, Item,
    Key, Kind, ListRules, Operator, Origin, Repeat, Structure, Term, Usage,
};
use puzzlewise_text::{Diagnostic, Span, Token};

const GRID_SHARES_LINE: &str = "a grid needs lines of its own";

/// What stands in one pair of brackets after a field's name.
enum Axis<'a> {
    Length(Expression),
    Range(Bounds),
    Counter(Token<'a>, Bounds),
}

impl<'a> Parser<'a> {
    /// Fields with commas between them.
    fn fields_of_line(&mut self) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        while items.is_empty() || self.take(",") {
            let (name, field) = (self.peek().token, self.field()?);
            self.ask_for_new(name, &field)?;
            items.extend(field);
        }
        Ok(items)
    }

    /// What follows `hidden`.
    pub(super) fn hidden_line(&mut self) -> Result<Vec<Item>, Diagnostic> {
        self.is_in_hidden_line = true;
        let items = self.fields_of_line();
        self.is_in_hidden_line = false;
        items
    }

    pub(super) fn line(&mut self) -> Result<Vec<Item>, Diagnostic> {
        let (first, mut items) = (self.fields.len(), self.fields_of_line()?);
        if items.len() > 1 {
            self.fields[first..].iter().try_for_each(Field::check_shares_line)?;
        }
        match items.last() {
            Some(Item::Field(last)) => self.fields[*last].ends_line = true,
            Some(Item::Repeat(list)) if !is_grid_of_patterns(list) => {
                items.push(self.line_end(list.span.clone())?);
            }
            _ => {}
        }
        for item in items.iter().filter(|_| items.len() > 1) {
            if let Item::Repeat(grid) = item
                && is_grid_of_patterns(grid)
            {
                return Err(Diagnostic::at(grid.span.clone(), GRID_SHARES_LINE));
            }
        }
        Ok(items)
    }

    fn field(&mut self) -> Result<Vec<Item>, Diagnostic> {
        let first = self.peek();
        if first.class == Class::Quoted {
            let kind = Kind::Word(self.words()?);
            let field = Field::new("", self.span_from(first.token.start), Extent::One, kind);
            return Ok(vec![Item::Field(self.declare(field)?)]);
        }
        let name = self.name().map_err(|_| first.expected("a field, such as `n: 1..100`"))?;
        let (extent, counters) = self.extent()?;
        self.require(":").map_err(|error| match name.text {
            "hidden" => error.help("`hidden` starts a line, and hides all of that line"),
            _ => error.help("a field is written as `n: 1..100`"),
        })?;
        let has_counter = counters != [None; 2];
        if self.peek().class == Class::Pattern {
            let token = self.pattern(name)?;
            return self.tokens(name, token, extent, has_counter);
        }
        if self.at_member() {
            let mut member = self.member(name)?;
            if member.is_text() {
                return self.tokens(name, member, extent, has_counter);
            }
            (member.extent, member.counters) = (extent, counters);
            self.qualify(&mut member)?;
            return Ok(vec![Item::Field(self.declare(member)?)]);
        }
        let (kind, decimals) = self.kind(&extent)?;
        let uses_counter = |id: &FieldId| counters.contains(&Some(*id));
        let varies_by_place =
            matches!(&kind, Kind::Integer(bounds) if bounds.fields().iter().any(uses_counter));
        let plain = Field::new(name.text, self.span_from(name.start), extent, kind);
        let mut field = Field { decimals, counters, ..plain };
        if varies_by_place {
            field.structure = Structure::ByPlace(ListRules::default());
        }
        self.qualify(&mut field)?;
        self.ask_for_paths(&mut field)?;
        self.ask_for_even_length(&field)?;
        Ok(vec![Item::Field(self.declare(field)?)])
    }

    /// Also declares the counters.
    fn extent(&mut self) -> Result<(Extent, [Option<FieldId>; 2]), Diagnostic> {
        let mut axes = Vec::new();
        while axes.len() < 2 && self.take("[") {
            axes.push(self.axis()?);
            self.require("]")?;
        }
        let is_grid = axes.len() == 2;
        let list = self.fields.len()
            + axes.iter().filter(|axis| matches!(axis, Axis::Counter(..))).count();
        let (mut lengths, mut counters) = (Vec::new(), [None; 2]);
        for (index, axis) in (usize::from(!is_grid)..).zip(axes) {
            let length = match axis {
                Axis::Range(bounds) if is_grid => return Err(range_in_grid(bounds.span())),
                Axis::Range(bounds) => {
                    return Ok((Extent::Unwritten(nonempty_bounds(bounds, 0)?), counters));
                }
                Axis::Length(length) => length,
                Axis::Counter(name, bounds) => {
                    let length = count_of(&bounds);
                    let counter =
                        Field::new(name.text, name.span(), Extent::One, Kind::Integer(bounds));
                    counters[index] =
                        Some(self.declare(Field { origin: Origin::ListCounter(list), ..counter })?);
                    length
                }
            };
            lengths.push(self.count(length)?);
        }
        let extent = match (lengths.pop(), lengths.pop()) {
            (Some(columns), Some(rows)) => Extent::Grid { rows, columns },
            (Some(length), None) => Extent::List(length),
            _ => Extent::One,
        };
        Ok((extent, counters))
    }

    fn axis(&mut self) -> Result<Axis<'a>, Diagnostic> {
        if let Some((name, bounds)) = self.counter()? {
            return Ok(Axis::Counter(name, bounds));
        }
        let length = self.expression()?;
        match self.peek().token.text {
            ".." => self.bounds_from(length).map(Axis::Range),
            _ => Ok(Axis::Length(length)),
        }
    }

    /// Takes `i in 1..n`, if that is next.
    pub(super) fn counter(&mut self) -> Result<Option<(Token<'a>, Bounds)>, Diagnostic> {
        if self.peek_ahead(1).token.text != "in" {
            return Ok(None);
        }
        let name = self.name()?;
        self.advance();
        let low = self.expression()?;
        Ok(Some((name, self.bounds_from(low)?)))
    }

    /// The rules refuse brackets of an odd length. This clause only helps to draw an even one.
    fn ask_for_even_length(&mut self, field: &Field) -> Result<(), Diagnostic> {
        if let (Some(Grammar::Brackets { others: 0, .. }), Extent::List(length)) =
            (field.grammar(), &field.extent)
        {
            let parity = Term::apply(Operator::Remainder, length.term.clone(), Term::Constant(2));
            let is_even = Condition::Compare(Comparison::Equal, [parity, Term::Constant(0)]);
            self.add_clause(is_even, field.span.clone())?;
        }
        Ok(())
    }

    /// Gives a list whose length is a range a field for its count.
    fn counted(
        &mut self,
        name: Token<'_>,
        extent: Extent,
    ) -> Result<(Option<Item>, Extent), Diagnostic> {
        let Extent::Unwritten(lengths) = extent else { return Ok((None, extent)) };
        let (name, span) = (format!("len({})", name.text), lengths.span());
        let count = Field::new(&name, span.clone(), Extent::One, Kind::Integer(lengths));
        let id =
            self.declare(Field { origin: Origin::PatternCount, usage: Usage::Value, ..count })?;
        Ok((
            Some(Item::Field(id)),
            Extent::List(self.count(Expression { span, term: Term::Field(id) })?),
        ))
    }

    /// One token is a string without a count. A list of tokens is a repeat within a line.
    fn tokens(
        &mut self,
        name: Token<'_>,
        token: Field,
        extent: Extent,
        has_counter: bool,
    ) -> Result<Vec<Item>, Diagnostic> {
        let (count, extent) = self.counted(name, extent)?;
        Ok(count.into_iter().chain([self.token_list(token, extent, has_counter)?]).collect())
    }

    fn token_list(
        &mut self,
        token: Field,
        extent: Extent,
        has_counter: bool,
    ) -> Result<Item, Diagnostic> {
        let span = token.span.clone();
        let is_distinct = matches!(extent, Extent::List(_)) && self.take("distinct");
        if self.at_qualifier() {
            let message = "only `distinct` can follow a pattern, and only in a list";
            return Err(self.peek().token.error(message));
        }
        let (rows, length) = match extent {
            Extent::One => return self.declare(token).map(Item::Field),
            Extent::List(length) if !has_counter => (None, length),
            Extent::Grid { rows, columns } if !has_counter => (Some(rows), columns),
            _ => return Err(Diagnostic::at(span, "a list of patterns cannot have a counter")),
        };
        let token = Field { origin: Origin::PatternToken, ..token };
        if token.may_hold_spaces() {
            return Err(Diagnostic::at(span, "a pattern in a list must not match spaces"));
        }
        if token.may_be_empty_token() && token.matches(EMPTY_TOKEN) {
            let message = format!(
                "an empty token is written as `{EMPTY_TOKEN}`, which this pattern also matches"
            );
            return Err(Diagnostic::at(span, message));
        }
        let repeated = |count: Expression, distinct, body| {
            let turns = Bounds { low: Expression::constant(1, &count.span), high: count };
            Item::Repeat(Repeat {
                span: span.clone(),
                turns,
                counter: None,
                distinct,
                id: None,
                body,
            })
        };
        let token = self.scoped(|parser| parser.declare(token))?;
        self.token_lists.push(token);
        // A hidden token has no text by which two turns would differ.
        let key = Key(Vec::from_iter(self.is_in_hidden_line.then_some(token)));
        let list = repeated(length, is_distinct.then_some(key), vec![Item::Field(token)]);
        self.outer_repeats.push(span.clone());
        let Some(rows) = rows else { return Ok(list) };
        Ok(repeated(rows, None, vec![list, self.line_end(span.clone())?]))
    }

    fn pattern(&mut self, name: Token<'_>) -> Result<Field, Diagnostic> {
        let lexeme = self.advance();
        let span = lexeme.token.span();
        self.check_pattern(lexeme);
        let compile = self
            .compile_pattern
            .ok_or_else(|| lexeme.token.error("no pattern may be used here"))?;
        let (alphabet, automaton) = compile(lexeme.content(), &mut self.pattern_budget)
            .map_err(|error| Diagnostic { span: Some(span.clone()), ..error })?;
        let Some((shortest, longest @ 1..)) = automaton.lengths() else {
            return Err(lexeme.token.error("this pattern matches no text"));
        };
        let [low, high] = [shortest, longest].map(|length| Expression::constant(length, &span));
        let (extent, kind) =
            (Extent::Unwritten(Bounds { low, high }), Kind::Text { alphabet, once: Vec::new() });
        let structure = Structure::Grammar(Grammar::Pattern(Arc::new(automaton)));
        Ok(Field { structure, ..Field::new(name.text, self.span_from(name.start), extent, kind) })
    }

    fn line_end(&mut self, span: Span) -> Result<Item, Diagnostic> {
        let zero = Expression::constant(0, &span);
        let kind = Kind::Integer(Bounds { low: zero.clone(), high: zero.clone() });
        let field = Field::new("", span, Extent::List(zero), kind);
        self.declare(Field { origin: Origin::LineEnd, ends_line: true, ..field }).map(Item::Field)
    }
}

impl Field {
    /// Whether its pattern matches `text`.
    fn matches(&self, text: &str) -> bool {
        self.spelled(text)
            .zip(self.grammar())
            .is_some_and(|(string, grammar)| grammar.accepts(&string))
    }

    pub(super) fn check_shares_line(&self) -> Result<(), Diagnostic> {
        let cause = match (&self.extent, &self.kind) {
            (Extent::Grid { .. }, _) => GRID_SHARES_LINE,
            _ if self.may_hold_spaces() => "a string that may hold spaces needs a line of its own",
            _ => return Ok(()),
        };
        Err(Diagnostic::at(self.span.clone(), cause))
    }
}

fn is_grid_of_patterns(repeat: &Repeat) -> bool {
    matches!(repeat.body[0], Item::Repeat(_))
}

/// How many integers lie within `bounds`.
fn count_of(bounds: &Bounds) -> Expression {
    let difference =
        Term::apply(Operator::Subtract, bounds.high.term.clone(), bounds.low.term.clone());
    let count = Term::apply(Operator::Add, difference, Term::Constant(1));
    Expression { span: bounds.span(), term: Term::apply(Operator::Max, count, Term::Constant(0)) }
}

fn range_in_grid(span: Span) -> Diagnostic {
    Diagnostic::at(span, "a grid's size cannot be a range")
        .help("for lines of different lengths, write `repeat n { s[1..9]: ... }`")
}
