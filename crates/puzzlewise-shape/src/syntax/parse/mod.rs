//! From a shape's text to a [`Shape`], by recursive descent.

mod answers;
mod blocks;
mod conditions;
mod expressions;
mod fields;
mod history;
mod lexer;
mod mazes;
mod operand;
mod pattern;
mod pools;
mod references;
mod slips;
mod sums;
mod trends;
mod values;

use std::collections::HashMap;

use crate::syntax::{
    AnswerRules, Clause, Edges, Field, FieldId, Item, LoopId, NOT_READ, Origin, Pairing, Shape,
    Sizing, Slip, Sum, Term, Usage, Visibility,
};
use history::{Loop, PendingMemory};
use lexer::{Class, Lexeme};
use pattern::{Compile, PatternBudget};
use pools::PendingPool;
use puzzlewise_text::{Diagnostic, Span, Token};
use sums::PendingSum;

const MAX_BYTES: usize = 64 << 10;

/// Of blocks and brackets together. Every walk of a shape recurses this deep at most.
const MAX_DEPTH: usize = 32;

impl Shape {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(text, Some(pattern::compile))
    }

    /// A program that calls only this leaves out the code for patterns, as the page's first view does.
    pub fn parse_without_patterns(text: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(text, None)
    }

    fn parse_with(text: &str, compile_pattern: Option<Compile>) -> Result<Self, Diagnostic> {
        if text.len() > MAX_BYTES {
            return Err(Diagnostic::new("a shape may be at most 64 KiB long"));
        }
        let mut parser =
            Parser { text, lexemes: lexer::split(text)?, compile_pattern, ..Parser::default() };
        let body = parser.items()?;
        if parser.peek().class != Class::End {
            return Err(parser.peek().token.error("unmatched `}`"));
        }
        if body.iter().all(Item::is_rule) || parser.hides_all(&body) {
            return Err(Diagnostic::at(0..0, "the shape describes no input")
                .help("describe each line of the input, as in `n: 1..100`"));
        }
        let sums: Vec<Sum> =
            parser.sums.iter().map(|sum| parser.resolve_sum(sum)).collect::<Result<_, _>>()?;
        let (memories, pools) = (parser.resolve_memories()?, parser.resolve_pools()?);
        parser.resolve_answer()?;
        let mut fields = parser.fields;
        if !memories.is_empty() {
            trends::find_trends(&mut fields, &parser.clauses);
        }
        for term in sums.iter().flat_map(|sum| &sum.terms) {
            term.iter().for_each(|&id| fields[id].add_usage(Usage::Summed));
            term[..term.len() - 1].iter().for_each(|&id| fields[id].add_usage(Usage::Value));
        }
        for id in (0..fields.len()).rev() {
            let bounds = fields[id]
                .size_bounds()
                .filter(|_| fields[id].is_size() || fields[id].sizing == Sizing::Cap);
            for cap in bounds.map(|bounds| bounds.high.fields()).unwrap_or_default() {
                fields[cap].add_sizing(Sizing::Cap);
            }
        }
        let Parser { clauses, pairings, answer, notes, slips, .. } = parser;
        let unread = text.lines().filter_map(|line| line.trim_start().strip_prefix(NOT_READ));
        let (graph_sizes, watch) = Default::default();
        let shape = Self {
            body,
            fields,
            sums,
            clauses,
            memories,
            pools,
            pairings,
            answer,
            graph_sizes,
            notes,
            slips,
            unread: unread.map(|rule| rule.trim().into()).collect(),
            watch,
        };
        Ok(Self { graph_sizes: shape.graphs().filter_map(Edges::later_size).collect(), ..shape })
    }
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    lexemes: Vec<Lexeme<'a>>,
    next: usize,
    depth: usize,
    /// The operators of the expression being read.
    operators: usize,
    /// Those of all conditions so far.
    condition_operators: usize,
    is_in_condition: bool,
    is_in_vertex_count: bool,
    is_in_hidden_line: bool,
    fields: Vec<Field>,
    /// The fields whose names are in force. Those of the innermost block come last.
    scope: Vec<FieldId>,
    block_start: usize,
    /// The tokens of the lists of patterns in the open blocks. Their names are not in force.
    token_lists: Vec<FieldId>,
    loops: Vec<Loop>,
    /// The innermost loop.
    home: Option<LoopId>,
    memories: Vec<PendingMemory<'a>>,
    pools: Vec<PendingPool<'a>>,
    pairings: Vec<Pairing>,
    /// What stands in each `earlier` of the condition being read.
    earlier_terms: Vec<Term>,
    answer: AnswerRules,
    answer_argument: Option<Token<'a>>,
    /// For each field, the first field after its block.
    scope_ends: Vec<FieldId>,
    /// The text of each repeat that is inside no other.
    outer_repeats: Vec<Span>,
    /// The first field of the innermost repeat.
    repeat_start: Option<FieldId>,
    sums: Vec<PendingSum<'a>>,
    clauses: Vec<Clause>,
    /// Of words that have several characters.
    word_codes: HashMap<String, i128>,
    compile_pattern: Option<Compile>,
    pattern_budget: PatternBudget,
    notes: Vec<Diagnostic>,
    slips: Vec<Slip>,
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

    fn require(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.take(text) { Ok(()) } else { Err(self.peek().expected(&format!("`{text}`"))) }
    }

    fn name(&mut self) -> Result<Token<'a>, Diagnostic> {
        match self.advance() {
            Lexeme { class: Class::Name, token } => Ok(token),
            other => Err(other.expected("a name")),
        }
    }

    /// From byte `start` to the end of the last lexeme taken.
    fn span_from(&self, start: usize) -> Span {
        start..self.lexemes[self.next - 1].token.span().end
    }

    fn nested<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.depth == MAX_DEPTH {
            return Err(self
                .peek()
                .token
                .error(format!("this is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Runs `inner` in a block of its own, whose names end with it.
    fn scoped<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let outer_start = std::mem::replace(&mut self.block_start, self.scope.len());
        let token_lists = self.token_lists.len();
        let result = self.nested(inner);
        self.token_lists.truncate(token_lists);
        for id in self.scope.drain(self.block_start..) {
            self.scope_ends[id] = self.fields.len();
        }
        self.block_start = outer_start;
        result
    }

    fn declare(&mut self, mut field: Field) -> Result<FieldId, Diagnostic> {
        // Two lists may give their counters the same name.
        let clashes = |other: &Field| {
            let lists = other.counted_list().zip(field.counted_list());
            other.name == field.name && lists.is_none_or(|(one, other)| one == other)
        };
        let in_block = &self.scope[self.block_start..];
        if !field.name.is_empty() && in_block.iter().any(|&id| clashes(&self.fields[id])) {
            let message = format!("`{}` is already a name in this block", field.name);
            return Err(Diagnostic::at(field.span, message));
        }
        (field.codes, field.home) = (self.codes(&field.kind).into(), self.home);
        if self.is_in_hidden_line {
            field.visibility = Visibility::Hidden;
        }
        self.scope.push(self.fields.len());
        self.scope_ends.push(FieldId::MAX);
        self.fields.push(field);
        Ok(self.fields.len() - 1)
    }

    /// Whether `body` has hidden fields, and nothing that is written.
    fn hides_all(&self, body: &[Item]) -> bool {
        let mut items = body.iter().flat_map(Item::descendants);
        self.fields.iter().any(Field::is_hidden)
            && items.all(|item| match item {
                Item::Field(id) => self.fields[*id].is_hidden(),
                other => !matches!(other, Item::Edges(_)),
            })
    }

    fn look_up(&self, name: Token<'_>) -> Result<FieldId, Diagnostic> {
        let found = self.scope.iter().rev().find(|&&id| self.fields[id].name == name.text);
        found.copied().ok_or_else(|| {
            let error = name.expected("a number or the name of an earlier integer");
            let is_listed =
                |field: &Field| field.name == name.text && field.origin == Origin::PatternToken;
            if self.fields.iter().any(is_listed) {
                return error
                    .help("a list of patterns cannot be used in an expression or a condition");
            }
            if self.fields.iter().any(|field| field.name == name.text) {
                return error.help("a name ends with the block in which it is given");
            }
            if self.word_codes.contains_key(name.text) {
                return error.help(format!("quote a word, as in `\"{}\"`", name.text));
            }
            error
        })
    }
}

#[cfg(test)]
mod tests;
