//! Statements: repeats, alternatives, graphs and sums.

use super::Parser;
use super::lexer::Class;
use crate::shape::expression::{Bounds, Expression, Term};
use crate::shape::syntax::{Edges, Extent, Field, FieldId, GraphRules, Item, Kind, Repeat, Sum};
use crate::text::{Fault, Span, Token};

/// Each is looked at whenever a value is drawn.
const MAX_SUMS: usize = 16;

/// A `sum` may stand before, inside or after its repeat, so its names are found last of all.
pub(super) struct PendingSum<'a> {
    span: Span,
    names: Vec<Token<'a>>,
    limit: Expression,
}

impl<'a> Parser<'a> {
    /// Statements, up to a `}` or the end.
    pub(super) fn items(&mut self) -> Result<Vec<Item>, Fault> {
        let mut items = Vec::new();
        loop {
            while self.take("\n") {}
            if self.at_block_end() {
                return Ok(items);
            }
            let start = self.peek().token.start;
            match self.keyword() {
                "repeat" => items.push(self.repeat(start)?),
                "either" => items.push(self.either()?),
                "tree" => items.push(self.edges(start, true)?),
                "graph" => items.push(self.edges(start, false)?),
                "sum" => self.sum_bound(start)?,
                _ => items.extend(self.line()?),
            }
            if !self.at_block_end() && !self.take("\n") {
                return Err(self.peek().expected("a comma or the end of the line"));
            }
        }
    }

    fn at_block_end(&self) -> bool {
        self.peek().class == Class::End || self.peek().token.text == "}"
    }

    fn at_field(&self) -> bool {
        matches!(self.peek_ahead(1).token.text, ":" | "[")
    }

    /// Takes the keyword that starts a statement. A field may have a keyword for its name.
    fn keyword(&mut self) -> &'a str {
        let word = self.peek().token.text;
        let is_keyword = ["repeat", "either", "tree", "graph", "sum"].contains(&word);
        if is_keyword && !self.at_field() { self.advance().token.text } else { "" }
    }

    fn block(&mut self) -> Result<Vec<Item>, Fault> {
        let opening = self.peek().token;
        self.require("{")?;
        let items = self.items()?;
        if !self.take("}") {
            return Err(opening.fault("this `{` is never closed"));
        }
        Ok(items)
    }

    fn repeat(&mut self, start: usize) -> Result<Item, Fault> {
        let (name, turns) = if self.peek_ahead(1).token.text == "in" {
            let name = self.name()?;
            self.advance();
            let low = self.expression()?;
            self.require("..")?;
            (Some(name), Bounds { low, high: self.expression()? })
        } else {
            let high = self.expression()?;
            let low = Expression { span: high.span.clone(), term: Term::Constant(1) };
            (None, Bounds { low, high })
        };
        let turns = Bounds { low: self.count(turns.low), high: self.count(turns.high) };
        let span = self.span_from(start);
        let (counter, body) = self.scoped(|parser| {
            let kind = Kind::Integer(turns.clone());
            let counter = name.map(|name| Field::new(name.text, name.span(), Extent::One, kind));
            Ok((counter.map(|counter| parser.declare(counter)).transpose()?, parser.block()?))
        })?;
        if body.is_empty() {
            return Err(Fault::at(span, "this repeats nothing"));
        }
        self.outer_repeats.retain(|inner| inner.start < start);
        self.outer_repeats.push(self.span_from(start));
        Ok(Item::Repeat(Repeat { span, turns, counter, body }))
    }

    fn either(&mut self) -> Result<Item, Fault> {
        let mut forms = vec![self.scoped(Self::block)?];
        loop {
            let after_block = self.next;
            while self.take("\n") {}
            if self.at_field() || !self.take("or") {
                self.next = after_block;
                return Ok(Item::Either(forms));
            }
            forms.push(self.scoped(Self::block)?);
        }
    }

    fn edges(&mut self, start: usize, is_tree: bool) -> Result<Item, Fault> {
        let vertices = self.expression()?;
        let count = if is_tree { None } else { Some(self.expression()?) };
        let count = count.map(|count| self.count(count));
        let rules = if is_tree {
            GraphRules { connected: true, acyclic: true, ..GraphRules::default() }
        } else {
            self.graph_rules()?
        };
        for id in vertices.fields() {
            self.fields[id].is_count = true;
            self.fields[id].counts_values |= rules.connected;
        }
        let span = self.span_from(start);
        let mut body = Vec::new();
        if self.take(",") || self.at_field() {
            let first = self.fields.len();
            body = self.scoped(Self::line)?;
            self.fields[first].check_shares_line()?;
        }
        Ok(Item::Edges(Edges { span, vertices, count, rules, body }))
    }

    fn graph_rules(&mut self) -> Result<GraphRules, Fault> {
        let mut rules = GraphRules::default();
        loop {
            let before = self.next;
            let has_comma = self.take(",");
            let word = self.peek();
            if word.class != Class::Name || self.at_field() {
                self.next = if has_comma { before } else { self.next };
                return Ok(rules);
            }
            match self.advance().token.text {
                "connected" => rules.connected = true,
                "directed" => rules.directed = true,
                "acyclic" => rules.acyclic = true,
                "multi" => rules.multi = true,
                "loops" => rules.loops = true,
                _ => return Err(word.expected("connected, directed, acyclic, multi or loops")),
            }
        }
    }

    fn sum_bound(&mut self, start: usize) -> Result<(), Fault> {
        let mut names = Vec::new();
        while names.is_empty() || self.take("*") {
            let is_length =
                self.peek_ahead(1).token.text == "(" && self.take("len") && self.take("(");
            names.push(self.name()?);
            if is_length {
                self.require(")")?;
            }
        }
        self.require("<=")?;
        let limit = self.expression()?;
        if self.sums.len() == MAX_SUMS || names.len() > MAX_SUMS {
            return Err(Fault::at(
                self.span_from(start),
                format!("a shape may have at most {MAX_SUMS} sums, of as many factors"),
            ));
        }
        self.sums.push(PendingSum { span: self.span_from(start), names, limit });
        Ok(())
    }

    pub(super) fn resolve_sum(&self, sum: &PendingSum<'_>) -> Result<Sum, Fault> {
        let factors = sum.names.iter().map(|&name| self.summed_fields(name));
        let factors: Vec<_> = factors.collect::<Result<_, _>>()?;
        let terms: Vec<Vec<FieldId>> = match &factors[..] {
            [fields] => fields.iter().map(|&id| vec![id]).collect(),
            _ => {
                let mut product: Vec<_> = factors.iter().map(|fields| fields[0]).collect();
                product.sort_unstable();
                vec![product]
            }
        };
        if sum.limit.fields().iter().any(|limit| terms.iter().flatten().any(|id| id <= limit)) {
            let message = "this limit must be known before the values that it bounds";
            return Err(Fault::at(sum.limit.span.clone(), message));
        }
        Ok(Sum {
            span: sum.span.clone(),
            terms,
            limit: sum.limit.clone(),
            limit_fields: sum.limit.fields(),
        })
    }

    /// The fields called `name` in the nearest repeat that has one, looking back first.
    fn summed_fields(&self, name: Token<'_>) -> Result<Vec<FieldId>, Fault> {
        let is_summed = |field: &Field| field.name == name.text && field.size_bounds().is_some();
        let named: Vec<_> =
            (0..self.fields.len()).filter(|&id| is_summed(&self.fields[id])).collect();
        let (before, after): (Vec<_>, Vec<_>) =
            self.outer_repeats.iter().partition(|repeat| repeat.start < name.start);
        let inside = |repeat: &Span| -> Vec<_> {
            named
                .iter()
                .copied()
                .filter(|&id| repeat.contains(&self.fields[id].span.start))
                .collect()
        };
        (before.into_iter().rev().chain(after).map(inside).find(|fields| !fields.is_empty()))
            .ok_or_else(|| name.expected("the name of an integer inside a repeat"))
    }
}
