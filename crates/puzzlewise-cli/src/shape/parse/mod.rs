//! From a shape's text to a [`Shape`], by recursive descent.

mod blocks;
mod expressions;
mod fields;
mod lexer;

use super::expression::Expression;
use super::syntax::{Edges, Field, FieldId, Item, Shape};
use crate::text::{Fault, Span, Token};
use blocks::PendingSum;
use lexer::{Class, Lexeme};

const MAX_BYTES: usize = 64 << 10;

/// Of blocks and brackets together. Every walk of a shape recurses this deep at most.
const MAX_DEPTH: usize = 32;

impl Shape {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        if text.len() > MAX_BYTES {
            return Err(Fault::new("a shape may be at most 64 KiB long"));
        }
        let mut parser = Parser { lexemes: lexer::split(text)?, ..Parser::default() };
        let body = parser.items()?;
        if parser.peek().class != Class::End {
            return Err(parser.peek().token.fault("this `}` closes no block"));
        }
        if body.is_empty() {
            return Err(Fault::at(0..0, "the shape describes no input")
                .help("describe each line of the input, as in `n: 1..100`"));
        }
        let sums =
            parser.sums.iter().map(|sum| parser.resolve_sum(sum)).collect::<Result<_, _>>()?;
        let mut fields = parser.fields;
        for id in (0..fields.len()).rev() {
            let bounds =
                fields[id].size_bounds().filter(|_| fields[id].is_size() || fields[id].caps_count);
            for cap in bounds.map(|bounds| bounds.high.fields()).unwrap_or_default() {
                fields[cap].caps_count = true;
            }
        }
        Ok(Self { graph_sizes: graph_sizes(&body), body, fields, sums })
    }
}

/// The graphs of which one size is a field, given after the other size is known.
fn graph_sizes(items: &[Item]) -> Vec<(FieldId, Edges)> {
    let of_item = |item: &Item| match item {
        Item::Repeat(repeat) => graph_sizes(&repeat.body),
        Item::Edges(edges) => {
            let sizes = edges
                .count
                .iter()
                .flat_map(|count| [(count, &edges.vertices), (&edges.vertices, count)]);
            let later = |(size, other): (&Expression, &Expression)| {
                size.as_field().filter(|id| other.fields().iter().all(|known| known < id))
            };
            sizes.filter_map(later).map(|id| (id, edges.clone())).collect()
        }
        Item::Field(_) | Item::Either(_) => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

#[derive(Default)]
struct Parser<'a> {
    lexemes: Vec<Lexeme<'a>>,
    next: usize,
    depth: usize,
    /// The operators of the expression being read.
    operators: usize,
    fields: Vec<Field>,
    /// The fields whose names are in force. Those of the innermost block come last.
    scope: Vec<FieldId>,
    block_start: usize,
    /// The text of each repeat that is inside no other.
    outer_repeats: Vec<Span>,
    sums: Vec<PendingSum<'a>>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Lexeme<'a> {
        self.peek_ahead(0)
    }

    fn peek_ahead(&self, count: usize) -> Lexeme<'a> {
        self.lexemes[(self.next + count).min(self.lexemes.len() - 1)]
    }

    fn advance(&mut self) -> Lexeme<'a> {
        let lexeme = self.peek();
        self.next += usize::from(lexeme.class != Class::End);
        lexeme
    }

    /// Takes a keyword or a symbol, if it is next.
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().token.text == text;
        self.next += usize::from(is_next);
        is_next
    }

    fn require(&mut self, text: &str) -> Result<(), Fault> {
        if self.take(text) { Ok(()) } else { Err(self.peek().expected(&format!("`{text}`"))) }
    }

    fn name(&mut self) -> Result<Token<'a>, Fault> {
        match self.advance() {
            Lexeme { class: Class::Name, token } => Ok(token),
            other => Err(other.expected("a name")),
        }
    }

    /// From byte `start` to the end of the last lexeme taken.
    fn span_from(&self, start: usize) -> Span {
        start..self.lexemes[self.next - 1].token.span().end
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth == MAX_DEPTH {
            return Err(self.peek().token.fault(format!("this is nested over {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Runs `inner` in a block of its own, whose names end with it.
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let outer_start = std::mem::replace(&mut self.block_start, self.scope.len());
        let result = self.nested(inner);
        self.scope.truncate(self.block_start);
        self.block_start = outer_start;
        result
    }

    fn declare(&mut self, field: Field) -> Result<FieldId, Fault> {
        let in_block = &self.scope[self.block_start..];
        if !field.name.is_empty() && in_block.iter().any(|&id| self.fields[id].name == field.name) {
            let message = format!("`{}` is already a name in this block", field.name);
            return Err(Fault::at(field.span, message));
        }
        self.scope.push(self.fields.len());
        self.fields.push(field);
        Ok(self.fields.len() - 1)
    }

    fn look_up(&self, name: Token<'_>) -> Result<FieldId, Fault> {
        let found = self.scope.iter().rev().find(|&&id| self.fields[id].name == name.text);
        found.copied().ok_or_else(|| {
            let fault = name.expected("a number or the name of an earlier integer");
            if self.fields.iter().any(|field| field.name == name.text) {
                return fault.help("a name ends with the block in which it is given");
            }
            fault
        })
    }
}

#[cfg(test)]
mod tests;
